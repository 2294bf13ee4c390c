import { checkGridSize, MERGED_LEFT, tableHead, tableRow } from "./table.ts";

export interface SheetRow {
  /** From 1, as a spreadsheet shows it. */
  number: number;
  hidden?: boolean;
  /** By column, from 0. */
  cells: (string | undefined)[];
}

const HEADER_SEARCH_ROWS = 20;
const BATCH_ROWS = 1000;
const MAX_HEADER_LENGTH = 2000;

export function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : columnLetters(Math.floor(column / 26) - 1) + last;
}

/** Tests for a number. A year or a month does not count, since it often names a column. */
function isAmount(cell: string): boolean {
  return /\d/.test(cell) && !/\p{L}|^(?:19|20)\d\d(?:$|[-/])/u.test(cell);
}

/** Finds the row that names the columns, below any titles. Returns its index, or -1 if the data starts at once. */
export function findHeaderRow(rows: readonly (readonly (string | undefined)[])[]): number {
  const filled = rows
    .slice(0, HEADER_SEARCH_ROWS)
    .map((row) => row.filter((cell): cell is string => !!cell?.trim() && cell !== MERGED_LEFT));
  const widest = Math.max(...filled.map(({ length }) => length));
  // The corner above a column of labels is often empty, so a header may be one cell short.
  const least = Math.max(Math.min(2, widest), Math.min(widest - 1, Math.ceil(widest * 0.6)), 1);
  // Above a wider table, two cells are usually a label and its value, such as "Exported" and a date.
  const isCaption = (at: number) => widest > 2 && filled[at]?.length === 2 && !!rows[at]?.[0];
  const isWide = (cells: string[], at: number) => cells.length >= least && !isCaption(at);
  const first = filled.findIndex(isWide);
  const cells = filled[first] ?? [];
  // A header is narrower than its data if it lacks a name, or if another table starts beside it.
  const amounts = (rows[first] ?? []).flatMap((cell, at) => (isAmount(cell ?? "") ? at : []));
  const names = (filled[first - 1] ?? []).filter((cell) => /\p{L}/u.test(cell) && !cell.endsWith(":"));
  const named = amounts.filter((at) => names.includes(rows[first - 1]?.[at] ?? ""));
  if (names.length > 1 && amounts.length > 1 && named.length * 2 >= amounts.length) return first - 1;
  if (cells.filter(isAmount).length * 2 >= cells.length) return -1;
  // Notes above a table can be wide too. Then a wider row stands just above the first amounts.
  const above = filled.findIndex((row, at) => isWide(row, at) && row.some(isAmount)) - 1;
  return (filled[above]?.length ?? 0) > cells.length ? above : first;
}

/** Writes rows as a table with row numbers and column letters. Empty rows and columns take no room. It goes through `rows` twice. */
export function sheetTable(
  rows: Iterable<SheetRow>,
  isHidden: (column: number) => boolean = () => false,
): { table: string; header: string | undefined } {
  const used = new Set<number>();
  const top: SheetRow[] = [];
  let size = 0;
  for (const row of rows) {
    const { cells } = row;
    if (top.length <= HEADER_SEARCH_ROWS) top.push(row);
    size += cells.length;
    checkGridSize(size);
    cells.forEach((cell, column) => {
      if (cell && cell !== MERGED_LEFT) used.add(column);
    });
  }
  if (used.size === 0) return { table: "", header: undefined };
  const columns = [...used].sort((a, b) => a - b);
  const label = (name: string | number, hidden = false) => (hidden ? `${name} [hidden]` : `${name}`);
  const head = tableHead(["row", ...columns.map((at) => label(columnLetters(at), isHidden(at)))]);
  const lineOf = ({ number, hidden, cells }: SheetRow) => {
    const shown = [label(number, hidden)];
    for (const column of columns) {
      if (column >= cells.length) break;
      shown.push(cells[column] ?? "");
    }
    while (shown.at(-1) === "") shown.pop();
    return tableRow(shown);
  };
  const index = findHeaderRow(top.map(({ cells }) => cells));
  // A name that spans several columns has their own names below it.
  const hasGroups = (at: number) => {
    const cells = top[at]?.cells ?? [];
    return cells.includes(MERGED_LEFT) && cells.filter((cell) => cell && cell !== MERGED_LEFT).length > 1;
  };
  const start = hasGroups(index - 1) ? index - 1 : index;
  const names =
    index < 0
      ? ""
      : top
          .slice(start, start + (hasGroups(start) ? 2 : 1))
          .map(lineOf)
          .join("\n");
  const header = names && names.length <= MAX_HEADER_LENGTH ? `${head}\n${names}` : head;
  // Joined in batches, since a separate string for each line takes several times the table's memory.
  let table = head;
  const lines: string[] = [];
  for (const row of rows)
    if (lines.push(lineOf(row)) === BATCH_ROWS) table += `\n${lines.splice(0).join("\n")}`;
  return { table: lines.length ? `${table}\n${lines.join("\n")}` : table, header };
}
