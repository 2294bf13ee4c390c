import { FerruleError } from "../errors/error.ts";
import { exactName } from "../text/quote.ts";
import { fittedLines } from "./indent.ts";
import { languageOf } from "./languages.ts";
import { findSymbols } from "./names.ts";
import { type CodeSymbol, indentBefore, type ParsedCode, parseCode } from "./symbols.ts";
import { lineList } from "./syntax-errors.ts";

type Range = { start: number; end: number };

const NAMESAKES_LISTED = 12;
const USE_OLD = "Give the text to replace in old";

function onlySymbol(path: string, code: ParsedCode, name: string): CodeSymbol {
  const file = exactName(path);
  if (code.unparsed)
    throw new FerruleError("invalid", `${file} has no symbols, as ${code.unparsed}`, USE_OLD);
  const named = findSymbols(path, code, name);
  const exact = named.filter(
    ({ qualifiedName, line }) => name === qualifiedName || name === `${qualifiedName}@${line}`,
  );
  const found = exact.length > 0 ? exact : named;
  const [symbol] = found as [CodeSymbol];
  if (found.length > 1) {
    const choices = found
      .slice(0, NAMESAKES_LISTED)
      .map((one) => exactName(`${one.qualifiedName}@${one.line}`));
    const what = `${file} has ${found.length} symbols named ${exactName(name)}`;
    throw new FerruleError("invalid", what, `Name one by its line: ${choices.join(", ")}`);
  }
  // A lost bracket can end a symbol too early or too late, and the parser notices only further down.
  const unclear = code.unclearLines.filter((line) => line >= (symbol.parent ?? symbol).firstLine);
  if (unclear.length > 0) {
    const what = `${file} does not parse near ${lineList(unclear)}, so the end of ${exactName(name)} is not certain`;
    throw new FerruleError("invalid", what, USE_OLD);
  }
  if (
    code.symbols.some((other) => other !== symbol && other.start === symbol.start && other.end === symbol.end)
  )
    throw new FerruleError("invalid", `${exactName(name)} shares its declaration with another name`, USE_OLD);
  return symbol;
}

/** Where the replaced text starts. A comment or decorator stays unless the new text brings its own. */
function startFor(path: string, symbol: CodeSymbol, code: string): number {
  const comment = languageOf(path)?.comment === "#" ? /^#/ : /^\/[/*]/;
  if (comment.test(code)) return symbol.start;
  return /^(?:@|#?\[)/.test(code) ? symbol.decoratorsStart : symbol.declarationStart;
}

/** The text on a range's lines that is before it and after it. */
function around(text: string, { start, end }: Range) {
  let lineStart = start;
  while (lineStart > 0 && !/[\r\n\ufeff]/.test(text.charAt(lineStart - 1))) lineStart--;
  const rest = /[^\r\n]*/y;
  rest.lastIndex = end;
  return { head: text.slice(lineStart, start), tail: rest.exec(text)?.[0] ?? "" };
}

/** What goes when a symbol is deleted: its comma too, and its whole lines if nothing else stands on them. */
function deleted(text: string, symbol: Range): Range {
  const { head, tail } = around(text, symbol);
  const comma = /^\s*,\s*/.exec(tail)?.[0] ?? "";
  if (head.trim() || tail.slice(comma.length).trim()) {
    if (comma) return { start: symbol.start, end: symbol.end + comma.length };
    // The last of a list, such as `b` in `let a, b;`, leaves the list's end.
    const before = /,\s*$/.exec(head)?.[0].length ?? 0;
    return {
      start: symbol.start - before,
      end: symbol.end - (before && text[symbol.end - 1] === ";" ? 1 : 0),
    };
  }
  const [start, end] = [symbol.start - head.length, symbol.end + tail.length];
  const [below = ""] = /^(?:[ \t]*(?:\r\n?|\n))*/.exec(text.slice(end)) ?? [];
  const codeAbove = text.slice(0, start).trimEnd();
  const above = text.slice(codeAbove.length, start);
  const [lineEnd = ""] = /\r\n?|\n/.exec(below) ?? [];
  const blankAbove = above.replace(/^[ \t]*(?:\r\n?|\n)/, "").length;
  // Empty lines stay only between two neighbours, and once.
  if (/^\s*(?:$|[})\]]|end\b)/.test(text.slice(end)))
    return { start: start - blankAbove, end: end + below.length };
  const isFirst = /(?:^|[{(:])$/.test(codeAbove.slice(-1));
  return { start, end: end + (blankAbove > 0 || isFirst ? below : lineEnd).length };
}

/** The range of the one symbol with this name, with its comment. An unknown or ambiguous name throws. */
export async function symbolRange(path: string, text: string, name: string): Promise<Range> {
  return onlySymbol(path, await parseCode(path, text), name);
}

/**
 * Gives the range of `text` to replace, and what to put there, so that a symbol becomes `replacement`.
 * The replacement gets the symbol's indentation and the file's line ends. An unknown or ambiguous name throws.
 */
export async function symbolEdit(
  path: string,
  text: string,
  name: string,
  replacement: string,
): Promise<Range & { text: string }> {
  const symbol = onlySymbol(path, await parseCode(path, text), name);
  let code = replacement.trim();
  if (code === "") return { ...deleted(text, symbol), text: "" };
  const range = { start: startFor(path, symbol, code), end: symbol.end };
  const own = text.slice(range.start, range.end);
  const { head, tail } = around(text, range);
  // A reader sees whole lines, so the new text may repeat what stands beside the symbol on them.
  const [before, after] = [head.trimStart(), tail.trimEnd()];
  if (before && code.startsWith(before) && !own.startsWith(before)) range.start -= before.length;
  if (after && code.endsWith(after) && !own.endsWith(after)) range.end += after.length;
  // In `let a = 1, b = 2;` the semicolon ends the list, not `a` or `b`.
  else if (after.startsWith(",") && !own.endsWith(";")) code = code.replace(/;$/, "");
  else if (/,\s*$/.test(head) && own.endsWith(";") && !code.endsWith(";")) range.end--;
  const oldCode = text.slice(range.start, range.end);
  if (code.replace(/\r\n?/g, "\n") === oldCode.replace(/\r\n?/g, "\n")) return { ...range, text: oldCode };
  const given = indentBefore(replacement, replacement.search(/\S/)) ?? "";
  const lines = await fittedLines(path, text, range, code, given);
  return { ...range, text: lines.join((/\r\n?|\n/.exec(oldCode) ?? /\r\n?|\n/.exec(text))?.[0] ?? "\n") };
}
