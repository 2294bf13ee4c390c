import type { Stats } from "node:fs";
import { crc32 } from "node:zlib";

/** Enough about a file to tell later whether a position in it still holds. */
export type FileVersion = readonly [size: number, modified: number, checksum: number];

interface Readable {
  read(offset: number, length: number): Buffer;
}

const CHECKED_BYTES = 32 * 1024;

/** A version that goes into a cursor must come from masked bytes. */
export function versionOf({ size, mtimeMs }: Stats, file: Readable): FileVersion {
  return [size, Math.round(mtimeMs) % 1e9, checksumBefore(size, file)];
}

/** Whether a file is as it was, or has only grown. Adding or removing text anywhere else moves its old end. */
export function continues(version: FileVersion, stats: Stats, file: Readable): boolean {
  const [size, modified, checksum] = version;
  if (!Number.isSafeInteger(size) || size < 0 || stats.size < size) return false;
  if (stats.size === size && Math.round(stats.mtimeMs) % 1e9 !== modified) return false;
  return checksumBefore(size, file) === checksum;
}

function checksumBefore(end: number, file: Readable): number {
  const start = Math.max(0, end - CHECKED_BYTES);
  return crc32(file.read(start, end - start));
}
