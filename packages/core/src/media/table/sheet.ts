import { count } from "../../text/format.ts";
import { unknownName } from "../../text/names.ts";
import { checkGridSize } from "../markup/table.ts";
import { position } from "../office/cells.ts";
import { openWorkbook } from "../office/index.ts";
import { attribute, child, children, type Xml } from "../office/xml.ts";
import type { Value } from "./column.ts";
import type { Grid, Mask } from "./grid.ts";

const HEADER_ROWS = 50;
/** A ZIP code, or a duration, which is stored in days. */
const SHOWN_AS_TEXT = /^0\d+$|^-?\d+:\d\d/;

const corners = (range: string) => range.split(":").map((address) => position(address));

/**
 * Copies a label that is merged downwards into each of its rows, but no number, which would be added twice.
 * A label merged sideways names a group of the columns below it.
 */
function applyMerges(rows: Map<number, Value[]>, merged: Xml[], lastRow: number) {
  const groups = new Map<Value[], string[]>();
  let [copied, steps] = [0, 0];
  for (const range of merged) {
    const [from, to] = corners(attribute(range, "ref") ?? "");
    const first = (from && rows.get(from.row)) ?? [];
    const label = from && first[from.column];
    if (!from || !to || label === null || label === undefined) continue;
    const below = rows.get(to.row + 1);
    const isTitle = from.column === 0 && first.findLastIndex((cell) => cell !== null) === 0;
    if (to.column > from.column && below && !isTitle && to.row <= HEADER_ROWS) {
      const names = groups.get(below) ?? [];
      for (let at = from.column; at <= Math.min(to.column, below.length - 1); at++) names[at] = String(label);
      // A title may also start further right, but then it spans the whole table.
      if (from.column > below.findIndex((cell) => cell !== null) || to.column < below.length - 1)
        groups.set(below, names);
    }
    if (from.column !== to.column || typeof label !== "string") continue;
    for (let number = from.row + 1; number <= Math.min(to.row, lastRow); number++) {
      checkGridSize(++steps);
      const row = rows.get(number);
      if (!row) continue;
      while (row.length < from.column) row.push(null);
      row[from.column] = label;
      copied++;
    }
  }
  return { groups, copied };
}

export async function readSheet(
  bytes: Uint8Array,
  name: string,
  wanted: string | undefined,
  mask: Mask,
): Promise<Grid> {
  const { sheets } = await openWorkbook(bytes, name);
  const key = (text: string) => text.normalize().toLowerCase();
  const sheet = sheets.find((one) => (wanted ? key(one.name) === key(wanted) : !one.hidden));
  if (!sheet)
    throw unknownName(
      "sheet",
      wanted ?? "that is shown",
      sheets.map((one) => one.name),
    );
  const rows: Value[][] = [];
  const byNumber = new Map<number, Value[]>();
  const summaries = new Set<Value[]>();
  let merged: Xml[] = [];
  let [hiddenRows, unsaved, previous] = [0, 0, 0];
  const onEnd = (rest: Xml) => {
    merged = children(child(rest, "mergeCells"), "mergeCell");
  };
  for await (const batch of sheet.rows(onEnd)) {
    for (const { number, hidden, cells } of batch) {
      if (number > previous + 1) rows.push([]);
      previous = number;
      const row: Value[] = [];
      for (const { column, value, text, date, formula } of cells) {
        const isNumber = typeof value === "number" && !SHOWN_AS_TEXT.test(text);
        row[column] = date ?? (isNumber ? value : (!formula && mask(text).trim()) || null);
        if (formula) unsaved++;
      }
      const filled = Array.from(row, (cell) => cell ?? null);
      rows.push(filled);
      byNumber.set(number, filled);
      if (cells.some(({ isSummary }) => isSummary)) summaries.add(filled);
      if (hidden) hiddenRows++;
    }
  }
  const { groups, copied } = applyMerges(byNumber, merged, previous);
  const [table, ...others] = await sheet.tables();
  const [from, to] = others.length === 0 && table ? corners(table) : [];
  if (from && to) {
    // A table's header names its columns by itself. A few words below it are a note, but a full row was typed as data.
    groups.delete(byNumber.get(from.row) ?? []);
    for (const [number, row] of byNumber) {
      const filled = number > to.row ? row.filter((cell) => cell !== null) : undefined;
      if (filled?.every((cell) => typeof cell === "string") && filled.length * 2 <= to.column - from.column)
        summaries.add(row);
    }
  }
  const notes = [
    copied > 0 && `a label merged over several rows is repeated in each`,
    !wanted && sheets.length > 1 && `this is ${sheet.name}, the first of ${sheets.length} sheets`,
    sheet.hidden && "this sheet is hidden",
    hiddenRows > 0 && `${count(hiddenRows, "hidden row")} included`,
    unsaved > 0 && `NULL stands for ${count(unsaved, "formula")} with no saved value`,
  ];
  return { rows, groups, summaries, notes: notes.filter((note) => note !== false), decimalComma: false };
}
