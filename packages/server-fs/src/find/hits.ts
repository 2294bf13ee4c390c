// ripgrep matches a second time here, on bytes that came through the checked open. So what is shown is never
// from outside, and its line numbers are the ones that fs_read uses.
import { closeSync } from "node:fs";
import type { Opened } from "@ferrule/core/files";
import { runRipgrep, yieldToEventLoop } from "@ferrule/core/internal/files";
import { isText } from "@ferrule/core/internal/media";
import type { Context } from "../define.ts";
import { TextFile } from "../read/text-file.ts";
import { unlessRefused } from "../support/attempt.ts";
import { chunksOf, headOf } from "../support/opened.ts";
import { type OutputLine, outputLines } from "./output-lines.ts";

export interface Hit extends OutputLine {
  /** An index into the files. */
  file: number;
}

export interface HitOptions {
  /** The pattern and its flags. */
  matcher: readonly string[];
  /** Lines to show around each match. */
  around?: number;
  firstOnly?: boolean;
  from: readonly [file: number, line: number];
}

/** A file's place in the one stream that ripgrep reads. */
interface Segment {
  file: number;
  startsAt: number;
  firstLine: number;
  isSettled?: boolean;
}

const [LF, CR] = [0x0a, 0x0d];

export async function* hits(
  context: Context,
  files: readonly string[],
  options: HitOptions,
): AsyncGenerator<Hit> {
  const { whitelist, signal } = context;
  const { matcher, around = 0, firstOnly, from } = options;
  const segments: Segment[] = [];

  async function* feed() {
    let fedLines = 0;
    for (let file = from[0]; file < files.length; file++) {
      const opened = unlessRefused(() => whitelist.open(whitelist.placeOf(files[file] as string)));
      if (!opened) continue;
      try {
        if (!opened.stats.isFile() || !isText(headOf(opened))) continue;
        const text = new TextFile(opened, { signal });
        const [firstLine, offset] = await text.seek(file === from[0] ? from[1] - around : 1);
        const segment: Segment = { file, startsAt: fedLines + 1, firstLine };
        segments.push(segment);
        let last: number | undefined = LF;
        for (const chunk of withPlainLineEnds(asUtf8(opened, text, offset))) {
          for (let at = chunk.indexOf(LF); at >= 0; at = chunk.indexOf(LF, at + 1)) fedLines++;
          last = chunk.at(-1) ?? last;
          yield chunk;
          await yieldToEventLoop(signal);
          if (segment.isSettled) break;
        }
        if (last === LF) continue;
        fedLines++;
        yield Buffer.of(LF);
      } finally {
        closeSync(opened.fd);
      }
    }
  }

  const flags = [
    "--text",
    "--encoding=none",
    "--line-buffered",
    "--line-number",
    "--column",
    "--no-context-separator",
  ];
  const output = runRipgrep([...flags, `--context=${around}`, ...matcher, "-"], { input: feed(), signal });
  let current = 0;
  // Context reaches across the seam between two files, so a line waits until a match in its own file is near.
  let waiting: Hit[] = [];
  let lastMatch: Hit | undefined;
  const isNear = (a: Hit, b: Hit | undefined) => a.file === b?.file && Math.abs(a.line - b.line) <= around;
  const isDue = ({ file, line }: Hit) => file > from[0] || line >= from[1];
  for await (const batch of outputLines(output)) {
    for (const found of batch) {
      while ((segments[current + 1]?.startsAt ?? Number.POSITIVE_INFINITY) <= found.line) current++;
      const segment = segments[current] as Segment;
      if (segment.isSettled) continue;
      const hit = { ...found, file: segment.file, line: found.line - segment.startsAt + segment.firstLine };
      if (hit.isMatch) {
        yield* [...waiting.filter((before) => isNear(before, hit)), hit].filter(isDue);
        [waiting, lastMatch] = [[], hit];
        segment.isSettled = firstOnly;
      } else if (!isNear(hit, lastMatch)) waiting.push(hit);
      else if (isDue(hit)) yield hit;
    }
  }
}

function* asUtf8({ fd }: Opened, text: TextFile, from: number): Generator<Buffer> {
  if (text.encoding === "utf-8") return yield* chunksOf(fd, from, text.size);
  for (let offset = from; offset < text.size; ) {
    const piece = text.piece(offset, text.size);
    yield Buffer.from(piece.text);
    offset = piece.end;
  }
}

/** Turns each CR that no LF follows into one, since ripgrep counts only those. */
function* withPlainLineEnds(chunks: Iterable<Buffer>): Generator<Buffer> {
  let endedInReturn = false;
  for (const whole of chunks) {
    const chunk: Buffer = endedInReturn && whole[0] === LF ? whole.subarray(1) : whole;
    endedInReturn = chunk.at(-1) === CR;
    for (let at = chunk.indexOf(CR); at >= 0; at = chunk.indexOf(CR, at + 1))
      if (chunk[at + 1] !== LF) chunk[at] = LF;
    yield chunk;
  }
}
