// Plans moves and copies, each on the result of those before.
import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { byteSize, FerruleError } from "@ferrule/core";
import type { NamedPath } from "@ferrule/core/files";
import { relativeInside } from "@ferrule/core/internal/files";
import { checkedMove, type Member, membersOf } from "./entry-rules.ts";
import { alreadyExists, isRespelling } from "./inspect.ts";
import type { Plan } from "./plan.ts";
import type { Creatable, Move } from "./steps.ts";

const MAX_COPY_BYTES = 2 * 1024 ** 3;

export interface WantedMove extends Move {
  /** Set when `to` was typed with a closing slash: the folder that it leads to. */
  folder: NamedPath | undefined;
}

/** `copy-and-delete` stands in for a move where the system refuses to rename. */
export type MoveMode = "move" | "copy" | "copy-and-delete";

export interface PlannedMoves {
  moves: Move[];
  /** For each entry that moves, its path before by its path after. */
  origins: Map<string, string>;
}

export async function planMoves(
  plan: Plan,
  wanted: readonly WantedMove[],
  mode: MoveMode,
): Promise<PlannedMoves> {
  const access = mode === "copy" ? "read" : "write";
  const planned: PlannedMoves = { moves: [], origins: new Map() };
  let copiedBytes = 0;
  for (const one of wanted) {
    const { from } = one;
    const to = destination(plan, one);
    const taken = plan.entry(to);
    if (taken && (mode === "copy" || !isRespelling(plan.whitelist, { from, to })))
      throw alreadyExists(to, taken.type === "folder" ? "To put something in it, end to with /" : undefined);
    if (relativeInside(from.path, to.path))
      throw new FerruleError("invalid", `${from.name} cannot go inside itself`, "Choose another place");
    const move = await checkedMove(plan, { from, to }, access);
    planned.moves.push(move);
    if (mode !== "copy") await trackOrigins(plan, move, planned.origins);
    if (mode === "move" && !isToOtherDisk(move)) {
      plan.move(move);
      continue;
    }
    const members = await membersOf(plan, from, access);
    copiedBytes += members.reduce((sum, { entry }) => sum + (entry.type === "file" ? entry.size : 0), 0);
    if (copiedBytes > MAX_COPY_BYTES) {
      const what = `That would copy ${byteSize(copiedBytes)}, over the limit of ${byteSize(MAX_COPY_BYTES)}`;
      throw new FerruleError("too_large", what, "Copy it in parts, or with another program");
    }
    for (const member of members) {
      const place = member.place === from ? to : plan.whitelist.placeOf(movedPath(member.place.path, move));
      plan.put(place, copyOf(member, mode));
    }
    if (mode !== "copy") for (const { place } of members.toReversed()) plan.remove(place);
  }
  return planned;
}

export function movedPath(path: string, { from, to }: Move): string {
  return to.path + path.slice(from.path.length);
}

/** As with `mv`, a closing `/` means into that folder, unless a folder is being given a new name. */
function destination(plan: Plan, { from, to, folder }: WantedMove): NamedPath {
  if (!folder) return to;
  const { whitelist } = plan;
  if (folder.path === from.path && isRespelling(whitelist, { from, to })) return to;
  const isInto =
    whitelist.roots.some(({ path }) => path === folder.path) ||
    plan.entry(folder) ||
    plan.entry(from)?.type !== "folder";
  if (!isInto) return to;
  const name = basename(from.path);
  return {
    ...whitelist.placeOf(join(folder.path, name)),
    ...(folder.via && { via: join(folder.via, name) }),
  };
}

async function trackOrigins(plan: Plan, move: Move, origins: Map<string, string>): Promise<void> {
  const track = (path: string) => {
    origins.set(movedPath(path, move), origins.get(path) ?? path);
    origins.delete(path);
  };
  track(move.from.path);
  if (plan.existing(move.from).type === "folder") await plan.visitBelow(move.from, track);
}

/** Known beforehand, so that the person is asked about the copy and not first about a rename that fails. */
function isToOtherDisk({ from, to }: Move): boolean {
  return diskAbove(from.path) !== diskAbove(to.path);
}

/** The disk of the nearest folder that exists above a path. */
function diskAbove(path: string): number | undefined {
  const folder = dirname(path);
  try {
    return statSync(folder).dev;
  } catch {
    return folder === path ? undefined : diskAbove(folder);
  }
}

/** As with `cp`, a copy is ours, is dated now and is not set-user-id. One that stands for a move keeps all that. */
function copyOf({ place, entry }: Member, mode: MoveMode): Creatable {
  if (entry.type === "special")
    throw new FerruleError("invalid", `${place.name} is a pipe, socket or device`, "Copy what is around it");
  if (entry.type === "link") return mode === "copy" ? { type: "link", target: entry.target } : entry;
  if (!entry.like) return entry;
  // A folder must be writable to be filled.
  const like = { ...entry.like, mode: entry.type === "folder" ? entry.like.mode | 0o700 : entry.like.mode };
  if (mode !== "copy") return { ...entry, like };
  // With no attributes of its own, a copy takes the ACL of its new folder.
  const attributes = Object.keys(like.attributes ?? {}).length > 0 ? like.attributes : undefined;
  return { ...entry, like: { mode: like.mode & 0o777, uid: -1, gid: -1, attributes } };
}
