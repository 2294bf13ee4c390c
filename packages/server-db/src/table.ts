import { count, exactName, type LeftOut, oneLine, type Page, page, parts, under } from "@ferrule/core";

export const MAX_ROWS = 10_000;
export const MAX_RESULT_BYTES = 32 * 1024 * 1024;
export const QUERY_SECONDS = 20;
const MAX_CELL = 2000;
const ROWS_A_PAGE = 200;

export interface Column {
  name: string;
  type: string;
  /** Such as `pk` or `-> users.id`. */
  keys?: string | null;
  comment?: string | null;
}

export interface Table {
  /** As SQL names it. */
  name: string;
  size: string;
  columns: Column[];
  comment?: string | null;
  /** How a file was read, where there was a choice. */
  notes?: string[];
}

export interface Result {
  columns: string[];
  /** Exact text, or null. One row more than `MAX_ROWS` shows that there are others. */
  rows: (string | null)[][];
  notes?: string[];
}

export const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

export function showTable({ name, size, columns, comment, notes = [] }: Table): string {
  const aside = (text?: string | null) => (text ? ` /* ${oneLine(text)} */` : "");
  const shown = columns.map(({ name, type, keys, comment }) => {
    const words = [/^[a-z_][a-z0-9_]*$/.test(name) ? name : quoted(name), type, keys];
    return oneLine(words.filter(Boolean).join(" ")) + aside(comment);
  });
  return [`${oneLine(name)} (${size})${aside(comment)}: ${shown.join(", ")}`, ...notes.map(showNote)].join(
    "\n",
  );
}

const showNote = (note: string) => `(${oneLine(note)})`;

/** Rows with tabs between cells. Text that could pass for anything else is a JSON string. */
export function showRows({ columns, rows, notes = [] }: Result, leftOut: LeftOut): Page {
  if (rows.length > MAX_ROWS)
    leftOut(
      `rows after the first ${count(MAX_ROWS, "row")}`,
      "over the limit",
      "Aggregate, filter or use OFFSET",
    );
  const cell = (text: string | null, index: number) => {
    if (text === null) return "NULL";
    if (text.length <= MAX_CELL) return /^(?:NULL$|\(|$)/.test(text) ? JSON.stringify(text) : exactName(text);
    leftOut(
      `the end of long values in ${columns[index]}`,
      `over ${MAX_CELL} characters`,
      "Read on with substr()",
    );
    return `${exactName(text.slice(0, MAX_CELL))}…`;
  };
  const line = (row: (string | null)[]) => row.map(cell).join("\t");
  const list = page(rows.slice(0, MAX_ROWS), line, { noun: "row", empty: "(no rows)", limit: ROWS_A_PAGE });
  return parts(notes.map(showNote).join("\n"), under(line(columns), list));
}
