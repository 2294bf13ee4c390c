import { FerruleError } from "../../errors/error.ts";
import type { Converted, Part } from "../converted.ts";
import { loadAnydoc } from "../libraries.ts";
import { mark } from "../markup/marks.ts";
import { findHeaderRow } from "../markup/sheet.ts";
import { damaged, encrypted, tooLarge } from "./errors.ts";

const OLD_WORD =
  "text boxes, headers, footers, comments, equations, pictures, marks on hidden or deleted text";
const SHEETS = "row numbers, comments, charts, marks on hidden cells";
const SLIDES = "slide numbers, visual order, comments, charts, pictures, marks on hidden slides";

/** What anydoc is known to drop from each format, and the format that keeps it. It calls xls and xlsb `xlsx`. */
const DROPPED = new Map([
  ["doc", [OLD_WORD, "docx"]],
  ["rtf", [OLD_WORD, "docx"]],
  [
    "odt",
    ["headers, footers, equations, pictures, pending changes, marks on comments or hidden text", "docx"],
  ],
  ["xlsx", [`number formats (12.5% reads as 0.125), links, ${SHEETS}`, "xlsx"]],
  ["ods", [`unrounded values, ${SHEETS}`, "xlsx"]],
  ["ppt", [`table layout, ${SLIDES}`, "pptx"]],
  ["odp", [SLIDES, "pptx"]],
  ["epub", ["pictures, marks on hidden text", "PDF"]],
]);

/** Finds the sheets by their headings. The only sheet of a workbook has none, and its name is not known. */
function sheetParts(markdown: string): Part[] {
  const headings = [...markdown.matchAll(/^## (.*)/gm)].map(({ 1: name = "", index }) => ({
    name: name.replace(/\\(.)/g, "$1"),
    start: index,
  }));
  const sheets = headings.length ? headings : [{ name: "Sheet1", start: 0 }];
  return sheets.map((sheet, at) => {
    const top = markdown.slice(sheet.start, sheets[at + 1]?.start).split("\n", 24);
    const rows = top.filter((line) => /^\|(?! --- )/.test(line));
    const names = rows[findHeaderRow(rows.map((line) => line.split(/ ?(?<!\\)\| ?/)))];
    return { kind: "sheet", ...sheet, header: names };
  });
}

/** Tests for an encrypted xls file, whose first record is followed by FilePass ([MS-XLS], 2.4.117). */
function hasPasswordRecord(bytes: Buffer): boolean {
  const start = bytes.indexOf("0908100000060500", 0, "hex");
  return start >= 0 && /^(?:86000000)?2f00/.test(bytes.toString("hex", start + 20, start + 26));
}

function unreadable(name: string, cause: string): FerruleError {
  return new FerruleError(
    "invalid",
    `${name} is ${cause}, or is damaged`,
    "Open it and save it as docx, xlsx, pptx or PDF",
  );
}

/** Converts doc, xls, ppt, OpenDocument, RTF and EPUB with anydoc. */
export async function convertOlder(bytes: Buffer, name: string): Promise<Converted> {
  const { formatFromBytes, toMarkdownBytes } = await loadAnydoc();
  const format: string | null = formatFromBytes(bytes);
  if (hasPasswordRecord(bytes) && format !== "doc" && format !== "ppt") throw encrypted(name);
  if (!format) throw unreadable(name, "not an Office file of 1997 or later");
  const converted = await toMarkdownBytes(bytes).catch(({ code, message }) => {
    if (code === "encrypted") throw encrypted(name);
    if (/FIB magic/.test(message)) throw unreadable(name, "from Word 95 or older");
    throw (code === "resourceLimit" ? tooLarge : damaged)(name, String(message));
  });
  const markdown = converted
    // A sign of a symbol font comes without its font, and would be invisible: "5 µg" would read "5 g".
    .replace(/[\uf020-\uf0ff]/g, mark("unknown symbol"))
    .replace(/\\([!-/:-@[-`{-~])|\0/g, (escaped, sign = "") => (sign === "_" || !sign ? sign : escaped));
  const [dropped, better] = DROPPED.get(format) ?? [];
  return {
    markdown,
    parts: format === "xlsx" || format === "ods" ? sheetParts(markdown) : [],
    omissions: dropped
      ? [
          {
            what: `any ${dropped} and superscripts`,
            why: "which this format's reader drops (10⁶ reads as 106)",
            how: `Save the file as ${better}`,
          },
        ]
      : [],
  };
}
