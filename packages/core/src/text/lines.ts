import { FerruleError } from "../errors/error.ts";
import { clip, count } from "./format.ts";

/** Lines `first` to `last`, counted from 1, or the last `tail` lines. */
export type LineRange = { first: number; last: number } | { tail: number };

/** Reads `10-40`, `10-` (to the end), `10` (one line) and `-50` (the tail). */
export function parseRange(text: string): LineRange {
  const [, first, dash, last] = /^(\d*)(-?)(\d*)$/.exec(text.trim()) ?? [];
  if (!first && Number(last) > 0) return { tail: Number(last) };
  const range = { first: Number(first), last: Number(dash ? last || Number.POSITIVE_INFINITY : first) };
  if (range.first >= 1 && range.last >= range.first) return range;
  throw new FerruleError(
    "invalid",
    `"${clip(text, 40)}" is not a line range`,
    "Lines count from 1: write 10-40, 10- for the rest, or -50 for the last 50",
  );
}

/** Splits `a.ts:10-40` into its path and range. Also takes a compiler's `a.ts:10:5` and a link's `a.ts#L10-L40`. */
export function splitRange(reference: string): { path: string; range?: LineRange } {
  const match = /:(\d+):\d+$|:(\d+-?|-\d+|\d+-\d+)$|#L(\d+(?:-L?\d+)?)$/.exec(reference);
  if (!match || match.index === 0) return { path: reference };
  return {
    path: reference.slice(0, match.index),
    range: parseRange(match.slice(1).join("").replace("L", "")),
  };
}

/** A line longer than this is minified code or data, and is clipped unless it is asked for alone. */
export const LONG_LINE = 10_000;
const CLIPPED_LINE = 2000;

/** A line as every file read shows it. `length` is the whole line's, where `text` is only its start. */
export function numberLine(number: number, text: string, length = text.length): string {
  if (length <= LONG_LINE) return `${number}\t${text}`;
  const note = `[clipped: ${count(length, "character")}; read line ${number} alone for all of it]`;
  return `${number}\t${clip(text, CLIPPED_LINE)} ${note}`;
}

export function splitLines(text: string): string[] {
  const all = text.split(/\r\n?|\n/);
  if (all.at(-1) === "") all.pop();
  return all;
}

export function pastTheEnd(first: number, total: number): FerruleError {
  const what = `Line ${first} is past the end (${count(total, "line")})`;
  return new FerruleError("invalid", what, "Ask for an earlier range, or -50 for the last 50 lines");
}
