// An open PDF. A page's text depends on no page near it, so any page can be converted first.
import { FerruleError } from "../../errors/error.ts";
import { count } from "../../text/format.ts";
import type { Converted, Omission } from "../converted.ts";
import { fitImage, type Image, type Pixels, scaleToFit } from "../image.ts";
import { escapeBlocks, oneLine } from "../markup/marks.ts";
import { readGlyphs } from "./glyphs.ts";
import { headingKey } from "./markdown.ts";
import { convertPage } from "./page.ts";
import { loadPdfium, type PageHandles, type Pdfium } from "./pdfium.ts";

const ERROR = { password: 4, securityHandler: 5 };
const XFA_ONLY_FORM = 2;
const MAX_PAGES = 20_000;
const MAX_BOOKMARKS = 50_000;
const SMALLEST_BODY_SIZE = 4;
const SAMPLED_PAGES = 4;
/** About 250 dots an inch on a page of A4. */
const OCR_EDGE = 3000;

export class Pdf {
  readonly #pdfium: Pdfium;
  readonly #name: string;
  readonly #address: number;
  readonly #document: number;
  readonly #formInfo: number;
  readonly #form: number;
  readonly #pageCount: number;
  #bodySize: number | undefined;
  #bookmarks: Map<number, Map<string, number>> | undefined;

