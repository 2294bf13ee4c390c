import { type Credential, findCredentials, type Range } from "./credentials.ts";
import { FerruleError } from "./error.ts";
import { Secrets } from "./secrets.ts";

// A short password may be an ordinary word, which would then vanish from every file.
const MIN_OWN_LENGTH = 16;
const MASK = /\\?\[masked(?:\\?\*)+\\?\]/;
const UNMASK = "The person can show them by starting the server with --unmask";
// Large files are scanned in windows, since a string cannot hold them.
const WINDOW_BYTES = 8 * 1024 * 1024;
const OVERLAP_BYTES = 64 * 1024;

function maskOf(length: number): string {
  return length > "[masked]".length ? `${"[masked".padEnd(length - 1, "*")}]` : "*".repeat(length);
}

/** A credential in bytes, and how its characters are stored there. */
interface EncodedCredential extends Credential {
  encode(text: string): Buffer;
}

const ENCODINGS = [
  {
    width: 1,
    decode: (bytes: Buffer) => bytes.toString("latin1"),
    encode: (text: string) => Buffer.from(text),
  },
  {
    width: 2,
    decode: (bytes: Buffer) => bytes.toString("utf16le"),
    encode: (text: string) => Buffer.from(text, "utf16le"),
  },
  {
    width: 2,
    decode: (bytes: Buffer) =>
      Buffer.from(bytes.subarray(0, bytes.length & ~1))
        .swap16()
        .toString("utf16le"),
    encode: (text: string) => Buffer.from(text, "utf16le").swap16(),
  },
];

/**
 * Hides credentials in what is read from files. A mask is as long as what it hides, so offsets and line numbers
 * are the same in the masked text and the real one.
 */
export class Masker {
  /** False under `--unmask`. Nothing is found or hidden then. */
  readonly isOn: boolean;
  readonly #secrets: Secrets;

  constructor(secrets = new Secrets(), isOn = true) {
    this.#secrets = secrets;
    this.isOn = isOn;
  }

  /** Gives plain data from which `fromData` makes the same masker in a worker thread. */
  toData(): { isOn: boolean; values: string[] } {
    return { isOn: this.isOn, values: [...this.#secrets.values] };
  }

  static fromData({ isOn, values }: ReturnType<Masker["toData"]>): Masker {
    const secrets = new Secrets();
    for (const value of values) secrets.add(value);
    return new Masker(secrets, isOn);
  }

  text(text: string): string {
    const hidden = this.#inText(text).flatMap(({ secret }) => secret);
    let masked = "";
    for (const [start, end] of hidden.sort((a, b) => a[0] - b[0])) {
      if (end <= masked.length) continue;
      masked += text.slice(masked.length, start);
      masked += maskOf(end - masked.length);
    }
    return masked + text.slice(masked.length);
  }

  /** Masks text in UTF-16 or any encoding that extends ASCII. Bytes with no credential are returned as they are. */
  bytes<Bytes extends Uint8Array>(bytes: Bytes): Bytes | Buffer {
    const found = this.#inBytes(bytes);
    if (found.length === 0) return bytes;
    const masked = Buffer.from(bytes);
    for (const { secret, encode } of found)
      for (const [start, end] of secret)
        encode(maskOf((end - start) / encode("*").length)).copy(masked, start);
    return masked;
  }

  /** Where each credential is, prefix included: in characters for text, and in bytes for bytes. */
  ranges(content: string | Uint8Array): Range[] {
    const found = typeof content === "string" ? this.#inText(content) : this.#inBytes(content);
    return found.map(({ range }) => range).sort((a, b) => a[0] - b[0]);
  }

  /** Says under `Left out:` that credentials are masked, if the text that a reply shows has a mask. */
  report(shown: string, leftOut: (what: string, why: string, how: string) => void): void {
    if (this.isOn && MASK.test(shown)) leftOut("credentials", "masked here but whole in the file", UNMASK);
  }

  /** Refuses text with a mask in it, which would take the place of the real value. */
  refuseMasks(text: string): void {
    if (!MASK.test(text)) return;
    throw new FerruleError(
      "denied",
      "The text holds the mask of a credential, not its real value, so nothing was written",
      "Leave the masked part out, and change only the text around it",
    );
  }

  /** Refuses a change after which a credential is still there but is no longer recognised. */
  refuseUnmasking(before: string, after: string, name: string): void {
    const hidden = this.#inText(before).flatMap(({ secret }) => secret);
    if (hidden.length === 0) return;
    const shown = this.text(after);
    const wasShown = this.text(before);
    const parts = new Set(hidden.map((range) => before.slice(...range)));
    if (![...parts].some((part) => part.length > 8 && shown.includes(part) && !wasShown.includes(part)))
      return;
    throw new FerruleError(
      "denied",
      `That change would uncover a credential in ${name}`,
      "Leave the text that touches it as it is",
    );
  }

  #inText(text: string): Credential[] {
    if (!this.isOn) return [];
    const found = findCredentials(text);
    for (const value of this.#secrets.values) {
      if (value.length < MIN_OWN_LENGTH || /[\r\n]/.test(value)) continue;
      for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) {
        const range = [at, at + value.length] as const;
        const isKnown = found.some((other) => other.range[0] === at && other.range[1] >= range[1]);
        if (!isKnown) found.push({ kind: "one of this server's own credentials", range, secret: [range] });
      }
    }
    return found;
  }

  #inBytes(bytes: Uint8Array): EncodedCredential[] {
    if (!this.isOn) return [];
    const all = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const found: EncodedCredential[] = [];
    for (let first = 0; first < all.length; first += WINDOW_BYTES) {
      const offset = Math.max(0, first - OVERLAP_BYTES);
      const window = all.subarray(offset, first + WINDOW_BYTES + OVERLAP_BYTES);
      // ASCII in UTF-16 has zero bytes.
      for (const { width, decode, encode } of window.includes(0) ? ENCODINGS : ENCODINGS.slice(0, 1)) {
        const inBytes = ([start, end]: Range): Range => [offset + start * width, offset + end * width];
        for (const credential of this.#inText(decode(window))) {
          const range = inBytes(credential.range);
          if (range[0] < first || range[0] >= first + WINDOW_BYTES) continue;
          found.push({ ...credential, range, secret: credential.secret.map(inBytes), encode });
        }
      }
    }
    return found;
  }
}
