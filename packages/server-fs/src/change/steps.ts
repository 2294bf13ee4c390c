// Every change is a list of steps. The list is saved, then applied; undoing it is another such list.
import type { Stats } from "node:fs";
import type { Place } from "@ferrule/core/files";

export type Permissions = Pick<Stats, "mode" | "uid" | "gid">;

/** A file's bytes, which can be read more than once. */
export type Source = () => Iterable<Uint8Array>;

/** Without `like`, a new file or folder gets the system's defaults. */
export type Item =
  | { type: "file"; source: Source; size: number; like?: Permissions | undefined }
  | { type: "folder"; like?: Permissions | undefined }
  | { type: "link"; target: string };

/** What is on the disk now. A pipe, socket or device is `special`. */
export type Found = (Item | { type: "special" }) & { stats: Stats };

/** Creates something, removes it, or with both sides replaces a file. */
export interface Put {
  place: Place;
  before?: Found | undefined;
  after?: Item | undefined;
}

export interface Move {
  from: Place;
  to: Place;
  /** Files in it that grant powers. */
  carries?: readonly Place[];
}

export type Step = Put | Move;

export function fileOf(bytes: Uint8Array): Item & { type: "file" } {
  return { type: "file", source: () => [bytes], size: bytes.length };
}

/** Replaces a file whose bytes were read as `old`. */
export function rewrite(place: Place, old: { bytes: Uint8Array; stats: Stats }, bytes: Uint8Array): Put {
  return { place, before: { ...fileOf(old.bytes), stats: old.stats }, after: fileOf(bytes) };
}

export function digest(chunks: Iterable<Uint8Array | string>): string {
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest("base64url").slice(0, 22);
}
