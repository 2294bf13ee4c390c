import { closeSync, readSync, type Stats } from "node:fs";
import type { NamedPath, Opened, Whitelist } from "@ferrule/core/files";
import { fileError } from "@ferrule/core/internal/files";
import { SNIFF_BYTES } from "@ferrule/core/internal/media";

/** Runs `act`, which must be synchronous, on a file or folder taken through the checked open. */
export function withOpened<T>(whitelist: Whitelist, place: NamedPath, act: (opened: Opened) => T): T {
  const opened = whitelist.open(place);
  try {
    return act(opened);
  } catch (error) {
    throw fileError(error, place.name);
  } finally {
    closeSync(opened.fd);
  }
}

export function statsOf(whitelist: Whitelist, place: NamedPath): Stats {
  return withOpened(whitelist, place, ({ stats }) => stats);
}

/** Up to `length` bytes from `offset`, in a buffer of their own. */
export function bytesAt(fd: number, offset: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, length));
  return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, offset));
}

/** Enough of a file to tell text from binary. */
export function headOf({ fd }: Opened): Buffer {
  return bytesAt(fd, 0, SNIFF_BYTES);
}

const CHUNK_BYTES = 256 * 1024;

/** The bytes from `start` up to `end`, each chunk in a buffer of its own. */
export function* chunksOf(fd: number, start: number, end: number): Generator<Buffer> {
  for (let offset = start; offset < end; offset += CHUNK_BYTES)
    yield bytesAt(fd, offset, Math.min(CHUNK_BYTES, end - offset));
}
