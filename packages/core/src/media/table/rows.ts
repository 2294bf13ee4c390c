// Tells a sheet's data from what stands around it: titles, a header, units, totals and footnotes.
import { clip, count } from "../../text/format.ts";
import { findHeaderRow } from "../markup/sheet.ts";
import type { Value } from "./column.ts";
import { readDate } from "./dates.ts";
import { readNumber } from "./numbers.ts";

export type Row = Value[];

const TOTAL =
  /^(?:grand |sub-? ?)?(?:totals?|totale|totaal|sum|summe|gesamt|gesamtsumme|summa|suma|razem|celkem|toplam|итого|всего|合計|合计|总计|總計|합계)\s?:?$/i;
const MENTIONS_TOTAL = /\b(?:(?:sub)?total[es]?|totaal|sum|summe|gesamt\w*)\b/i;
const SUBTOTAL =
  /^(?:grand |sub-? ?)?total\b|^\S+ total$|^(?:zwischen|gesamt)?summe\b|^(?:sum|gesamt|totale|totaal|average|mean):?$/i;
const UNIT = /^(?:[-%\p{Sc}]|\[\D{1,12}\]|\(\D{1,12}\)|[kmc]?[gmls]|k?[JVW]h?|°[CF]|EUR|USD|GBP|pcs)$/u;

const isFilled = (cell: Value | undefined) => cell !== null && cell !== undefined;
const hasCells = (row: Row | undefined) => !!row?.some(isFilled);
const quote = (row: Row) => `"${clip(row.filter(isFilled).join(" "), 50)}"`;
const numberIn = (cell: Value | undefined, decimalComma = false) =>
  Number(
    typeof cell === "string"
      ? (readNumber(cell, decimalComma) ?? readNumber(cell, !decimalComma))
      : (cell ?? Number.NaN),
  );
const isNumber = (cell: Value | undefined) => !Number.isNaN(numberIn(cell));
/** A year often names a column. */
const isAmount = (cell: Value | undefined) => isNumber(cell) && !/^(?:19|20)\d\d$/.test(String(cell));
const isDate = (cell: Value | undefined) => !!(readDate(String(cell), true) ?? readDate(String(cell), false));
const isCode = (cell: Value | undefined) => /^0\d{3,}$/.test(String(cell));

