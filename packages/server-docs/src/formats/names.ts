import { isDocumentName, textType } from "@ferrule/core/internal/media";

export const MAX_TEXT_BYTES = 16 * 1024 * 1024;

const OFFICE = "application/vnd.openxmlformats-officedocument";
const CONVERTED_TYPES = new Map([
  ["pdf", "application/pdf"],
  ["docx", `${OFFICE}.wordprocessingml.document`],
  ["pptx", `${OFFICE}.presentationml.presentation`],
  ["xlsx", `${OFFICE}.spreadsheetml.sheet`],
  ["doc", "application/msword"],
  ["ppt", "application/vnd.ms-powerpoint"],
  ["xls", "application/vnd.ms-excel"],
  ["odt", "application/vnd.oasis.opendocument.text"],
  ["odp", "application/vnd.oasis.opendocument.presentation"],
  ["ods", "application/vnd.oasis.opendocument.spreadsheet"],
  ["rtf", "application/rtf"],
  ["epub", "application/epub+zip"],
]);

const TEXT_FORMATS = {
  md: "markdown",
  markdown: "markdown",
  mdown: "markdown",
  mkd: "markdown",
  qmd: "markdown",
  rmd: "markdown",
  mdx: "mdx",
  adoc: "asciidoc",
  asciidoc: "asciidoc",
  rst: "text",
  txt: "text",
  text: "text",
  csv: "table",
  tsv: "table",
  html: "html",
  htm: "html",
  xhtml: "html",
  ipynb: "notebook",
} as const;

export type Format = (typeof TEXT_FORMATS)[keyof typeof TEXT_FORMATS] | "converted";

const BARE_NAME = /(?:^|\/)(?:README|CHANGELOG|CHANGES|CONTRIBUTING|INSTALL|NEWS|FAQ)$/;
// Word's lock files and macOS's resource forks carry a document's extension.
const TEMPORARY_FILES =
  /(?:^|\/)(?:~\$|\._)[^/]*$|(?:^|\/)(?:node_modules|site-packages|\.ipynb_checkpoints)\//;

const UNSUPPORTED = new Set(
  `tex latex org textile pod rdoc wiki mediawiki creole typ texi texinfo man dita docbook pages numbers
  eml msg mht mhtml chm djvu xps oxps mobi azw3 fb2 one ps wpd wps vsdx odg`.split(/\s+/),
);
const COMPRESSED = /\.(?:gz|bz2|xz|zst)$/i;

export function extensionOf(path: string): string {
  return /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
}

/** How a file is read, or nothing if it is not a document. */
export function formatOf(path: string): Format | undefined {
  if (TEMPORARY_FILES.test(path)) return undefined;
  if (/(?:^|\/)llms(?:-\w+)?\.txt$/.test(path)) return "markdown";
  const extension = extensionOf(path);
  if (Object.hasOwn(TEXT_FORMATS, extension)) return TEXT_FORMATS[extension as keyof typeof TEXT_FORMATS];
  if (isDocumentName(path)) return "converted";
  return BARE_NAME.test(path) ? "text" : undefined;
}

/** Whether a file looks like a document, but is in a format that is not indexed. */
export function isUnsupportedDocument(path: string): boolean {
  if (TEMPORARY_FILES.test(path)) return false;
  return COMPRESSED.test(path)
    ? !!formatOf(path.replace(COMPRESSED, ""))
    : UNSUPPORTED.has(extensionOf(path));
}

export function mimeTypeOf(path: string): string {
  return isDocumentName(path)
    ? (CONVERTED_TYPES.get(extensionOf(path)) ?? "application/octet-stream")
    : textType(path);
}
