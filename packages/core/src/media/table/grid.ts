import { type TypedColumn, typeColumn, type Value } from "./column.ts";
import { splitRows } from "./rows.ts";

export type Mask = (text: string) => string;

/** A sheet's cells, before anything is known about them. */
export interface Grid {
  rows: Value[][];
  notes: string[];
  /** For a row, the label that is merged over each of its columns in the row above. */
  groups?: Map<Value[], string[]>;
  /** The rows in which a formula sums up the cells above it, and the notes below a formatted table. */
  summaries?: Set<Value[]>;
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

const TOO_LONG = "some rows are longer than the header";
/** In these, 4.10 is not 4.1. */
const NAMES_A_CODE = /(?:^|[\W_])(?:version|release|code|(?:tele)?phone|fax)$/i;
const isDayNumber = (cell: Value) =>
  cell === null || (typeof cell === "number" && cell > 20_000 && cell < 80_000);

/** Finds the table in a sheet, and types its columns. */
export function tableIn({ rows, notes, groups, summaries, decimalComma: likely }: Grid): TypedTable {
  const top = rows.slice(0, 200).flat();
  const votes = (pattern: RegExp) =>
    top.filter((cell) => typeof cell === "string" && pattern.test(cell)).length;
  const commaLead = votes(/^-?[\d.]+,\d\d?$/) - votes(/^-?[\d,]+\.\d\d?$/);
  const decimalComma = commaLead ? commaLead > 0 : likely;
  const { header, body, omitted } = splitRows(rows, notes, decimalComma, summaries);
  const columns = new Map<string, TypedColumn & { name: string }>();
  const width = body.reduce((most, row) => Math.max(most, row.length), header.length);
  for (let index = 0; index < width; index++) {
    const cells = body.map((row) => row[index] ?? null);
    const group = groups?.get(header)?.[index];
    const title = group ? `${group} ${header[index] ?? ""}`.trim() : (header[index] ?? null);
    if (title === null && cells.every((cell) => cell === null)) continue;
    const base = String(title ?? `column_${index + 1}`)
      .replace(/\s+/g, " ")
      .normalize();
    let unique = base;
    for (let copy = 2; columns.has(unique.toLowerCase()); copy++) unique = `${base}_${copy}`;
    if (header.length > 0 && index >= header.length && !notes.some((note) => note.startsWith(TOO_LONG)))
      notes.push(`${TOO_LONG}, and reach ${unique}`);
    const isCode =
      NAMES_A_CODE.test(unique) &&
      cells.some((cell) => typeof cell === "string" && /^\d+\.\d*[1-9]0+$|^\d+ \d/.test(cell));
    const column: TypedColumn = isCode
      ? { type: "text", values: cells, notes: [] }
      : typeColumn(cells, decimalComma);
    if (
      /(?:^|[\W_])(?:date|day|datum)$/i.test(unique) &&
      column.type !== "text" &&
      column.values.every(isDayNumber)
    )
      column.notes.push("these may be Excel's day numbers, which date(column + 2415018.5) turns into dates");
    columns.set(unique.toLowerCase(), { name: unique, ...column });
  }
  return { columns: [...columns.values()], rowCount: body.length, notes, omitted };
}
