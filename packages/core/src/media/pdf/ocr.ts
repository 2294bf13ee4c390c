import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { gunzipSync } from "node:zlib";
import { once } from "../../errors/promises.ts";
import type { Pixels } from "../image.ts";
import { ocrFiles } from "../ocr-files.ts";

/** The part of tesseract-wasm that is used. Its own types need a browser's. */
interface Engine {
  loadModel(model: Uint8Array): void;
  loadImage(image: Pixels): void;
  getTextBoxes(unit: "line"): { text: string; confidence: number }[];
  clearImage(): void;
}

/** Below this, the "text" of a page is noise from a photo, or a language that the model does not know. */
const LEAST_CONFIDENCE = 0.6;

const loadEngine = once(async () => {
  const { library, wasm, model } = ocrFiles();
  const { createOCREngine } = createRequire(import.meta.url)(library);
  const engine: Engine = await createOCREngine({ wasmBinary: readFileSync(wasm) });
  engine.loadModel(gunzipSync(readFileSync(model)));
  return engine;
});

/** Reads the text in a picture. Gives an empty string if there is none that can be trusted. */
export async function recognizeText(pixels: Pixels): Promise<string> {
  const engine = await loadEngine();
  engine.loadImage(pixels);
  const lines = engine.getTextBoxes("line").filter(({ text }) => text.trim());
  engine.clearImage();
  const text = lines.map((line) => line.text.trim()).join("\n");
  const trusted = lines.reduce((sum, line) => sum + line.confidence * line.text.length, 0);
  return trusted >= text.length * LEAST_CONFIDENCE ? text : "";
}
