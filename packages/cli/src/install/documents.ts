// Reads and edits clients' files, JSON and TOML, and leaves the rest of their text as it is.
import { existsSync, readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { FerruleError } from "@ferrule/core";
import { stripComments } from "jsonc-parser/lib/esm/main.js";
import { parse as parseToml, type TomlError, stringify as toToml } from "smol-toml";
import { isObject, type JsonObject, parseJson, readText } from "../json.ts";
import type { ClientKind } from "./clients.ts";
import { setInJson } from "./json-edit.ts";

/** Sets `table.key`, or removes it when there is no value. */
export interface Edit {
  table: string;
  key: string;
  value: unknown;
}

export function parseDocument(text: string, path: string): JsonObject {
  if (!path.endsWith(".toml")) return parseJson(text, path);
  try {
    return parseToml(text, { integersAsBigInt: "asNeeded" });
  } catch (error) {
    throw new FerruleError(
      "invalid",
      `${path} is not valid TOML (line ${(error as TomlError).line})`,
      "Correct it",
    );
  }
}

/** One table of a file. Empty if the file or the table does not exist. */
export function readTable(path: string, table: string): JsonObject {
  const found = parseDocument(readText(path) ?? "", path)[table] ?? {};
  if (!isObject(found))
    throw new FerruleError("invalid", `"${table}" in ${path} is not an object`, "Correct it");
  return found;
}

/** Why a client that takes nothing but plain JSON cannot read a file that Ferrule can, if that is so. */
export function notPlainJson(path: string, { title, strict }: ClientKind): string | undefined {
  if (!strict || !existsSync(path)) return undefined;
  try {
    const text = readFileSync(path, "utf8");
    JSON.parse(strict.comments ? stripComments(text) : text);
    return undefined;
  } catch {
    const extras = `${strict.comments ? "" : "comment, "}trailing comma or byte order mark`;
    return `${title} reads only plain JSON in UTF-8. Take any ${extras} out of ${path}.`;
  }
}

/** The edited text. It is parsed again, and refused unless that one key is all that changed. */
export function editDocument(text: string, path: string, edit: Edit): string {
  const { table, key, value } = edit;
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const before = parseDocument(text, path);
  const edited = path.endsWith(".toml")
    ? editToml(text, edit, eol)
    : setInJson(text, [table, key], value, eol);
  const comparable = (document: JsonObject, change = {}) =>
    JSON.parse(
      JSON.stringify({ ...document, [table]: { ...(document[table] as object), ...change } }, (_, item) =>
        typeof item === "bigint" ? String(item) : item,
      ),
    );
  try {
    if (isDeepStrictEqual(comparable(parseDocument(edited, path)), comparable(before, { [key]: value })))
      return edited;
  } catch {
    // The edit broke the syntax, which is refused below like any other harm.
  }
  const what = `${table}.${key} in ${path} is written in a way that cannot be edited safely`;
  throw new FerruleError("conflict", what, "Make the change by hand");
}

/** Puts the key's new table where its old ones began, else last. Comments above the next table stay with that. */
function editToml(text: string, { table, key, value }: Edit, eol: string): string {
  const own = new RegExp(`^[ \\t]*\\[\\s*${table}\\s*\\.\\s*["']?${key}["']?\\s*[.\\]]`);
  const sections = text.split(/^(?=[ \t]*\[)/m);
  const first = sections.findIndex((section) => own.test(section));
  const fresh =
    value === undefined
      ? ""
      : toToml({ [table]: { [key]: value } })
          .trim()
          .replaceAll("\n", eol) + eol;
  if (first < 0) return text.trim() ? text.trimEnd() + eol + eol + fresh : fresh;
  const edited = sections.map((section, index) => {
    if (!own.test(section)) return section;
    const lines = section.split(/(?<=\n)/);
    const below = lines.slice(lines.findLastIndex((line) => !/^\s*(?:#|$)/.test(line)) + 1).join("");
    return index === first && fresh ? fresh + below : below.trimStart();
  });
  const result = edited.join("").trimEnd();
  return result && result + eol;
}