/** The header's index, or -1 if the data starts at once. */
function headerIndex(top: Row[]): number {
  const comments = top.findIndex(([first]) => !/^#+(?: |$)/.test(String(first)));
  if (comments > 0 && !top[comments]?.some(isNumber) && top[comments + 1]?.some(isNumber))
    return comments + Math.max(0, headerIndex(top.slice(comments)));
  // A row with a stray separator is the widest, but is not the header.
  const lengths = top.map(({ length }) => length).sort((a, b) => a - b);
  const usual = lengths[lengths.length >> 1] ?? 0;
  const width =
    usual > 1 && top[0]?.length === usual && top[1]?.length === usual && top[1].some(isNumber)
      ? usual
      : undefined;
  const index = findHeaderRow(
    top.map((row) => row.slice(0, width).map((cell) => (isAmount(cell) ? "0" : String(cell ?? "")))),
  );
  const [found = [], next = []] = top.slice(index);
  const isData = next.some(isAmount)
    ? next.every((cell, at) => !isNumber(cell) || isAmount(found[at]))
    : [isDate, isCode].some((is) => next.some((cell, at) => is(cell) && is(found[at])));
  return index === 0 && isData ? -1 : index;
}

/** A label alone does not make a total, since Total is also a company. */
function isTotal(row: Row, above: Row[], decimalComma: boolean): boolean {
  const label = row.find((cell) => isFilled(cell) && !isNumber(cell));
  const isUnlabelled = label === undefined && !isFilled(row[0]) && above.every(([first]) => isFilled(first));
  if (!isUnlabelled && !TOTAL.test(String(label)) && !MENTIONS_TOTAL.test(String(label))) return false;
  const columns = row.flatMap((cell, at) => {
    if (!isNumber(cell)) return [];
    const others = above.map((other) => numberIn(other[at], decimalComma) || 0).filter(Boolean);
    const value = numberIn(cell, decimalComma);
    const gap = Math.abs(others.reduce((sum, other) => sum + other, 0) - value);
    return {
      isSum: others.length > 1 && gap <= Math.abs(value) * 1e-9,
      isTooSmall: others.every((other) => other > 0) && others.some((other) => other > value),
    };
  });
  if (!TOTAL.test(String(label))) return columns.length > 0 && columns.every(({ isSum }) => isSum);
  // A sum may be rounded, leave out subtotals, or be a formula with no saved value.
  return columns.length > 0
    ? !columns.every(({ isTooSmall }) => isTooSmall)
    : above.some((other) => other.some(isNumber));
}

/** Whether the last row is the sum of the others, whatever its label and its language. */
function addsUp(rows: Row[], decimalComma: boolean): boolean {
  const figures = (rows.at(-1) as Row).flatMap((cell, at) => (isNumber(cell) ? at : []));
  const isSum = (at: number) => {
    const last = numberIn(rows.at(-1)?.[at], decimalComma);
    const earlier = rows.slice(0, -1).reduce((sum, row) => sum + (numberIn(row[at], decimalComma) || 0), 0);
    return last !== 0 && Math.abs(earlier - last) <= Math.abs(last) * 1e-9;
  };
  return figures.length > 0 && figures.every(isSum);
}

/** Splits a sheet into its header, its data, and the start of each closing row that is not data. */
export function splitRows(all: Row[], notes: string[], decimalComma: boolean, summaries = new Set<Row>()) {
  const rows = all.filter(hasCells);
  const start = headerIndex(rows.slice(0, 200));
  const header = rows[start] ?? [];
  if (start > 0) notes.push(`the header is ${quote(header)}, below ${count(start, "title row")}`);
  else if (start < 0 && rows[0]) notes.push(`there is no header, so ${quote(rows[0])} is a row`);

  // Files that were joined end to end repeat their header.
  const names = header.filter(isFilled).length;
  const isHeader = (row: Row) => names > 1 && header.every((cell, at) => cell === (row[at] ?? null));
  const body = rows.filter((row, index) => index > start && !isHeader(row));
  const repeats = rows.length - start - 1 - body.length;
  if (repeats > 0) notes.push(`skipped ${count(repeats, "repeat")} of the header`);

  const [first = [], second = []] = body;
  const isUnit = (cell: Value, at: number) =>
    cell === null ||
    cell === "-" ||
    (UNIT.test(String(cell)) && (/^[[(]/.test(String(cell)) || isNumber(second[at])));
  if (first.some((cell) => cell !== null && cell !== "-") && first.every(isUnit) && second.some(isNumber))
    notes.push(`${quote(body.shift() as Row)}, below the header, is taken for units`);

  const followsGap = (row: Row) => !hasCells(all[all.lastIndexOf(row) - 1]);
  const isFootnote = (row: Row) => {
    const [text, ...others] = row.filter(isFilled);
    const isText =
      others.length === 0 && typeof text === "string" && /\p{L}.*[\s:]|^\*/u.test(text.slice(0, 200));
    // The end of a Markdown code block, in a table pasted from a chat.
    if (text === "```" && others.length === 0) return true;
    // Where every row follows an empty one, that sets nothing apart.
    return names > 1 && isText && followsGap(row) && (row === body[1] || !body[1] || !followsGap(body[1]));
  };
  // Where most rows have such a formula, it is a forecast or a running figure.
  const isSummary = (row: Row) => summaries.has(row) && summaries.size * 2 < rows.length;
  const omitted: string[] = [];
  for (let last = body.at(-1); last && omitted.length < 50; last = body.at(-1)) {
    if (!isSummary(last) && !isFootnote(last) && !isTotal(last, body.slice(0, -1), decimalComma)) break;
    omitted.unshift(quote(body.pop() as Row));
  }
  const subtotal =
    body.find((row) => isSummary(row) || SUBTOTAL.test(String(row.find(isFilled)))) ??
    (body.length > 3 && addsUp(body, decimalComma) ? body.at(-1) : undefined);
  if (subtotal) notes.push(`rows such as ${quote(subtotal)} may be totals, and count like any other`);
  return { header, body, omitted };
}
