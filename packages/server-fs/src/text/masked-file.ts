import type { Masker, Opened } from "@ferrule/core/files";
import { MAX_CREDENTIAL_LENGTH } from "@ferrule/core/internal/files";
import { bytesAt } from "../support/opened.ts";

const MIN_WINDOW_BYTES = 32 * 1024;
// A character takes two bytes in UTF-16.
const MARGIN_BYTES = 2 * MAX_CREDENTIAL_LENGTH;

/** Reads any part of an open file with its credentials masked, also those that the part cuts through. */
export class MaskedFile {
  readonly #fd: number;
  readonly #size: number;
  readonly #masker: Masker;
  #start = 0;
  #window: Buffer = Buffer.alloc(0);

  constructor({ fd, stats }: Pick<Opened, "fd" | "stats">, masker: Masker) {
    this.#fd = fd;
    this.#size = stats.size;
    this.#masker = masker;
  }

  read(offset: number, length: number): Buffer {
    const end = Math.min(offset + length, this.#size);
    if (offset < this.#start || end > this.#start + this.#window.length) {
      const last = Math.max(end, offset + MIN_WINDOW_BYTES);
      const from = Math.max(0, offset - (offset % 2) - MARGIN_BYTES);
      const bytes = bytesAt(this.#fd, from, Math.min(last + MARGIN_BYTES, this.#size) - from);
      this.#window = this.#masker.bytes(bytes).subarray(offset - from, last - from);
      this.#start = offset;
    }
    return this.#window.subarray(offset - this.#start, end - this.#start);
  }
}
