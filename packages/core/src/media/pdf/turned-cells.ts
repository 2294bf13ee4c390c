// A narrow column's heading is often set sideways. It belongs in its cell, with the table's upright text.
import { joinLines } from "./blocks.ts";
import { type Area, areaAround, type Fragment, upright } from "./fragments.ts";
import { ruledTables } from "./ruled-tables.ts";

/** Moves to `main` the fragments that lie in its ruled tables, and returns the rest. `turn` is in degrees. */
export function takeTurnedCells(
  main: Fragment[],
  rules: Area[],
  turned: Fragment[],
  turn: number,
): Fragment[] {
  const copies = turned.map((fragment) => {
    const { x0, x1, y0, y1 } = fragment;
    const area = upright({ left: x0, right: x1, top: -y0, bottom: -y1 }, turn);
    return { ...fragment, ...area, baseline: area.y1, split: undefined };
  });
  const places = new Map<Fragment, number>(copies.map((copy, index) => [copy, index]));
  const taken = new Set<number>();
  for (const { rows } of ruledTables([...main, ...copies], rules)) {
    const cells = rows
      .flatMap((row) => row.cells)
      .map(({ lines }) => lines.flatMap((line) => places.get(line) ?? []));
    // Otherwise the whole table is turned, and is read in its own direction.
    if (cells.filter(({ length }) => length > 0).length > cells.length / 2) continue;
    for (const indexes of cells) {
      const lines = indexes.sort((a, b) => a - b).map((index) => copies[index] as Fragment);
      if (lines[0]) main.push({ ...lines[0], ...areaAround(lines), text: joinLines(lines) });
      for (const index of indexes) taken.add(index);
    }
  }
  return turned.filter((_, index) => !taken.has(index));
}
