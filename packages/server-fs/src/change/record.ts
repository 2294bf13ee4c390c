// One file for each change: the bytes that it keeps, then a JSON manifest, then the manifest's length as 4 bytes and a
// closing mark. A record that was cut short has no mark, and its change was never begun.
// Version 1 has the same form. It lacks times, attributes, `start`, and the bytes of `after`.

import { fstatSync, writeFileSync } from "node:fs";
import { FerruleError } from "@ferrule/core";
import { type Metadata, yieldToEventLoop } from "@ferrule/core/internal/files";
import { bytesAt } from "../support/opened.ts";
import { MAX_MERGE_BYTES } from "./merge.ts";
import { digest, type Entry, fileOf, isRewrite, type Step } from "./steps.ts";

const VERSION = 2;
const MARK = "FERRULE-UNDO";

export interface SavedFile {
  type: "file";
  digest: string;
  size: number;
  /** Where its bytes are in the record, if they are kept. */
  offset?: number;
  like?: Metadata | undefined;
}

export type SavedEntry =
  | SavedFile
  | { type: "folder"; like?: Metadata | undefined }
  | { type: "link"; target: string; mtimeMs?: number | undefined };

export interface SavedPut {
  path: string;
  before?: SavedEntry | undefined;
  after?: SavedEntry | undefined;
}

/** `before` and `after` hold only the end of the file, from `start`. */
export interface SavedEndChange {
  path: string;
  start: number;
  before: SavedFile;
  after: SavedFile;
}

export interface SavedMove {
  from: string;
  to: string;
}

export type SavedStep = SavedPut | SavedEndChange | SavedMove;

export interface Manifest {
  version: number;
  /** The change in a few words. */
  summary: string;
  steps: SavedStep[];
}

export function pathsOf({ steps }: Pick<Manifest, "steps">): string[] {
  return steps.flatMap((step) => ("path" in step ? [step.path] : [step.from, step.to]));
}

/** With `forMerging`, it also keeps the new version of a rewritten file: the base of a merge with later edits. */
export async function writeRecord(
  fd: number,
  summary: string,
  steps: readonly Step[],
  { forMerging }: { forMerging: boolean },
): Promise<void> {
  let offset = 0;
  function* written(chunks: Iterable<Uint8Array>) {
    for (const chunk of chunks) {
      writeFileSync(fd, chunk);
      offset += chunk.length;
      yield chunk;
    }
  }
  const save = (entry: Entry | undefined, isKept: boolean): SavedEntry | undefined => {
    if (!entry || entry.type === "special") return undefined;
    if (entry.type === "link") return { type: "link", target: entry.target, mtimeMs: entry.mtimeMs };
    const like = isKept ? entry.like : undefined;
    if (entry.type === "folder") return { type: "folder", like };
    if (!isKept) return { type: "file", size: entry.size, digest: digest(entry.source()) };
    return { type: "file", offset, size: entry.size, like, digest: digest(written(entry.source())) };
  };

  const saved: SavedStep[] = [];
  for (const step of steps) {
    if ("from" in step) saved.push({ from: step.from.path, to: step.to.path });
    else if ("newEnd" in step) {
      const [before, after] = [step.oldEnd, step.newEnd].map((end) => save(fileOf(end), true));
      saved.push({ path: step.place.path, start: step.offset, before, after });
    } else {
      const canMerge =
        forMerging && isRewrite(step) && Math.max(step.before.size, step.after.size) <= MAX_MERGE_BYTES;
      saved.push({
        path: step.place.path,
        before: save(step.before, true),
        after: save(step.after, canMerge),
      });
    }
    await yieldToEventLoop();
  }
  writeFileSync(fd, encodeManifest({ version: VERSION, summary, steps: saved }));
}

export function encodeManifest(manifest: Manifest): Buffer {
  const json = Buffer.from(JSON.stringify(manifest));
  const trailer = Buffer.from(`0000${MARK}`);
  trailer.writeUInt32BE(json.length);
  return Buffer.concat([json, trailer]);
}

export function readManifest(fd: number): Manifest {
  const end = Math.max(0, fstatSync(fd).size - MARK.length - 4);
  const trailer = bytesAt(fd, end, MARK.length + 4);
  let manifest: Manifest | undefined;
  try {
    const length = trailer.readUInt32BE();
    if (trailer.toString("latin1", 4) === MARK && length <= end)
      manifest = JSON.parse(bytesAt(fd, end - length, length).toString());
  } catch {
    // Reported below, like a missing mark.
  }
  if (!manifest) throw damaged();
  if (manifest.version <= VERSION) return manifest;
  throw new FerruleError(
    "invalid",
    "That change was recorded by a newer release of Ferrule",
    "Undo it with that one",
  );
}

export function damaged(): FerruleError {
  return new FerruleError("invalid", "The record of that change is damaged", "Restore the files another way");
}
