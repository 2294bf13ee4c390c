import { lstatSync } from "node:fs";
import { join } from "node:path";
import { Whitelist } from "@ferrule/core/files";
import { MAX_DOCUMENT_BYTES } from "@ferrule/core/internal/media";
import { type Format, formatOf, MAX_TEXT_BYTES } from "../formats/names.ts";
import type { Problem } from "../index/store.ts";

/** Says how to build a library's API reference. Only its ecosystem reads the other fields, which must be JSON. */
export interface ApiSource {
  ecosystem: string;
}

/** The parts of a `Left out:` line. */
export type LeftOutLine = readonly [what: string, why: string, how: string];

export interface FileInfo {
  /** Changes whenever the content may have changed. */
  stamp: string;
  size: number;
  modifiedMs: number;
  /** The file that holds it, where that is not its path. */
  file?: string | undefined;
  /** Set for a library's API reference, which is built from many files. */
  api?: ApiSource | undefined;
  /** How to read it, where its name does not say. */
  format?: Format | undefined;
  /** Multiplies the score of its search hits. By default, 1. */
  weight?: number | undefined;
  /** Why there is nothing to read. */
  problem?: Problem | undefined;
}

/** Where a source's documents come from: a folder, an installed package or a copy of a site. */
export interface Provider {
  /** A real path. Documents are named from here. */
  root: string;
  privatePaths: readonly string[];
  /** Tells one provider's index from another's. */
  key: string;
  /** Shown to a reader: a path, a version or a URL. */
  label: string;
  /** What the last listing lacks. Searches and lists show it under `Left out:`. */
  omissions?: readonly LeftOutLine[];
  /** Whether a `.gitignore` may hide documents. */
  hasIgnoreFile?: boolean;
  /** Lists the documents by path. `changed` is called when a new listing would differ. */
  list(changed: () => void): Promise<Map<string, FileInfo>>;
  /** True if the last listing cannot be trusted although `changed` was not called. */
  mayHaveChanged(): boolean;
  /** Throws an error that says why a path is not listed, if there is a reason beyond its being missing. */
  explainUnlisted?(path: string): void;
  close?(): void;
}

/** Opens a provider's root and nothing else, even if a link has taken its place since it was resolved. */
export function whitelistAt(root: string, privatePaths: readonly string[]): Whitelist {
  return new Whitelist({ dirs: [root], privatePaths, pinned: new Map([[root, root]]) });
}

/** Reads the file behind a document, unmasked. No link is followed, so it is the file that the listing checked. */
export function readFile(
  whitelist: Whitelist,
  path: string,
  info: Pick<FileInfo, "file" | "format">,
): Buffer {
  const { file = path, format = formatOf(path) } = info;
  const maxBytes = format === "converted" ? MAX_DOCUMENT_BYTES : MAX_TEXT_BYTES;
  return whitelist.readUnmasked({ path: join(whitelist.base, file), name: path }, maxBytes).bytes;
}

/** Describes a file. Returns nothing for a link, or for a file that is gone. */
export function infoOf(path: string): FileInfo | undefined {
  try {
    const stats = lstatSync(path);
    const { size, mtimeMs, ctimeMs, ino } = stats;
    return stats.isFile()
      ? { stamp: [size, mtimeMs, ctimeMs, ino].join(" "), size, modifiedMs: mtimeMs }
      : undefined;
  } catch {
    return undefined;
  }
}
