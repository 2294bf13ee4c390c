// What fs_edit and fs_replace share once the new bytes are known.

import type { Stats } from "node:fs";
import { byteSize, count, FerruleError, page, parseName, parts, type Reply } from "@ferrule/core";
import { type ShortDiff, shortDiff, syntaxWarnings } from "@ferrule/core/edit";
import type { NamedPath } from "@ferrule/core/files";
import type { Context } from "../define.ts";
import { checkSteps, commit } from "./commit.ts";
import { rewrite } from "./steps.ts";
import { LIMITS } from "./store.ts";

export const MAX_EDIT_BYTES = 64 * 1024 * 1024;

export interface Rewritten {
  place: NamedPath;
  old: { bytes: Buffer; stats: Stats };
  bytes: Buffer;
  /** Shown after the name. */
  note?: string;
  /** The old lines whose changes are shown. By default, the first that fit. */
  samples?: readonly number[] | undefined;
}

export interface Report {
  /** What was done, and what a dry run would do. */
  summary: readonly [done: string, planned: string];
  dryRun: boolean | undefined;
  /** One word became another, so each new line tells what the old one was. */
  isRename?: boolean | undefined;
  encoding?: string | undefined;
}

export const DIFF_LINES = { real: 40, dryRun: 200 };
const LINES_A_SAMPLE = 6;
const FILES_NAMED = 100;
const WARNINGS_SHOWN = 10;

export async function commitRewrites(
  context: Context,
  files: readonly Rewritten[],
  report: Report,
): Promise<Reply> {
  const { summary, dryRun, encoding } = report;
  const steps = files.map(({ place, old, bytes }) => rewrite(place, old, bytes));
  if (dryRun) checkSteps(context, steps);
  const first = dryRun ? `${summary[1]}. Nothing was changed.` : await commit(context, summary[0], steps);
  // These run once the locks are released.
  return parts(
    first,
    async () => {
      const changed = files.map(({ place, old, bytes }) => ({
        path: parseName(place.name),
        before: old.bytes,
        after: bytes,
      }));
      const warnings = await syntaxWarnings(changed, context.leftOut, encoding);
      if (warnings.length > WARNINGS_SHOWN)
        context.leftOut(
          `syntax errors in ${count(warnings.length - WARNINGS_SHOWN, "more file")}`,
          "too many to list",
          "Run the project's own check",
        );
      return page(warnings.slice(0, WARNINGS_SHOWN), String);
    },
    () => page(diffRows(context, files, report), String, { noun: "file" }),
  );
}

function diffRows(
  context: Context,
  files: readonly Rewritten[],
  { dryRun, isRename, encoding }: Report,
): string[] {
  let room = DIFF_LINES[dryRun ? "dryRun" : "real"];
  const share = Math.max(2, Math.floor(room / files.length));
  const named = files.filter(({ samples }, index) => dryRun || index < FILES_NAMED || samples?.length);
  let hasUnshown = false;
  const rows = named.map(({ place, old, bytes, note, samples }) => {
    const heading = note ? `${place.name} (${note})` : place.name;
    const maxLines = samples ? samples.length * LINES_A_SAMPLE : Math.min(share, room);
    hasUnshown ||= maxLines <= 0;
    if (maxLines <= 0) return heading;
    const { text, added, removed, shown } = maskedDiff(context, old.bytes, bytes, {
      maxLines,
      atLines: samples,
      foldsRuns: !dryRun,
      newOnly: isRename && !dryRun,
      encoding,
    });
    hasUnshown ||= added + removed > shown;
    room -= shown;
    // The first line already names a lone file.
    return files.length === 1 && !note ? text : `${heading}\n${text}`.trimEnd();
  });
  const unnamed = files.length - named.length;
  if (hasUnshown || unnamed > 0) {
    const what =
      unnamed > 0 ? `${count(unnamed, "more file")} and other changed lines` : "other changed lines";
    context.leftOut(what, "for brevity", dryRun ? "Try fewer files" : "fs_undo with dry_run shows all");
  }
  return rows;
}

/** A diff that shows no credential. */
export function maskedDiff(
  { whitelist: { masker }, leftOut }: Context,
  before: Uint8Array,
  after: Uint8Array,
  options: Parameters<typeof shortDiff>[2],
): ShortDiff {
  const diff = shortDiff(masker.bytes(before), masker.bytes(after), options);
  masker.report(diff.text, leftOut);
  return diff;
}

/** Counts the files that one call holds in memory, and refuses before they are too many to undo. */
export function memoryGuard(): (file: Rewritten) => void {
  let total = 0;
  return (file) => {
    total += Math.max(file.old.bytes.length, file.bytes.length);
    if (total <= LIMITS.bytesPerChange) return;
    const what = `The files to change hold over ${byteSize(LIMITS.bytesPerChange)}`;
    throw new FerruleError("too_large", what, "Change fewer at a time");
  };
}
