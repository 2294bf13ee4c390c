// Picks recorded changes, and the steps in them, for fs_undo.
import { dirname, join } from "node:path";
import { FerruleError } from "@ferrule/core";
import { relativeInside } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { unlessRefused } from "../support/attempt.ts";
import { pathsOf, type SavedEntry, type SavedStep } from "./record.ts";
import type { ListedRecord, UndoRecord } from "./store.ts";

const DROPPED = "lost its record, to make room";
const RESTORE_BY_HAND = "Restore its files another way";

/** Opens a record that can be undone now. */
export async function undoableRecord({ store, caller }: Context, id: string): Promise<UndoRecord> {
  const record = store.open(caller, id);
  if (record.state === "dropped")
    throw new FerruleError("not_found", `Change ${id} ${DROPPED}`, RESTORE_BY_HAND);
  if (await store.isRunning(record))
    throw new FerruleError(
      "conflict",
      `Change ${id} is still running in another process`,
      "Try again when it has finished",
    );
  return record;
}

/** Opens the record `id` and the later ones in this server's folders, newest first. */
export function recordsSince(context: Context, id: string): UndoRecord[] {
  const { store, caller, whitelist, leftOut } = context;
  const oldest = store.open(caller, id);
  // Servers for other folders share the store.
  const isHere = ({ manifest }: UndoRecord) =>
    pathsOf(manifest).some((path) => whitelist.roots.some((root) => isWithin(root.path, path)));
  const later = store
    .list(caller)
    .filter((one) => one.timeMs >= oldest.timeMs && one.id !== id)
    .flatMap((one) => openListed(context, one) ?? []);
  return [...later.filter(isHere), oldest].filter((record) => {
    if (record.state === "dropped") leftOut(`change ${record.id}`, `which ${DROPPED}`, RESTORE_BY_HAND);
    return record.state !== "dropped";
  });
}

/** Gives nothing for a record that cannot be read. One that was never written to its end stands for no change. */
export function openListed(
  { store, caller, leftOut }: Context,
  { id, state }: ListedRecord,
): UndoRecord | undefined {
  const record = unlessRefused(() => store.open(caller, id));
  if (!record && state !== "begun")
    leftOut(`change ${id}`, "its record is damaged or from a newer release", "Give its id to see which");
  return record;
}

/**
 * Gives the steps of a change that concern some paths, or what is below them. Call it for the newest change first:
 * it adds to `paths` the names that they had before a move. `movedTo` has their names after earlier moves.
 */
export function stepsFor(
  paths: Set<string>,
  steps: readonly SavedStep[],
  movedTo: readonly string[] = [],
): SavedStep[] {
  const copied = new Set<string | undefined>();
  const chosen = steps.toReversed().flatMap((step): SavedStep[] => {
    const wanted = [...paths, ...movedTo];
    if (!("from" in step)) {
      const isFolder = (step.before ?? step.after)?.type === "folder";
      const isWanted = wanted.some(
        (path) => isWithin(path, step.path) || (isFolder && isWithin(step.path, path)),
      );
      if (isWanted && !step.before) copied.add(digestOf(step.after));
      return isWanted ? [step] : [];
    }
    // A path inside a moved folder goes back alone.
    const { from, to } = step;
    const isWhole = wanted.some((path) => isWithin(path, from) || isWithin(path, to));
    const inside = isWhole
      ? [""]
      : wanted.flatMap((path) => relativeInside(to, path) ?? relativeInside(from, path) ?? []);
    for (const relative of inside) paths.add(join(from, relative));
    return [...new Set(inside)].map((relative) => ({ from: join(from, relative), to: join(to, relative) }));
  });
  // A move to another disk is a copy and a delete, and undoing only the copy would leave neither.
  const originals = steps.filter(
    (step) =>
      "path" in step &&
      !step.after &&
      step.before?.type === "file" &&
      copied.has(step.before.digest) &&
      !chosen.includes(step),
  );
  return [...chosen.reverse(), ...originals];
}

/** Gives, for each record, the names that the records before it have moved some paths to. */
export function namesAfterMoves(
  paths: Iterable<string>,
  newestFirst: readonly UndoRecord[],
): Map<UndoRecord, string[]> {
  const moved = new Map<UndoRecord, string[]>();
  let names = [...paths];
  for (const record of newestFirst.toReversed()) {
    moved.set(record, names);
    for (const step of record.manifest.steps) {
      if (!("from" in step)) continue;
      names = names.flatMap((name) => {
        const inside = relativeInside(step.from, name);
        return inside !== undefined
          ? join(step.to, inside)
          : isWithin(name, step.from)
            ? [name, step.to]
            : name;
      });
    }
  }
  return moved;
}

function digestOf(entry: SavedEntry | undefined): string | undefined {
  return entry?.type === "file" ? entry.digest : undefined;
}

export function isWithin(folder: string, path: string): boolean {
  return (
    path === folder || (path.startsWith(folder) && path !== dirname(path) && isWithin(folder, dirname(path)))
  );
}
