import type { Stats } from "node:fs";

/** A line's number, and the offset where it starts. */
export type Mark = readonly [line: number, offset: number];

const FILES_KEPT = 32;
// Some disks keep times to 2 s, so a file that changed more recently could change again unnoticed.
const SETTLED_MS = 2500;
const known = new Map<string, Mark[]>();

/**
 * The rising marks of a file, for the caller to add to. Numbering a line takes reading all before it, so they are
 * kept for as long as the file stays the same.
 */
export function marksOf({ dev, ino, size, mtimeMs, ctimeMs }: Stats, encoding: string): Mark[] {
  if (Date.now() - Math.max(mtimeMs, ctimeMs) < SETTLED_MS) return [];
  const key = [dev, ino, size, mtimeMs, ctimeMs, encoding].join();
  const marks = known.get(key) ?? [];
  known.delete(key);
  known.set(key, marks);
  if (known.size > FILES_KEPT) known.delete(known.keys().next().value as string);
  return marks;
}
