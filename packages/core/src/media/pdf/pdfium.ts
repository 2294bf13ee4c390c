// Loads PDFium, and moves values in and out of its memory.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { WrappedPdfiumModule } from "@embedpdf/pdfium";
import { loadNative } from "../../errors/native.ts";
import { once } from "../../errors/promises.ts";
import type { Pixels } from "../image.ts";

interface Heap {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  HEAPF32: Float32Array;
  HEAPF64: Float64Array;
}

/** A rectangle in a page's own units, where y grows upwards. */
export interface Box {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

/** PDFium's handles for one open page. `form` is 0 in a file with no form. */
export interface PageHandles {
  document: number;
  form: number;
  page: number;
  text: number;
}

const SCRATCH_BYTES = 64;
const DRAW_ANNOTATIONS = 0x01;
const RGB_ORDER = 0x10;

export function holds({ left, bottom, right, top }: Box, x: number, y: number): boolean {
  return x >= left && x <= right && y >= bottom && y <= top;
}

export function areaOf({ left, bottom, right, top }: Box): number {
  return (right - left) * (top - bottom);
}

export class Pdfium {
  readonly api: WrappedPdfiumModule;
  /** Its views are replaced whenever the memory grows, so none may be kept across a call. */
  readonly heap: Heap;
  /** An address for a call's results, good until the next call. */
  readonly out: number;

  constructor(api: WrappedPdfiumModule) {
    this.api = api;
    this.heap = api.pdfium as unknown as Heap;
    this.out = this.allocate(SCRATCH_BYTES);
  }

  allocate(bytes: number): number {
    const address = this.api.pdfium.wasmExports.malloc(Math.max(1, bytes));
    if (!address) throw new Error("it needs too much memory");
    return address;
  }

  free(address: number): void {
    this.api.pdfium.wasmExports.free(address);
  }

  /** Reads the float at this position of `out`. */
  float(index: number): number {
    return this.heap.HEAPF32[(this.out >>> 2) + index] as number;
  }

  double(index: number): number {
    return this.heap.HEAPF64[(this.out >>> 3) + index] as number;
  }

  integer(index: number): number {
    return this.heap.HEAPU32[(this.out >>> 2) + index] as number;
  }

  /** Reads the `FS_RECTF` at `out`. */
  box(): Box {
    const left = this.float(0);
    const top = this.float(1);
    const right = this.float(2);
    const bottom = this.float(3);
    return {
      left: Math.min(left, right),
      right: Math.max(left, right),
      bottom: Math.min(top, bottom),
      top: Math.max(top, bottom),
    };
  }

  /** Calls a function that fills a buffer and returns the bytes that it needs, with a closing zero. */
  string(fill: (address: number, bytes: number) => number, encoding: "utf16le" | "utf8" = "utf16le"): string {
    const bytes = fill(0, 0);
    const address = this.allocate(bytes);
    fill(address, bytes);
    const text = Buffer.from(this.heap.HEAPU8.buffer, address, bytes).toString(encoding);
    this.free(address);
    return text.replaceAll("\0", "");
  }

  /** Draws a page as a person sees it, with its notes and form values. */
  draw({ page, form }: PageHandles, scale: number): Pixels {
    const { api } = this;
    const width = Math.max(1, Math.floor(api.FPDF_GetPageWidthF(page) * scale));
    const height = Math.max(1, Math.floor(api.FPDF_GetPageHeightF(page) * scale));
    const bitmap = api.FPDFBitmap_Create(width, height, 1);
    if (!bitmap) throw new Error("a page is too large to draw");
    try {
      api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, 0xffffffff);
      api.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, DRAW_ANNOTATIONS | RGB_ORDER);
      if (form) api.FPDF_FFLDraw(form, bitmap, page, 0, 0, width, height, 0, DRAW_ANNOTATIONS | RGB_ORDER);
      const start = api.FPDFBitmap_GetBuffer(bitmap);
      return { data: this.heap.HEAPU8.slice(start, start + width * height * 4), width, height };
    } finally {
      api.FPDFBitmap_Destroy(bitmap);
    }
  }
}

export const loadPdfium = once(async () => {
  const wrapped = await loadNative("PDFium", async () => {
    // Without the bytes, the package would look for them on the internet.
    const wasmBinary = readFileSync(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm"));
    return (await import("@embedpdf/pdfium")).init({ wasmBinary });
  });
  // The package's wrappers cost more than most calls, so only functions that take a string keep theirs.
  const { FPDF_LoadMemDocument, FPDF_GetMetaText, FPDFAnnot_GetStringValue } = wrapped;
  const api = {
    ...wrapped,
    ...wrapped.pdfium.wasmExports,
    FPDF_LoadMemDocument,
    FPDF_GetMetaText,
    FPDFAnnot_GetStringValue,
  };
  api.PDFiumExt_Init();
  return new Pdfium(api);
});
