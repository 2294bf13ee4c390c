import { withDeadline } from "../errors/deadline.ts";
import { clip } from "./format.ts";

const TIMEOUT_MS = 1000;

/**
 * Escapes text for a regular expression, as `RegExp.escape` does in a newer Node.
 * @example
 * new RegExp(`^${escapeRegExp(name)}$`, "i")
 */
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
