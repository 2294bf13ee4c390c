import { dirname } from "node:path";
import { byteSize, count } from "@ferrule/core";
import { yieldToEventLoop } from "@ferrule/core/internal/files";
import { isText } from "@ferrule/core/internal/media";
import type { Context } from "../define.ts";
import type { Difference, Plan } from "./plan.ts";
import { MAX_EDIT_BYTES, maskedDiff } from "./rewrites.ts";
import { bytesOf, digest, type Entry, type FileEntry } from "./steps.ts";

const MAX_DIFF_LINES = 10_000;
const MAX_FILES_NAMED = 20;

/** Describes what a plan comes to, one row for each move and each entry that ends up different. A row is made when called. */
export async function preview(
  context: Context,
  plan: Plan,
  { withDiffs = false } = {},
): Promise<(() => string)[]> {
  const { whitelist } = context;
  const rows = plan.moves.map(
    ({ from, to }) =>
      () =>
        `Move ${from.name} to ${to.name}`,
  );
  const { differences } = plan;
  const wholeFolders = new Set(
    differences.flatMap(({ place, onDisk, planned }) =>
      (onDisk?.type === "folder") !== (planned?.type === "folder") ? [place.path] : [],
    ),
  );
  const outermost = (path: string): string =>
    wholeFolders.has(dirname(path)) ? outermost(dirname(path)) : path;
  const filesIn = new Map<string, number>();
  for (const { place, onDisk, planned } of differences) {
    const top = outermost(place.path);
    if ((planned ?? onDisk) && !wholeFolders.has(place.path)) filesIn.set(top, (filesIn.get(top) ?? 0) + 1);
  }
  for (const difference of differences) {
    await yieldToEventLoop(context.signal);
    const { place, origin, onDisk, planned } = difference;
    if (isSame(onDisk, planned)) continue;
    // A large or protected folder stands for all that it holds.
    const files = filesIn.get(outermost(place.path)) ?? 0;
    const isLarge = files > MAX_FILES_NAMED;
    if (wholeFolders.has(dirname(place.path)) && (isLarge || !whitelist.permits(dirname(place.path))))
      continue;
    const name = onDisk && origin ? whitelist.nameOf(origin) : place.name;
    const entry = (planned ?? onDisk) as Entry;
    const folder = isLarge ? `/ (${count(files, "file")})` : "/";
    const detail =
      entry.type === "file" ? ` (${byteSize(entry.size)})` : entry.type === "folder" ? folder : "";
    if (onDisk?.type === "file" && planned?.type === "file")
      rows.push(() => `Change ${name}${withDiffs ? diffOf(context, name, difference, onDisk, planned) : ""}`);
    else rows.push(() => `${planned ? "Restore" : "Delete"} ${name}${detail}`);
  }
  return rows;
}

function isSame(a: Entry | undefined, b: Entry | undefined): boolean {
  if (a?.type === "file" && b?.type === "file")
    return a.size === b.size && digest(a.source()) === digest(b.source());
  return a?.type === "link" && b?.type === "link" ? a.target === b.target : a?.type === b?.type;
}

function diffOf(
  context: Context,
  name: string,
  { place, origin }: Difference,
  before: FileEntry,
  after: FileEntry,
): string {
  const { whitelist, leftOut } = context;
  const skip = (why: string) => {
    leftOut(`the diff of ${name}`, why, "Only its name is shown");
    return "";
  };
  if (![place.path, origin ?? place.path].every((path) => whitelist.permits(path))) return skip("protected");
  if (Math.max(before.size, after.size) > MAX_EDIT_BYTES) return skip(`over ${byteSize(MAX_EDIT_BYTES)}`);
  const [old, fresh] = [bytesOf(before), bytesOf(after)];
  if (!isText(old) || !isText(fresh)) return skip("not text");
  return `\n${maskedDiff(context, old, fresh, { maxLines: MAX_DIFF_LINES }).text}`.trimEnd();
}
