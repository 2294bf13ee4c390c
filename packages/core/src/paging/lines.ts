import { count } from "../text/format.ts";
import { type LineRange, numberLine, pastTheEnd, splitLines } from "../text/lines.ts";
import { lineMatcher } from "../text/pattern.ts";
import { page } from "./lists.ts";
import type { Page } from "./page.ts";

const CONTEXT_LINES = 2;

/**
 * Pages a text as numbered lines.
 * @example
 * lines(source, { first: 10, last: 40 })
 */
export function lines(text: string, range: LineRange = { first: 1, last: Number.POSITIVE_INFINITY }): Page {
  const all = splitLines(text);
  const { first, last } =
    "tail" in range ? { first: Math.max(1, all.length - range.tail + 1), last: all.length } : range;
  if (first > Math.max(1, all.length)) throw pastTheEnd(first, all.length);
  const render = (line: string, index: number) =>
    numberLine(first + index, line, first === last ? 0 : line.length);
  return page(all.slice(first - 1, last), render, { noun: "line", empty: "(empty)" });
}

/**
 * Pages the lines of a text that match a caller's pattern, numbered, each with the lines around it.
 * @example
 * matchingLines(log, "error|warning")
 */
export function matchingLines(text: string, pattern: string, range?: LineRange): Page {
  const all = splitLines(text);
  const { first, last } =
    range && "first" in range
      ? range
      : { first: all.length - (range?.tail ?? all.length) + 1, last: all.length };
  const start = Math.max(0, first - 1);
  const window = all.slice(start, last);
  const shown = new Set<number>();
  for (const index of lineMatcher(pattern)(window)) {
    const end = Math.min(index + CONTEXT_LINES, window.length - 1);
    for (let near = Math.max(0, index - CONTEXT_LINES); near <= end; near++) shown.add(near);
  }
  return page([...shown], (index) => numberLine(start + index + 1, window[index] as string), {
    noun: "line",
    empty: `(no match in ${count(window.length, "line")})`,
  });
}
