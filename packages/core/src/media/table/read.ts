import Papa from "papaparse";
import { FerruleError } from "../../errors/error.ts";
import { count } from "../../text/format.ts";
import { unknownName } from "../../text/names.ts";
import { splitDelimiter } from "../markup/csv.ts";
import { checkGridSize } from "../markup/table.ts";
import { position } from "../office/cells.ts";
import { openWorkbook } from "../office/index.ts";
import { attribute, child, children, type Xml } from "../office/xml.ts";
import { decodeText } from "../text.ts";
import type { Value } from "./column.ts";
import type { Grid } from "./grid.ts";

type Mask = (text: string) => string;

export function readCsv(bytes: Uint8Array, name: string, encoding: string | undefined, mask: Mask): Grid {
  const content = decodeText(bytes, encoding);
  if (content.lossy) {
    const fix = `Name its encoding after it, such as "${name}#windows-1252"`;
    throw new FerruleError("invalid", `${name} is not ${encoding ?? "UTF-8"} text`, fix);
  }
  if (content.text.includes("\0")) {
    const fix = `If it is UTF-16, write "${name}#utf-16le"`;
    throw new FerruleError("invalid", `${name} holds NUL bytes, which text does not`, fix);
  }
  const { rows, delimiter } = parseCsv(mask(content.text).replace(/\r\n?/g, "\n"), name);
  // In place, since a second copy of a large file's rows would double the memory.
  for (const row of rows)
    for (let at = 0; at < row.length; at++) row[at] = (row[at] as string).trim() || null;
  const notes: string[] = [];
  if (hasRowNames(rows)) {
    rows[0]?.unshift("row_name");
    notes.push("the header is one cell short, so the first column is taken for row names");
  }
  return { rows, notes, decimalComma: delimiter === ";" };
}

function parseCsv(source: string, name: string): { rows: Value[][]; delimiter: string } {
  let { text, delimiter } = splitDelimiter(source);
  // One column of numbers with decimal commas has no separator at all.
  if (
    /^[^,;|\t\n]+\n/.test(text) &&
    /\n-?[\d.]+,\d/.test(text) &&
    !/\n(?!(?:-?[\d.]+(?:,\d+)?)?(?:\n|$))/.test(text)
  )
    delimiter = ";";
  // The parser sees no quote after a space, as in `1, "a, b"`.
  if (delimiter === "," && text.includes(', "'))
    text = text.replace(/(?<=^|,) *("[^"]*(?:""[^"]*)*")(?=,|$)/gm, "$1");
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  if (!errors[0]) return { rows: data, delimiter };
  // Many programs write a TSV with no quoting, so that a quote is only a character.
  const lines =
    delimiter === "\t"
      ? text
          .split("\n")
          .filter(Boolean)
          .map((line) => line.split("\t"))
      : [];
  if (lines[0] && lines.every(({ length }) => length === lines[0]?.length)) return { rows: lines, delimiter };
  const what = `${name} has a stray or unclosed quote in row ${(errors[0].row ?? 0) + 1}`;
  throw new FerruleError("invalid", what, "Correct the file");
}

/** R writes a name before each row, and nothing above them in the header. */
function hasRowNames(rows: Value[][]): boolean {
  const width = (rows[0]?.length ?? 0) + 1;
  if (width < 3 || rows[1]?.length !== width || !rows[1].some((cell) => /^-?[\d.]+$/.test(String(cell))))
    return false;
  const body = rows.slice(1).filter((row) => row.length > 1);
  return (
    body.every((row) => row.length === width) &&
    body.some((row) => row.at(-1) !== null) &&
    new Set(body.map(([first]) => first)).size === body.length
  );
}

/** Copies a merged label down into each row that it spans, and counts the copies. A number would be added twice. */
function fillMerged(rows: Map<number, Value[]>, merged: Xml[], lastRow: number): number {
  let [copied, steps] = [0, 0];
  for (const range of merged) {
    const [from, to] = (attribute(range, "ref") ?? "").split(":").map((address) => position(address));
    const label = from && rows.get(from.row)?.[from.column];
    if (!from || !to || from.column !== to.column || typeof label !== "string") continue;
    for (let number = from.row + 1; number <= Math.min(to.row, lastRow); number++) {
      checkGridSize(++steps);
      const row = rows.get(number);
      if (!row) continue;
      while (row.length < from.column) row.push(null);
      row[from.column] = label;
      copied++;
    }
  }
  return copied;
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
        const isNumber = typeof value === "number" && !/^0\d+$/.test(text);
        row[column] = date ?? (isNumber ? value : (!formula && mask(text).trim()) || null);
        if (formula) unsaved++;
      }
      const filled = Array.from(row, (cell) => cell ?? null);
      rows.push(filled);
      byNumber.set(number, filled);
      if (hidden) hiddenRows++;
    }
  }
  const copied = fillMerged(byNumber, merged, previous);
  const notes = [
    copied > 0 && `a label merged over several rows is repeated in each`,
    !wanted && sheets.length > 1 && `this is ${sheet.name}, the first of ${sheets.length} sheets`,
    sheet.hidden && "this sheet is hidden",
    hiddenRows > 0 && `${count(hiddenRows, "hidden row")} included`,
    unsaved > 0 && `NULL stands for ${count(unsaved, "formula")} with no saved value`,
  ];
  return { rows, notes: notes.filter((note) => note !== false), decimalComma: false };
}
