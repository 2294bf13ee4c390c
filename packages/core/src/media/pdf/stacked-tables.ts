// Tables that follow each other closely look like one, whose columns would fit neither.
import { isWide, type Row } from "./blocks.ts";
import { overlapX } from "./fragments.ts";
import { columnsOf, isFigure } from "./table.ts";

const hasFigure = ({ cells }: Row) => cells.some(isFigure);

/** Splits rows before each new header: words between rows of figures, above other columns than before. */
export function stackedTables(rows: Row[]): Row[][] {
  const wide = rows.filter(isWide);
  const headers = wide.filter((row, at) => {
    const [above, below] = [wide[at - 1], wide[at + 1]];
    if (!above || !below || hasFigure(row) || !hasFigure(above)) return false;
    const figures = below.cells.filter(isFigure).length;
    // The corner above the rows' names is often empty.
    return figures > 0 && row.cells.length >= below.cells.length - 1;
  });
  const starts = [0, ...headers.map((header) => rows.indexOf(header))];
  const tables: Row[][] = [];
  for (const [at, start] of starts.entries()) {
    const part = rows.slice(start, starts[at + 1]);
    const last = tables.at(-1);
    if (last && shareColumns(last, part)) last.push(...part);
    else tables.push(part);
  }
  return tables;
}

function shareColumns(upper: Row[], lower: Row[]): boolean {
  const [one = [], other = []] = [upper, lower].map((rows) => columnsOf(rows.filter(isWide)));
  return one.length === other.length && one.every((column, at) => overlapX(column, other[at] ?? column) > 0);
}