  private constructor(pdfium: Pdfium, bytes: Uint8Array, name: string) {
    const { api } = pdfium;
    this.#pdfium = pdfium;
    this.#name = name;
    this.#address = pdfium.allocate(bytes.length);
    pdfium.heap.HEAPU8.set(bytes, this.#address);
    this.#document = api.FPDF_LoadMemDocument(this.#address, bytes.length, "");
    this.#pageCount = api.FPDF_GetPageCount(this.#document);
    const hasForm = this.#document && api.FPDF_GetFormType(this.#document);
    this.#formInfo = hasForm && api.PDFiumExt_OpenFormFillInfo();
    this.#form = hasForm && api.PDFiumExt_InitFormFillEnvironment(this.#document, this.#formInfo);
  }

  static async open(bytes: Uint8Array, name: string): Promise<Pdf> {
    const pdf = new Pdf(await loadPdfium(), bytes, name);
    if (pdf.#pageCount > 0 && pdf.#pageCount <= MAX_PAGES) return pdf;
    const code = pdf.#document ? 0 : pdf.#pdfium.api.FPDF_GetLastError();
    pdf.close();
    if (code === ERROR.password || code === ERROR.securityHandler) {
      throw new FerruleError("denied", `${name} is encrypted`, "Use a copy without a password");
    }
    if (pdf.#pageCount > MAX_PAGES) {
      throw new FerruleError("too_large", `${name} has over ${count(MAX_PAGES, "page")}`, "Save it in parts");
    }
    const what = bytes.length === 0 ? "is empty" : "is damaged, or is not a PDF";
    throw new FerruleError("invalid", `${name} ${what}`, "Check that the file is whole");
  }

  close(): void {
    const { api } = this.#pdfium;
    if (this.#form) api.PDFiumExt_ExitFormFillEnvironment(this.#form);
    if (this.#formInfo) api.PDFiumExt_CloseFormFillInfo(this.#formInfo);
    api.FPDF_CloseDocument(this.#document);
    this.#pdfium.free(this.#address);
  }

  /** Converts those of these pages that exist. Pages count from 1. */
  convert(first: number, last: number): Converted & { pageCount: number } {
    const pdfium = this.#pdfium;
    const { api } = pdfium;
    this.#bodySize ??= this.#findBodySize();
    this.#bookmarks ??= this.#readBookmarks();
    const clues = { bodySize: this.#bodySize, hasBookmarks: this.#bookmarks.size > 0 };
    const title = oneLine(
      pdfium.string((address, bytes) => api.FPDF_GetMetaText(this.#document, "Title", address, bytes)),
    );
    const converted: Converted = {
      markdown: "",

      parts: [],
      omissions: first === 1 ? this.#omissions() : [],
    };
    for (let number = first; number <= Math.min(last, this.#pageCount); number++) {
      const bookmarks = this.#bookmarks.get(number) ?? new Map();
      const page = this.#withPage(number, (handles) => convertPage(pdfium, handles, { ...clues, bookmarks }));
      const label = oneLine(
        pdfium.string((address, bytes) => api.FPDF_GetPageLabel(this.#document, number - 1, address, bytes)),
      );
      const name = `${number}`;
      const printedNumber = label && label !== name ? label : undefined;
      converted.parts.push({
        kind: "page",
        name,
        start: converted.markdown.length,
        printedNumber,
        scan: page?.scan,
      });
      converted.markdown += page?.markdown ? `${page.markdown}\n\n` : "\n";
      if (!page)
        converted.omissions.push({
          what: `page ${name}`,
          part: name,
          why: "which is damaged",
          how: "Check that the file is whole",
        });
      if (page?.hasUnknownCharacters) {
        converted.omissions.push({
          what: `characters on page ${name}`,
          part: name,
          why: "shown as \ufffd since their font does not name them",
          how: "See the page as a picture",
        });
      }
    }
    // Many programs set a title of their own, such as "untitled", which the pages do not have.
    if (headingKey(title) && headingKey(converted.markdown).includes(headingKey(title)))
      converted.title = title;
    return { ...converted, pageCount: this.#pageCount };
  }

  picture(number: number, maxTokens?: number): Promise<Image> {
    const pixels = this.#draw(number, (width, height) => scaleToFit(width, height, maxTokens));
    return fitImage(pixels, this.#name, { maxTokens });
  }

  /** Reads a page by OCR. */
  async recognize(number: number): Promise<string> {
    const { recognizeText } = await import("./ocr.ts");
    return escapeBlocks(
      await recognizeText(this.#draw(number, (width, height) => OCR_EDGE / Math.max(width, height))),
    );
  }

  #draw(number: number, scaleFor: (width: number, height: number) => number): Pixels {
    const { api } = this.#pdfium;
    const pixels = this.#withPage(number, (handles) =>
      this.#pdfium.draw(
        handles,
        scaleFor(api.FPDF_GetPageWidthF(handles.page), api.FPDF_GetPageHeightF(handles.page)),
      ),
    );
    if (pixels) return pixels;
    throw new FerruleError("invalid", `Page ${number} of ${this.#name} is damaged`, "Ask for other pages");
  }

  /** Gives nothing for a page that cannot be loaded. */
  #withPage<T>(number: number, read: (handles: PageHandles) => T): T | undefined {
    const { api } = this.#pdfium;
    const page = api.FPDF_LoadPage(this.#document, number - 1);
    if (!page) return undefined;
    if (this.#form) api.FORM_OnAfterLoadPage(page, this.#form);
    const text = api.FPDFText_LoadPage(page);
    try {
      return read({ document: this.#document, form: this.#form, page, text });
    } finally {
      api.FPDFText_ClosePage(text);
      if (this.#form) api.FORM_OnBeforeClosePage(page, this.#form);
      api.FPDF_ClosePage(page);
    }
  }

  /** The commonest size of type on a few pages, spread through the document. */
  #findBodySize(): number {
    const counts = new Map<number, number>();
    const spread = Array.from({ length: SAMPLED_PAGES }, (_, at) =>
      Math.ceil(((at + 0.5) * this.#pageCount) / SAMPLED_PAGES),
    );
    for (const number of new Set(spread)) {
      for (const { style } of this.#withPage(number, (handles) => readGlyphs(this.#pdfium, handles)) ?? []) {
        const size = Math.round(style.size * 2) / 2;
        if (size >= SMALLEST_BODY_SIZE) counts.set(size, (counts.get(size) ?? 0) + 1);
      }
    }
    return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0] || 11;
  }

  #readBookmarks(): Map<number, Map<string, number>> {
    const pdfium = this.#pdfium;
    const { api } = pdfium;
    const byPage = new Map<number, Map<string, number>>();
    // A damaged file's bookmarks can form a circle.
    const seen = new Set<number>([0]);
    const pending = [{ handle: api.FPDFBookmark_GetFirstChild(this.#document, 0), depth: 1 }];
    for (let next = pending.pop(); next && seen.size < MAX_BOOKMARKS; next = pending.pop()) {
      const { handle, depth } = next;
      if (seen.has(handle)) continue;
      seen.add(handle);
      const number =
        api.FPDFDest_GetDestPageIndex(this.#document, api.FPDFBookmark_GetDest(this.#document, handle)) + 1;
      const title = pdfium.string((address, bytes) => api.FPDFBookmark_GetTitle(handle, address, bytes));
      byPage.set(number, (byPage.get(number) ?? new Map()).set(headingKey(title), depth));
      pending.push(
        { handle: api.FPDFBookmark_GetNextSibling(this.#document, handle), depth },
        { handle: api.FPDFBookmark_GetFirstChild(this.#document, handle), depth: depth + 1 },
      );
    }
    return byPage;
  }

  #omissions(): Omission[] {
    const { api } = this.#pdfium;
    const how = "Open it in a PDF viewer";
    const attached = api.FPDFDoc_GetAttachmentCount(this.#document);
    return [
      attached > 0 && { what: count(attached, "attached file"), why: "as attachments are not read", how },
      api.FPDF_GetFormType(this.#document) === XFA_ONLY_FORM && {
        what: "the form",
        why: "as XFA forms are not read",
        how,
      },
    ].filter((omission) => omission !== false);
  }
}
