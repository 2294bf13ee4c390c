import { FerruleError } from "../errors/error.ts";
import { exactName } from "../text/quote.ts";
import { languageOf } from "./languages.ts";
import { findSymbols } from "./names.ts";
import { type CodeSymbol, indentBefore, type ParsedCode, parseCode } from "./symbols.ts";
import { lineList } from "./syntax-errors.ts";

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
  if (code === "" || comment.test(code)) return symbol.start;
  return /^(?:@|#?\[)/.test(code) ? symbol.decoratorsStart : symbol.declarationStart;
}

/** Indents the lines after the first, if they were written for another depth than the symbol's. */
function reindent(lines: string[], given: string, indent: string, oldCode: string): string[] {
  const [first = "", ...rest] = lines;
  const indentsOf = (list: string[]) => list.filter((line) => line.trim()).map((line) => line.search(/\S/));
  const least = (list: string[]) =>
    indentsOf(list).reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  // A first line without indentation may have been copied from the symbol's start, with the others left as they were.
  const oldLeast = least(oldCode.split(/\r\n?|\n/).slice(1));
  const opensBlock =
    /:\s*$/.test(first) || (oldLeast > indent.length && !/^\s*(?:[})\]]|end\b)/.test(rest.at(-1) ?? ""));
  const isInPlace = least(rest) >= Math.min(oldLeast, indent.length + (opensBlock ? 1 : 0));
  if (given === indent || (given === "" && isInPlace)) return lines;
  return [
    first,
    ...rest.map((line) => (line !== "" && line.startsWith(given) ? indent + line.slice(given.length) : line)),
  ];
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
): Promise<{ start: number; end: number; text: string }> {
  const symbol = onlySymbol(path, await parseCode(path, text), name);
  const code = replacement.trim();
  const start = startFor(path, symbol, code);
  const lineEnd = /\r\n?|\n/g;
  lineEnd.lastIndex = symbol.end;
  // A reader sees whole lines, so the new text may repeat what follows the symbol on its last line.
  const tail = text.slice(symbol.end, lineEnd.exec(text)?.index).trimEnd();
  const end =
    tail && code.endsWith(tail) && !text.slice(start, symbol.end).endsWith(tail)
      ? symbol.end + tail.length
      : symbol.end;
  const oldCode = text.slice(start, end);
  const lines = code.split(/\r\n?|\n/);
  if (lines.join("\n") === oldCode.replace(/\r\n?/g, "\n")) return { start, end, text: oldCode };
  const given = indentBefore(replacement, replacement.search(/\S|$/)) ?? "";
  const indent = indentBefore(text, start);
  const fitted = indent === undefined ? lines : reindent(lines, given, indent, oldCode);
  return { start, end, text: fitted.join((/\r\n?|\n/.exec(oldCode) ?? /\r\n?|\n/.exec(text))?.[0] ?? "\n") };
}
