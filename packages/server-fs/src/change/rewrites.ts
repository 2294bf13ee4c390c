// What fs_edit and fs_replace share once the new bytes are known.

import type { Stats } from "node:fs";
import { byteSize, count, FerruleError, page, parts, type Reply } from "@ferrule/core";
import { shortDiff } from "@ferrule/core/edit";
import type { Place } from "@ferrule/core/files";
import type { Context } from "../define.ts";
import { checkSteps, commit } from "./commit.ts";
import { rewrite } from "./steps.ts";
import { LIMITS } from "./store.ts";

export const MAX_EDIT_BYTES = 64 * 1024 * 1024;

export interface Rewritten {
  place: Place;
  old: { bytes: Buffer; stats: Stats };
  bytes: Buffer;
  /** Shown after the name. */
  note?: string;
}

export interface Report {
  /** What was done, and what a dry run would do. */
  summary: readonly [done: string, planned: string];
  dryRun: boolean | undefined;
  encoding?: string | undefined;
  /** Changed lines to show in all. A dry run shows more. */
  lines: number;
  remarks?: readonly string[];
}

const DRY_RUN_LINES = 200;
const FILES_NAMED = 100;

export async function commitRewrites(
  context: Context,
  files: readonly Rewritten[],
  report: Report,
): Promise<Reply> {
  const { summary, dryRun, encoding, remarks = [] } = report;
  const steps = files.map(({ place, old, bytes }) => rewrite(place, old, bytes));
  checkSteps(context, steps);
  const first = dryRun ? `${summary[1]}. Nothing was changed.` : await commit(context, summary[0], steps);

  let room = dryRun ? DRY_RUN_LINES : report.lines;
  const share = Math.max(2, Math.floor(room / files.length));
  const rows = files.slice(0, dryRun ? undefined : FILES_NAMED).map(({ place, old, bytes, note }) => {
    const heading = note ? `${place.name} (${note})` : place.name;
    if (room <= 0) return heading;
    const { text, added, removed } = shortDiff(old.bytes, bytes, { maxLines: share, encoding });
    room -= Math.min(share, added + removed);
    // The first line already names a lone file.
    return files.length === 1 && !note ? text : `${heading}\n${text}`.trimEnd();
  });
  const unnamed = files.length - rows.length;
  return parts(
    first,
    ...remarks,
    page(rows, String, { noun: "file" }),
    unnamed > 0 && `and ${count(unnamed, "more file")}`,
  );
}

/** Counts the files that one call holds in memory, and refuses before they are too many to undo. */
export function heldBytes(): (file: Rewritten) => Rewritten {
  let total = 0;
  return (file) => {
    total += Math.max(file.old.bytes.length, file.bytes.length);
    if (total <= LIMITS.bytesPerChange) return file;
    throw new FerruleError(
      "too_large",
      `The files to change hold over ${byteSize(LIMITS.bytesPerChange)}`,
      "Change fewer at a time",
    );
  };
}
