import Papa from "papaparse";
import { FerruleError } from "../../errors/error.ts";
import { count } from "../../text/format.ts";
import { unknownName } from "../../text/names.ts";
import { splitDelimiter } from "../markup/csv.ts";
import { openWorkbook } from "../office/index.ts";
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
  const { text, delimiter } = splitDelimiter(mask(content.text).replace(/\r\n?/g, "\n"));
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  if (errors[0]) {
    const what = `${name} has a stray or unclosed quote in row ${(errors[0].row ?? 0) + 1}`;
    throw new FerruleError("invalid", what, "Correct the file");
  }
  return {
    rows: data.map((row) => row.map((cell) => cell.trim() || null)),
    notes: [],
    decimalComma: delimiter === ";",
  };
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
  let [hiddenRows, unsaved, previous] = [0, 0, 0];
  for await (const batch of sheet.rows()) {
    for (const { number, hidden, cells } of batch) {
      if (number > previous + 1) rows.push([]);
      previous = number;
      const row: Value[] = [];
      for (const { column, value, text, date, formula } of cells) {
        const isNumber = typeof value === "number" && !/^0\d+$/.test(text);
        row[column] = date ?? (isNumber ? value : (!formula && mask(text).trim()) || null);
        if (formula) unsaved++;
      }
      rows.push(Array.from(row, (cell) => cell ?? null));
      if (hidden) hiddenRows++;
    }
  }
  const notes = [
    !wanted && sheets.length > 1 && `this is ${sheet.name}, the first of ${sheets.length} sheets`,
    sheet.hidden && "this sheet is hidden",
    hiddenRows > 0 && `${count(hiddenRows, "hidden row")} included`,
    unsaved > 0 && `NULL stands for ${count(unsaved, "formula")} with no saved value`,
  ];
  return { rows, notes: notes.filter((note) => note !== false), decimalComma: false };
}
