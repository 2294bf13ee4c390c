import { closeSync } from "node:fs";
import { byteSize, count, FerruleError, isFerruleError } from "@ferrule/core";
import { toFerruleError } from "@ferrule/core/internal";
import { checkReplaceable, errorCode, fileError, yieldToEventLoop } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { applyStep } from "./apply.ts";
import { askAboutProtected, effects } from "./ask.ts";
import { reversal, temporaryName } from "./reverse.ts";
import type { Step } from "./steps.ts";
import { LIMITS } from "./store.ts";

/**
 * Records the steps, makes them, and returns the reply's first line. If one fails, those before it are taken back.
 * It may ask the person, which restarts the handler, so nothing may be written before it.
 */
export async function commit(context: Context, summary: string, steps: readonly Step[]): Promise<string> {
  const { store, caller, signal } = context;
  checkSteps(context, steps);
  const whitelist = askAboutProtected(context, steps);
  const id = process.getBuiltinModule("node:crypto").randomBytes(5).toString("hex");
  signal.throwIfAborted();
  const obstacle = whyNotUndoable(steps) ?? (await record(context, id, summary, steps));
  if (obstacle)
    context.approve({
      action: `Change files with no way to undo it, since ${obstacle}`,
      content: effects(steps),
    });

  for (const [made, step] of steps.entries()) {
    try {
      applyStep(whitelist, step, temporaryName(id));
    } catch (error) {
      if (obstacle) throw made === 0 ? error : partly(error, made, steps, "Check what is left");
      if (!(await takeBack({ ...context, whitelist }, id, made)))
        throw partly(error, made, steps, `To take those back: undo=${id}`);
      store.discard(caller, id);
      throw error;
    }
    await yieldToEventLoop();
  }
  if (obstacle) return `${summary}. This cannot be undone.`;
  store.finish(caller, id);
  return `${summary}. undo=${id}`;
}

/** What would fail for certain, so that a dry run and the real one both say so before anything is written. */
export function checkSteps({ whitelist }: Context, steps: readonly Step[]): void {
  for (const step of steps)
    if ("place" in step && step.before && step.after)
      checkReplaceable(whitelist.unprotected, step.place, step.before.stats);
}

function whyNotUndoable(steps: readonly Step[]): string | undefined {
  let bytes = 0;
  for (const step of steps) {
    if ("from" in step) continue;
    if (step.before?.type === "special") return `${step.place.name} is a pipe, socket or device`;
    if (step.before?.type === "file") bytes += step.before.size;
  }
  const most = LIMITS.bytesPerChange;
  return bytes > most
    ? `${byteSize(bytes)} would have to be kept, over the limit of ${byteSize(most)}`
    : undefined;
}

/** Says why, if the record cannot be saved. */
async function record({ store, caller }: Context, id: string, summary: string, steps: readonly Step[]) {
  try {
    await store.save(caller, id, summary, steps);
    return undefined;
  } catch (error) {
    if (!errorCode(error)) throw error;
    return toFerruleError(fileError(error, "its undo record")).what;
  }
}

async function takeBack(context: Context, id: string, made: number): Promise<boolean> {
  if (made === 0) return true;
  let fd: number | undefined;
  try {
    const saved = context.store.open(context.caller, id);
    fd = saved.fd;
    // Not the call's own signal: a cancelled call must still be taken back.
    const { steps } = await reversal({ ...context, signal: new AbortController().signal }, saved, made);
    for (const step of steps) {
      applyStep(context.whitelist, step, temporaryName(id));
      await yieldToEventLoop();
    }
    return true;
  } catch (error) {
    if (isFerruleError(error)) return false;
    throw error;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

function partly(error: unknown, made: number, steps: readonly Step[], fix: string): FerruleError {
  const { kind, what } = toFerruleError(error);
  return new FerruleError(kind, `${what}, after ${made} of ${count(steps.length, "step")} were made`, fix);
}
