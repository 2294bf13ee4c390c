import {
  closeSync,
  constants,
  lstatSync,
  lutimesSync,
  mkdirSync,
  openSync,
  rmdirSync,
  rmSync,
  statSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { NamedPath, Whitelist } from "@ferrule/core/files";
import {
  appendToFile,
  changedMeanwhile,
  commonPrefix,
  createFile,
  fileTime,
  renameWithoutReplacing,
  renameWithRetry,
  type StagedFile,
  setMetadata,
  stageFile,
  truncateFile,
  yieldToEventLoop,
} from "@ferrule/core/internal/files";
import { unlessRefused } from "../support/attempt.ts";
import { alreadyExists, isRespelling, isSameEntry } from "./inspect.ts";
import {
  type Creatable,
  type EndChange,
  type Entry,
  isRewrite,
  type Move,
  type Source,
  type Step,
} from "./steps.ts";

/** Why a list of steps stopped, and how many of them were made. */
export interface Failure {
  error: unknown;
  made: number;
}

/**
 * Makes the steps of the change `id`. Each happens whole or not at all. All new versions of files are written before
 * any is put in place, so the slow part leaves nothing to take back. `signal` stops only that part, and copying.
 */
export async function applySteps(
  whitelist: Whitelist,
  steps: readonly Step[],
  id: string,
  signal?: AbortSignal,
): Promise<Failure | undefined> {
  const staged = new Map<Step, StagedFile>();
  let made = 0;
  try {
    for (const step of steps.filter(isRewrite)) {
      const { place, before, after } = step;
      staged.set(
        step,
        stageFile(whitelist, place, writerOf(after.source), before.stats, temporaryName(id, staged.size)),
      );
      await yieldToEventLoop(signal);
    }
    for (const step of steps) {
      if (staged.has(step)) staged.get(step)?.publish();
      else if ("from" in step) move(whitelist, step);
      else if ("newEnd" in step) changeEnd(whitelist, step);
      else if (step.before) remove(whitelist, step.place, step.before);
      else if (step.after) {
        signal?.throwIfAborted();
        create(whitelist, step.place, step.after, temporaryName(id, "new"));
      }
      staged.delete(step);
      made++;
      await yieldToEventLoop();
    }
  } catch (error) {
    for (const file of staged.values()) file.discard();
    return { error, made };
  }
  restoreTimes(whitelist, steps);
  return undefined;
}

function temporaryName(id: string, suffix: string | number): string {
  return `.ferrule-${id}-${suffix}.tmp`;
}

/** Removes the files that a killed change was writing beside these paths. */
export function removeTemporaryFiles(whitelist: Whitelist, id: string, paths: readonly string[]): void {
  for (const path of new Set(paths.map(dirname))) {
    unlessRefused(() => {
      for (const { name } of whitelist.entries(whitelist.placeOf(path))) {
        if (name.startsWith(`.ferrule-${id}`) && name.endsWith(".tmp"))
          whitelist.at(whitelist.placeOf(join(path, name)), "write", (file) => rmSync(file, { force: true }));
      }
    });
  }
}

function writerOf(source: Source) {
  return (fd: number) => {
    for (const chunk of source()) writeFileSync(fd, chunk);
  };
}

function create(whitelist: Whitelist, place: NamedPath, entry: Creatable, temporary: string): void {
  if (entry.type === "file") {
    createFile(whitelist, place, writerOf(entry.source), { temporary, like: entry.like });
    return;
  }
  whitelist.at(place, "write", (path) => {
    if (entry.type === "link") return symlinkSync(entry.target, path, linkType(entry.target));
    const { like } = entry;
    // A folder has no mode or owner to set on Windows.
    if (!like || process.platform === "win32") return mkdirSync(path);
    mkdirSync(path, 0o700);
    const fd = openSync(
      path,
      constants.O_RDONLY | (constants.O_DIRECTORY ?? 0) | (constants.O_NOFOLLOW ?? 0),
    );
    try {
      setMetadata(fd, { ...place, path }, { ...like, mtimeMs: undefined });
    } catch (error) {
      rmdirSync(path);
      throw error;
    } finally {
      closeSync(fd);
    }
  });
}

/** On Windows, only a junction can be made without special rights. It leads to a local folder by its whole path. */
function linkType(target: string): "junction" | undefined {
  const isLocal = process.platform === "win32" && /^[a-z]:\\/i.test(target);
  return isLocal && !statSync(target, { throwIfNoEntry: false })?.isFile() ? "junction" : undefined;
}

/** Dates the new folders and links. It comes last, since filling a folder changes its time. */
function restoreTimes(whitelist: Whitelist, steps: readonly Step[]): void {
  for (const step of steps) {
    if (!("after" in step) || !step.after || step.after.type === "file") continue;
    const mtimeMs = step.after.type === "link" ? step.after.mtimeMs : step.after.like?.mtimeMs;
    if (mtimeMs !== undefined)
      unlessRefused(() =>
        whitelist.at(step.place, "write", (path) => lutimesSync(path, new Date(), fileTime(mtimeMs))),
      );
  }
}

function remove(whitelist: Whitelist, place: NamedPath, { type, stats }: Entry): void {
  whitelist.at(place, "write", (path) => {
    if (type === "folder") rmdirSync(path);
    else if (!stats || isSameEntry(stats, lstatSync(path))) unlinkSync(path);
    else throw changedMeanwhile(place);
  });
}

function changeEnd(whitelist: Whitelist, { place, stats, offset, oldEnd, newEnd }: EndChange): void {
  const same = commonPrefix(oldEnd, newEnd);
  if (oldEnd.length > same) truncateFile(whitelist, place, offset + same, stats);
  if (newEnd.length > same) appendToFile(whitelist, place, newEnd.subarray(same));
}

function move(whitelist: Whitelist, { from, to }: Move): void {
  whitelist.at(from, "write", (source) =>
    whitelist.at(to, "write", (target) => {
      const taken = lstatSync(target, { throwIfNoEntry: false });
      if (taken && !isRespelling(whitelist, { from, to })) throw alreadyExists(to);
      if (!taken && lstatSync(source).isFile()) renameWithoutReplacing(source, target);
      else renameWithRetry(source, target);
    }),
  );
}
