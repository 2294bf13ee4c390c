import { byteSize, FerruleError } from "@ferrule/core";
import type { Access, Place } from "@ferrule/core/files";
import type { Context } from "../define.ts";
import { demandEntry, type Member, membersOf, refuseRoots } from "./inspect.ts";
import type { Move, Put } from "./steps.ts";

const MAX_COPY_BYTES = 2 * 1024 ** 3;
const OUR_OWN = { uid: -1, gid: -1 };

export interface Relocated extends Member {
  target: Place;
}

/** Every entry that a move or copy takes along, checked under its old name and its new one. */
export async function relocated(context: Context, { from, to }: Move, access: Access): Promise<Relocated[]> {
  const { whitelist } = context;
  refuseRoots(whitelist, to);
  return (await membersOf(context, from, access)).map((member) => {
    const target = whitelist.placeOf(to.path + member.place.path.slice(from.path.length));
    demandEntry(whitelist, target, member.found, "write");
    return { ...member, target };
  });
}

/** As with `cp`, a copy is ours and is not set-user-id. One that stands for a move keeps its owner. */
export function copies(members: readonly Relocated[], { isMove = false } = {}): Put[] {
  const bytes = members.reduce((sum, { found }) => sum + (found.type === "file" ? found.size : 0), 0);
  if (bytes > MAX_COPY_BYTES) {
    const what = `That would copy ${byteSize(bytes)}, over the limit of ${byteSize(MAX_COPY_BYTES)}`;
    throw new FerruleError("too_large", what, "Copy it in parts, or with another program");
  }
  return members.map(({ place, found, target }) => {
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
    return { place: target, after: found.type === "link" ? found : { ...found, like } };
  });
}

/** Each folder goes after what it holds. */
export function removals(members: readonly Member[]): Put[] {
  return members.map(({ place, found }) => ({ place, before: found })).reverse();
}
