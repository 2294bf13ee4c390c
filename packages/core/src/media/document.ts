// The one way from a file's bytes to its converted text.
import { hash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { unless } from "../errors/promises.ts";
import { checkSize } from "../text/format.ts";
import { ConversionCache } from "./cache.ts";
import { converterPath, type JobInput, runJob } from "./child.ts";
import { type Converted, joinConverted, mapParts, type Omission } from "./converted.ts";
import type { JobArguments, JobName, JobResult } from "./converter.ts";
import type { Image } from "./image.ts";
import { hasOcr, OCR_PACKAGES } from "./ocr-files.ts";
import { extensionOf, type FileType, PDF, sniff } from "./sniff.ts";

export interface ConvertOptions {
  signal?: AbortSignal | undefined;
  /** Keeps the conversion on disk, below this folder. Without it, the conversion is kept only in memory. */
  cacheDir?: string | undefined;
  /** Reads scanned pages too, if the OCR packages are installed. */
  ocr?: boolean | undefined;
  timeoutMs?: number | undefined;
}

export const MAX_DOCUMENT_BYTES = 100 * 1024 * 1024;
/** A PDF is converted and cached in batches of pages, so that a late page costs no more than an early one. */
export const PAGES_PER_BATCH = 10;

let version: string | undefined;

/** Changes with each build or installation of the converter. */
function converterVersion(): string {
  version ??= `${hash("sha256", readFileSync(converterPath()))} ${statSync(converterPath()).mtimeMs}`;
  return version;
}

/** A file that the converter reads. Nothing is converted until it is asked for. */
export class Document {
  readonly name: string;
  readonly type: FileType;
  readonly hash: string;
  readonly #input: JobInput;
  readonly #cache: ConversionCache;

  constructor(
    bytes: Uint8Array,
    name: string,
    type: FileType,
    { cacheDir, signal, timeoutMs }: ConvertOptions = {},
  ) {
    checkSize(name, bytes.length, MAX_DOCUMENT_BYTES, "Save it in parts");
    this.name = name;
    this.type = type;
    this.hash = hash("sha256", bytes);
    this.#input = { bytes, name, hash: this.hash, signal, timeoutMs };
    this.#cache = ConversionCache.for(cacheDir);
  }

  get isPdf(): boolean {
    return this.type.mimeType === PDF;
  }

  #cached<Name extends JobName>(job: Name, ...args: JobArguments<Name>): Promise<JobResult<Name>> {
    const key = hash(
      "sha256",
      JSON.stringify([converterVersion(), this.hash, extensionOf(this.name), job, args]),
    );
    return this.#cache.get(key, () => runJob(this.#input, job, ...args));
  }

  /** Converts the batch of a PDF's pages that holds this page. */
  batchWith(page: number): Promise<JobResult<"pdfPages">> {
    const first = page - ((page - 1) % PAGES_PER_BATCH);
    return this.#cached("pdfPages", first, first + PAGES_PER_BATCH - 1);
  }

  /** Draws a page of a PDF, or of an image that only the converter decodes. */
  picture(page: number, maxTokens?: number): Promise<Image> {
    return this.isPdf
      ? this.#cached("pdfPicture", page, maxTokens)
      : this.#cached("image", this.type.mimeType, page, maxTokens);
  }

  async whole(): Promise<Converted> {
    if (this.type.kind === "archive") return this.#cached("archive", this.type.mimeType);
    if (!this.isPdf) return this.#cached(extensionOf(this.name) === "ipynb" ? "notebook" : "office");
    const first = await this.batchWith(1);
    const batches = [first];
    for (let page = 1 + PAGES_PER_BATCH; page <= first.pageCount; page += PAGES_PER_BATCH) {
      batches.push(await this.batchWith(page));
    }
    return joinConverted(batches);
  }

  /** Adds the text that OCR finds on each scanned page. */
  async recognize(converted: Converted): Promise<Converted> {
    const found = new Map<string | undefined, string>();
    for (const { name, scan } of converted.parts) {
      if (!scan) continue;
      // A page on which OCR fails stays a scan, and is named as one.
      const text = await unless(this.#cached("pdfOcr", Number(name)), "invalid", "too_large", "unavailable");
      found.set(name, text ?? "");
    }
    const withText = mapParts(converted, (text, part) => {
      const recognized = found.get(part?.name);
      return recognized ? `${text.trimStart()}[OCR]\n${recognized}\n\n` : text;
    });
    const parts = withText.parts.map((part) => (found.get(part.name) ? { ...part, scan: false } : part));
    return { ...withText, parts };
  }
}

/** Writes ascending numbers with their runs, such as `2, 5-9`. */
function runsOf(numbers: readonly number[]): string {
  const marked = numbers.map((number, at) => {
    if (numbers[at - 1] !== number - 1) return `, ${number}`;
    return numbers[at + 1] === number + 1 ? "" : `-${number}`;
  });
  return marked.join("").slice(2);
}

/** A document's omissions and its scanned pages, for a reply that has no pictures. */
export function omissionsOfText({ parts, omissions }: Converted, how: string): Omission[] {
  const pages = parts.filter(({ scan }) => scan).map(({ name }) => Number(name));
  if (pages.length === 0) return omissions;
  const what = `${pages.length === 1 ? "page" : "pages"} ${runsOf(pages)}`;
  return [...omissions, { what, why: "with no text layer", how }];
}

/** Converts a whole PDF, Office, OpenDocument, RTF or EPUB file. */
export async function convert(
  bytes: Uint8Array,
  name: string,
  options: ConvertOptions = {},
): Promise<Converted> {
  const type = await sniff(bytes, name);
  // Whatever a file named as a PDF really is, the PDF reader says best what is wrong with it.
  const mimeType = type.kind !== "document" && extensionOf(name) === "pdf" ? PDF : type.mimeType;
  const document = new Document(bytes, name, { kind: "document", mimeType }, options);
  const whole = await document.whole();
  const converted = options.ocr && hasOcr() ? await document.recognize(whole) : whole;
  const install = options.ocr && !hasOcr() ? `, or install ${OCR_PACKAGES.join(" and ")} for OCR` : "";
  return {
    ...converted,
    omissions: omissionsOfText(converted, `Read such a page to see its picture${install}`),
  };
}
