import { closeSync } from "node:fs";
import { FerruleError, z } from "@ferrule/core";
import { yieldToEventLoop } from "@ferrule/core/internal/files";
import { commit } from "../change/commit.ts";
import { clearTemporary, reversal } from "../change/reverse.ts";
import { type Context, tool } from "../define.ts";
import { unlessRefused } from "../support/attempt.ts";

const CHANGES_LISTED = 20;

export const undo = tool({
  name: "undo",
  effect: "change",
  description: "Undo a change by its undo= id. Without id, lists recent changes.",
  input: { id: z.string().max(100).optional() },
  target: ({ id }) => id,
  run: ({ id }, context) =>
    context.inTurn(() =>
      id ? undoChange(context, id.trim().replace(/^undo=/, "")) : recentChanges(context),
    ),
});

async function undoChange(context: Context, id: string): Promise<string> {
  const record = context.store.open(context.caller, id);
  try {
    if (record.isInterrupted) clearTemporary(context.whitelist.unprotected, record);
    const { steps, kept } = await reversal(context, record);
    const remark = kept[0] && `${kept[0].name}/ holds later files, so it stays`;
    if (steps.length === 0 && remark)
      throw new FerruleError("conflict", remark, "Undo or delete those first");
    if (steps.length === 0) return "Nothing to undo: the files are as they were before that change.";
    const { summary } = record.manifest;
    const done = await commit(
      context,
      summary.startsWith("Undid: ") ? summary.slice(7) : `Undid: ${summary}`,
      steps,
    );
    return remark ? `${done}\n${remark}.` : done;
  } finally {
    closeSync(record.fd);
  }
}

/** How a caller finds the id of a change whose reply never came. */
async function recentChanges({ store, caller, whitelist, signal }: Context): Promise<string> {
  const rows: string[] = [];
  for (const { id } of store.list(caller)) {
    await yieldToEventLoop(signal);
    const record = unlessRefused(() => store.open(caller, id));
    if (!record) continue;
    closeSync(record.fd);
    const { manifest, time, isInterrupted } = record;
    // Servers for other folders share the store.
    const paths = manifest.steps.flatMap((step) => ("path" in step ? [step.path] : [step.from, step.to]));
    if (!paths.every((path) => whitelist.unprotected.permits(path))) continue;
    const text = `${id} ${time.toISOString().slice(0, 16)}Z ${manifest.summary}${isInterrupted ? " (interrupted)" : ""}`;
    if (rows.push(text) === CHANGES_LISTED) break;
  }
  return rows.length > 0
    ? ["Nothing was undone. Recent changes, newest first:", ...rows].join("\n")
    : "No change is on record.";
}
