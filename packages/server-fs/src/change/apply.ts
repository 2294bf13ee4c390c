import { lstatSync, mkdirSync, rmdirSync, symlinkSync, unlinkSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { FerruleError } from "@ferrule/core";
import type { Place, Whitelist } from "@ferrule/core/files";
import {
  changedMeanwhile,
  createFile,
  renameWithoutReplacing,
  renameWithRetry,
  setMetadata,
  stageFile,
} from "@ferrule/core/internal/files";
import { withOpened } from "../support/opened.ts";
import { isSameEntry } from "./inspect.ts";
import type { Found, Item, Move, Source, Step } from "./steps.ts";

/** Makes one step, which either happens whole or not at all. `temporary` names a file while it is being written. */
export function applyStep(whitelist: Whitelist, step: Step, temporary: string): void {
  if ("from" in step) move(whitelist, step);
  else if (step.before && step.after?.type === "file") {
    stageFile(whitelist, step.place, writerOf(step.after.source), step.before.stats, temporary).publish();
  } else if (step.before) remove(whitelist, step.place, step.before);
  else if (step.after) create(whitelist, step.place, step.after, temporary);
}

function writerOf(source: Source) {
  return (fd: number) => {
    for (const chunk of source()) writeFileSync(fd, chunk);
  };
}

function create(whitelist: Whitelist, place: Place, item: Item, temporary: string): void {
  if (item.type === "file")
    createFile(whitelist, place, writerOf(item.source), { temporary, like: item.like });
  else if (item.type === "link") whitelist.at(place, "write", (path) => symlinkSync(item.target, path));
  else {
    const { like } = item;
    whitelist.at(place, "write", (path) => mkdirSync(path, like ? like.mode | 0o700 : 0o777));
    if (like) withOpened(whitelist, place, ({ fd }) => setMetadata(fd, place, like));
  }
}

function remove(whitelist: Whitelist, place: Place, { type, stats }: Found): void {
  whitelist.at(place, "write", (path) => {
    if (type === "folder") rmdirSync(path);
    else if (isSameEntry(stats, lstatSync(path))) unlinkSync(path);
    else throw changedMeanwhile(place);
  });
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

/** On a disk that ignores letter case, `Readme.md` seems to exist already when `README.md` is to become it. */
export function isRespelling(whitelist: Whitelist, { from, to }: Move): boolean {
  const plainly = ({ path }: Place) => path.normalize("NFC").toLowerCase();
  if (plainly(from) !== plainly(to) || dirname(from.path) !== dirname(to.path)) return false;
  return whitelist.entries(whitelist.parentOf(to)).every(({ name }) => name !== basename(to.path));
}

export function alreadyExists(
  { name }: Place,
  fix = "Choose another name, or delete it first",
): FerruleError {
  return new FerruleError("conflict", `${name} already exists`, fix);
}
