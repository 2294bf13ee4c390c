import { count } from "../../text/format.ts";

/** Stand in the places that a merged cell covers, so that the other cells keep their columns. */
export const MERGED_LEFT = "←";
const MERGED_ABOVE = "↑";

const MAX_TABLE_CELLS = 20_000_000;

/** Thrown by a reader that meets one of its limits. The message completes "<file> is too large: …". */
export class LimitError extends Error {}

/** Refuses a table whose grid, with its empty places, is larger than any that people read. */
export function checkGridSize(cells: number): void {
  if (cells > MAX_TABLE_CELLS) throw new LimitError(`its tables span over ${count(MAX_TABLE_CELLS, "cell")}`);
}

export interface TableCell {
  text: string;
  columns?: number;
  rows?: number;
}

/** Repeats a short label in each row that it spans. A number is not repeated, or it would be added twice. */
export function mergedFromAbove(text: string): string {
  return text.length <= 60 && !/(?<![\p{L}\d])\d/u.test(text) ? text : MERGED_ABOVE;
}

/** Gives each cell its place, following HTML's rule that a cell moves right past those that span down. */
export function placeCells(rows: TableCell[][]): string[][] {
  const grid = rows.map((): string[] => []);
  let size = 0;
  rows.forEach((cells, top) => {
    let left = 0;
    for (const { text, columns = 1, rows: height = 1 } of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      const lines = grid.slice(top, top + height);
      size += lines.length * columns;
      checkGridSize(size);
      lines.forEach((line, down) => {
        line[left] = down ? mergedFromAbove(text) : text;
        for (let across = 1; across < columns; across++) line[left + across] = text && MERGED_LEFT;
      });
      left += columns;
    }
  });
  return grid;
}

function cellText(text: string): string {
  if (!/[|\n\r]/.test(text)) return text.trim();
  const lines = text.replaceAll("|", "\\|").split(/[\n\r]/);
  return lines
    .map((line) => line.trim())
    .filter(Boolean)
    .join("<br>");
}

export function tableRow(cells: readonly (string | undefined)[]): string {
  return `|${Array.from(cells, (cell) => (cell ? cellText(cell) : "")).join("|")}|`;
}

export function tableHead(cells: readonly (string | undefined)[]): string {
  return `${tableRow(cells)}\n${"|-".repeat(cells.length)}|`;
}

/** Writes a Markdown table. Markdown cannot nest them, so one inside a cell is written `[table: a ¦ b; c ¦ d]`. */
export function markdownTable(grid: string[][], nested = false): string {
  const rows = grid.filter((row) => row.some((cell) => cell.trim()));

  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  checkGridSize(width * rows.length);
  // Forms are laid out on a fine grid, most of whose columns only widen other cells.
  const filled = new Set(
    rows.flatMap((row) => row.flatMap((cell, at) => (cell.trim() && cell !== MERGED_LEFT ? at : []))),
  );
  const columns = [...filled].sort((a, b) => a - b);
  const [first, ...rest] = rows.map((row) => columns.map((at) => row[at] ?? ""));
  if (!first) return "";
  if (nested) return `[table: ${[first, ...rest].map((row) => row.join(" ¦ ")).join("; ")}]`;
  return [tableHead(first), ...rest.map(tableRow)].join("\n");
}
