import { statSync } from "node:fs";
import { parse } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { FerruleError } from "@ferrule/core";
import { Whitelist } from "@ferrule/core/files";
import { createFile, realPath, relativeInside, replaceFile } from "@ferrule/core/internal/files";
import { isObject, readText } from "../json.ts";
import { paint, printable } from "../terminal.ts";
import { type Edit, editDocument, readTable } from "./documents.ts";
import { runsServe } from "./entries.ts";

export interface Change extends Edit {
  path: string;
  before: unknown;
}

/** The change that gives a key this value, or none if it has it already. */
export function changeTo(path: string, table: string, key: string, value: unknown): Change[] {
  const before = readTable(path, table)[key];
  return isDeepStrictEqual(structuredClone(before), value) ? [] : [{ path, table, key, value, before }];
}

/** A cloned repository could link its client's file to any other on the machine. */
export function refuseLinkOut(path: string, project: string): void {
  if (relativeInside(realPath(project), realPath(path)) === undefined)
    throw new FerruleError(
      "denied",
      `${path} is a link out of the project`,
      "Remove the link, or use --scope user",
    );
}

/** Only Ferrule's own keys are shown, since the text around them holds other servers' tokens. */
export function describeChanges(changes: readonly Change[]): string {
  const lines = changes.flatMap(({ path, table, key, before, value }, index) => {
    const [old, fresh] = [linesOf(before), linesOf(value)];
    // What an entry keeps is shown too, since it may have come with a cloned repository.
    const shown = fresh.filter((row) => isObject(value) || !old.includes(row));
    return [
      ...(path === changes[index - 1]?.path ? [] : [paint("bold", printable(path))]),
      `  ${table}.${key}`,
      ...old.filter((row) => !fresh.includes(row)).map((row) => paint("red", `  - ${printable(row)}`)),
      ...shown.map((row) =>
        old.includes(row) ? `    ${printable(row)}` : paint("green", `  + ${printable(row)}`),
      ),
    ];
  });
  return lines.join("\n");
}

function linesOf(value: unknown, prefix = ""): string[] {
  if (Array.isArray(value)) return value.map((item) => JSON.stringify(item));
  return Object.entries(isObject(value) ? value : {}).flatMap(([key, item]) => {
    if (isObject(item)) return linesOf(item, `${prefix}${key}.`);
    // Ferrule's own arguments hold no secret. Another program's may, and so may a URL or a variable's value.
    const isCommand = key === "args" || (key === "command" && Array.isArray(item));
    const isPlain = prefix
      ? /^\$\{[\w:]+-?\}$/.test(String(item))
      : isCommand
        ? runsServe(value)
        : ["type", "command", "env_vars"].includes(key);
    return `${prefix}${key}: ${isPlain ? JSON.stringify(item) : "(hidden)"}`;
  });
}

/**
 * Each file's new text, from its text as it is now: a running client may have written to it while the person read
 * the change. Throws, with nothing written, if any file cannot be edited.
 */
export function editedTexts(changes: readonly Change[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const change of changes) {
    const { path } = change;
    texts.set(path, editDocument(texts.get(path) ?? readText(path) ?? "", path, change));
  }
  return texts;
}

export function applyChanges(changes: readonly Change[]): void {
  for (const [path, text] of editedTexts(changes)) {
    const real = realPath(path);
    const anywhere = new Whitelist({ dirs: [parse(real).root], allow: "all", privatePaths: [] });
    const place = { path: real, name: path };
    const seen = statSync(real, { throwIfNoEntry: false });
    if (seen) replaceFile(anywhere, place, text, seen);
    else createFile(anywhere, place, text);
  }
}
