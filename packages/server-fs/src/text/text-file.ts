import { isUtf8 } from "node:buffer";
import { readSync } from "node:fs";
import type { Masker, Opened } from "@ferrule/core/files";
import { yieldToEventLoop } from "@ferrule/core/internal/files";
import { encodingNamed, getBOMEncoding, TextDecoder } from "@ferrule/core/internal/media";
import { bytesAt } from "../support/opened.ts";
import { type Mark, marksOf } from "./marks.ts";
import { MaskedFile } from "./masked-file.ts";

export interface TextFileOptions {
  encoding?: string | undefined;
  signal?: AbortSignal;
  /** Bytes held at a time: even, and 8 or more. */
  chunkBytes?: number;
}

/** Reads text of any size, masked, a chunk at a time. Lines end at LF, CRLF or CR, as in core's `splitLines`. */
export class TextFile {
  readonly size: number;
  /** Where the text begins, after any byte order mark. */
  readonly start: number;
  readonly encoding: string;
  /** Set once bytes were decoded that are not UTF-8, when nothing said what they are. */
  lossy = false;
  #marks: Mark[] | undefined;
  readonly #opened: Pick<Opened, "fd" | "stats">;
  readonly #masked: MaskedFile;
  readonly #isAssumed: boolean;
  readonly #decoder: InstanceType<typeof TextDecoder>;
  readonly #chunkBytes: number;
  readonly #signal: AbortSignal | undefined;

  constructor(
    opened: Pick<Opened, "fd" | "stats">,
    masker: Masker,
    { encoding, signal, chunkBytes = 256 * 1024 }: TextFileOptions = {},
  ) {
    const { fd, stats } = opened;
    const marked = getBOMEncoding(bytesAt(fd, 0, 3));
    this.size = stats.size;
    this.start = marked ? (marked === "utf-8" ? 3 : 2) : 0;
    this.encoding = marked ?? (encoding ? encodingNamed(encoding) : "utf-8");
    this.#opened = opened;
    this.#masked = new MaskedFile(opened, masker);
    this.#isAssumed = !marked && !encoding;
    this.#decoder = new TextDecoder(this.encoding, { ignoreBOM: true });
    this.#chunkBytes = chunkBytes;
    this.#signal = signal;
  }

  /** The start of a line, or of the line after the last if there is no such line. */
  seek(line: number): Promise<Mark> {
    return this.#lastStart(line, Number.POSITIVE_INFINITY);
  }

  /** The start of the line that holds an offset. */
  lineAt(offset: number): Promise<Mark> {
    return this.#lastStart(Number.POSITIVE_INFINITY, offset);
  }

  /** The last start of a line that is past neither `line` nor `offset`. */
  async #lastStart(line: number, offset: number): Promise<Mark> {
    let mark: Mark = [1, this.start];
    if (line <= 1) return mark;
    this.#marks ??= marksOf(this.#opened, this.encoding);
    const marks = this.#marks;
    mark = marks.findLast(([number, start]) => number <= line && start <= offset) ?? mark;
    for await (const ends of this.lineEnds(mark[1])) {
      const passed = Math.min(ends.findLastIndex((end) => end <= offset) + 1, line - mark[0]);
      if (passed > 0) mark = [mark[0] + passed, ends[passed - 1] as number];
      if (mark[0] === line || passed < ends.length) break;
      // The last line may not be finished yet, so the end of the file is no mark.
      if (mark[0] > (marks.at(-1)?.[0] ?? 1) && mark[1] < this.size) marks.push(mark);
    }
    return mark;
  }

  /** The start of the last `count` lines. */
  async tail(count: number): Promise<Mark> {
    const [afterLast] = await this.seek(Number.POSITIVE_INFINITY);
    return this.seek(afterLast - count);
  }

  /** For each chunk from `from` on, the offsets just past the lines that end in it. */
  async *lineEnds(from: number): AsyncGenerator<number[]> {
    const unit = this.encoding.startsWith("utf-16") ? 2 : 1;
    const [LF, CR] = this.encoding === "utf-16be" ? [0x0a00, 0x0d00] : [0x0a, 0x0d];
    const buffer = Buffer.allocUnsafeSlow(this.#chunkBytes);
    let offset = from;
    let lastEnd = from;
    while (offset < this.size) {
      const read = readSync(this.#opened.fd, buffer, 0, Math.min(buffer.length, this.size - offset), offset);
      const isLast = read < buffer.length || offset + read === this.size;
      const units = unit === 2 ? new Uint16Array(buffer.buffer, 0, read >> 1) : buffer.subarray(0, read);
      // A CR at the edge waits for the next chunk, which may start with its LF.
      const length = units.length - (!isLast && units.at(-1) === CR ? 1 : 0);
      const ends: number[] = [];
      let feed = units.indexOf(LF);
      for (let back = units.indexOf(CR); back >= 0 && back < length; back = units.indexOf(CR, back + 1)) {
        for (; feed >= 0 && feed < back; feed = units.indexOf(LF, feed + 1))
          ends.push(offset + (feed + 1) * unit);
        if (feed !== back + 1) ends.push(offset + (back + 1) * unit);
      }
      for (; feed >= 0; feed = units.indexOf(LF, feed + 1)) ends.push(offset + (feed + 1) * unit);
      lastEnd = ends.at(-1) ?? lastEnd;
      if (isLast && lastEnd < offset + read) ends.push(offset + read);
      yield ends;
      if (isLast) return;
      offset += length * unit;
      await yieldToEventLoop(this.#signal);
    }
  }

  /** The text between two offsets, as UTF-8. Bytes that are not valid are passed on as they are. */
  *asUtf8(from: number, to = this.size): Generator<Buffer> {
    for (let offset = from; offset < to; ) {
      if (this.encoding === "utf-8") {
        yield this.#masked.read(offset, Math.min(this.#chunkBytes, to - offset));
        offset += this.#chunkBytes;
      } else {
        const { text, end } = this.piece(offset, to);
        yield Buffer.from(text);
        offset = end;
      }
    }
  }

  /** At most a chunk of the text from `from` up to `to`, ending on a whole character, and where it ends. */
  piece(from: number, to: number): { text: string; end: number } {
    const wanted = Math.min(to - from, this.#chunkBytes);
    const bytes = this.#masked.read(from, wanted);
    const isLast = bytes.length < wanted || from + wanted === to;
    let length = bytes.length;
    let text = this.#decoder.decode(bytes);
    for (let cut = 1; !isLast && cut <= 3 && text.endsWith("\ufffd"); cut++) {
      const shorter = this.#decoder.decode(bytes.subarray(0, -cut));
      if (!shorter.endsWith("\ufffd")) [text, length] = [shorter, bytes.length - cut];
    }
    if (this.#isAssumed && text.includes("\ufffd") && !isUtf8(bytes.subarray(0, length))) this.lossy = true;
    return { text, end: isLast ? to : from + length };
  }
}
