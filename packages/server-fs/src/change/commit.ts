import { byteSize, count, FerruleError, isFerruleError } from "@ferrule/core";
import type { Whitelist } from "@ferrule/core/files";
import { toFerruleError } from "@ferrule/core/internal";
import { checkReplaceable, errorCode, fileError } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { applySteps, type Failure, removeTemporaryFiles } from "./apply.ts";
import { askIfNeeded } from "./ask.ts";
import { Plan } from "./plan.ts";
import { pathsOf } from "./record.ts";
import { planReversal } from "./reverse.ts";
import { isRewrite, type Step } from "./steps.ts";
import { type Change, LIMITS } from "./store.ts";

/**
 * Records the steps, makes them, and returns the reply's first line. If one fails, those before it are taken back.
 * Plan and call it with the paths locked. It may ask the person, which restarts the handler, so write nothing before it.
 */
export async function commit(
  context: Context,
  summary: string,
  steps: readonly Step[],
  { isOverwrite = false } = {},
): Promise<string> {
  const { store, caller, signal } = context;
  checkSteps(context, steps);
  for (const { id, manifest } of await store.newlyInterrupted(caller))
    removeTemporaryFiles(context.whitelist.unprotected, id, pathsOf(manifest));

  return store.withNewChange(signal, async (id) => {
    // Saved first, so that the one question can also say that saving failed.
    const whyNoUndo = whyNotRecordable(steps) ?? (await record(context, id, { summary, steps, isOverwrite }));
    let whitelist: Whitelist;
    try {
      signal.throwIfAborted();
      whitelist = askIfNeeded(context, steps, whyNoUndo);
    } catch (error) {
      if (!whyNoUndo) store.discard(caller, id);
      throw error;
    }
    const failure = await applySteps(whitelist, steps, id, whyNoUndo ? undefined : signal);
    if (whyNoUndo) {
      if (!failure) return `${summary}. This cannot be undone.`;
      throw failure.made === 0 ? failure.error : partlyMade(failure, steps, "Check what is left");
    }
    if (!failure) {
      store.finish(caller, id);
      return `${summary}. undo=${id}`;
    }
    if (!(await takeBack({ ...context, whitelist }, id, failure.made)))
      throw partlyMade(failure, steps, `To take those back: undo=${id}`);
    store.discard(caller, id);
    throw failure.error;
  });
}

/** Throws what would fail for certain, so that a dry run says so too. */
export function checkSteps({ whitelist }: Context, steps: readonly Step[]): void {
  for (const { place, before } of steps.filter(isRewrite))
    checkReplaceable(whitelist.unprotected, place, before.stats);
}

function whyNotRecordable(steps: readonly Step[]): string | undefined {
  let bytes = 0;
  for (const step of steps) {
    if (!("before" in step)) continue;
    if (step.before?.type === "special") return `${step.place.name} is a pipe, socket or device`;
    if (step.before?.type === "file") bytes += step.before.size;
  }
  const most = LIMITS.bytesPerChange;
  return bytes > most
    ? `${byteSize(bytes)} would have to be kept, over the limit of ${byteSize(most)}`
    : undefined;
}

/** Saves the record, or says why it could not be saved. */
async function record({ store, caller }: Context, id: string, change: Change) {
  try {
    await store.save(caller, id, change);
    return undefined;
  } catch (error) {
    if (!errorCode(error)) throw error;
    return toFerruleError(fileError(error, "its undo record")).what;
  }
}

/** It ignores the call's signal: a cancelled call must be taken back too. */
async function takeBack({ store, caller, whitelist }: Context, id: string, made: number): Promise<boolean> {
  if (made === 0) return true;
  try {
    const saved = store.open(caller, id);
    const plan = new Plan({ whitelist });
    await planReversal(plan, saved, saved.manifest.steps.slice(0, made));
    return !(await applySteps(whitelist, plan.steps, id));
  } catch (error) {
    if (isFerruleError(error)) return false;
    throw error;
  }
}

function partlyMade({ error, made }: Failure, steps: readonly Step[], fix: string): FerruleError {
  const { kind, what } = toFerruleError(error);
  return new FerruleError(kind, `${what}, after ${made} of ${count(steps.length, "step")} were made`, fix);
}
