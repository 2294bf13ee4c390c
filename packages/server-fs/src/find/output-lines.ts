import { isUtf8 } from "node:buffer";

export interface OutputLine {
  line: number;
  isMatch: boolean;
  /** The line, or of a long one the part around its first match. */
  text: string;
  /** Its bytes are not UTF-8. */
  isLossy: boolean;
}

const WIDTH = 400;
const LEAD_IN = 100;
const PREFIX = /^(\d+)(?::(\d+):|-)/;
const PREFIX_BYTES = 40;

/** A line as a search shows it: whole, or the part around a byte offset. */
export function excerpt(line: string, offset = 0): string {
  const bytes = Buffer.from(line);
  return clipped(bytes, bytes.length <= WIDTH ? 0 : Math.max(0, offset - LEAD_IN), 0);
}

function clipped(body: Buffer, skip: number, dropped: number): string {
  const text = body.toString("utf8", skip, skip + WIDTH).replace(/\r$/, "");
  const from = skip + dropped > 0 ? text.replace(/^\ufffd{0,3}/, "…") : text;
  return body.length > skip + WIDTH ? from.replace(/\ufffd?$/, "…") : from;
}

/** Parses ripgrep's `12:5:match` and `13-context` lines, holding no more of a long line than is shown. */
export async function* outputLines(output: AsyncIterable<Buffer>): AsyncGenerator<OutputLine[]> {
  let held: Buffer = Buffer.alloc(0);
  /** Bytes of the held line that were dropped between its prefix and the rest. */
  let dropped = 0;
  for await (const chunk of output) {
    const bytes = Buffer.concat([held, chunk]);
    const lines: OutputLine[] = [];
    let start = 0;
    for (let end = bytes.indexOf(0x0a); end >= 0; end = bytes.indexOf(0x0a, start)) {
      const { line, isMatch, body, skip } = parse(bytes.subarray(start, end), dropped);
      // A clipped line may end inside a character.
      const isLossy = body.length + dropped <= WIDTH && !isUtf8(body);
      lines.push({
        line,
        isMatch,
        isLossy,
        text: clipped(body, skip, dropped),
      });
      [start, dropped] = [end + 1, 0];
    }
    held = bytes.subarray(start);
    if (held.length > 2 * WIDTH) {
      const { prefix, body, skip } = parse(held, dropped);
      held = Buffer.concat([prefix, body.subarray(skip, skip + WIDTH + 1)]);
      dropped += Math.min(skip, body.length);
    }
    yield lines;
  }
}

function parse(bytes: Buffer, dropped: number) {
  const [prefix = "", line, column] = PREFIX.exec(bytes.toString("latin1", 0, PREFIX_BYTES)) ?? [];
  const body = bytes.subarray(prefix.length);
  const offset = Number(column ?? 1) - 1;
  const skip = dropped + body.length <= WIDTH ? 0 : Math.max(0, offset - LEAD_IN - dropped);
  return {
    line: Number(line),
    isMatch: column !== undefined,
    prefix: bytes.subarray(0, prefix.length),
    body,
    skip,
  };
}
