import { withDeadline } from "./deadline.ts";
import { clip, count } from "./format.ts";
import { type LineRange, numberLine, splitLines } from "./lines.ts";
import { page } from "./lists.ts";
import type { Page } from "./page.ts";

const TIMEOUT_MS = 1000;
const CONTEXT_LINES = 2;

/** `RegExp.escape`, which Node 20 lacks. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/**
 * Compiles a caller's regular expression, which ignores case, to a function that gives the indexes of the
 * matching lines. One that backtracks without end is stopped. One that does not compile is taken literally.
 */
export function lineMatcher(pattern: string): (lines: readonly string[]) => number[] {
  let expression: RegExp;
  try {
    expression = new RegExp(pattern.replace(/^\(\?i\)/, ""), "i");
  } catch {
    expression = new RegExp(escapeRegExp(pattern), "i");
  }
  return (lines) =>
    withDeadline(`The pattern ${clip(pattern, 100)}`, TIMEOUT_MS, () =>
      lines.flatMap((line, index) => (expression.test(line) ? [index] : [])),
    );
}

/** The lines of a text that match, numbered, each with the lines around it. */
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
