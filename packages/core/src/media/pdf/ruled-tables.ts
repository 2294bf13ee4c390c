// Finds the tables whose rules form a grid.
import {
  type Block,
  blockOf,
  groupsOf,
  isNumber,
  isProse,
  onOneLine,
  type Paragraph,
  type Row,
  rowOf,
} from "./blocks.ts";
import { type Area, areaAround, type Fragment, isVertical, overlapX, overlapY } from "./fragments.ts";

/** A cell of a grid. `order` has the place of each of its lines in the order of drawing. */
interface Cell extends Paragraph {
  order: number[];
}

/** Rules this close, in points, belong to one table. */
const TOUCHING = 2.5;
/** Beyond this many pairs of a fragment and a rule, the page is a map or a plan. */
const MAX_PAIRS = 5_000_000;
/** A box with more lines of prose is a column of the page. */
const LONGEST_CELL = 25;

export function ruledTables(fragments: readonly Fragment[], rules: readonly Area[]): Block[] {
  if (rules.length * fragments.length > MAX_PAIRS) return [];
  let free = fragments;
  // The smaller first, so that a frame around the page does not take a table's cells.
  const grids = touchingGroups(rules).filter((group) => group.length > 2 && group.some(isVertical));
  const widthOf = (group: Area[]) => areaAround(group).x1 - areaAround(group).x0;
  return grids
    .sort((a, b) => widthOf(a) - widthOf(b))
    .flatMap((grid) => {
      const cells = cellsOf(free, grid).sort((a, b) => a.y0 - b.y0);
      const bands = groupsOf(cells, (cell, band) => cell.y0 - (band[0] as Cell).y0 < 2);
      const isFrame = (cell: Cell) =>
        hasOwnColumns(cell) || (cell.lines.length > LONGEST_CELL && isProse(cell));
      if (bands.length < 2 || bands.every(({ length }) => length === 1) || cells.some(isFrame)) return [];
      const taken = new Set(cells.flatMap(({ lines }) => lines));
      free = free.filter((fragment) => !taken.has(fragment));
      return blockOf(bands.flatMap(rowsOf), true);
    });
}

function touchingGroups(rules: readonly Area[]): Area[][] {
  const groups = new Map<Area, Area[]>();
  let near: Area[] = [];
  for (const rule of rules.toSorted((a, b) => a.y0 - b.y0)) {
    near = near.filter((other) => overlapY(other, rule) > -TOUCHING);
    groups.set(rule, [rule]);
    for (const other of near) {
      if (overlapX(other, rule) <= -TOUCHING || groups.get(other) === groups.get(rule)) continue;
      const [small, large] = [groups.get(rule), groups.get(other)].sort(
        (a = [], b = []) => a.length - b.length,
      ) as [Area[], Area[]];
      large.push(...small);
      for (const moved of small) groups.set(moved, large);
    }
    near.push(rule);
  }
  return [...new Set(groups.values())];
}

/** Puts each fragment that lies in a grid into the space between the nearest rules. The outer ones may be missing. */
function cellsOf(fragments: readonly Fragment[], grid: Area[]): Cell[] {
  const around = areaAround(grid);
  const walls = grid.filter(isVertical);
  const floors = grid.filter((rule) => !isVertical(rule));
  const cells = new Map<string, Cell>();
  for (const [index, fragment] of fragments.entries()) {
    const x = Math.min((fragment.x0 + fragment.x1) / 2, fragment.x0 + 2 * fragment.size);
    const y = (fragment.y0 + fragment.y1) / 2;
    if (x < around.x0 || x > around.x1 || y < around.y0 || y > around.y1) continue;
    const box = { ...around };
    for (const wall of walls) {
      if (wall.y0 > y || wall.y1 < y) continue;
      if (wall.x0 < x) box.x0 = Math.max(box.x0, wall.x1);
      else box.x1 = Math.min(box.x1, wall.x0);
    }
    for (const floor of floors) {
      // An underline starts and ends with its text.
      if (floor.x0 > x || floor.x1 < x || overlapX(floor, box) < 0.9 * (box.x1 - box.x0) - TOUCHING) continue;
      if (floor.y0 < y) box.y0 = Math.max(box.y0, floor.y1);
      else box.y1 = Math.min(box.y1, floor.y0);
    }
    const key = `${Math.round(box.x0)} ${Math.round(box.y0)}`;
    const cell = cells.get(key) ?? { ...box, lines: [], order: [] };
    cell.lines.push(fragment);
    cell.order.push(index);
    cells.set(key, cell);
  }
  return [...cells.values()];
}

/** Whether a box is a frame around columns that have no rules. */
function hasOwnColumns({ lines }: Paragraph): boolean {
  const beside = lines.filter((line, at) => {
    const before = lines[at - 1];
    return (
      before &&
      onOneLine(before, line) &&
      -overlapX(before, line) > 2 * line.size &&
      /[\p{L}\p{N}]/u.test(before.text)
    );
  });
  return beside.length > 1;
}

/** A statement or an invoice often rules its columns but not its rows, so one band holds many. */
function rowsOf(band: Cell[]): Row[] {
  band.sort((a, b) => a.x0 - b.x0);
  for (const { lines } of band) lines.sort((a, b) => (onOneLine(a, b) ? 0 : a.baseline - b.baseline));
  const tall = band.filter(({ lines }) => !onOneLine(lines[0] as Fragment, lines.at(-1) as Fragment));
  const isDrawnByLine = tall.some(
    ({ order }) => order.length > 2 && (order.at(-1) as number) - (order[0] as number) >= order.length,
  );
  const hasNumberColumn = tall.some(({ lines }) => lines.every(isNumber));
  const isEven = band.every(({ lines }) => lines.length > 5 && lines.length === band[0]?.lines.length);
  if (tall.length < 2 || !(isDrawnByLine || hasNumberColumn || isEven)) return [rowOf(band)];
  const lines = band.flatMap((cell) =>
    cell.lines.map((line) => ({ ...cell, y0: line.y0, y1: line.y1, lines: [line] })),
  );
  lines.sort((a, b) => a.y1 - b.y1);
  return groupsOf(lines, (cell, row) =>
    onOneLine(cell.lines[0] as Fragment, row[0]?.lines[0] as Fragment),
  ).map(rowOf);
}
