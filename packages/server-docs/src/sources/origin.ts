import { lstatSync } from "node:fs";
import { Whitelist } from "@ferrule/core/files";
import type { Problem } from "../index/store.ts";

/** The entry point that a package's API reference is made from. */
export interface Declarations {
  root: string;
  file: string;
  /** What code imports it as. */
  specifier: string;
  /** The files of the package's other entry points. */
  others: string[];
}

export interface FileInfo {
  /** Differs whenever the content may. */
  stamp: string;
  size: number;
  modifiedMs: number;
  /** The file that holds it, where that is not its path. */
  file?: string | undefined;
  declarations?: Declarations | undefined;
  /** Why there is nothing to read. */
  problem?: Problem | undefined;
}

/** Where a source's documents come from: a folder, an installed package or a copy of a site. */
export interface Origin {
  /** A real path. Documents are named from here. */
  root: string;
  privatePaths: readonly string[];
  /** Tells one origin's index from another's. */
  key: string;
  /** Shown to a reader: a path, a version or a URL. */
  label: string;
  /** What a reader should know of the last listing, such as that it is not whole yet. */
  notice?: string | undefined;
  /** The documents by path. `changed` is called when a new listing would differ. */
  list(changed: () => void): Promise<Map<string, FileInfo>>;
  /** True if the last listing cannot be trusted although `changed` was not called. */
  mayHaveChanged(): boolean;
  close?(): void;
}

/** Opens an origin's root and nothing else, even if a link has taken its place since it was resolved. */
export function whitelistAt(root: string, privatePaths: readonly string[]): Whitelist {
  return new Whitelist({ dirs: [root], privatePaths, pinned: new Map([[root, root]]) });
}

/** Nothing for a link, or for a file that is gone. */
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
