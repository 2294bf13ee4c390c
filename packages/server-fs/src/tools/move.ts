import { FerruleError, isFerruleError, page, parts, type Reply, under, z } from "@ferrule/core";
import { errorCode, withPathsLocked } from "@ferrule/core/internal/files";
import { brokenImports } from "../change/broken-imports.ts";
import { commit } from "../change/commit.ts";
import { type MoveMode, planMoves, type WantedMove } from "../change/moves.ts";
import { Plan } from "../change/plan.ts";
import { type Context, tool } from "../define.ts";
import { endsInSeparator } from "../support/paths.ts";

const pair = z.strictObject({ from: z.string(), to: z.string() });

export const move = tool({
  name: "move",
  effect: "change",
  description:
    "Move or copy a file or folder, or many with moves. Never overwrites. to ending in / is a folder. Names the imports that break.",
  input: {
    from: z.string().optional(),
    to: z.string().optional(),
    moves: z.array(pair).max(1000).optional(),
    copy: z.boolean().optional(),
    dry_run: z.boolean().optional(),
  },
  target: ({ from, to, moves = [] }) =>
    [{ from, to }, ...moves].flatMap((one) => [one.from ?? [], one.to ?? []].flat()),
  run: ({ from, to, moves = [], copy, dry_run }, context) =>
    context.inTurn(() => {
      const { whitelist, signal } = context;
      if (moves.length > 0 ? from || to : from === undefined || to === undefined)
        throw new FerruleError(
          "invalid",
          "The call must have from and to, or else moves",
          "Give one of the two forms",
        );
      const typed = moves.length > 0 ? moves : [pair.parse({ from, to })];
      const wanted = typed.map((one) => ({
        from: whitelist.locate(one.from, copy ? "read" : "write", { follow: false }),
        to: whitelist.locate(one.to, "write", { follow: false, exact: true }),
        folder: endsInSeparator(one.to) ? whitelist.locate(one.to, "write") : undefined,
      }));
      const paths = wanted.flatMap((one) => [one.from.path, one.to.path, (one.folder ?? one.to).path]);
      return withPathsLocked(paths, signal, async () => {
        try {
          return await moveAll(context, wanted, copy ? "copy" : "move", dry_run);
        } catch (error) {
          const isOtherDisk = isFerruleError(error) && errorCode(error.cause) === "EXDEV";
          if (!isOtherDisk) throw error;
          return moveAll(context, wanted, "copy-and-delete");
        }
      });
    }),
});

async function moveAll(
  context: Context,
  wanted: readonly WantedMove[],
  mode: MoveMode,
  dryRun?: boolean,
): Promise<Reply> {
  const plan = new Plan(context);
  const planned = await planMoves(plan, wanted, mode);
  const imports = await brokenImports(context, plan, planned);
  const rows = planned.moves.map(({ from, to }) => `${from.name} to ${to.name}`);
  const what = rows.length === 1 ? rows[0] : `${rows[0]}, and ${rows.length - 1} more`;
  const [done, toDo] = mode === "copy" ? ["Copied", "copy"] : ["Moved", "move"];
  return parts(
    dryRun
      ? `Would ${toDo} ${what}. Nothing was changed.`
      : await commit(context, `${done} ${what}`, plan.steps),
    under(
      `Imports that ${dryRun ? "would" : "now"} point nowhere:`,
      page(imports, String, { noun: "import" }),
    ),
    dryRun && rows.length > 1 && under("In this order:", page(rows, String, { noun: "move" })),
  );
}
