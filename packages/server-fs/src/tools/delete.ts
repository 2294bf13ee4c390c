import { dirname } from "node:path";
import { count, FerruleError, isFerruleError, z } from "@ferrule/core";
import type { NamedPath } from "@ferrule/core/files";
import { withPathsLocked } from "@ferrule/core/internal/files";
import { commit } from "../change/commit.ts";
import { type Member, membersOf } from "../change/entry-rules.ts";
import { Plan } from "../change/plan.ts";
import { tool } from "../define.ts";

export const remove = tool({
  name: "delete",
  effect: "change",
  description: "Delete files or whole folders.",
  input: { paths: z.array(z.string().min(1)).min(1).max(1000) },
  target: ({ paths }) => paths,
  run: ({ paths }, context) =>
    context.inTurn(async () => {
      const failures: FerruleError[] = [];
      const keepGoing = async <T>(items: readonly T[], work: (item: T) => unknown) => {
        for (const item of items) {
          try {
            await work(item);
          } catch (error) {
            if (!isFerruleError(error)) throw error;
            failures.push(error);
          }
        }
      };
      const named: NamedPath[] = [];
      await keepGoing(paths, (path) =>
        named.push(context.whitelist.locate(path, "write", { follow: false })),
      );

      return withPathsLocked(
        named.map(({ path }) => path),
        context.signal,
        async () => {
          const plan = new Plan(context);
          const byPath = new Map<string, Member>();
          await keepGoing(named, async (place) => {
            if (byPath.has(place.path)) return;
            for (const member of await membersOf(plan, place, "write")) byPath.set(member.place.path, member);
          });
          const problems = failures.map(({ message }) => message);
          if (failures[0] && byPath.size === 0) {
            const { kind, what, fix } = failures[0];
            throw new FerruleError(kind, what, fix, { details: problems.slice(1).join("\n") });
          }
          // A folder's path is shorter than any below it, in whatever order they were named.
          const members = [...byPath.values()].sort((a, b) => a.place.path.length - b.place.path.length);
          for (const { place } of members.toReversed()) plan.remove(place);
          return [await commit(context, `Deleted ${describe(members)}`, plan.steps), ...problems].join("\n");
        },
      );
    }),
});

function describe(members: readonly Member[]): string {
  const paths = new Set(members.map(({ place }) => place.path));
  const tops = members.filter(({ place }) => !paths.has(dirname(place.path)));
  const names = tops.slice(0, 3).map(({ place, entry }) => place.name + (entry.type === "folder" ? "/" : ""));
  const others = tops.length > names.length ? ` and ${tops.length - names.length} more` : "";
  const files = members.filter(({ entry }) => entry.type !== "folder").length;
  return names.join(", ") + others + (members.length > tops.length ? ` (${count(files, "file")})` : "");
}
