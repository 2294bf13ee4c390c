import { createRequire } from "node:module";
import { dirname, join } from "node:path";

export const OCR_PACKAGES = ["tesseract-wasm", "@tesseract.js-data/eng"] as const;

/** Finds the files of the optional OCR packages. Throws if either is not installed. */
export function ocrFiles(): { library: string; wasm: string; model: string } {
  const { resolve } = createRequire(import.meta.url);
  const library = resolve(OCR_PACKAGES[0]);
  return {
    library,
    wasm: join(dirname(library), "tesseract-core.wasm"),
    model: resolve(`${OCR_PACKAGES[1]}/4.0.0_best_int/eng.traineddata.gz`),
  };
}

export function hasOcr(): boolean {
  try {
    ocrFiles();
    return true;
  } catch {
    return false;
  }
}
