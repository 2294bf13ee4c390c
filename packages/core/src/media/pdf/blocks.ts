// The shapes that a page's layout is made of.
import { type Area, areaAround, type Fragment } from "./fragments.ts";

/** Lines that follow each other downwards: a paragraph, or a cell whose text wraps. */
export interface Paragraph extends Area {
  lines: Fragment[];
}

/** Cells side by side. */
export interface Row extends Area {
  cells: Paragraph[];
}

/** A table, or text whose rows are read one after another. */
export interface Block extends Area {
  rows: Row[];
  isTable: boolean;
}

/** Lines that are longer than this on average are prose. */
const PROSE_LENGTH = 28;

export function paragraphOf(lines: Fragment[]): Paragraph {
  return Object.assign(areaAround(lines), { lines });
}

export function rowOf(cells: Paragraph[]): Row {
  return Object.assign(areaAround(cells), { cells });
}

export function blockOf(rows: Row[], isTable: boolean): Block {
  return Object.assign(areaAround(rows), { rows, isTable });
}

export function firstLine({ cells }: Row): Fragment {
  return cells[0]?.lines[0] as Fragment;
}

export function isNumber({ text }: Fragment): boolean {
  return /\d/.test(text) && !/\p{L}{2}/u.test(text);
}

export function isWide({ cells }: Row): boolean {
  return cells.length > 1;
}

export function isMonospace({ cells }: Row): boolean {
  return cells.every(({ lines }) => lines.every(({ monospace }) => monospace));
}

export function onOneLine(a: Fragment, b: Fragment): boolean {
  return Math.abs(a.baseline - b.baseline) < 0.4 * Math.min(a.size, b.size);
}

export function isProse({ lines }: Paragraph): boolean {
  return lines.reduce((sum, { text }) => sum + text.length, 0) > PROSE_LENGTH * lines.length;
}

/** Splits a list before each item that does not belong with the group so far. */
export function groupsOf<T>(
  items: readonly T[],
  belongs: (item: T, group: T[], index: number) => boolean,
): T[][] {
  const groups: T[][] = [];
  for (const [index, item] of items.entries()) {
    const group = groups.at(-1);
    if (group && belongs(item, group, index)) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** Makes a row of each line that the cells have. */
export function rowsByBaseline(cells: readonly Paragraph[]): Row[] {
  const sorted = cells.flatMap(({ lines }) => lines).sort((a, b) => a.baseline - b.baseline);
  return groupsOf(sorted, (line, row) => onOneLine(line, row[0] as Fragment)).map((lines) =>
    rowOf(lines.sort((a, b) => a.x0 - b.x0).map((line) => paragraphOf([line]))),
  );
}

/** Scripts that put no spaces between words. */
export const NO_SPACES = /[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff01-\uff60]/;

/** What joins the end of a line to the start of the next. */
export function separator(before: string, after: string): string {
  if (/\S[-–—]$/.test(before.slice(-2))) return "";
  return NO_SPACES.test(before.slice(-1)) && NO_SPACES.test(after.charAt(0)) ? "" : " ";
}

export function joinLines(lines: readonly Fragment[]): string {
  return lines.reduce((all, { text }) => (all ? all + separator(all, text) + text : text), "");
}

/** Joins texts that lie apart. Two figures get `between`, since a space would make one of them. */
export function joinApart(texts: readonly string[], between: string): string {
  return texts
    .filter(Boolean)
    .join("\t")
    .replace(/(\d?)\t(?=(\d?))/g, (_, before, after) => before + (before && after ? between : " "));
}
