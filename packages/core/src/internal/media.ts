// For the CLI and the servers in this repository. It promises nothing: any release may change it.
// From here, so that a bundle holds the encodings' tables once.
export { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
export { binaryNote, notUtf8Note } from "../media/content.ts";
export {
  type Converted,
  documentLines,
  type Omission,
  type Part,
  partFragment,
  partLabel,
  withWholeWords,
} from "../media/converted.ts";
export { convert, MAX_DOCUMENT_BYTES } from "../media/document.ts";
export { exitWithParent } from "../media/exit-with-parent.ts";
export { convertMarkdown, convertMarkup, type MarkupFormat, markupFormat } from "../media/markup/index.ts";
export { findHeaderRow } from "../media/markup/sheet.ts";
export { hasOcr } from "../media/ocr-files.ts";
export { type Cell, openWorkbook, type Row, type Sheet, type Workbook } from "../media/office/index.ts";
export { isDocumentName, isText, SNIFF_BYTES, sniff, textType } from "../media/sniff.ts";
export { decodeText, encodingNamed, UTF16_HINT } from "../media/text.ts";
