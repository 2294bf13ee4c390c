import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { decodeText } from "./text.ts";

export interface FileType {
  kind: "text" | "image" | "document" | "archive" | "gzip" | "blob";
  mimeType: string;
}

/** How much of a file's start `isText` and `sniff` need, for a reader that does not hold it all. */
export const SNIFF_BYTES = 8192;

// Only names that mean one thing. General tables call `.ts` a video.
const TEXT_TYPES: Record<string, string> = {
  md: "text/markdown",
  mdx: "text/markdown",
  markdown: "text/markdown",
  rst: "text/x-rst",
  html: "text/html",
  htm: "text/html",
  css: "text/css",
  csv: "text/csv",
  tsv: "text/tab-separated-values",
  js: "text/javascript",
  mjs: "text/javascript",
  cjs: "text/javascript",
  ts: "text/x-typescript",
  tsx: "text/x-typescript",
  py: "text/x-python",
  json: "application/json",
  ipynb: "application/x-ipynb+json",
  xml: "application/xml",
  svg: "image/svg+xml",
  yaml: "application/yaml",
  yml: "application/yaml",
  toml: "application/toml",
};

const IMAGE = /^image\/(?:png|apng|jpeg|gif|webp|avif|tiff|bmp|hei[cf](?:-sequence)?)$/;
const DOCUMENT =
  /^application\/(?:pdf|rtf|epub\+zip|vnd\.(?:openxmlformats|oasis\.opendocument|ms-(?:word|excel|powerpoint)))/;
const ARCHIVE = /^application\/(?:zip|x-tar|java-archive|x-xpinstall|vnd\.android\.package-archive)$/;
const DOCUMENT_EXTENSION =
  /^(?:pdf|rtf|epub|od[tsp]|(?:doc|dot|xls|xlt|ppt|pps|pot)[xm]|doc|xls|xlsb|ppt|pps)$/;
// Old and encrypted Office files share one container, which only the name tells apart.
const OFFICE_TYPES: Record<string, string> = {
  do: "application/msword",
  xl: "application/vnd.ms-excel",
  pp: "application/vnd.ms-powerpoint",
  po: "application/vnd.ms-powerpoint",
};
export const PDF = "application/pdf";

export function extensionOf(name: string): string {
  return /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "";
}

/** Whether a name's extension is that of a PDF, Office, OpenDocument, RTF or EPUB file. */
export function isDocumentName(name: string): boolean {
  return DOCUMENT_EXTENSION.test(extensionOf(name));
}

/** The MIME type of a file that is known to be text. */
export function textType(name: string): string {
  const extension = extensionOf(name);
  return Object.hasOwn(TEXT_TYPES, extension) ? (TEXT_TYPES[extension] as string) : "text/plain";
}

/** Git's rule, no zero byte near the start, widened to UTF-16 and narrowed by two formats that start as text. */
export function isText(bytes: Uint8Array): boolean {
  const head = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, SNIFF_BYTES));
  if (getBOMEncoding(head)) return true;
  return !head.includes(0) && !/^(?:%PDF-\d|\{\\rtf)/.test(head.toString("latin1", 0, 6));
}

/** Finds what a file is from its content. The name decides only where the content allows several types. */
export async function sniff(bytes: Uint8Array, name: string): Promise<FileType> {
  const asText: FileType = { kind: "text", mimeType: textType(name) };
  const extension = extensionOf(name);
  const head = Buffer.from(bytes.subarray(0, 1024));
  // PDF readers accept other bytes before the header.
  if (extension === "pdf" && head.includes("%PDF-")) return { kind: "document", mimeType: PDF };
  // Many programs export a report as HTML under one of these names.
  if (/^(?:xls|doc)$/.test(extension) && isText(bytes) && /^\s*</.test(decodeText(head).text)) {
    return { kind: "document", mimeType: "text/html" };
  }
  // Checked before signatures because prose can start with one, such as `BM` or `MZ`.
  if (isText(bytes) && (getBOMEncoding(bytes) || isUtf8(bytes))) return asText;
  const { fileTypeFromBuffer } = await import("file-type");
  const found = await fileTypeFromBuffer(bytes).catch(() => undefined);
  const mimeType = found?.mime ?? "application/octet-stream";
  if (IMAGE.test(mimeType) && !(mimeType === "image/bmp" && isText(bytes)))
    return { kind: "image", mimeType };
  if (DOCUMENT.test(mimeType)) return { kind: "document", mimeType };
  if (isDocumentName(name) && (mimeType === "application/x-cfb" || head.toString("latin1", 0, 2) === "PK")) {
    return { kind: "document", mimeType: OFFICE_TYPES[extension.slice(0, 2)] ?? mimeType };
  }
  if (ARCHIVE.test(mimeType) || found?.ext === "tar.gz") return { kind: "archive", mimeType };
  if (mimeType === "application/gzip") return { kind: "gzip", mimeType };
  return isText(bytes) ? asText : { kind: "blob", mimeType };
}
