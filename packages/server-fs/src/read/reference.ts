import type { Whitelist } from "@ferrule/core/files";
import { type LineRange, parseRange, splitRange } from "@ferrule/core/text";
import { unlessRefused } from "../support/attempt.ts";
import { statsOf } from "../support/opened.ts";

/** A path, and the parts of its file that were asked for. */
export interface Reference {
  path: string;
  /** What follows `#`: a symbol, a heading, a sheet or pages. */
  fragment?: string;
  ranges: LineRange[];
}

const SEVERAL_RANGES = /(?<=.):([\d-]+(?:, ?[\d-]+)+)$/;
/** A name may hold more, but each one costs a look at the disk. */
const HASHES_TRIED = 8;

/** Splits `a.ts#Class.method`, `a.pdf#p3-5` and `a.ts:20-24,40-44`. A file that really has such a name wins. */
export function parseReference(whitelist: Whitelist, reference: string): Reference {
  const statsAt = (path: string) => unlessRefused(() => statsOf(whitelist, whitelist.locate(path)));
  if (!/[:#]/.test(reference) || statsAt(reference)) return { path: reference, ranges: [] };
  const { path, ranges } = splitRanges(reference);
  if (!path.includes("#") || statsAt(path)) return { path, ranges };
  const cuts = Array.from(path.matchAll(/(?<=.)#/g), ({ index }) => index).slice(0, HASHES_TRIED);
  const cut =
    cuts.find((index) => statsAt(path.slice(0, index))?.isFile()) ??
    cuts.find((index) => /\.\w+$/.test(path.slice(0, index)));
  return cut ? { path: path.slice(0, cut), fragment: path.slice(cut + 1), ranges } : { path, ranges };
}

function splitRanges(reference: string): Reference {
  const several = SEVERAL_RANGES.exec(reference);
  if (several?.[1])
    return { path: reference.slice(0, several.index), ranges: several[1].split(",").map(parseRange) };
  const { path, range } = splitRange(reference);
  return { path, ranges: range ? [range] : [] };
}
