// Undo goes by what is on the disk, not by how far a change got: an entry that is as the change left it is put
// back, one that is as it was before is passed over, and anything else is a later change.
import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { FerruleError } from "@ferrule/core";
import type { Place, Whitelist } from "@ferrule/core/files";
import { yieldToEventLoop } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { unlessRefused } from "../support/attempt.ts";
import { chunksOf } from "../support/opened.ts";
import { isRespelling } from "./apply.ts";
import { foldersAbove, look } from "./inspect.ts";
import { damaged, type Saved, type SavedMove, type SavedPut } from "./record.ts";
import { checkedMove } from "./relocate.ts";
import { digest, type Found, type Item, type Step } from "./steps.ts";
import type { OpenRecord } from "./store.ts";

export function temporaryName(id: string): string {
  return `.ferrule-${id}.tmp`;
}

/** Removes the half-written file that a kill may have left. */
export function clearTemporary(whitelist: Whitelist, { id, manifest }: OpenRecord): void {
  for (const folder of new Set(
    manifest.steps.flatMap((step) => ("path" in step ? [dirname(step.path)] : [])),
  )) {
    const place = whitelist.placeOf(join(folder, temporaryName(id)));
    unlessRefused(() => whitelist.at(place, "write", (path) => rmSync(path, { force: true })));
  }
}

/** The steps that take back a record's first `made` steps, and the new folders that stay for holding later files. */
export async function reversal(
  context: Context,
  record: OpenRecord,
  made?: number,
): Promise<{ steps: Step[]; kept: Place[] }> {
  // What was protected when the person agreed to change it is asked about again by `commit`.
  const whitelist = context.whitelist.unprotected;
  const steps: Step[] = [];
  const kept: Place[] = [];
  const leaving = new Set<string>();
  const arriving = new Set<string>();
  const arrive = (place: Place) => {
    const missing = foldersAbove(whitelist, place).filter((step) => !arriving.has(step.place.path));
    steps.push(...missing);
    for (const { path } of [place, ...missing.map((step) => step.place)]) arriving.add(path);
  };

  function reversePut({ path, before, after }: SavedPut): void {
    const place = whitelist.placeOf(path);
    whitelist.demand(place, "write");
    const now = look(whitelist, place);
    if (isAs(before, now)) return;
    if (!isAs(after, now)) throw changedLater(place);
    const isLater = ({ name }: { name: string }) => !leaving.has(join(path, name));
    if (now?.type === "folder" && whitelist.entries(place).some(isLater)) kept.push(place);
    else {
      if (!now) arrive(place);
      if (!before) leaving.add(path);
      steps.push({ place, before: now, after: before && restored(before, record.fd) });
    }
  }

  async function reverseMove(move: SavedMove): Promise<void> {
    const back = { from: whitelist.placeOf(move.to), to: whitelist.placeOf(move.from) };
    for (const place of [back.from, back.to]) context.whitelist.demand(place, "write");
    const [moved, inPlace] = [look(whitelist, back.from), look(whitelist, back.to)];
    if (!moved && inPlace) return;
    if (!moved) throw changedLater(back.from);
    leaving.add(move.to);
    if (inPlace && !isRespelling(whitelist, back)) {
      // A file has both names for a moment while it moves.
      if (!record.isInterrupted || moved.stats.ino !== inPlace.stats.ino) throw changedLater(back.to);
      steps.push({ place: back.from, before: moved });
      return;
    }
    arrive(back.to);
    steps.push(await checkedMove(context, back, "write"));
  }

  for (const step of record.manifest.steps.slice(0, made).reverse()) {
    if ("from" in step) await reverseMove(step);
    else reversePut(step);
    await yieldToEventLoop(context.signal);
  }
  return { steps, kept };
}

function isAs(saved: Saved | undefined, found: Found | undefined): boolean {
  if (saved?.type === "file" && found?.type === "file")
    return saved.size === found.size && saved.digest === digest(found.source());
  if (saved?.type === "link" && found?.type === "link") return saved.target === found.target;
  return saved?.type === found?.type;
}

function restored(saved: Saved, fd: number): Item {
  if (saved.type !== "file") return saved;
  const { offset = 0, size, like } = saved;
  const source = () => chunksOf(fd, offset, offset + size);
  if (digest(source()) !== saved.digest) throw damaged();
  return { type: "file", source, size, like };
}

function changedLater({ name }: Place): FerruleError {
  return new FerruleError(
    "conflict",
    `${name} was changed later, so nothing was undone`,
    "Undo the later change first, or edit it back",
  );
}
