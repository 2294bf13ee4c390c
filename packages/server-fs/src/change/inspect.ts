import { closeSync, type Dirent, existsSync, fstatSync, lstatSync, readlinkSync, type Stats } from "node:fs";
import { join, sep } from "node:path";
import { count, FerruleError, isFerruleError } from "@ferrule/core";
import type { Access, Place, Whitelist } from "@ferrule/core/files";
import { changedMeanwhile, missing, relativeInside, yieldToEventLoop } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { chunksOf } from "../support/opened.ts";
import type { Found, Put } from "./steps.ts";

const MAX_ENTRIES = 200_000;

/** What has this name now, without following a link. */
export function look(whitelist: Whitelist, place: Place): Found | undefined {
  try {
    return whitelist.at(place, "read", (path): Found => {
      const stats = lstatSync(path);
      if (stats.isSymbolicLink()) return { type: "link", target: readlinkSync(path), stats };
      if (stats.isDirectory()) return { type: "folder", like: stats, stats };
      if (!stats.isFile()) return { type: "special", stats };
      return {
        type: "file",
        source: () => bytesOf(whitelist, place, stats),
        size: stats.size,
        like: stats,
        stats,
      };
    });
  } catch (error) {
    if (isFerruleError(error, "not_found")) return undefined;
    throw error;
  }
}

/** Leaves out the change time, which removing another hard link to the file moves too. */
export function isSameEntry(seen: Stats, now: Stats): boolean {
  return seen.ino === now.ino && seen.size === now.size && seen.mtimeMs === now.mtimeMs;
}

function* bytesOf(whitelist: Whitelist, place: Place, seen: Stats): Generator<Uint8Array> {
  const { fd } = whitelist.open(place);
  try {
    yield* chunksOf(fd, 0, seen.size);
    if (!isSameEntry(seen, fstatSync(fd))) throw changedMeanwhile(place);
  } finally {
    closeSync(fd);
  }
}

export interface Member {
  place: Place;
  found: Found;
}

/** Like `look`, for what must exist. */
function lookUp(whitelist: Whitelist, place: Place): Found {
  const found = look(whitelist, place);
  if (found) return found;
  throw missing(place.name);
}

/** Visits all below a folder, each folder before what it holds. Protected entries are included. */
export async function visitBelow(
  { whitelist, signal }: Context,
  top: Place,
  visit: (path: string, entry: Dirent) => void,
): Promise<void> {
  const pending = [top];
  let visited = 0;
  for (let folder = pending.pop(); folder; folder = pending.pop()) {
    for (const entry of whitelist.unprotected.entries(folder)) {
      if (++visited > MAX_ENTRIES) {
        const what = `${top.name} holds over ${count(MAX_ENTRIES, "entry")}`;
        throw new FerruleError("too_large", what, "Take its folders one at a time");
      }
      const path = folder.path + sep + entry.name;
      visit(path, entry);
      if (entry.isDirectory()) pending.push(whitelist.placeOf(path));
    }
    await yieldToEventLoop(signal);
  }
}

/** An entry and all below it. `commit` asks before it touches those that are protected. */
export async function membersOf(context: Context, top: Place, access: Access): Promise<Member[]> {
  const { whitelist } = context;
  const members = [{ place: top, found: demandTop(whitelist, top, access) }];
  if (members[0]?.found.type !== "folder") return members;
  await visitBelow(context, top, (path) => {
    const place = whitelist.placeOf(path);
    members.push({ place, found: lookUp(whitelist.unprotected, place) });
  });
  return members;
}

/** Checks an entry that a call names, to be taken whole. */
export function demandTop(whitelist: Whitelist, top: Place, access: Access): Found {
  if (access === "write") refuseRoots(whitelist, top);
  const found = lookUp(whitelist, top);
  demandEntry(whitelist, top, found.type === "link", access);
  return found;
}

/** A link may stand for a folder, so one named `.claude` or `.vscode` decides which settings an agent gets. */
function pathsAtStake(path: string, isLink: boolean, access: Access): string[] {
  return isLink && access === "write" ? [path, join(path, "settings.json"), join(path, "mcp.json")] : [path];
}

export function demandEntry(whitelist: Whitelist, place: Place, isLink: boolean, access: Access): void {
  for (const path of pathsAtStake(place.path, isLink, access)) whitelist.demand({ ...place, path }, access);
}

export function permitsEntry(whitelist: Whitelist, path: string, isLink: boolean, access: Access): boolean {
  return pathsAtStake(path, isLink, access).every((one) => whitelist.permits(one, access));
}

/** Taking a whitelisted folder away, or putting a link in its place, would change what the server may touch. */
export function refuseRoots(whitelist: Whitelist, { path, name }: Place): void {
  if (whitelist.roots.every((root) => relativeInside(path, root.path) === undefined)) return;
  throw new FerruleError(
    "denied",
    `${name} is or holds one of the allowed folders`,
    "Name something inside it",
  );
}

/** Steps that create the missing folders above a place, from the top down. */
export function foldersAbove(whitelist: Whitelist, place: Place): Put[] {
  const parent = whitelist.parentOf(place);
  if (existsSync(parent.path)) return [];
  whitelist.demand(parent, "write");
  return [...foldersAbove(whitelist, parent), { place: parent, after: { type: "folder" } }];
}
