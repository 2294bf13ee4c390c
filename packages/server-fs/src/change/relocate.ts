import { dirname } from "node:path";
import { byteSize, FerruleError } from "@ferrule/core";
import type { Access, Place, Whitelist } from "@ferrule/core/files";
import { grantsPowers, relativeInside } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { demandEntry, demandTop, type Member, permitsEntry, refuseRoots, visitBelow } from "./inspect.ts";
import type { Move, Put } from "./steps.ts";

const MAX_COPY_BYTES = 2 * 1024 ** 3;
const OUR_OWN = { uid: -1, gid: -1 };

/**
 * Checks all that a move or copy takes along, under its old name and its new one: nothing may gain or lose
 * protection. A secret that stays one simply goes with its folder. Files that grant powers are noted in `carries`.
 */
export async function checkedMove(context: Context, { from, to }: Move, access: Access): Promise<Move> {
  const { whitelist } = context;
  refuseRoots(whitelist, to);
  const { type } = demandTop(whitelist, from, access);
  demandEntry(whitelist, to, type === "link", "write");
  if (type !== "folder") return { from, to };
  const carries: Place[] = [];
  await visitBelow(context, from, (source, entry) => {
    const target = to.path + source.slice(from.path.length);
    const isLink = entry.isSymbolicLink();
    const isOpen = (path: string, how: Access) => permitsEntry(whitelist, path, isLink, how);
    if (isOpen(source, access) && isOpen(target, "write")) return;
    const isAlike = (how: Access) => isOpen(source, how) === isOpen(target, how);
    const rules = isAlike("read") && isAlike("write") ? whitelist.unprotected : whitelist;
    demandEntry(rules, whitelist.placeOf(source), isLink, access);
    demandEntry(rules, whitelist.placeOf(target), isLink, "write");
    if (isOpen(source, "read") || grantsPowers(relativeInside(dirname(from.path), source) as string))
      carries.push(whitelist.placeOf(source));
  });
  return { from, to, carries };
}

/** As with `cp`, a copy is ours and is not set-user-id. One that stands for a move keeps its owner. */
export function copies(
  whitelist: Whitelist,
  members: readonly Member[],
  { from, to }: Move,
  { isMove = false } = {},
): Put[] {
  const bytes = members.reduce((sum, { found }) => sum + (found.type === "file" ? found.size : 0), 0);
  if (bytes > MAX_COPY_BYTES) {
    const what = `That would copy ${byteSize(bytes)}, over the limit of ${byteSize(MAX_COPY_BYTES)}`;
    throw new FerruleError("too_large", what, "Copy it in parts, or with another program");
  }
  return members.map(({ place, found }) => {
    if (found.type === "special") {
      throw new FerruleError(
        "invalid",
        `${place.name} is a pipe, socket or device`,
        "Copy what is around it",
      );
    }
    const { mode, uid, gid } = found.stats;
    // A folder must be writable to be filled.
    const usable = found.type === "folder" ? mode | 0o700 : mode;
    const like = isMove ? { mode: usable, uid, gid } : { mode: usable & 0o777, ...OUR_OWN };
    const target = whitelist.placeOf(to.path + place.path.slice(from.path.length));
    return { place: target, after: found.type === "link" ? found : { ...found, like } };
  });
}

/** Each folder goes after what it holds. */
export function removals(members: readonly Member[]): Put[] {
  return members.map(({ place, found }) => ({ place, before: found })).reverse();
}
