import { dirname } from "node:path";
import { count, FerruleError, isFerruleError, z } from "@ferrule/core";
import { commit } from "../change/commit.ts";
import { type Member, membersOf } from "../change/inspect.ts";
import { removals } from "../change/relocate.ts";
import { tool } from "../define.ts";

export const remove = tool({
  name: "delete",
  effect: "change",
  description: "Delete files or whole folders.",
  input: { paths: z.array(z.string().min(1)).min(1).max(1000) },
  target: ({ paths }) => paths,
  run: ({ paths }, context) =>
    context.inTurn(async () => {
      const doomed = new Map<string, Member>();
      const failures: FerruleError[] = [];
      for (const path of paths) {
        try {
          const place = context.whitelist.locate(path, "write", { follow: false });
          if (doomed.has(place.path)) continue;
          for (const member of await membersOf(context, place, "write"))
            doomed.set(member.place.path, member);
        } catch (error) {
          if (!isFerruleError(error)) throw error;
          failures.push(error);
        }
      }
      const problems = failures.map(({ message }) => message);
      if (failures[0] && doomed.size === 0) {
        const { kind, what, fix } = failures[0];
        throw new FerruleError(kind, what, fix, { details: problems.slice(1).join("\n") });
      }
      // A folder's path is shorter than any below it, in whatever order they were named.
      const members = [...doomed.values()].sort((a, b) => a.place.path.length - b.place.path.length);
      return [await commit(context, `Deleted ${inWords(members)}`, removals(members)), ...problems].join(
        "\n",
      );
    }),
});

function inWords(members: readonly Member[]): string {
  const paths = new Set(members.map(({ place }) => place.path));
  const tops = members.filter(({ place }) => !paths.has(dirname(place.path)));
  const names = tops.slice(0, 3).map(({ place, found }) => place.name + (found.type === "folder" ? "/" : ""));
  const others = tops.length > names.length ? ` and ${tops.length - names.length} more` : "";
  const files = members.filter(({ found }) => found.type !== "folder").length;
  return names.join(", ") + others + (members.length > tops.length ? ` (${count(files, "file")})` : "");
}
