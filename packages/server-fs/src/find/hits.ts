// ripgrep matches a second time here, on masked bytes that came through the checked open. So what is shown is never
// from outside, no pattern can probe a credential, and the line numbers are the ones that fs_read uses.
import { closeSync, type Stats } from "node:fs";
import type { NamedPath } from "@ferrule/core/files";
import { runRipgrep, yieldToEventLoop } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { TextFile } from "../text/text-file.ts";
import { unlessUnreadable } from "./entries.ts";
import { type OutputLine, outputLines } from "./output-lines.ts";
import { patternFlags, type TextPattern } from "./prefilter.ts";

export interface Hit extends OutputLine {
  /** The same object for every hit in one file. */
  file: NamedPath & { stats: Stats };
}

export interface HitOptions {
  query: TextPattern;
  /** Lines to show around each match. */
  around?: number;
  /** Asked at each match. Once it is true, the rest of that file is skipped. */
  firstOnly(): boolean;
  /** Where to start in the first file. */
  firstLine: number;
}

/** A file's part of the one stream that ripgrep reads. */
interface Segment {
  file: Hit["file"];
  startsAt: number;
  firstLine: number;
  /** No more hits are wanted from it. */
  isDone?: boolean;
}

const [LF, CR] = [0x0a, 0x0d];

/** Finds the matching lines of text files, in order. */
export async function* hits(
  context: Context,
  files: readonly string[],
  options: HitOptions,
): AsyncGenerator<Hit> {
  const { whitelist, signal } = context;
  const { query, around = 0, firstOnly } = options;
  const segments: Segment[] = [];

  async function* feed() {
    let fedLines = 0;
    for (const path of files) {
      const place = whitelist.placeOf(path);
      const opened = unlessUnreadable(context, place, () => whitelist.open(place));
      if (!opened) continue;
      try {
        if (!opened.stats.isFile()) continue;
        const text = new TextFile(opened, whitelist.masker, { encoding: query.encoding, signal });
        const [firstLine, offset] = await text.seek(path === files[0] ? options.firstLine - around : 1);
        const segment: Segment = {
          file: { ...place, stats: opened.stats },
          startsAt: fedLines + 1,
          firstLine,
        };
        segments.push(segment);
        let last: number | undefined = LF;
        for (const chunk of withPlainLineEnds(text.asUtf8(offset))) {
          for (let at = chunk.indexOf(LF); at >= 0; at = chunk.indexOf(LF, at + 1)) fedLines++;
          last = chunk.at(-1) ?? last;
          yield chunk;
          await yieldToEventLoop(signal);
          if (segment.isDone) break;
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
  const output = runRipgrep([...flags, `--context=${around}`, ...patternFlags(query), "-"], {
    input: feed(),
    signal,
  });
  let current = 0;
  // Context reaches across from one file to the next, so a line waits until a match in its own file is near.
  let waiting: Hit[] = [];
  let lastMatch: Hit | undefined;
  const isNear = (a: Hit, b: Hit | undefined) => a.file === b?.file && Math.abs(a.line - b.line) <= around;
  const isDue = ({ file, line }: Hit) => file.path !== files[0] || line >= options.firstLine;
  for await (const batch of outputLines(output)) {
    for (const found of batch) {
      while ((segments[current + 1]?.startsAt ?? Number.POSITIVE_INFINITY) <= found.line) current++;
      const segment = segments[current] as Segment;
      if (segment.isDone) continue;
      const hit = { ...found, file: segment.file, line: found.line - segment.startsAt + segment.firstLine };
      if (hit.isMatch) {
        yield* [...waiting.filter((before) => isNear(before, hit)), hit].filter(isDue);
        [waiting, lastMatch] = [[], hit];
        segment.isDone = firstOnly();
      } else if (!isNear(hit, lastMatch)) waiting.push(hit);
      else if (isDue(hit)) yield hit;
    }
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
