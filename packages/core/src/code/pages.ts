import { parts } from "../paging/combine.ts";
import { lines } from "../paging/lines.ts";
import { page } from "../paging/lists.ts";
import type { Page, Reply, View } from "../paging/page.ts";
import { clip, count } from "../text/format.ts";
import { numberLine, splitLines } from "../text/lines.ts";
import { exactName, oneLine } from "../text/quote.ts";
import { estimateTokens } from "../text/tokens.ts";
import { languageOf } from "./languages.ts";
import { findSymbols } from "./names.ts";
import { type CodeSymbol, type ParsedCode, parseCode } from "./symbols.ts";
import { lineList } from "./syntax-errors.ts";

/** An outline this short is never made shorter. */
const SMALL_OUTLINE_TOKENS = 400;
/** A function this long has its inner functions listed. */
const LONG_FUNCTION_LINES = 40;
const LONG_RUN_OF_METHODS = 6;

/** Builds a page from a file's symbols, or shows the file as text and says why. */
function structured(path: string, text: string, build: (code: ParsedCode, view: View) => Reply): Page {
  return parts(async (view) => {
    const code = await parseCode(path, text);
    if (!code.unparsed) return build(code, view);
    view.leftOut(`the symbols of ${exactName(path)}`, code.unparsed, "It is shown as text");
    return lines(text);
  });
}

function reportUnclear(path: string, unclearLines: readonly number[], { leftOut }: View): void {
  if (unclearLines.length === 0) return;
  const what = `any symbols of ${exactName(path)} near ${lineList(unclearLines)}`;
  leftOut(what, "where it does not parse", "Ranges there may be wrong, so read those lines");
}

const rangeOf = ({ firstLine, lastLine }: CodeSymbol) =>
  firstLine === lastLine ? `${firstLine}` : `${firstLine}-${lastLine}`;

const depthOf = ({ parent }: CodeSymbol): number => (parent ? depthOf(parent) + 1 : 0);

/** The name with any owner that its place in the outline does not show. */
const ownName = ({ qualifiedName, parent }: CodeSymbol) =>
  parent ? qualifiedName.slice(parent.qualifiedName.length + 1) : qualifiedName;

const isData = ({ kind }: CodeSymbol) => kind === "variable" || kind === "macro" || kind === "type";

/** A signature cut to one short line. The value of a variable or type is cut sooner. */
export function shortSignature(symbol: CodeSymbol, length = 200): string {
  return oneLine(clip(symbol.signature, isData(symbol) ? Math.max(60, symbol.name.length + 20) : length));
}

function isOutlined(symbol: CodeSymbol): boolean {
  const { kind, local, parent } = symbol;
  if (kind === "field" || symbol.signature.includes("= require(") || (parent && !isOutlined(parent)))
    return false;
  return !local || !parent || parent.lastLine - parent.firstLine >= LONG_FUNCTION_LINES;
}

/** Writes a Go receiver once above a long run of its methods, as a class stands above its own. */
function underReceivers(rows: readonly string[]): string[] {
  const receivers = rows.map((row) => /^[\d-]+\t(func \([^)]*\)) /.exec(row)?.[1]);
  const result: string[] = [];
  for (let start = 0, end = 0; start < rows.length; start = end) {
    const receiver = receivers[start];
    while (end < rows.length && receivers[end] === receiver) end++;
    const isLong = receiver !== undefined && end - start >= LONG_RUN_OF_METHODS;
    for (const [index, row] of rows.slice(start, end).entries())
      result.push(isLong ? (index === 0 ? `${receiver}\n` : "") + row.replace(receiver, "") : row);
  }
  return result;
}

/** Picks the fullest form of an outline that fits, and names what that form lacks. */
function outlineRows(symbols: readonly CodeSymbol[], tokens: number): { rows: string[]; lacks?: string } {
  const rowsOf = (list: readonly CodeSymbol[], label: (symbol: CodeSymbol) => string) =>
    underReceivers([
      ...new Set(list.map((symbol) => `${rangeOf(symbol)}\t${" ".repeat(depthOf(symbol))}${label(symbol)}`)),
    ]);
  const fits = (rows: string[]) => estimateTokens(rows.join("\n")) <= tokens;
  const full = rowsOf(symbols, (symbol) => shortSignature(symbol));
  if (fits(full)) return { rows: full };
  const nameOf = (symbol: CodeSymbol) =>
    oneLine(
      /^(?:function|method|variable)$/.test(symbol.kind)
        ? ownName(symbol)
        : `${symbol.kind} ${ownName(symbol)}`,
    );
  const cut = rowsOf(symbols, (symbol) => (isData(symbol) ? nameOf(symbol) : shortSignature(symbol, 80)));
  if (fits(cut)) return { rows: cut };
  const names = rowsOf(symbols, nameOf);
  if (fits(names)) return { rows: names, lacks: "the signatures" };
  // Longer symbols stay. An owner is never shorter than its members, so none loses its owner.
  const lengthOf = ({ start, end }: CodeSymbol) => end - start;
  const longestFirst = symbols.toSorted((a, b) => lengthOf(b) - lengthOf(a));
  for (let kept = symbols.length; ; ) {
    kept = Math.floor(kept * 0.8);
    const chosen = new Set(longestFirst.slice(0, kept));
    const rows = rowsOf(
      symbols.filter((symbol) => chosen.has(symbol)),
      nameOf,
    );
    if (fits(rows))
      return { rows, lacks: `the signatures and the ${count(symbols.length - kept, "shortest symbol")}` };
  }
}

/** Pages a file's signatures with their line ranges, in at most a fifth of its tokens (a third for TypeScript). */
export function outline(path: string, text: string): Page {
  return structured(path, text, (code, view) => {
    const share = languageOf(path)?.name === "TypeScript" ? 0.3 : 0.18;
    const tokens = Math.max(SMALL_OUTLINE_TOKENS, estimateTokens(text) * share - 40);
    const { rows, lacks } = outlineRows(code.symbols.filter(isOutlined), tokens);
    if (lacks)
      view.leftOut(
        `${lacks} of ${exactName(path)}`,
        "to keep the outline short",
        "Read a #name or a range of lines",
      );
    reportUnclear(path, code.unclearLines, view);
    const empty = `(no symbols in ${count(splitLines(text).length, "line")})`;
    return page(rows, (row) => row, { noun: "symbol", empty });
  });
}

/** Pages the numbered lines of every symbol with this name, each with its comment and decorators. */
export function readSymbol(path: string, text: string, name: string): Page {
  return structured(path, text, (code, view) => {
    const found = findSymbols(path, code, name);
    const all = splitLines(text);
    const rows: { line: number; symbol: CodeSymbol }[] = [];
    for (const symbol of found) {
      // A constructor's lines have already come with its class.
      const first = Math.max(symbol.firstLine, (rows.at(-1)?.line ?? 0) + 1);
      for (let line = first; line <= symbol.lastLine; line++) rows.push({ line, symbol });
    }
    const isInside = (line: number) =>
      found.some(({ firstLine, lastLine }) => firstLine <= line && line <= lastLine);
    reportUnclear(path, code.unclearLines.filter(isInside), view);
    const needsHeadings = found.some(({ qualifiedName }) => qualifiedName !== name);
    return page(rows, ({ line }) => numberLine(line, all[line - 1] ?? ""), {
      noun: "line",
      ...(needsHeadings && { heading: ({ symbol }) => `#${oneLine(symbol.qualifiedName)}` }),
    });
  });
}
