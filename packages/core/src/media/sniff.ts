import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";

export interface FileType {
  kind: "text" | "image" | "document" | "blob";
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

const IMAGE = /^image\/(?:png|apng|jpeg|gif|webp|avif|tiff)$/;
const DOCUMENT =
  /^application\/(?:pdf|rtf|epub\+zip|vnd\.(?:openxmlformats|oasis\.opendocument|ms-(?:word|excel|powerpoint)))/;
// Old Office files share one container, which only the name tells apart.
const OLD_OFFICE: Record<string, string> = {
  doc: "application/msword",
  xls: "application/vnd.ms-excel",
  ppt: "application/vnd.ms-powerpoint",
};

function extensionOf(name: string): string {
  return /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "";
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

/** What a file is, by its content. The name only refines the type of text. */
export async function sniff(bytes: Uint8Array, name: string): Promise<FileType> {
  const asText: FileType = { kind: "text", mimeType: textType(name) };
  // Checked first because prose can start with a signature, such as `BM` or `MZ`.
  if (isText(bytes) && (getBOMEncoding(bytes) || isUtf8(bytes))) return asText;
  const { fileTypeFromBuffer } = await import("file-type");
  const mimeType =
    (await fileTypeFromBuffer(bytes).catch(() => undefined))?.mime ?? "application/octet-stream";
  if (IMAGE.test(mimeType)) return { kind: "image", mimeType };
  if (DOCUMENT.test(mimeType)) return { kind: "document", mimeType };
  const extension = extensionOf(name);
  if (mimeType === "application/x-cfb" && /^(?:doc|xls|ppt)x?$/.test(extension)) {
    return { kind: "document", mimeType: OLD_OFFICE[extension.slice(0, 3)] as string };
  }
  return isText(bytes) ? asText : { kind: "blob", mimeType };
}
