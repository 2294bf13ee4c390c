import type { Dirent } from "node:fs";
import { join } from "node:path";
import type { Place, Whitelist } from "@ferrule/core/files";
import { yieldToEventLoop } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { unlessRefused } from "../support/attempt.ts";
import { byFolder, nominate, visible, visibleEntries } from "./nominate.ts";

export interface Folder {
  place: Place;
  name: string;
  folders: Folder[];
  /** Files, links and the like. */
  files: Dirent[];
  /** Files at any depth. */
  total: number;
  /** Files directly in it that are ignored. */
  ignored: number;
  /** Entries directly in it that are protected, apart from `.git`. */
  hidden: number;
  /** Why nothing in it is shown. */
  closed?: "ignored" | "unreadable";
}

/** The tree below a folder. Every name comes from a checked read; ripgrep only says which are not ignored. */
export async function treeOf(context: Context, top: Place, all: boolean | undefined): Promise<Folder> {
  const { whitelist, signal } = context;
  const nominated = byFolder(await nominate(context, top, ["--files"], all));
  const inUse = withAncestors(nominated.keys());

  async function read(place: Place, name: string, relative: string): Promise<Folder> {
    await yieldToEventLoop(signal);
    const folder: Folder = { place, name, folders: [], files: [], total: 0, ignored: 0, hidden: 0 };
    const list = () => whitelist.entries(place).filter((entry) => entry.name !== ".git");
    const held = relative ? unlessRefused(list) : list();
    if (!held) return { ...folder, closed: "unreadable" };
    const entries = visible(whitelist, place, held);
    folder.hidden = held.length - entries.length;
    if (relative && !inUse.has(relative) && holdsFiles(whitelist, place, entries))
      return { ...folder, hidden: 0, closed: "ignored" };
    const wanted = nominated.get(relative);
    for (const entry of entries) {
      if (entry.isDirectory()) {
        const below = relative ? `${relative}/${entry.name}` : entry.name;
        folder.folders.push(await read(whitelist.placeOf(join(place.path, entry.name)), entry.name, below));
      } else if (entry.isFile() && !wanted?.has(entry.name)) folder.ignored++;
      else folder.files.push(entry);
    }
    folder.total = folder.folders.reduce((sum, { total }) => sum + total, folder.files.length);
    return folder;
  }
  return read(top, "", "");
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
function holdsFiles(whitelist: Whitelist, place: Place, entries: readonly Dirent[]): boolean {
  if (entries.some((entry) => entry.isFile())) return true;
  return entries.some((entry) => {
    const below = whitelist.placeOf(join(place.path, entry.name));
    return (
      entry.isDirectory() &&
      unlessRefused(() => holdsFiles(whitelist, below, visibleEntries(whitelist, below)))
    );
  });
}
