import { clip, count } from "../../text/format.ts";
import { findHeaderRow } from "../markup/sheet.ts";
import { type TypedColumn, typeColumn, type Value } from "./column.ts";

/** A sheet's cells, before anything is known about them. */
export interface Grid {
  rows: Value[][];
  notes: string[];
  /** What is likelier where the cells do not show it. */
  decimalComma: boolean;
}

export interface TypedTable {
  columns: (TypedColumn & { name: string })[];
  rowCount: number;
  notes: string[];
  /** The start of each closing row that was taken for a total or a footnote. */
  omitted: string[];
}

const TOTAL = /^(?:grand |sub-? ?)?(?:totals?|totale|totaal|sum|summe|gesamt|gesamtsumme)\s?:?$/i;
const UNIT = /^(?:[-%\p{Sc}]|\[\D{1,12}\]|\(\D{1,12}\)|[kmc]?[gmls]|k?[JVW]h?|°[CF]|EUR|USD|GBP|pcs)$/u;
const isDayNumber = (cell: Value) => typeof cell === "number" && cell > 20_000 && cell < 80_000;
const hasDigit = (cell: Value) => /\d/.test(String(cell));
const filled = (row: readonly Value[]) => row.filter((cell) => cell !== null);
const quote = (row: readonly Value[]) => `"${clip(filled(row).join(" "), 50)}"`;

/** Finds the table in a sheet: its header below any title, and its rows above any total or footnote. */
export function tableIn({ rows: all, notes, decimalComma }: Grid): TypedTable {
  const rows = all.filter((row) => row.some((cell) => cell !== null));
  const top = rows.slice(0, 200);
  const start = findHeaderRow(top.map((row) => row.map((cell) => String(cell ?? ""))));
  const header = rows[start] ?? [];
  if (start > 0) notes.push(`the header is ${quote(header)}, below ${count(start, "title row")}`);
  else if (start < 0 && rows[0]) notes.push(`there is no header, so ${quote(rows[0])} is a row`);

  const isTotal = (row: Value[]) => TOTAL.test(String(row.find((cell) => cell !== null)));
  const isFootnote = (row: Value[]) =>
    filled(header).length > 1 &&
    filled(row).length === 1 &&
    !all[all.lastIndexOf(row) - 1]?.some((cell) => cell !== null);
  const body = rows.slice(start + 1);
  const units = body[0] && filled(body[0]);
  if (
    units?.some((cell) => cell !== "-") &&
    units.every((cell) => UNIT.test(String(cell))) &&
    body[1]?.some(hasDigit)
  )
    notes.push(`${quote(body.shift() as Value[])}, below the header, is taken for units`);
  const omitted: string[] = [];
  for (let last = body.at(-1); last && (isTotal(last) || isFootnote(last)); last = body.at(-1))
    omitted.unshift(quote(body.pop() as Value[]));
  const subtotal = body.find(isTotal);
  if (subtotal) notes.push(`rows such as ${quote(subtotal)} may be subtotals, and count like any other`);

  const votes = (pattern: RegExp) =>
    top.flat().filter((cell) => typeof cell === "string" && pattern.test(cell)).length;
  const commaLead = votes(/^-?[\d.]+,\d\d?$/) - votes(/^-?[\d,]+\.\d\d?$/);
  const columns = new Map<string, TypedColumn & { name: string }>();
  const width = body.reduce((most, row) => Math.max(most, row.length), header.length);
  for (let index = 0; index < width; index++) {
    const cells = body.map((row) => row[index] ?? null);
    const title = header[index] ?? null;
    if (title === null && cells.every((cell) => cell === null)) continue;
    const base = String(title ?? `column_${index + 1}`)
      .replace(/\s+/g, " ")
      .normalize();
    let unique = base;
    for (let copy = 2; columns.has(unique.toLowerCase()); copy++) unique = `${base}_${copy}`;
    if (start >= 0 && index >= header.length)
      notes.push(`some rows are longer than the header, and reach ${unique}`);
    const column = typeColumn(cells, commaLead ? commaLead > 0 : decimalComma);
    if (
      /(?:^|[\W_])(?:date|day|datum)$/i.test(unique) &&
      column.type !== "text" &&
      filled(column.values).every(isDayNumber)
    )
      column.notes.push("these may be Excel's day numbers, which date(column + 2415018.5) turns into dates");
    columns.set(unique.toLowerCase(), { name: unique, ...column });
  }
  return { columns: [...columns.values()], rowCount: body.length, notes, omitted };
}
