import type { NativeParts } from "../errors/native.ts";
import type { JobArguments } from "./converter.ts";

/** Loads a library in the converter's process, where it runs, and where a crash harms nothing. */
const inConverter = (name: JobArguments<"load">[0]) => async () =>
  (await import("./child.ts")).runJob({ bytes: new Uint8Array(), name, hash: "" }, "load", name);

/** What reading documents and images needs. */
export const MEDIA_PARTS: NativeParts = {
  PDFium: inConverter("PDFium"),
  anydoc: inConverter("anydoc"),
  sharp: inConverter("sharp"),
  libheif: inConverter("libheif"),
};
