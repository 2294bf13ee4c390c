import { isUtf8 } from "node:buffer";
import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { FerruleError } from "../errors/error.ts";

export interface DecodedText {
  text: string;
  /** The bytes are not UTF-8 and nothing said what they are, so some characters are wrong. */
  lossy: boolean;
}

export const UTF16_HINT = "If it is UTF-16 text, pass encoding utf-16le or utf-16be";

/** The standard name of an encoding that someone typed. */
export function encodingNamed(label: string): string {
  const name = normalizeEncoding(label);
  if (name && name !== "replacement") return name;
  throw new FerruleError(
    "invalid",
    `"${label}" is not an encoding`,
    "Use one such as windows-1252, shift_jis or utf-16le",
  );
}

/** A byte order mark wins, then `encoding`, then UTF-8. Nothing is guessed. */
export function decodeText(bytes: Uint8Array, encoding?: string): DecodedText {
  const text = legacyHookDecode(bytes, encoding ? encodingNamed(encoding) : "utf-8");
  return { text, lossy: !encoding && !getBOMEncoding(bytes) && !isUtf8(bytes) };
}
