// One file for each change: the old bytes of every file in turn, then a JSON manifest, then the manifest's length
// as 4 bytes and a closing mark. A record that was cut short has no mark, and its change was never begun.

import { fstatSync, writeFileSync } from "node:fs";
import { FerruleError } from "@ferrule/core";
import { yieldToEventLoop } from "@ferrule/core/internal/files";
import { bytesAt } from "../support/opened.ts";
import { digest, type Found, type Item, type Permissions, type Step } from "./steps.ts";

const VERSION = 1;
const MARK = "FERRULE-UNDO";

/** `offset` is where a file's bytes are in the record. Only what was there before the change has one. */
export type Saved =
  | { type: "file"; digest: string; size: number; offset?: number; like?: Permissions | undefined }
  | { type: "folder"; like?: Permissions | undefined }
  | { type: "link"; target: string };

export interface SavedPut {
  path: string;
  before?: Saved | undefined;
  after?: Saved | undefined;
}
export interface SavedMove {
  from: string;
  to: string;
}

export interface Manifest {
  version: number;
  /** The change in a few words. */
  summary: string;
  steps: (SavedPut | SavedMove)[];
}

export async function writeRecord(fd: number, summary: string, steps: readonly Step[]): Promise<Manifest> {
  let offset = 0;
  function* stored(chunks: Iterable<Uint8Array>) {
    for (const chunk of chunks) {
      writeFileSync(fd, chunk);
      offset += chunk.length;
      yield chunk;
    }
  }
  const keep = (found: Found): Saved | undefined => {
    const { mode, uid, gid } = found.stats;
    const like = { mode, uid, gid };
    if (found.type === "file")
      return { type: "file", offset, size: found.size, like, digest: digest(stored(found.source())) };
    if (found.type === "link") return { type: "link", target: found.target };
    return found.type === "folder" ? { type: "folder", like } : undefined;
  };

  const manifest: Manifest = { version: VERSION, summary, steps: [] };
  for (const step of steps) {
    manifest.steps.push(
      "from" in step
        ? { from: step.from.path, to: step.to.path }
        : {
            path: step.place.path,
            before: step.before && keep(step.before),
            after: step.after && describe(step.after),
          },
    );
    await yieldToEventLoop();
  }
  const json = Buffer.from(JSON.stringify(manifest));
  const trailer = Buffer.from(`0000${MARK}`);
  trailer.writeUInt32BE(json.length);
  writeFileSync(fd, Buffer.concat([json, trailer]));
  return manifest;
}

/** Enough to know an item again. */
export function describe(item: Item): Saved {
  if (item.type === "file") return { type: "file", size: item.size, digest: digest(item.source()) };
  return item.type === "link" ? { type: "link", target: item.target } : { type: "folder" };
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
  if (manifest.version === VERSION) return manifest;
  throw new FerruleError(
    "invalid",
    "That change was recorded by a newer release of Ferrule",
    "Undo it with that one",
  );
}

export function damaged(): FerruleError {
  return new FerruleError("invalid", "The record of that change is damaged", "Restore the files another way");
}
