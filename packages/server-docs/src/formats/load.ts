import { stripVTControlCharacters } from "node:util";
import { FerruleError } from "@ferrule/core";
import type { Masker } from "@ferrule/core/files";
import {
  type Converted,
  convert,
  convertMarkup,
  decodeText,
  findHeaderRow,
  isText,
} from "@ferrule/core/internal/media";
import { cleanProse } from "@ferrule/core/text";
import { loadAsciiDoc } from "./asciidoc.ts";
import type { ParsedDocument } from "./document.ts";
import { markdownStructure } from "./markdown.ts";
import type { Format } from "./names.ts";
import { loadPlain } from "./plain.ts";

const NOT_UTF8 = { what: "some characters", why: "as the file is not valid UTF-8", how: "Save it as UTF-8" };
const NEEDS_SCRIPTS = { what: "the text", why: "which only scripts make", how: "Open it in a browser" };
const TEXT_LOADERS = { text: loadPlain, asciidoc: loadAsciiDoc, table: loadTable };

/** Reads a file of any format, with its credentials masked. */
export async function loadDocument(
  original: Uint8Array,
  name: string,
  format: Format,
  masker: Masker,
): Promise<ParsedDocument> {
  if (format === "converted") return parseConverted(await convert(original, name, { ocr: true }), masker);
  if (!isText(original)) throw new FerruleError("invalid", `${name} is not text`, "Check its extension");
  const bytes = masker.bytes(original);
  if (format === "text" || format === "asciidoc" || format === "table") {
    const { text, lossy } = decodeText(bytes);
    const parsed = TEXT_LOADERS[format](
      stripVTControlCharacters(text).replace(/\r\n?/g, "\n").replaceAll("\0", ""),
    );
    return { ...parsed, omissions: lossy ? [NOT_UTF8] : [] };
  }
  const converted = await convertMarkup(bytes, name, format);
  const parsed = parseConverted({ ...converted, markdown: cleanProse(converted.markdown) }, masker);
  const needsScripts = format === "html" && !parsed.text.trim() && Buffer.from(bytes).includes("<script");
  return needsScripts ? { ...parsed, omissions: [NEEDS_SCRIPTS] } : parsed;
}

/** Masks again, since conversion can join a credential that markup had split. */
function parseConverted({ markdown, title, parts, omissions }: Converted, masker: Masker): ParsedDocument {
  const text = masker.text(markdown);
  const masked = parts.map((part) => ({ ...part, header: part.header && masker.text(part.header) }));
  const divisions =
    parts.length === 0 ? {} : parts[0]?.kind === "sheet" ? { sheets: masked } : { pages: masked };
  return { text, ...markdownStructure(text), title: title && masker.text(title), ...divisions, omissions };
}

/** Keeps CSV as it is, and finds the line that names its columns. */
function loadTable(text: string): ParsedDocument {
  const lines = text.slice(0, 20_000).split("\n");
  const rows = lines.map((line) =>
    line.replace(/"[^"]*"/g, (cell) => cell.replace(/[,;\t|"]/g, "")).split(/[,;\t|]/),
  );
  const header = lines[findHeaderRow(rows)];
  return { text, headings: [], plain: true, sheets: [{ kind: "sheet", name: "", start: 0, header }] };
}
