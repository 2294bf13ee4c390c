import { closeSync, existsSync, fstatSync, lstatSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { count, FerruleError, isFerruleError } from "@ferrule/core";
import {
  type Access,
  changedMeanwhile,
  type Place,
  relativeInside,
  type Whitelist,
} from "@ferrule/core/files";
import type { Context } from "../define.ts";
import { chunksOf } from "../support/opened.ts";
import { giveWay } from "../support/time.ts";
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

/** An entry and all below it, each folder before what it holds. Throws if any of them is protected. */
export async function membersOf(
  { whitelist, signal }: Context,
  top: Place,
  access: Access,
): Promise<Member[]> {
  if (access === "write") refuseRoots(whitelist, top);
  const members: Member[] = [];
  const pending = [top];
  for (let place = pending.pop(); place; place = pending.pop()) {
    const found = look(whitelist, place);
    if (!found)
      throw new FerruleError(
        "not_found",
        `${place.name} does not exist`,
        "Check the name, or list its folder",
      );
    demandEntry(whitelist, place, found, access);
    members.push({ place, found });
    for (const { name } of found.type === "folder" ? whitelist.entries(place) : []) {
      pending.push(whitelist.placeOf(join(place.path, name)));
    }
    if (members.length + pending.length > MAX_ENTRIES) {
      throw new FerruleError(
        "too_large",
        `${top.name} holds over ${count(MAX_ENTRIES, "entry")}`,
        "Take its folders one at a time",
      );
    }
    await giveWay(signal);
  }
  return members;
}

/** A link may stand for a folder, so one named `.claude` or `.vscode` decides which settings an agent gets. */
export function demandEntry(
  whitelist: Whitelist,
  place: Place,
  { type }: Pick<Found, "type">,
  access: Access,
): void {
  whitelist.demand(place, access);
  if (type !== "link" || access !== "write") return;
  for (const name of ["settings.json", "mcp.json"])
    whitelist.demand({ ...place, path: join(place.path, name) }, access);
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
