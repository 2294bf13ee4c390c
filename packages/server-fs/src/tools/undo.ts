import { count, FerruleError, page, parts, type Reply, stream, z } from "@ferrule/core";
import type { NamedPath } from "@ferrule/core/files";
import { withPathsLocked, yieldToEventLoop } from "@ferrule/core/internal/files";
import { removeTemporaryFiles } from "../change/apply.ts";
import { checkSteps, commit } from "../change/commit.ts";
import {
  isWithin,
  namesAfterMoves,
  openListed,
  recordsSince,
  stepsFor,
  undoableRecord,
} from "../change/history.ts";
import { Plan } from "../change/plan.ts";
import { preview } from "../change/preview.ts";
import { pathsOf } from "../change/record.ts";
import { type Kept, planReversal } from "../change/reverse.ts";
import type { UndoRecord } from "../change/store.ts";
import { type Context, tool } from "../define.ts";

const CHANGES_A_PAGE = 20;
const FILES_SHOWN = 30;
const NAMES_SHOWN = 3;

export const undo = tool({
  name: "undo",
  effect: "change",
  description:
    "Undo a change by its undo= id, or all since that id, or only paths. dry_run shows the diff. With neither id, lists changes.",
  input: {
    id: z.string().max(100).optional(),
    since: z.string().max(100).optional(),
    paths: z.array(z.string().min(1)).max(1000).optional(),
    dry_run: z.boolean().optional(),
  },
  target: ({ id, since }) => id ?? since,
  onlyReads: ({ id, since, dry_run }) => dry_run === true || !(id || since),
  run({ id, since, paths = [], dry_run }, context) {
    if (id && since) throw new FerruleError("invalid", "id and since are both given", "Give only one");
    context.whitelist.refresh();
    const only = paths.map((path) => context.whitelist.locate(path, "read", { follow: false }));
    const first = (id || since)?.trim().replace(/^undo=/, "");
    if (first === undefined) return listChanges(context, only);
    return context.inTurn(async () => {
      const record = since ? undefined : await undoableRecord(context, first);
      // Later changes may be anywhere, and are read only once no other can start.
      const locked = record ? pathsOf(record.manifest) : context.whitelist.roots.map(({ path }) => path);
      return withPathsLocked(locked, context.signal, () =>
        undoAll(context, record ? [record] : recordsSince(context, first), only, dry_run),
      );
    });
  },
});

async function undoAll(
  context: Context,
  records: readonly UndoRecord[],
  only: readonly NamedPath[],
  dryRun?: boolean,
): Promise<Reply> {
  const plan = new Plan(context);
  const kept: Kept = { folders: [], merged: [] };
  const paths = new Set(only.map(({ path }) => path));
  const movedTo = namesAfterMoves(paths, records);
  const touched: string[] = [];
  const undone: UndoRecord[] = [];
  for (const record of records) {
    const { id, state, manifest } = record;
    if (state === "begun" && !dryRun)
      removeTemporaryFiles(context.whitelist.unprotected, id, pathsOf(manifest));
    const steps = only.length > 0 ? stepsFor(paths, manifest.steps, movedTo.get(record)) : manifest.steps;
    await planReversal(plan, record, steps, kept);
    context.signal.throwIfAborted();
    if (steps.length > 0) undone.push(record);
    if (only.length > 0) for (const path of pathsOf({ steps })) touched.push(path);
  }
  const untouched = only.filter(({ path }) => !touched.some((other) => isWithin(path, other)));
  if (untouched.length > 0) {
    const what = `That did not change ${listed(untouched)}, so nothing was undone`;
    throw new FerruleError("not_found", what, "See what it changed with dry_run and no paths");
  }

  // With paths, the folders above them are expected to stay.
  const folders = kept.folders.filter(
    ({ path }) => only.length === 0 || only.some((one) => isWithin(one.path, path)),
  );
  const stay = folders.length > 0 && `${listed(folders, "/")} holds later files, so it stays`;
  const rows = await preview(context, plan, { withDiffs: dryRun });
  if (rows.length === 0 && stay) throw new FerruleError("conflict", stay, "Undo or delete those first");
  if (rows.length === 0) return "Nothing to undo: the files are as they were before that change.";

  const subject =
    undone.length === 1 ? (undone[0] as UndoRecord).manifest.summary : count(undone.length, "change");
  const scope = only.length > 0 ? `, only for ${listed(only)}` : "";
  const isRedo = subject.startsWith("Undid: ") && !scope;
  const summary = isRedo
    ? subject.replace("Undid", "Redid")
    : `Undid: ${subject.replace(/^Redid: /, "")}${scope}`;
  const { steps } = plan;
  if (dryRun) checkSteps(context, steps);
  return parts(
    dryRun
      ? `Would undo: ${subject}${scope}. Nothing was changed. - is now, + is after the undo.`
      : await commit(context, summary, steps),
    kept.merged.length > 0 && `Later edits in ${listed(kept.merged)} stay.`,
    stay && `${stay}.`,
    (dryRun || undone.length > 1) &&
      page(rows, (row) => row(), { noun: "file", ...(!dryRun && { limit: FILES_SHOWN }) }),
  );
}

function listed(places: readonly NamedPath[], ending = ""): string {
  const names = [...new Set(places.map(({ name }) => name + ending))];
  return (
    names.slice(0, NAMES_SHOWN).join(", ") +
    (names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "")
  );
}

/** Also how a caller finds the id of a change whose reply never came. A cursor holds the time of the next record. */
function listChanges(context: Context, only: readonly NamedPath[]): Reply {
  const { store, caller, whitelist, signal } = context;
  return stream<number>(async function* (from = Number.POSITIVE_INFINITY) {
    let shown = 0;
    for (const one of store.list(caller).filter(({ timeMs }) => timeMs <= from)) {
      await yieldToEventLoop(signal);
      const record = openListed(context, one);
      // Servers for other folders share the store.
      if (!record || !pathsOf(record.manifest).every((path) => whitelist.unprotected.permits(path))) continue;
      if (
        only.length > 0 &&
        stepsFor(new Set(only.map(({ path }) => path)), record.manifest.steps).length === 0
      )
        continue;
      const rest = () => ({ at: one.timeMs, left: "older changes" });
      if (shown++ === CHANGES_A_PAGE) return yield { rest };
      const note = (await store.isRunning(record))
        ? " (running)"
        : { begun: " (interrupted)", dropped: " (no longer undoable)", done: "" }[record.state];
      const time = new Date(record.timeMs).toISOString().slice(0, 16);
      const headings = ["Nothing was undone. Recent changes, newest first:"];
      yield { content: `${record.id} ${time}Z ${record.manifest.summary}${note}`, headings, rest };
    }
    if (shown === 0) yield { content: "No change is on record.", rest: () => ({ at: 0, left: "nothing" }) };
  });
}
