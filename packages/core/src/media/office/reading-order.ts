export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Boxes often overlap a little, so this share of each edge is ignored. */
const MARGIN = 0.15;
const MAX_CUTS = 16;

/** Splits boxes at each gap that runs right across them, from the top or from the left. */
function cut<T extends { box: Box }>(items: readonly T[], axis: "x" | "y"): T[][] {
  const edge = ({ box }: T, share: number) => box[axis] + share * (axis === "x" ? box.width : box.height);
  const groups: T[][] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const item of items.toSorted((a, b) => edge(a, MARGIN) - edge(b, MARGIN))) {
    if (edge(item, MARGIN) > end) groups.push([]);
    groups.at(-1)?.push(item);
    end = Math.max(end, edge(item, 1 - MARGIN));
  }
  return groups;
}

/** Tests whether a row holds the headings of the taller boxes below it, so that the two read as columns. */
function headsColumns<T extends { box: Box }>(row: T[], below: T[]): boolean {
  const height = (items: T[]) => items.reduce((most, { box }) => Math.max(most, box.height), 0);
  const columns = cut(row, "x").length;
  const sameColumns = [below, [...row, ...below]].every((items) => cut(items, "x").length === columns);
  return columns > 1 && sameColumns && height(below) > 1.5 * height(row);
}

/** Orders boxes as a person reads them: row by row from the top, and in a row column by column from the left. */
export function readingOrder<T extends { box: Box }>(items: readonly T[], depth = 0): T[] {
  if (items.length < 2 || depth > MAX_CUTS)
    return items.toSorted((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
  const rows: T[][] = [];
  for (const row of cut(items, "y")) {
    const above = rows.at(-1);
    rows.push(above && headsColumns(above, row) ? [...(rows.pop() ?? []), ...row] : row);
  }
  const groups = rows.flatMap((row) => cut(row, "x"));
  return groups.flatMap((group) => readingOrder(group, groups.length > 1 ? depth + 1 : MAX_CUTS + 1));
}
