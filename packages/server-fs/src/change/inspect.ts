import { closeSync, fstatSync, lstatSync, readlinkSync, type Stats } from "node:fs";
import { basename, dirname } from "node:path";
import { FerruleError, isFerruleError } from "@ferrule/core";
import type { NamedPath, Whitelist } from "@ferrule/core/files";
import { changedMeanwhile, readAttributes } from "@ferrule/core/internal/files";
import { chunksOf } from "../support/opened.ts";
import type { Entry, Move } from "./steps.ts";

/** Reads what has this name on the disk now, without following a link. */
export function entryAt(whitelist: Whitelist, place: NamedPath): (Entry & { stats: Stats }) | undefined {
  try {
    return whitelist.at(place, "read", (path) => {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (!stats) return undefined;
      const { mode, uid, gid, mtimeMs, size } = stats;
      if (stats.isSymbolicLink()) return { type: "link", target: readlinkSync(path), mtimeMs, stats };
      const like = { mode, uid, gid, mtimeMs, attributes: readAttributes(path) };
      if (stats.isDirectory()) return { type: "folder", like, stats };
      if (!stats.isFile()) return { type: "special", stats };
      const source = (start = 0, end = size) => readUnchanged(whitelist, place, stats, start, end);
      return { type: "file", source, size, sameUpTo: size, like, stats };
    });
  } catch (error) {
    if (isFerruleError(error, "not_found")) return undefined;
    throw error;
  }
}

/** Ignores the change time, which also moves when the file is renamed or loses another hard link. */
export function isSameEntry(seen: Stats, now: Stats): boolean {
  return seen.ino === now.ino && seen.size === now.size && seen.mtimeMs === now.mtimeMs;
}

function* readUnchanged(whitelist: Whitelist, place: NamedPath, seen: Stats, start: number, end: number) {
  const { fd } = whitelist.open(place);
  try {
    yield* chunksOf(fd, start, end);
    if (!isSameEntry(seen, fstatSync(fd))) throw changedMeanwhile(place);
  } finally {
    closeSync(fd);
  }
}

/** On a disk that ignores letter case, `Readme.md` seems to exist already when `README.md` is to become it. */
export function isRespelling(whitelist: Whitelist, { from, to }: Move): boolean {
  const folded = ({ path }: NamedPath) => path.normalize("NFC").toLowerCase();
  if (folded(from) !== folded(to) || dirname(from.path) !== dirname(to.path)) return false;
  return whitelist.entries(whitelist.parentOf(to)).every(({ name }) => name !== basename(to.path));
}

export function alreadyExists(
  { name }: NamedPath,
  fix = "Choose another name, or delete it first",
): FerruleError {
  return new FerruleError("conflict", `${name} already exists`, fix);
}
