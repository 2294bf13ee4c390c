// Every change is a list of steps. The list is recorded, then applied. Undoing it is another such list.
import type { Stats } from "node:fs";
import type { NamedPath } from "@ferrule/core/files";
import type { Metadata } from "@ferrule/core/internal/files";

/** Reads a file's bytes, by default all of them. It can be called again. */
export type Source = (start?: number, end?: number) => Iterable<Uint8Array>;

/** Without `like`, a new file or folder gets the system's defaults. */
export interface FileEntry {
  type: "file";
  source: Source;
  size: number;
  like?: Metadata | undefined;
  /** How many of the first bytes are known to be those of the file on the disk. */
  sameUpTo?: number | undefined;
}

/** What a step can create. */
export type Creatable =
  | FileEntry
  | { type: "folder"; like?: Metadata | undefined }
  | { type: "link"; target: string; mtimeMs?: number | undefined };

/** A pipe, socket or device is `special`. An entry that is on the disk now has `stats`. */
export type Entry = (Creatable | { type: "special" }) & { stats?: Stats };

/** Creates an entry, removes one, or with both sides replaces a file. */
export interface Put {
  place: NamedPath;
  before?: Entry | undefined;
  after?: Creatable | undefined;
}

/** Changes the end of a file in place: an append, or its undo. */
export interface EndChange {
  place: NamedPath;
  stats: Stats;
  /** Where both ends start. They share their first bytes, by which undo knows the place again. */
  offset: number;
  oldEnd: Buffer;
  newEnd: Buffer;
}

export interface Move {
  from: NamedPath;
  to: NamedPath;
  /** The entries in it that the person must be asked about. */
  carries?: readonly NamedPath[];
}

export type Step = Put | EndChange | Move;

/** How many unchanged bytes an `EndChange` starts with. */
export const END_CONTEXT_BYTES = 64;

export function fileOf(bytes: Uint8Array): FileEntry {
  return { type: "file", source: (start, end) => [bytes.subarray(start, end)], size: bytes.length };
}

export function bytesOf({ source }: FileEntry, start?: number): Buffer {
  return Buffer.concat([...source(start)]);
}

/** Replaces a file whose bytes were read as `old`. */
export function rewrite(place: NamedPath, old: { bytes: Uint8Array; stats: Stats }, bytes: Uint8Array): Put {
  return { place, before: { ...fileOf(old.bytes), stats: old.stats }, after: fileOf(bytes) };
}

export function isRewrite(
  step: Step,
): step is Put & { before: FileEntry & { stats: Stats }; after: FileEntry } {
  return "before" in step && step.before?.type === "file" && step.after?.type === "file";
}

export function digest(chunks: Iterable<Uint8Array | string>): string {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest("base64url").slice(0, 22);
}
