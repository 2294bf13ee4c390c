import { closeSync, existsSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { count, FerruleError } from "@ferrule/core";
import { type Whitelist, walk } from "@ferrule/core/files";
import { realPath, relativeInside, yieldToEventLoop } from "@ferrule/core/internal/files";
import { formatOf } from "../formats/names.ts";
import { type FileInfo, infoOf, type Provider, whitelistAt } from "../index/provider.ts";
import { TreeWatcher } from "./watcher.ts";

const MAX_DOCUMENTS = 200_000;
// Catches what raises no event in the tree, such as an edit to a `.gitignore` above it.
const RELIST_MS = 60_000;

/** What `.gitignore` leaves in, and the notes even where it leaves them out. */
async function filesIn(root: string, inside: string | undefined): Promise<string[]> {
  const files = await walk(root);
  if (inside === undefined || !existsSync(join(root, inside))) return files;
  const written = await walk(join(root, inside), { all: !!inside || files.length === 0 });
  return [...new Set([...files, ...written.map((file) => posix.join(inside, file))])].sort();
}

/** The documents in a folder, or one document that is named alone. */
export function folderProvider(
  path: string,
  privatePaths: readonly string[],
  notes: string | undefined,
): Provider {
  const real = realPath(path);
  const single = infoOf(real);
  const root = single ? dirname(real) : real;

  const watcher = new TreeWatcher(root, (name) => !!formatOf(name) || /^\.(?:git|rg)?ignore$/.test(name));
  const notesInside = notes && !single ? relativeInside(root, realPath(notes)) : undefined;
  let listedAt = 0;
  let last: Map<string, FileInfo> | undefined;
  const mayHaveChanged = () =>
    !watcher.reliable || Date.now() - listedAt > RELIST_MS || watcher.rootReplaced();

  /** The last listing with some files looked at again. Nothing if only a walk can tell whether one is ignored. */
  function updateListing(before: Map<string, FileInfo>, touched: Set<string>, whitelist: Whitelist) {
    const documents = new Map(before);
    let added = false;
    for (const name of touched) {
      const isNote = notesInside && name.startsWith(`${notesInside}/`) && formatOf(name);
      if (!before.has(name) && !isNote) return undefined;
      const info = whitelist.permits(join(root, name)) && infoOf(join(root, name));
      if (info) documents.set(name, info);
      else documents.delete(name);
      added ||= !before.has(name);
    }
    return added ? new Map([...documents].sort(([a], [b]) => (a < b ? -1 : 1))) : documents;
  }

  return {
    root,
    privatePaths,
    // Notes count even where they are ignored, so a server without them would take them out of a shared index.
    key: notesInside === undefined ? real : `${real}\0${notesInside}`,
    label: real,
    mayHaveChanged,
    close: () => watcher.close(),
    async list(changed) {
      const documents = new Map<string, FileInfo>();
      const [before, touched] = [last, watcher.takeTouched()];
      last = undefined;
      if (!existsSync(root)) {
        watcher.reliable = false;
        // The notes folder is made at the first write.
        if (path === notes) return documents;
        throw new FerruleError("not_found", `${path} does not exist`, "Check the server's sources");
      }
      const whitelist = whitelistAt(root, privatePaths);
      // Says why, where the whole folder is protected or cannot be read.
      closeSync(whitelist.open({ ...whitelist.locate(root), name: root }).fd);
      if (before && touched && !mayHaveChanged()) last = updateListing(before, touched, whitelist);
      if (last) return last;
      listedAt = Date.now();
      const all = single ? [basename(real)] : await filesIn(root, notesInside);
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
        if (index % 2000 === 1999) await yieldToEventLoop();
      }
      last = documents;
      return documents;
    },
  };
}
