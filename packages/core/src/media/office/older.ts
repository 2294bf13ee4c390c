import { formatFromBytes, toMarkdownBytes } from "@firecrawl/anydoc";
import { FerruleError } from "../../errors/error.ts";
import type { Converted, Part } from "../converted.ts";
import { mark } from "../markup/marks.ts";
import { findHeaderRow } from "../markup/sheet.ts";
import { damaged, encrypted, tooLarge } from "./errors.ts";

const OLD_WORD =
  "text boxes, headers, footers, comments, equations, pictures, marks on hidden or deleted text";
const SHEETS = "row numbers, comments, charts, marks on hidden cells";
const SLIDES = "slide numbers, visual order, comments, charts, tables, pictures, marks on hidden slides";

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
  ["ppt", [SLIDES, "pptx"]],
  ["odp", [SLIDES, "pptx"]],
  ["epub", ["pictures", "PDF"]],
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

/** Converts doc, xls, ppt, OpenDocument, RTF and EPUB with anydoc. */
export async function convertOlder(bytes: Buffer, name: string): Promise<Converted> {
  const format: string | null = formatFromBytes(bytes);
  if (!format)
    throw new FerruleError(
      "invalid",
      `${name} is damaged, or is not an Office file`,
      "Open it and save it as docx, xlsx, pptx or PDF",
    );
  const converted = await toMarkdownBytes(bytes).catch(({ code, message }) => {
    if (code === "encrypted") throw encrypted(name);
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
