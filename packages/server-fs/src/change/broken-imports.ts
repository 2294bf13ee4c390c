import { basename, dirname, resolve, sep } from "node:path";
import { count, escapeRegExp, exactName, isFerruleError, oneLine } from "@ferrule/core";
import { type Import, importsOf, importText, isCode, MAX_CODE_LENGTH } from "@ferrule/core/code";
import { yieldToEventLoop } from "@ferrule/core/internal/files";
import { decodeText } from "@ferrule/core/internal/media";
import type { Context } from "../define.ts";
import { selectFiles } from "../find/select.ts";
import { unlessRefused } from "../support/attempt.ts";
import type { PlannedMoves } from "./moves.ts";
import { Plan } from "./plan.ts";

const MAX_PARSED_LENGTH = 8_000_000;
const MAX_SEARCH_MS = 5000;
const MAX_PATTERN_LENGTH = 8000;
const IMPORTED_ASSET = /\.(?:json|s?css|less|svg|vue|svelte|wasm)$/i;
// These are imported by the name of their folder.
const STANDS_FOR_FOLDER = /^(?:index\.\w+|__init__\.py|mod\.rs|.*\.go)$/;
const SEARCH_INSTEAD = "Look for the old names with fs_search";

/** Gives a row for each import that leads to a file now, and will lead nowhere after the planned moves. */
export async function brokenImports(context: Context, after: Plan, planned: PlannedMoves): Promise<string[]> {
  const { whitelist, signal, leftOut } = context;
  const destinations = new Map([...planned.origins].map(([path, origin]) => [origin, path]));
  if (![...destinations.keys()].some((path) => isCode(path) || IMPORTED_ASSET.test(path))) return [];
  const before = new Plan(context);
  const leadsSomewhere = (plan: Plan, { candidates }: Import) =>
    candidates.some((candidate) => {
      const place = whitelist.placeOf(resolve(candidate));
      if (!whitelist.permits(place.path)) return false;
      const type = unlessRefused(() => plan.entry(place))?.type;
      return type === "folder" ? unlessRefused(() => !plan.isEmptyFolder(place)) : type !== undefined;
    });
  const changed = new Set([...destinations.keys()].flatMap((path) => [path, dirname(path)]));
  const named = new Set(planned.moves.map(({ from }) => from.path));
  const pattern = namesPattern([...named]);
  const mentioning = await filesMentioning(context, pattern);
  const namesMoved = new RegExp(pattern);
  const [only, second] = planned.moves;
  const isAffected = (path: string, text: string) => {
    const written = importText(path, text);
    // Imports between the files of a moved folder still hold. A second move may have split that folder.
    const depth = only && !second ? dirname(path).split(sep).length - only.from.path.split(sep).length : 0;
    return (
      named.has(path) || namesMoved.test(written) || (destinations.has(path) && mostStepsUp(written) > depth)
    );
  };

  const rows: string[] = [];
  let room = MAX_PARSED_LENGTH;
  let unchecked = 0;
  for (const path of new Set([...mentioning, ...destinations.keys()])) {
    if (!isCode(path) || !whitelist.permits(path)) continue;
    await yieldToEventLoop(signal);
    const unmasked = room > 0 ? readUnmasked(context, path) : undefined;
    if (unmasked === undefined) unchecked++;
    // Masking takes longer than this test, but only masked text may decide anything that the reply shows.
    if (!unmasked || !isAffected(path, unmasked)) continue;
    const text = whitelist.masker.text(unmasked);
    if (text !== unmasked && !isAffected(path, text)) continue;
    room -= text.length;
    const newPath = destinations.get(path) ?? path;
    const imports = await importsOf(withSlashes(path), text);
    const newImports = newPath === path ? imports : await importsOf(withSlashes(newPath), text);
    const lines = new Set<number>();
    for (const [index, old] of imports.entries()) {
      const mayBreak =
        newPath !== path || old.candidates.some((candidate) => changed.has(resolve(candidate)));
      if (!mayBreak || lines.has(old.line) || !leadsSomewhere(before, old)) continue;
      if (leadsSomewhere(after, newImports[index] ?? old)) continue;
      lines.add(old.line);
      rows.push(`${whitelist.nameOf(newPath)}:${old.line} ${exactName(oneLine(old.specifier))}`);
    }
  }
  if (unchecked > 0)
    leftOut(`the imports of ${count(unchecked, "file")}`, "unreadable or too much to check", SEARCH_INSTEAD);
  return rows;
}

/** Counts two for `../../a`, and for Python's `...a`. */
function mostStepsUp(imports: string): number {
  return imports.split("\n").reduce((most, line) => Math.max(most, line.match(/\.(?=\.)/g)?.length ?? 0), 0);
}

/** A pattern, for JavaScript and ripgrep alike, for the names by which these paths would be imported. */
function namesPattern(paths: readonly string[]): string {
  const names = paths.flatMap((path) => {
    const stem = String.raw`(?:^|\W)${escapeRegExp(basename(path).replace(/(?<=.)\..*/, ""))}(?:\W|$)`;
    return STANDS_FOR_FOLDER.test(basename(path))
      ? [stem, escapeRegExp(basename(dirname(path))), `["']\\.[./]*["']`]
      : [stem];
  });
  return [...new Set(names)].join("|");
}

async function filesMentioning(context: Context, pattern: string): Promise<string[]> {
  const search: Context = {
    ...context,
    signal: AbortSignal.any([context.signal, AbortSignal.timeout(MAX_SEARCH_MS)]),
    leftOut(what) {
      if (isCode(what)) context.leftOut(what, "its imports could not be read", SEARCH_INSTEAD);
    },
  };
  try {
    return (
      await selectFiles(
        search,
        { only: isCode },
        pattern.length > MAX_PATTERN_LENGTH ? undefined : { pattern },
      )
    ).candidates;
  } catch (error) {
    context.signal.throwIfAborted();
    // The move is worth making without this.
    if (!search.signal.aborted && !isFerruleError(error)) throw error;
    context.leftOut(
      "imports of the moved files",
      "the search for them failed or took too long",
      SEARCH_INSTEAD,
    );
    return [];
  }
}

/** Empty for a folder or link, which has no imports of its own. */
function readUnmasked({ whitelist }: Context, path: string): string | undefined {
  try {
    return decodeText(whitelist.readUnmasked(whitelist.placeOf(path), MAX_CODE_LENGTH).bytes).text;
  } catch (error) {
    if (!isFerruleError(error)) throw error;
    return error.kind === "invalid" ? "" : undefined;
  }
}

function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}
