import { basename, join } from "node:path";
import { FerruleError, isFerruleError, z } from "@ferrule/core";
import type { Place, Whitelist } from "@ferrule/core/files";
import { errorCode, relativeInside } from "@ferrule/core/internal/files";
import { alreadyExists, isRespelling } from "../change/apply.ts";
import { commit } from "../change/commit.ts";
import { foldersAbove, look, membersOf } from "../change/inspect.ts";
import { checkedMove, copies, removals } from "../change/relocate.ts";
import { tool } from "../define.ts";
import { endsInSeparator } from "../support/paths.ts";

export const move = tool({
  name: "move",
  effect: "change",
  description:
    "Move, rename or copy a file or folder. Never overwrites. End to with / to put it in that folder.",
  input: { from: z.string(), to: z.string(), copy: z.boolean().optional() },
  target: ({ from, to }) => [from, to],
  run: ({ copy, ...typed }, context) =>
    context.inTurn(async () => {
      const { whitelist } = context;
      const access = copy ? "read" : "write";
      const from = whitelist.locate(typed.from, access, { follow: false });
      const to = destination(whitelist, from, typed.to);
      const taken = look(whitelist, to);
      if (taken && (copy || !isRespelling(whitelist, { from, to }))) {
        throw alreadyExists(
          to,
          taken.type === "folder" ? "To put something in it, end to with /" : undefined,
        );
      }
      if (relativeInside(from.path, to.path)) {
        throw new FerruleError("invalid", `${from.name} cannot go inside itself`, "Choose another place");
      }
      const step = await checkedMove(context, { from, to }, access);
      const folders = foldersAbove(whitelist, to);
      const summary = `${copy ? "Copied" : "Moved"} ${from.name} to ${to.name}`;
      if (copy)
        return commit(context, summary, [
          ...folders,
          ...copies(whitelist, await membersOf(context, from, access), step),
        ]);
      try {
        return await commit(context, summary, [...folders, step]);
      } catch (error) {
        if (!isFerruleError(error) || errorCode(error.cause) !== "EXDEV") throw error;
        // Another disk.
        const members = await membersOf(context, from, access);
        const made = copies(whitelist, members, step, { isMove: true });
        return commit(context, summary, [...folders, ...made, ...removals(members)]);
      }
    }),
});

/** As with `mv`, a closing `/` means into that folder, unless a folder is being given a new name. */
function destination(whitelist: Whitelist, from: Place, typed: string): Place {
  if (endsInSeparator(typed)) {
    const folder = whitelist.locate(typed, "write");
    const isInto =
      whitelist.roots.some(({ path }) => path === folder.path) ||
      look(whitelist, folder) ||
      look(whitelist, from)?.type !== "folder";
    if (isInto) return whitelist.placeOf(join(folder.path, basename(from.path)));
  }
  return whitelist.locate(typed, "write", { follow: false, exact: true });
}
