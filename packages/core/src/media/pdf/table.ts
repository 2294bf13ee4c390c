// Puts a table's cells into columns, and writes it.

import { tableHead, tableRow } from "../markup/table.ts";
import { joinApart, joinLines, type Paragraph, paragraphOf, type Row } from "./blocks.ts";
import { type Area, overlapX } from "./fragments.ts";
import { isMostlyRightToLeft } from "./right-to-left.ts";

type Column = Pick<Area, "x0" | "x1">;

const HEADER_ROWS = 3;
/** An amount or a date. A year alone often names a column. */
const FIGURE = /^(?!(?:19|20)\d\d$)(?=\D*\d)\P{L}+$/u;

export function isFigure({ lines }: Paragraph): boolean {
  return FIGURE.test(lines[0]?.text ?? "");
}

/** A table that goes on from the page before starts with figures, which must not pass for its header. */
export function tableMarkdown(rows: Row[]): string {
  const grid = gridOf(rows);
  const [first = [], ...rest] = grid;
  const hasHeader = !first.some((text, at) => FIGURE.test(text) && FIGURE.test(rest[0]?.[at] ?? ""));
  return [
    tableHead(hasHeader ? first : first.map(() => "")),
    ...(hasHeader ? rest : grid).map(tableRow),
  ].join("\n");
}

function gridOf(rows: Row[]): string[][] {
  const [first, second] = rows as [Row, Row?];
  const hasTwoHeaderRows =
    !!second && second.cells.length > first.cells.length && ![...first.cells, ...second.cells].some(isFigure);
  const columns = columnsOf(hasTwoHeaderRows ? rows.slice(1) : rows);
  const grid = rows.map(({ cells }) => {
    const texts = columns.map(() => "");
    for (const cell of cells) {
      for (const piece of piecesOf(cell, columns)) {
        const index = columnOf(piece, columns);
        texts[index] = joinApart([texts[index] ?? "", joinLines(piece.lines)], "\n");
      }
    }
    return texts;
  });
  if (hasTwoHeaderRows) placeGroupNames(first.cells, grid[0] as string[], columns);
  // A heading that is aligned left can miss the figures below it, which are aligned right.
  for (let index = columns.length - 2; index >= 0; index--) {
    const [left, right] = [index, index + 1].map((at) =>
      grid.flatMap((texts, row) => (texts[at] ? row : [])),
    ) as [number[], number[]];
    const [headed, headless] =
      (left[0] ?? Infinity) <= (right[0] ?? Infinity) ? [left, right] : [right, left];
    const top = headed[0] ?? Infinity;
    const isInHeader = top === 0 || (top === 1 && hasTwoHeaderRows);
    const startsWithFigure = FIGURE.test(grid[top]?.slice(index, index + 2).join("") ?? "");
    const isHeading = !startsWithFigure && isInHeader && headed.length < HEADER_ROWS + headless.length / 4;
    if (!isHeading || grid.some((texts) => texts[index] && texts[index + 1])) continue;
    for (const texts of grid) texts.splice(index, 2, `${texts[index]}${texts[index + 1]}`);
  }
  return isMostlyRightToLeft(grid.join("")) ? grid.map((texts) => texts.reverse()) : grid;
}

/** A name that is centred above two columns belongs to the first, although it may cover more of the second. */
function placeGroupNames(cells: Paragraph[], texts: string[], columns: Column[]): void {
  for (const cell of cells) {
    const index = columnOf(cell, columns);
    const [before, column] = [columns[index - 1], columns[index] as Column];
    const offCentre = (x0: number) => Math.abs(x0 + column.x1 - cell.x0 - cell.x1);
    const startsEarly = cell.x0 < column.x0 - 1 && cell.x1 < column.x1 - 1;
    if (before && startsEarly && !texts[index - 1] && offCentre(before.x0) < offCentre(column.x0))
      texts.splice(index - 1, 2, texts[index] as string, "");
  }
}

/** A cell that spans several columns goes in the first that it mostly covers. */
function columnOf(cell: Column, columns: Column[]): number {
  const overlaps = columns.map((column) => {
    const overlap = overlapX(column, cell);
    return overlap > Math.min(column.x1 - column.x0, cell.x1 - cell.x0) / 2 ? Infinity : overlap;
  });
  return overlaps.indexOf(Math.max(...overlaps));
}

/** Splits a line that covers several columns, if it was drawn as pieces that each lie in one. */
function piecesOf(cell: Paragraph, columns: Column[]): Paragraph[] {
  const covered = (area: Column) => columns.filter((column) => overlapX(column, area) > 0).length;
  const [line, second] = cell.lines;
  const pieces = (line && !second && covered(line) > 1 && line.split?.()) || [];
  const fit = pieces.length > 1 && pieces.slice(0, -1).every((piece) => covered(piece) === 1);
  return fit ? pieces.map((piece) => paragraphOf([piece])) : [cell];
}

/** Takes the fullest rows first, so that a cell that spans columns cannot join them. */
export function columnsOf(rows: Row[]): Column[] {
  const columns: Column[] = [];
  for (const { cells } of rows.toSorted((a, b) => b.cells.length - a.cells.length)) {
    for (const cell of cells) {
      const [column, second] = columns.filter((candidate) => overlapX(candidate, cell) > 0);
      const isShared =
        column &&
        cells.some((other) => other !== cell && overlapX(other, column) > 0 && overlapX(other, cell) <= 0);
      if (!column) columns.push({ x0: cell.x0, x1: cell.x1 });
      // Two cells of one row never share a column, so it was too wide.
      else if (!second && isShared) Object.assign(column, { x0: cell.x0, x1: cell.x1 });
      else if (!second && cells.length > 1)
        Object.assign(column, { x0: Math.min(column.x0, cell.x0), x1: Math.max(column.x1, cell.x1) });
    }
  }
  return columns.sort((a, b) => a.x0 - b.x0);
}
