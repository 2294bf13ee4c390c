import Papa from "papaparse";
import type { Converted } from "../converted.ts";
import { sheetTable } from "./sheet.ts";

const SAMPLE_LENGTH = 65_536;

/**
 * Picks the delimiter that splits most rows into the same number of cells. The parser's own guess is misled by a
 * title row. A comma comes last, since it also stands in numbers such as `1,5`.
 */
function delimiterOf(text: string): string {
  const scores = ["\t", ";", "|", ","].map((delimiter) => {
    const { data, errors } = Papa.parse<string[]>(text.slice(0, SAMPLE_LENGTH), { delimiter, preview: 100 });
    const rowsByWidth = new Map<number, number>();
    for (const { length } of data)
      if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
    const rows = Math.max(0, ...rowsByWidth.values());
    return {
      delimiter,
      score: rows * 2 > data.length - 20 && rows ? rows - Math.min(1, errors.length) / 2 : 0,
    };
  });
  const best = scores.reduce((a, b) => (b.score > a.score ? b : a));
  return best.score ? best.delimiter : ",";
}

/** Finds the delimiter of a text with `\n` line ends, and gives the text that holds its rows. */
export function splitDelimiter(source: string): { text: string; delimiter: string } {
  // Excel reads a first line such as `sep=;` as an instruction, and does not show it.
  const [instruction = "", declared] = /^sep=([^"\n])\n/i.exec(source) ?? [];
  const text = source.slice(instruction.length);
  return { text, delimiter: declared ?? delimiterOf(text) };
}

export function convertCsv(source: string): Converted {
  const { text, delimiter } = splitDelimiter(source);
  const parsed = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  // After a stray quote the parser joins all later rows into one cell, so such a file is split line by line.
  const data = parsed.errors.length
    ? text.split("\n").map((line) => {
        const {
          data: [cells = []],
          errors,
        } = Papa.parse<string[]>(line, { delimiter, newline: "\n" });
        return errors.length ? line.split(delimiter) : cells;
      })
    : parsed.data;
  const rows = data
    .map((cells, at) => ({ number: at + 1, cells }))
    .filter(({ cells }) => cells.some((cell) => cell.trim()));
  const { table, header } = sheetTable(rows);
  return { markdown: table, parts: [{ kind: "sheet", name: "Sheet1", start: 0, header }], omissions: [] };
}
