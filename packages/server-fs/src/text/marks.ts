import type { Opened } from "@ferrule/core/files";
import { bytesAt } from "../support/opened.ts";
import { continues, type FileVersion, versionOf } from "./version.ts";

/** A line's number, and the offset where it starts. */
export type Mark = readonly [line: number, offset: number];

interface Known {
  marks: Mark[];
  version: FileVersion;
  /** The time of the last change, unless that was so recent that another could get the same time. */
  changed: number | undefined;
}

const FILES_KEPT = 32;
const known = new Map<string, Known>();

/**
 * The rising marks of a file, for the caller to add to. Numbering a line takes reading all before it, so they are
 * kept for as long as the file stays the same or only grows.
 */
export function marksOf({ fd, stats }: Pick<Opened, "fd" | "stats">, encoding: string): Mark[] {
  const { dev, ino, birthtimeMs, size, ctimeMs } = stats;
  const file = { read: (offset: number, length: number) => bytesAt(fd, offset, length) };
  const key = [dev, ino, birthtimeMs, encoding].join();
  const last = known.get(key);
  const isValid =
    last && (size > last.version[0] || last.changed === ctimeMs) && continues(last.version, stats, file);
  // A copy, since a call that is still reading the shorter file adds to its own list.
  const marks = isValid ? [...last.marks] : [];
  // Some disks keep times in whole seconds, or even to 2 s.
  const tickMs = ctimeMs % 1000 === 0 ? 2500 : 20;
  const changed = Date.now() - ctimeMs > tickMs ? ctimeMs : undefined;
  known.delete(key);
  known.set(key, { marks, version: versionOf(stats, file), changed });
  if (known.size > FILES_KEPT) known.delete(known.keys().next().value as string);
  return marks;
}
