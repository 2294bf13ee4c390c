// For the CLI and the servers in this repository. It promises nothing: any release may change it.
export { binaryNote, notUtf8Note } from "../media/content.ts";
export { convertDocument } from "../media/document.ts";
export { convertMarkdown, convertMarkup, type MarkupFormat, markupFormat } from "../media/markup/index.ts";
export { findHeaderRow } from "../media/markup/sheet.ts";
export { type Cell, openWorkbook, type Row, type Sheet, type Workbook } from "../media/office/index.ts";
export { isText, SNIFF_BYTES, sniff, textType } from "../media/sniff.ts";
export { decodeText, encodingNamed, UTF16_HINT } from "../media/text.ts";
