import { FerruleError } from "../../errors/error.ts";
import type { Converted } from "../converted.ts";
import { convertMarkup } from "../markup/index.ts";
import { LimitError } from "../markup/table.ts";
import { isText } from "../sniff.ts";
import { decodeText } from "../text.ts";
import { encrypted, isEncryptedPackage, tooLarge } from "./errors.ts";
import type { Workbook } from "./workbook.ts";

export type { Cell } from "./cells.ts";
export type { Row, Sheet, Workbook } from "./workbook.ts";

function asBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}

/** Many programs export a web page or tab-separated text under an Office name, and Office opens it. */
function convertExport(bytes: Buffer, name: string): Promise<Converted> {
  const start = decodeText(bytes.subarray(0, 8192)).text.trimStart();
  const refuse = (what: string, fix: string) => new FerruleError("invalid", `${name} is ${what}`, fix);
  if (bytes.length === 0) throw refuse("empty", "Get a new copy");
  if (
    /^MIME-Version:|^<\?xml.*(?:mso-application|<Workbook|<office:document)/is.test(start) &&
    !/^<\?xml.*<html[\s>]/s.test(start)
  )
    throw refuse("a web archive or XML under an Office name", "Save it as docx, xlsx or pptx");

  if (start.startsWith("version https://git-lfs")) throw refuse("only a Git LFS pointer", "Run git lfs pull");
  const isPage = start.startsWith("<");
  // Under any newer name, text is the result of a failed download or copy.
  if (!/\.(?:xls|doc|rtf)$/i.test(name))
    throw refuse(
      `${isPage ? "a web page" : "plain text"}, not an Office file`,
      "Get a new copy, or correct its extension",
    );
  return convertMarkup(bytes, name, isPage ? "html" : /\.xls$/i.test(name) ? "csv" : "markdown");
}

async function convertByContent(bytes: Buffer, name: string): Promise<Converted> {
  if (isEncryptedPackage(bytes)) throw encrypted(name);
  if (bytes.toString("latin1", 0, 4) === "PK\x03\x04") {
    const zip = await (await import("./package.ts")).Package.open(bytes, name);
    const main = await zip.main();
    if (main?.kind === "word") return (await import("./word.ts")).convertWord(zip, main.path);
    if (main?.kind === "excel") return (await import("./excel.ts")).convertExcel(zip, main.path);
    if (main?.kind === "slides") return (await import("./slides.ts")).convertSlides(zip, main.path);
  } else if (isText(bytes)) return convertExport(bytes, name);
  return (await import("./older.ts")).convertOlder(bytes, name);
}

/** Converts an Office, OpenDocument, RTF or EPUB file to Markdown. Its content picks the reader, which loads at first use. */
export async function convertOffice(bytes: Uint8Array, name: string): Promise<Converted> {
  try {
    return await convertByContent(asBuffer(bytes), name);
  } catch (error) {
    // A RangeError is the engine's own limit, on the length of a string or the depth of calls.
    throw error instanceof LimitError || error instanceof RangeError ? tooLarge(name, error.message) : error;
  }
}

/** Opens an xlsx file for its sheets' names and typed cells. */
export async function openWorkbook(bytes: Uint8Array, name: string): Promise<Workbook> {
  return (await import("./workbook.ts")).readWorkbook(asBuffer(bytes), name);
}
