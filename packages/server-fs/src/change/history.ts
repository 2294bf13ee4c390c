// Picks recorded changes, and the steps in them, for fs_undo.
import { dirname, join } from "node:path";
import { FerruleError } from "@ferrule/core";
import { relativeInside } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { pathsOf, type SavedEntry, type SavedStep } from "./record.ts";
import type { UndoRecord } from "./store.ts";

/** Opens the record `id` and, if asked, the later ones in this server's folders. Newest first. */
export function recordsFrom(context: Context, id: string, withLater: boolean): UndoRecord[] {
  const { store, caller, whitelist, leftOut } = context;
  const oldest = store.open(caller, id);
  if (oldest.state === "dropped" && !withLater)
    throw new FerruleError(
      "not_found",
      "That change's record was removed to make room",
      "Restore the files another way",
    );
  const later = withLater
    ? store.list(caller).filter((one) => one.timeMs >= oldest.timeMs && one.id !== id)
    : [];
  // Servers for other folders share the store.
  const isHere = ({ manifest }: UndoRecord) =>
    pathsOf(manifest).some((path) => whitelist.roots.some((root) => isWithin(root.path, path)));
  return [...later.map((one) => store.open(caller, one.id)).filter(isHere), oldest].filter((record) => {
    if (record.state !== "dropped") return true;
    leftOut(`change ${record.id}`, "its record was removed to make room", "Restore its files another way");
    return false;
  });
}

/**
 * Gives the steps of a change that concern some paths, or what is below them. Call it for the newest change first:
 * it adds to `paths` the names that they had before a move.
 */
export function stepsFor(paths: Set<string>, steps: readonly SavedStep[]): SavedStep[] {
  const copied = new Set<string | undefined>();
  const chosen = steps.toReversed().flatMap((step): SavedStep[] => {
    const wanted = [...paths];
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

function digestOf(entry: SavedEntry | undefined): string | undefined {
  return entry?.type === "file" ? entry.digest : undefined;
}

export function isWithin(folder: string, path: string): boolean {
  return (
    path === folder || (path.startsWith(folder) && path !== dirname(path) && isWithin(folder, dirname(path)))
  );
}
