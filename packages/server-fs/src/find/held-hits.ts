// Hits in text that is held in memory: a converted document, or a parsed source file.
import type { Hit, HitOptions } from "./hits.ts";
import { excerpt } from "./output-lines.ts";

export interface HeldText {
  file: Hit["file"];
  lines: readonly string[];
  /** By the index of each line that matches, the byte offset of its match. */
  matches: ReadonlyMap<number, number>;
  /** The headings of a line that is shown for this match. */
  headingsAt(index: number, match: number): readonly string[];
}

export function* heldHits(
  { file, lines, matches, headingsAt }: HeldText,
  { around = 0, firstOnly, firstLine }: HitOptions,
): Generator<Hit> {
  const ordered = [...matches.keys()].sort((a, b) => a - b);
  let next = firstLine - 1;
  for (const [at, match] of ordered.entries()) {
    const end = Math.min(match + around + 1, ordered[at + 1] ?? lines.length);
    for (next = Math.max(next, match - around); next < end; next++) {
      const [text, isMatch] = [excerpt(lines[next] as string, matches.get(next)), next === match];
      yield { file, line: next + 1, text, isMatch, isLossy: false, headings: headingsAt(next, match) };
      if (isMatch && firstOnly()) return;
    }
  }
}

/** Characters that are matched by one run of ripgrep. */
const GROUP_LENGTH = 500_000;

/** Reads files one by one, and gives them in groups. `read` gives nothing for a file that it skips. */
export async function* inGroups<T extends { length: number }>(
  paths: Iterable<string>,
  read: (path: string, isFirst: boolean) => Promise<T | undefined>,
): AsyncGenerator<T[]> {
  let [group, length, isFirst] = [[] as T[], 0, true];
  for (const path of paths) {
    const item = await read(path, isFirst);
    isFirst = false;
    if (!item) continue;
    group.push(item);
    length += item.length;
    if (length < GROUP_LENGTH) continue;
    yield group;
    [group, length] = [[], 0];
  }
  yield group;
}
