import { fstatSync, readSync } from "node:fs";
import { FerruleError } from "@ferrule/core";
import type { Masker } from "@ferrule/core/files";
import type { Reference } from "../references.ts";

/** A file that the whitelist has opened. */
export interface Source extends Reference {
  /** The file itself, then a database's write-ahead log or journal. */
  files: { suffix: string; fd: number; size: number; mtimeMs: number }[];
  /** Changes with the file. */
  version: string;
  masker: ReturnType<Masker["toData"]>;
}

export function contents({ path, files }: Source) {
  const read = files.map(({ suffix, fd, size }) => {
    const bytes = new Uint8Array(size);
    return [suffix, bytes.subarray(0, readSync(fd, bytes, 0, size, 0))] as const;
  });
  if (files.every(({ fd, mtimeMs }) => fstatSync(fd).mtimeMs === mtimeMs)) return read;
  throw new FerruleError("conflict", `${path} changed while it was read`, "Try again");
}
