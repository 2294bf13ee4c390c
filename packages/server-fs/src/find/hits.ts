// ripgrep matches a second time here, on masked bytes that came through the checked open. So what is shown is never
// from outside, no pattern can probe a credential, and the line numbers are the ones that fs_read uses.
import { closeSync, type Stats } from "node:fs";
import type { NamedPath } from "@ferrule/core/files";
import { runRipgrep, yieldToEventLoop } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { TextFile } from "../text/text-file.ts";
import { unlessUnreadable } from "./entries.ts";
import { type OutputLine, outputLines } from "./output-lines.ts";
import { patternFlags, spansLines, type TextPattern } from "./pattern.ts";
import { regionsToSearch } from "./regions.ts";

export interface Hit extends OutputLine {
  /** The same object for every hit in one file. */
  file: NamedPath & { stats: Stats };
  /** Lines that say where in its file it is. */
  headings?: readonly string[];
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

/** A part of a file in the one stream that ripgrep reads. */
interface Segment {
  file: Hit["file"];
  startsAt: number;
  firstLine: number;
}

const [LF, CR] = [0x0a, 0x0d];

/** Finds the matching lines of text files, in order. */
export async function* hits(
  context: Context,
  files: readonly string[],
  options: HitOptions,
): AsyncGenerator<Hit> {
  if (files.length === 0) return;
  if (!spansLines(options.query)) return yield* hitsInOneStream(context, files, options);
  // In one stream, a match could run from one file into the next.
  for (const [index, path] of files.entries())
    yield* hitsInOneStream(context, [path], { ...options, firstLine: index === 0 ? options.firstLine : 1 });
}

async function* hitsInOneStream(
  context: Context,
  files: readonly string[],
  options: HitOptions,
): AsyncGenerator<Hit> {
  const { whitelist, signal } = context;
  const { query, around = 0, firstOnly } = options;
  const segments: Segment[] = [];
  /** The last file from which no more hits are wanted. */
  let done: Hit["file"] | undefined;

  async function* feed() {
    let fedLines = 0;
    for (const path of files) {
      const place = whitelist.placeOf(path);
      const opened = unlessUnreadable(context, place, () => whitelist.open(place));
      if (!opened) continue;
      try {
        if (!opened.stats.isFile()) continue;
        const text = new TextFile(opened, whitelist.masker, { encoding: query.encoding, signal });
        const file = { ...place, stats: opened.stats };
        // A page may start inside a match that spans lines.
        const first = path === files[0] && !spansLines(query) ? options.firstLine - around : 1;
        for await (const { start, end } of regionsToSearch(context, opened, text, { query, around, first })) {
          if (done === file) break;
          segments.push({ file, startsAt: fedLines + 1, firstLine: start[0] });
          let last: number | undefined = LF;
          for (const chunk of withPlainLineEnds(text.asUtf8(start[1], end))) {
            for (let at = chunk.indexOf(LF); at >= 0; at = chunk.indexOf(LF, at + 1)) fedLines++;
            last = chunk.at(-1) ?? last;
            yield chunk;
            await yieldToEventLoop(signal);
            if (done === file) break;
          }
          if (last === LF) continue;
          fedLines++;
          yield Buffer.of(LF);
        }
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
      if (segment.file === done) continue;
      const hit = { ...found, file: segment.file, line: found.line - segment.startsAt + segment.firstLine };
      if (hit.isMatch) {
        yield* [...waiting.filter((before) => isNear(before, hit)), hit].filter(isDue);
        [waiting, lastMatch] = [[], hit];
        if (firstOnly()) done = segment.file;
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
