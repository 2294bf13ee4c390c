import Papa from "papaparse";
import { FerruleError } from "../../errors/error.ts";
import { splitDelimiter } from "../markup/csv.ts";
import { decodeText } from "../text.ts";
import type { Value } from "./column.ts";
import type { Grid, Mask } from "./grid.ts";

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
  for (const row of rows) for (let at = 0; at < row.length; at++) row[at] = plain(row[at] as string) || null;
  const notes: string[] = [];
  if (hasRowNames(rows)) {
    rows[0]?.unshift("row_name");
    notes.push("the header is one cell short, so the first column is taken for row names");
  }
  return { rows, notes, decimalComma: delimiter === ";" };
}

/** Exports write ="007" so that Excel shows 007. */
function plain(cell: string): string {
  return cell.startsWith('="') ? cell.replace(/^="([^"]*)"$/, "$1") : cell.trim();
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
