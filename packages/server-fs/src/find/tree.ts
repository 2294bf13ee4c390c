import type { Dirent } from "node:fs";
import { join } from "node:path";
import { type NamedPath, type Whitelist, walk } from "@ferrule/core/files";
import { yieldToEventLoop } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { unlessRefused } from "../support/attempt.ts";
import { byFolder, unlessUnreadable, visible, visibleEntries } from "./entries.ts";

export interface Folder {
  place: NamedPath;
  name: string;
  folders: Folder[];
  /** Files, links and the like. */
  files: Dirent[];
  /** Files at any depth. */
  total: number;
  /** Files directly in it that are ignored. */
  ignored: number;
  /** Entries directly in it that are protected or denied, apart from `.git`. */
  hidden: number;
  /** Why nothing in it is shown. */
  closed?: "ignored" | "unreadable";
}

/** Reads the tree below a folder. Every name comes from a checked read; ripgrep only says which are not ignored. */
export async function treeOf(context: Context, top: NamedPath, all: boolean | undefined): Promise<Folder> {
  const { whitelist, signal } = context;
  const listed = byFolder(await walk(top.path, { all, signal }));
  const inUse = withAncestors(listed.keys());

  /** `isBare` says that a folder above was already found to hold no file at any depth. */
  async function read(place: NamedPath, name: string, relative: string, isBare: boolean): Promise<Folder> {
    await yieldToEventLoop(signal);
    const folder: Folder = { place, name, folders: [], files: [], total: 0, ignored: 0, hidden: 0 };
    const list = () => whitelist.entries(place).filter((entry) => entry.name !== ".git");
    const held = relative ? unlessUnreadable(context, place, list) : list();
    if (!held) return { ...folder, closed: "unreadable" };
    const entries = visible(whitelist, place, held);
    const isUnlisted = !!relative && !inUse.has(relative);
    if (isUnlisted && !isBare && (await holdsFiles(whitelist, place, signal)))
      return { ...folder, closed: "ignored" };
    folder.hidden = held.length - entries.length;
    const wanted = listed.get(relative);
    for (const entry of entries) {
      if (entry.isDirectory()) {
        const below = relative ? `${relative}/${entry.name}` : entry.name;
        folder.folders.push(
          await read(whitelist.placeOf(join(place.path, entry.name)), entry.name, below, isUnlisted),
        );
      } else if (entry.isFile() && !wanted?.has(entry.name)) folder.ignored++;
      else folder.files.push(entry);
    }
    folder.total = folder.folders.reduce((sum, { total }) => sum + total, folder.files.length);
    return folder;
  }
  return read(top, "", "", false);
}

/** Relative folders, and every folder above them. */
export function withAncestors(folders: Iterable<string>): Set<string> {
  const all = new Set<string>();
  for (let folder of folders) {
    for (; folder && !all.has(folder); folder = folder.slice(0, Math.max(0, folder.lastIndexOf("/"))))
      all.add(folder);
  }
  return all;
}

/** Tells a folder that is ignored from one that ripgrep passed over for having no files. */
async function holdsFiles(whitelist: Whitelist, top: NamedPath, signal: AbortSignal): Promise<boolean> {
  const pending = [top];
  while (pending.length > 0) {
    const folder = pending.pop() as NamedPath;
    for (const entry of unlessRefused(() => visibleEntries(whitelist, folder)) ?? []) {
      if (entry.isFile()) return true;
      if (entry.isDirectory()) pending.push(whitelist.placeOf(join(folder.path, entry.name)));
    }
    await yieldToEventLoop(signal);
  }
  return false;
}
