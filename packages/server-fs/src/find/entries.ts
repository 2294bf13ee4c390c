// Names come from ripgrep unchecked, and a folder that is swapped for a link can lead it outside. So a name is
// shown only once a checked read of its folder has found it.
import type { Dirent } from "node:fs";
import { join, sep } from "node:path";
import { isFerruleError } from "@ferrule/core";
import { type NamedPath, reportSkipped, type Whitelist } from "@ferrule/core/files";
import { errorCode, relativeInside, yieldToEventLoop } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { unlessRefused } from "../support/attempt.ts";
import { statsOf } from "../support/opened.ts";

/** The file or folder that `path` names, or else every whitelisted folder that is not inside another. */
export function startingPoints({ whitelist, leftOut }: Context, path: string | undefined): NamedPath[] {
  if (path) return [whitelist.locate(path)];
  const roots = [...new Set(whitelist.roots.map((root) => root.path))];
  const outermost = roots.filter((root) => !roots.some((other) => relativeInside(other, root)));
  const folders = outermost.map((root) => whitelist.placeOf(root));
  const present = folders.filter((folder) => unlessRefused(() => statsOf(whitelist, folder)));
  if (present.length === 0) return folders.slice(0, 1);
  for (const { name } of folders.filter((folder) => !present.includes(folder)))
    leftOut(name, "an allowed folder that cannot be opened", "Give it as path to see why");
  return present;
}

/** Runs a read that is part of a larger job. If the entry is there but cannot be read, the reply names it. */
export function unlessUnreadable<T>({ leftOut }: Context, { name }: NamedPath, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!isFerruleError(error)) throw error;
    const code = errorCode(error.cause);
    // That character stands for bytes in the name that are not UTF-8.
    if (/^(?:EACCES|EPERM|ENAMETOOLONG|EIO|EBUSY)$/.test(code ?? "") || name.includes("\ufffd"))
      reportSkipped({ unreadable: [name] }, leftOut);
    else if (error.kind === "unavailable") throw error;
    return undefined;
  }
}

/** The last names of relative paths, by their folders. */
export function byFolder(paths: readonly string[]): Map<string, Set<string>> {
  const folders = new Map<string, Set<string>>();
  for (const path of paths) {
    const cut = path.lastIndexOf("/");
    const folder = path.slice(0, Math.max(0, cut));
    folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(path.slice(cut + 1)));
  }
  return folders;
}

/** What a checked read of a folder shows, by name, without what is protected or denied. */
export function visibleEntries(
  whitelist: Whitelist,
  folder: NamedPath,
  only?: ReadonlySet<string>,
): Dirent[] {
  const entries = whitelist.entries(folder);
  return visible(whitelist, folder, only ? entries.filter(({ name }) => only.has(name)) : entries);
}

export function visible(whitelist: Whitelist, folder: NamedPath, entries: readonly Dirent[]): Dirent[] {
  const prefix = join(folder.path, sep);
  return entries
    .filter((entry) => whitelist.permits(prefix + entry.name, "read", !entry.isDirectory()))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export interface FolderEntries {
  folder: NamedPath;
  /** The folder, from the top one. */
  relative: string;
  entries: Dirent[];
}

/** Looks up relative paths in their folders, and keeps those that are really there. */
export async function entriesAt(
  context: Context,
  top: NamedPath,
  paths: readonly string[],
): Promise<FolderEntries[]> {
  const { whitelist, signal } = context;
  const groups: FolderEntries[] = [];
  const folders = byFolder(paths);
  for (const relative of [...folders.keys()].sort()) {
    const folder = whitelist.placeOf(join(top.path, relative));
    const entries = unlessUnreadable(context, folder, () =>
      visibleEntries(whitelist, folder, folders.get(relative)),
    );
    if (entries?.length) groups.push({ folder, relative, entries });
    await yieldToEventLoop(signal);
  }
  return groups;
}
