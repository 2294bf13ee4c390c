import { closeSync, existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { count, FerruleError } from "@ferrule/core";
import { realPath, Whitelist, walk } from "@ferrule/core/files";
import { formatOf } from "../formats/names.ts";
import { type FileInfo, infoOf, type Origin } from "./origin.ts";
import { TreeWatcher } from "./watcher.ts";

const MAX_DOCUMENTS = 200_000;
// Catches what raises no event in the tree, such as an edit to a `.gitignore` above it.
const RELIST_MS = 60_000;

export interface FolderOptions {
  /** The folder is made at the first write, and is empty until then. */
  optional?: boolean;
  /** Lists the files below the root. By default, all that `.gitignore` leaves in. */
  files?: (root: string) => Promise<string[]>;
}

/** The documents in a folder, or one document that is named alone. */
export function folderOrigin(
  path: string,
  privatePaths: readonly string[],
  options: FolderOptions = {},
): Origin {
  const real = realPath(path);
  const single = infoOf(real);
  const root = single ? dirname(real) : real;
  const { optional, files = single ? async () => [basename(real)] : walk } = options;
  const watcher = new TreeWatcher(root, (name) => !!formatOf(name) || /^\.(?:git|rg)?ignore$/.test(name));
  let listedAt = 0;
  return {
    root,
    privatePaths,
    key: real,
    label: real,
    mayHaveChanged: () => !watcher.reliable || Date.now() - listedAt > RELIST_MS || watcher.rootReplaced(),
    close: () => watcher.close(),
    async list(changed) {
      const documents = new Map<string, FileInfo>();
      if (!existsSync(root)) {
        watcher.reliable = false;
        if (optional) return documents;
        throw new FerruleError("not_found", `${path} does not exist`, "Check the server's sources");
      }
      const whitelist = new Whitelist({ dirs: [root], privatePaths });
      // Says why, where the whole folder is protected or cannot be read.
      closeSync(whitelist.open({ ...whitelist.locate(root), name: root }).fd);
      listedAt = Date.now();
      const all = await files(root);
      const names = all.filter(formatOf);
      if (names.length > MAX_DOCUMENTS) {
        const what = `${path} holds over ${count(MAX_DOCUMENTS, "document")}`;
        throw new FerruleError("too_large", what, "Name the folders in it that matter");
      }
      watcher.cover(all, listedAt, changed);
      for (const [index, name] of names.entries()) {
        const file = join(root, name);
        const info = whitelist.permits(file) && infoOf(file);
        if (info) documents.set(name, info);
        if (index % 2000 === 1999) await yieldToOthers();
      }
      return documents;
    },
  };
}
