import type { Dirent } from "node:fs";
import { join, sep } from "node:path";
import { count, FerruleError } from "@ferrule/core";
import type { Place, Whitelist } from "@ferrule/core/files";
import { relativeInside, ripgrep, yieldToEventLoop } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { unlessRefused } from "../support/attempt.ts";
import { statsOf } from "../support/opened.ts";
import { matching } from "./glob.ts";

export interface Scope {
  path?: string | undefined;
  glob?: string | undefined;
  all?: boolean | undefined;
}

const MAX_FILES = 1_000_000;

/** The place that `path` names, or else every whitelisted folder that is not inside another. */
export function startingPlaces(whitelist: Whitelist, path: string | undefined): Place[] {
  if (path) return [whitelist.locate(path)];
  const roots = [...new Set(whitelist.roots.map((root) => root.path))];
  const outermost = roots.filter((root) => !roots.some((other) => relativeInside(other, root)));
  const places = outermost.map((root) => whitelist.placeOf(root));
  const present = places.filter((place) => unlessRefused(() => statsOf(whitelist, place)));
  return present.length > 0 ? present : places.slice(0, 1);
}

/** ripgrep's unchecked word for which files are below a folder, as relative paths with `/`. */
export async function nominate(
  { signal }: Context,
  folder: Place,
  args: readonly string[],
  all?: boolean,
): Promise<string[]> {
  const paths: string[] = [];
  for await (const batch of ripgrep(folder.path, args, { all, signal })) {
    for (const path of batch) paths.push(sep === "/" ? path : path.replaceAll(sep, "/"));
    if (paths.length > MAX_FILES) {
      throw new FerruleError(
        "too_large",
        `${folder.name} holds over ${count(MAX_FILES, "file")}`,
        "Name a folder inside it",
      );
    }
  }
  return paths;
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

/** What a checked read of a folder shows, by name, without what is protected. */
export function visibleEntries(whitelist: Whitelist, folder: Place, only?: ReadonlySet<string>): Dirent[] {
  return visible(
    whitelist,
    folder,
    whitelist.entries(folder).filter(({ name }) => only?.has(name) ?? true),
  );
}

export function visible(whitelist: Whitelist, folder: Place, entries: readonly Dirent[]): Dirent[] {
  const prefix = join(folder.path, sep);
  return entries
    .filter(({ name }) => whitelist.permits(prefix + name))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export interface Group {
  folder: Place;
  entries: Dirent[];
}

/** Keeps the nominated paths that their folders really hold. ripgrep can be led outside by a swapped folder. */
export async function confirm(
  { whitelist, signal }: Context,
  top: Place,
  paths: readonly string[],
): Promise<Group[]> {
  const groups: Group[] = [];
  const folders = byFolder(paths);
  for (const relative of [...folders.keys()].sort()) {
    const folder = whitelist.placeOf(join(top.path, relative));
    const entries = unlessRefused(() => visibleEntries(whitelist, folder, folders.get(relative)));
    if (entries?.length) groups.push({ folder, entries });
    await yieldToEventLoop(signal);
  }
  return groups;
}

/** The real paths of the files in scope that ripgrep picks with `args`, in a fixed order. */
export async function filesInScope(
  context: Context,
  { path, glob, all }: Scope,
  args: readonly string[],
): Promise<string[]> {
  const found: string[][] = [];
  for (const place of startingPlaces(context.whitelist, path)) {
    if (statsOf(context.whitelist, place).isFile()) {
      found.push([place.path]);
      continue;
    }
    const nominated = await nominate(context, place, args, all);
    const groups = await confirm(context, place, glob ? matching(glob, place, nominated) : nominated);
    found.push(groups.flatMap(({ folder, entries }) => entries.map(({ name }) => join(folder.path, name))));
  }
  return found.flat();
}
