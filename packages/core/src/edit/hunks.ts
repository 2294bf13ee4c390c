// Compares two texts as bytes, and splits only the parts that differ into lines, so a large file needs little memory.
import { diffArrays } from "diff";

/** A run of changed lines. They keep their ends, and each character stands for one byte. */
export interface Hunk {
  oldLine: number;
  newLine: number;
  removed: string[];
  added: string[];
}

const [LF, CR] = [10, 13];
const BLOCK_BYTES = 64 * 1024;
const WINDOW_LINES = 50_000;
const TIMEOUT_MS = 300;

export function* hunksOf(before: Buffer, after: Buffer): Generator<Hunk> {
  const deadline = performance.now() + TIMEOUT_MS;
  const tail = commonTail(before, after);
  let [old, fresh] = [before.subarray(0, before.length - tail), after.subarray(0, after.length - tail)];
  let [oldLine, newLine] = [1, 1];
  while (old.length + fresh.length > 0) {
    const head = commonHead(old, fresh);
    for (let at = 0; at < head; at = lineEnd(old, at)) [oldLine, newLine] = [oldLine + 1, newLine + 1];
    [old, fresh] = [old.subarray(head), fresh.subarray(head)];

    const [oldLines, freshLines] = [firstLines(old), firstLines(fresh)];
    const runs = compare(oldLines, freshLines, deadline - performance.now());
    // What differs at the edge of a window may match lines beyond it.
    const isCut = Math.max(oldLines.length, freshLines.length) === WINDOW_LINES;
    const lastCommon = runs.findLastIndex(({ added, removed }) => !added && !removed);
    let hunk: Hunk | undefined;
    for (const { added, removed, value } of isCut && lastCommon >= 0 ? runs.slice(0, lastCommon + 1) : runs) {
      if (added || removed) {
        hunk ??= { oldLine, newLine, removed: [], added: [] };
        hunk[added ? "added" : "removed"] = value;
      } else if (hunk) {
        yield hunk;
        hunk = undefined;
      }
      const size = value.reduce((sum, line) => sum + line.length, 0);
      if (!added) [old, oldLine] = [old.subarray(size), oldLine + value.length];
      if (!removed) [fresh, newLine] = [fresh.subarray(size), newLine + value.length];
    }
    if (hunk) yield hunk;
  }
}

interface Run {
  value: string[];
  added?: boolean;
  removed?: boolean;
}

/** When time runs out, lines are compared by their position. */
function compare(old: string[], fresh: string[], timeout: number): Run[] {
  const runs = timeout > 0 ? diffArrays(old, fresh, { timeout }) : undefined;
  if (runs) return runs;
  const exchange = (removed: string[], added: string[]) => [
    { value: removed, removed: true },
    { value: added, added: true },
  ];
  if (old.length !== fresh.length) return exchange(old, fresh);
  return old.flatMap((line, index): Run[] =>
    line === fresh[index]
      ? [{ value: [line] }]
      : [...exchange([line], [fresh[index] as string]), { value: [] }],
  );
}

function isLineStart(bytes: Buffer, at: number): boolean {
  return at === 0 || bytes[at - 1] === LF || (bytes[at - 1] === CR && bytes[at] !== LF);
}

function lineEnd(bytes: Buffer, start: number): number {
  let at = start;
  while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
  return Math.min(bytes.length, at + (bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1));
}

function firstLines(bytes: Buffer): string[] {
  const lines: string[] = [];
  for (let at = 0; at < bytes.length && lines.length < WINDOW_LINES; ) {
    const end = lineEnd(bytes, at);
    lines.push(bytes.toString("latin1", at, end));
    at = end;
  }
  return lines;
}

/** How many bytes both start with. */
export function commonPrefix(a: Buffer, b: Buffer): number {
  const shortest = Math.min(a.length, b.length);
  const block = (bytes: Buffer) => bytes.subarray(same, same + BLOCK_BYTES);
  let same = 0;
  while (same + BLOCK_BYTES <= shortest && block(a).equals(block(b))) same += BLOCK_BYTES;
  while (same < shortest && a[same] === b[same]) same++;
  return same;
}

/** The size of the whole lines that both start with. */
function commonHead(a: Buffer, b: Buffer): number {
  let same = commonPrefix(a, b);
  while (!isLineStart(a, same) || !isLineStart(b, same)) same--;
  return same;
}

/** The size of the whole lines that both end with, and that are not part of their common head. */
function commonTail(a: Buffer, b: Buffer): number {
  const most = Math.min(a.length, b.length) - commonHead(a, b);
  const block = (bytes: Buffer) => bytes.subarray(bytes.length - same - BLOCK_BYTES, bytes.length - same);
  let same = 0;
  while (same + BLOCK_BYTES <= most && block(a).equals(block(b))) same += BLOCK_BYTES;
  while (same < most && a[a.length - same - 1] === b[b.length - same - 1]) same++;
  while (same > 0 && !(isLineStart(a, a.length - same) && isLineStart(b, b.length - same))) same--;
  return same;
}
