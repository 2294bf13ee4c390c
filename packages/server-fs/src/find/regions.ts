import type { Opened } from "@ferrule/core/files";
import { MAX_CREDENTIAL_LENGTH } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { chunksOf } from "../support/opened.ts";
import type { Mark } from "../text/marks.ts";
import type { TextFile } from "../text/text-file.ts";
import { spansLines, type TextPattern } from "./pattern.ts";
import { matchOffsets } from "./prefilter.ts";

/** Whole lines of a file, up to the offset `end`. */
interface Region {
  start: Mark;
  end: number;
}

/** A smaller file is masked sooner than another ripgrep starts. */
const LARGE_FILE_BYTES = 2 * 1024 * 1024;
/** After so many possible matches, all the rest of the file is searched. */
const MAX_OFFSETS = 1000;

/** Gives the parts of a file, from line `first` on, that hold every possible match and the lines around it. */
export async function* regionsToSearch(
  context: Context,
  opened: Opened,
  text: TextFile,
  { query, around, first }: { query: TextPattern; around: number; first: number },
): AsyncGenerator<Region> {
  let next = await text.seek(first);
  if (text.size < LARGE_FILE_BYTES || text.encoding !== "utf-8" || text.start > 0 || spansLines(query))
    return yield { start: next, end: text.size };
  const offsets = await matchOffsets(context, opened.path, query, MAX_OFFSETS);
  /** Lines that start before this offset have been given, with those around them. */
  let covered = 0;
  for (const [index, offset] of offsets.entries()) {
    const isLast = index === MAX_OFFSETS - 1;
    // A private key's mask goes on for many lines.
    const reach = isLast ? text.size : nextLineFeed(opened, offset) + MAX_CREDENTIAL_LENGTH;
    if (reach <= covered) continue;
    const before = await text.seek((await text.lineAt(offset))[0] - around);
    const start = before[0] > next[0] ? before : next;
    // Reading a little further saves finding the lines of each close match.
    covered = reach + 4 * MAX_CREDENTIAL_LENGTH;
    if (covered >= text.size) return yield { start, end: text.size };
    const after = await text.seek((await text.lineAt(covered))[0] + around + 1);
    if (after[0] <= start[0]) continue;
    yield { start, end: after[1] };
    next = after;
  }
}

/** ripgrep's lines end only at LF, so one of them may be many of ours. */
function nextLineFeed({ fd, stats }: Opened, from: number): number {
  let offset = from;
  for (const chunk of chunksOf(fd, from, stats.size)) {
    const at = chunk.indexOf(0x0a);
    if (at >= 0) return offset + at;
    offset += chunk.length;
  }
  return offset;
}
