import { isAscii, isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { FerruleError } from "../errors/error.ts";
import type { Masker } from "../errors/masker.ts";
import { isText } from "../media/sniff.ts";
import { decodeText, encodingNamed } from "../media/text.ts";
import type { Splice } from "./splice.ts";

export interface EditOptions {
  /** For a file that is not UTF-8 and has no byte order mark. */
  encoding?: string | undefined;
  /** What to tell a caller whose edit depends on an encoding that is not known. */
  encodingHint?: string;
  /** What to tell a caller whose file does not look like text. */
  binaryHint?: string;
  /** Keeps credentials out of matches and errors, and refuses a change to part of one. */
  masker?: Masker | undefined;
}

/** A file as text that turns back into the very same bytes. */
export interface Editable {
  /** Without the byte order mark. */
  text: string;
  /** The bytes of a changed text, with the file's own mark and encoding. */
  encode(text: string): Buffer;
  /** Throws unless these splices are safe in this encoding. */
  check(view: string, splices: readonly Splice[]): void;
  /** Set when the encoding is unknown, so that each character of `text` stands for one byte. */
  unknownEncoding?: FerruleError;
  masker?: Masker | undefined;
}

const MULTI_BYTE = /^(?:gbk|gb18030|big5|euc-jp|euc-kr|iso-2022-jp|shift_jis)$/;
export const NOT_ASCII = /[\u0080-\uffff]/;

export function editable(source: Uint8Array, name: string, options: EditOptions = {}): Editable {
  const bytes = Buffer.from(source.buffer, source.byteOffset, source.length);
  const { masker, encoding } = options;
  const file = decode(bytes, name, options);
  // Read in a wrong encoding, a credential would not be recognised, and could be matched or shown.
  const mayBeWrong = encoding || getBOMEncoding(bytes);
  if (masker && mayBeWrong && masker.ranges(bytes).length > masker.ranges(file.text).length)
    throw new FerruleError("invalid", `${name} holds text in another encoding`, "Check the encoding");
  return { ...file, masker };
}

function decode(bytes: Buffer, name: string, options: EditOptions): Editable {
  const marked = getBOMEncoding(bytes);
  const encoding = marked ?? (options.encoding ? encodingNamed(options.encoding) : "utf-8");
  if (encoding.startsWith("utf-16")) return utf16(bytes, marked ? 2 : 0, encoding === "utf-16be");
  if (!isText(bytes))
    throw new FerruleError(
      "invalid",
      `${name} is not text`,
      options.binaryHint ?? "Replace it whole instead",
    );
  if (encoding !== "utf-8") return legacy(bytes, name, encoding);
  if (!isUtf8(bytes)) return unknown(bytes, name, options);
  const mark = marked ? "\ufeff" : "";
  return {
    text: bytes.toString("utf8", marked ? 3 : 0),
    encode: (text) => Buffer.from(mark + text),
    check() {},
  };
}

function utf16(bytes: Buffer, start: number, bigEndian: boolean): Editable {
  const end = bytes.length - (bytes.length % 2);
  const ordered = (units: Buffer) => (bigEndian ? Buffer.from(units).swap16() : units);
  return {
    text: ordered(bytes.subarray(start, end)).toString("utf16le"),
    encode: (text) =>
      Buffer.concat([bytes.subarray(0, start), ordered(Buffer.from(text, "utf16le")), bytes.subarray(end)]),
    check() {},
  };
}

function legacy(bytes: Buffer, name: string, encoding: string): Editable {
  const attempt = (text: string) => {
    try {
      const create = MULTI_BYTE.test(encoding) ? createMultibyteEncoder : createSinglebyteEncoder;
      return Buffer.from(create(encoding)(text));
    } catch {
      return undefined;
    }
  };
  const { text } = decodeText(bytes, encoding);
  if (!attempt(text)?.equals(bytes)) {
    throw new FerruleError("invalid", `${name} would not survive as ${encoding}`, "Check the encoding");
  }
  const encode = (changed: string) => {
    const encoded = attempt(changed);
    if (encoded) return encoded;
    throw new FerruleError(
      "invalid",
      `The new text does not fit ${name}, which is ${encoding}`,
      "Use only characters that it has",
    );
  };
  // One encoding is given for all the files of a call, and some of them may not be in it.
  const isOther = isUtf8(bytes) && !isAscii(bytes);
  return {
    text,
    encode,
    check(_, splices) {
      if (!isOther || !splices.some((one) => NOT_ASCII.test(one.text))) return;
      const what = `${name} is valid UTF-8, and text in ${encoding} would garble it`;
      throw new FerruleError("invalid", what, "Edit it in a call without encoding");
    },
  };
}

/** ASCII means the same in nearly every encoding, so it can be edited without knowing which one this is. */
function unknown(bytes: Buffer, name: string, { encodingHint }: EditOptions): Editable {
  const text = bytes.toString("latin1");
  const unknownEncoding = new FerruleError(
    "invalid",
    `${name} is not valid UTF-8, and this change depends on its encoding`,
    encodingHint ?? "Match and insert only ASCII text, starting at a space or a line start",
  );
  return {
    text,
    unknownEncoding,
    encode: (changed) => Buffer.from(changed, "latin1"),
    check(view, splices) {
      for (const { start, end, text: inserted } of splices) {
        // In Shift JIS, GBK and Big5, the second byte of a character can look like an ASCII letter.
        const maySplit = view.charCodeAt(start - 1) >= 0x80 && view.charCodeAt(start) >= 0x40;
        if (maySplit || NOT_ASCII.test(view.slice(start, end) + inserted)) throw unknownEncoding;
      }
    },
  };
}
