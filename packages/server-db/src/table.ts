import { exactName, FerruleError, type LeftOut, oneLine, type Page, page, parts, under } from "@ferrule/core";

export const MAX_ROWS = 10_000;
export const MAX_RESULT_BYTES = 32 * 1024 * 1024;
export const QUERY_SECONDS = 20;
const MAX_CELL = 2000;
const ROWS_A_PAGE = 200;

export const resultTooLarge = () => new FerruleError("too_large", "The result is over 32 MB", "Select less");

export interface Column {
  name: string;
  type: string;
  /** Such as `pk` or `-> users.id`. */
  keys?: string | null;
  comment?: string | null;
  notes?: string[];
  /** Set for a word that SQL keeps for itself. */
  isKeyword?: boolean;
}

export interface Table {
  /** As SQL names it. */
  name: string;
  size: string;
  columns: Column[];
  comment?: string | null;
  /** How a file was read, where there was a choice. */
  notes?: string[];
  /** The closing rows of a file that were taken for totals or footnotes. */
  omitted?: string[];
}

export interface Result {
  columns: string[];
  /** Exact text, or null. One row more than `MAX_ROWS` shows that there are others. */
  rows: (string | null)[][];
  notes?: string[];
}

export const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

export const columnName = ({ name, isKeyword }: Column) =>
  /^[a-z_][a-z0-9_]*$/.test(name) && !isKeyword ? name : quoted(name);

const showNote = (note: string) => `(${oneLine(note)})`;
const aside = (text?: string | null) => (text ? ` /* ${oneLine(text)} */` : "");

export function showTable({ name, size, columns, comment, notes = [], omitted = [] }: Table): string {
  const shown = columns.map(
    (one) => oneLine([columnName(one), one.type, one.keys].filter(Boolean).join(" ")) + aside(one.comment),
  );
  const skipped = omitted.map((row) => `${row} is taken for a total or a footnote, and is left out`);
  const lines = [...notes, ...columns.flatMap((one) => one.notes ?? []), ...skipped].map(showNote);
  return [`${oneLine(name)} (${size})${aside(comment)}: ${shown.join(", ")}`, ...lines].join("\n");
}

/** Rows with tabs between cells. Text that could pass for anything else is a JSON string. */
export function showRows({ columns, rows, notes = [] }: Result, leftOut: LeftOut): Page {
  if (rows.length > MAX_ROWS)
    leftOut("rows after the first 10,000", "over the limit", "Aggregate, filter or use OFFSET");
  const cell = (text: string | null, index: number) => {
    if (text === null) return "NULL";
    if (text.length <= MAX_CELL) return /^(?:NULL$|\(|$)/.test(text) ? JSON.stringify(text) : exactName(text);
    leftOut(`the end of long values in ${columns[index]}`, "over the limit", "Read on with substr()");
    return `${exactName(text.slice(0, MAX_CELL))}…`;
  };
  const line = (row: (string | null)[]) => row.map(cell).join("\t");
  const list = page(rows.slice(0, MAX_ROWS), line, { noun: "row", empty: "(no rows)", limit: ROWS_A_PAGE });
  return parts(notes.map(showNote).join("\n"), under(line(columns), list));
}
