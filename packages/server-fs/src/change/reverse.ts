// Undo goes by what the files hold, not by how far a change got: an entry that is as the change left it is put
// back, one that is as it was before is passed over, and anything else is a later change.
import { FerruleError } from "@ferrule/core";
import type { NamedPath } from "@ferrule/core/files";
import { commonPrefix, yieldToEventLoop } from "@ferrule/core/internal/files";
import { checkedMove } from "./entry-rules.ts";
import { isRespelling } from "./inspect.ts";
import { MAX_MERGE_BYTES, merge } from "./merge.ts";
import type { Plan } from "./plan.ts";
import {
  damaged,
  type SavedEndChange,
  type SavedEntry,
  type SavedFile,
  type SavedMove,
  type SavedPut,
  type SavedStep,
} from "./record.ts";
import { bytesOf, digest, type Entry, type FileEntry, fileOf } from "./steps.ts";
import type { UndoRecord } from "./store.ts";

/** What an undo leaves of later changes. */
export interface Kept {
  /** New folders that hold later files. */
  folders: NamedPath[];
  /** Files with later edits on other lines. */
  merged: NamedPath[];
}

/** Adds to a plan what takes back these steps of a record. Throws `conflict` where that would lose a later change. */
export async function planReversal(
  plan: Plan,
  record: UndoRecord,
  steps: readonly SavedStep[],
  kept: Kept = { folders: [], merged: [] },
): Promise<void> {
  for (const step of steps.toReversed()) {
    if ("from" in step) await reverseMove(plan, record, step);
    else {
      // `commit` asks again about what was protected when the person agreed to change it.
      const place = plan.whitelist.placeOf(step.path);
      plan.whitelist.unprotected.demand(place, "write");
      if ("start" in step) reverseEndChange(plan, record, place, step);
      else await reversePut(plan, record, place, step, kept);
    }
    await yieldToEventLoop();
  }
}

async function reversePut(
  plan: Plan,
  record: UndoRecord,
  place: NamedPath,
  { before, after }: SavedPut,
  kept: Kept,
) {
  const now = plan.entry(place);
  if (matches(before, now)) return;
  if (!matches(after, now)) {
    if (!now) throw changedLater(place, "moved or deleted later");
    if (now.type !== "file" || before?.type !== "file" || after?.type !== "file") throw changedLater(place);
    // It is not known whether an interrupted change reached this file.
    const canMerge = record.state === "done" && after.offset !== undefined && now.size <= MAX_MERGE_BYTES;
    const merged =
      canMerge &&
      (await merge(bytesOf(now), bytesOf(keptFile(record, after)), bytesOf(keptFile(record, before))));
    if (!merged) throw changedLater(place, canMerge ? "changed later on the same lines" : undefined);
    if (merged.equals(bytesOf(now))) return;
    plan.put(place, fileOf(merged));
    kept.merged.push(place);
  } else if (before) plan.put(place, before.type === "file" ? keptFile(record, before) : before);
  else if (now?.type === "folder" && !plan.isEmptyFolder(place)) kept.folders.push(place);
  else plan.remove(place);
}

function reverseEndChange(plan: Plan, record: UndoRecord, place: NamedPath, step: SavedEndChange): void {
  const now = plan.entry(place);
  if (now?.type !== "file") throw changedLater(place, "moved or deleted later");
  const oldEnd = bytesOf(keptFile(record, step.before));
  let newEnd = bytesOf(keptFile(record, step.after));
  const endsWith = (end: Buffer) => now.size >= end.length && bytesOf(now, now.size - end.length).equals(end);
  if (now.size === step.start + oldEnd.length && endsWith(oldEnd)) return;
  // A kill may have cut an append short.
  if (record.state === "begun") newEnd = newEnd.subarray(0, Math.max(oldEnd.length, now.size - step.start));
  if (!endsWith(newEnd)) throw changedLater(place, "changed later at its end");
  const same = commonPrefix(oldEnd, newEnd);
  plan.put(place, withEnd(now, now.size - newEnd.length + same, oldEnd.subarray(same)));
}

/** A file's bytes up to `offset`, and then `end`. */
function withEnd(file: FileEntry, offset: number, end: Buffer): FileEntry {
  const size = offset + end.length;
  return {
    type: "file",
    size,
    sameUpTo: file.sameUpTo && Math.min(file.sameUpTo, offset),
    *source(from = 0, to = size) {
      if (from < offset) yield* file.source(from, Math.min(to, offset));
      yield end.subarray(Math.max(0, from - offset), Math.max(0, to - offset));
    },
  };
}

async function reverseMove(plan: Plan, record: UndoRecord, move: SavedMove): Promise<void> {
  const { whitelist } = plan;
  const back = { from: whitelist.placeOf(move.to), to: whitelist.placeOf(move.from) };
  for (const place of [back.from, back.to]) whitelist.demand(place, "write");
  const [moved, inPlace] = [plan.entry(back.from), plan.entry(back.to)];
  if (!moved && inPlace) return;
  if (!moved) throw changedLater(back.from, "moved or deleted later");
  if (!inPlace || isRespelling(whitelist, back)) plan.move(await checkedMove(plan, back, "write"));
  // A file has both names for a moment while it moves.
  else if (record.state === "begun" && moved.stats && moved.stats.ino === inPlace.stats?.ino)
    plan.remove(back.from);
  else throw changedLater(back.to);
}

function matches(saved: SavedEntry | undefined, entry: Entry | undefined): boolean {
  if (saved?.type === "file" && entry?.type === "file")
    return saved.size === entry.size && saved.digest === digest(entry.source());
  if (saved?.type === "link" && entry?.type === "link") return saved.target === entry.target;
  return saved?.type === entry?.type;
}

function keptFile(record: UndoRecord, { offset = 0, size, like, digest: expected }: SavedFile): FileEntry {
  const source = (start = 0, end = size) => record.read(offset + start, offset + end);
  if (digest(source()) !== expected) throw damaged();
  return { type: "file", source, size, like };
}

function changedLater({ name }: NamedPath, how = "changed later"): FerruleError {
  return new FerruleError(
    "conflict",
    `${name} was ${how}, so nothing was undone`,
    "Undo the other files with paths, the later changes too with since, or edit it back",
  );
}
