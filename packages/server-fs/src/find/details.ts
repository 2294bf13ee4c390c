import { lstatSync, type Stats } from "node:fs";
import { join } from "node:path";
import { byteSize, count, page, type Reply, under } from "@ferrule/core";
import type { NamedPath, Whitelist } from "@ferrule/core/files";
import { yieldToEventLoop } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { unlessRefused } from "../support/attempt.ts";
import { byFolder, unlessUnreadable } from "./entries.ts";
import { filesBelow, type WalkFilter } from "./files-below.ts";
import { reportIgnored } from "./rows.ts";

/** Who sorts by time or size wants the first few. */
const SORTED_FILES_A_PAGE = 30;

export function entryStats(whitelist: Whitelist, folder: NamedPath, name: string): Stats | undefined {
  return unlessRefused(() => whitelist.inside(folder, (path) => lstatSync(join(path, name))));
}

const sizeAndTime = ({ size, mtime }: Pick<Stats, "size" | "mtime">) =>
  `${byteSize(size)} ${mtime.toJSON()?.slice(0, 16)}Z`;

export function detailsOf(stats: Pick<Stats, "size" | "mtime" | "mode">): string {
  return `${sizeAndTime(stats)} ${(stats.mode & 0o7777).toString(8)}`;
}

/** Lists the files below a folder, the newest or the largest first. */
export async function sortedFiles(
  context: Context,
  top: NamedPath,
  sort: "time" | "size",
  options: WalkFilter & { details?: boolean | undefined },
): Promise<Reply> {
  const { whitelist, signal } = context;
  const files: (Pick<Stats, "size" | "mtime" | "mode"> & { path: string })[] = [];
  for (const [relative, names] of byFolder(await filesBelow(context, top, options))) {
    const folder = whitelist.placeOf(join(top.path, relative));
    for (const name of names) {
      const place = whitelist.placeOf(join(folder.path, name));
      const stats = unlessUnreadable(context, place, () =>
        whitelist.at(place, "read", (path) => lstatSync(path)),
      );
      if (stats) files.push({ path: place.path, size: stats.size, mtime: stats.mtime, mode: stats.mode });
      await yieldToEventLoop(signal);
    }
  }
  if (files.length === 0) {
    if (!options.all) reportIgnored(context);
    return `No file in ${top.name} matches`;
  }
  files.sort((a, b) => (sort === "size" ? b.size - a.size : b.mtime.getTime() - a.mtime.getTime()));
  const describe = options.details ? detailsOf : sizeAndTime;
  return under(
    `${count(files.length, "file")}, ${sort === "size" ? "largest" : "newest"} first`,
    page(files, (file) => `${whitelist.nameOf(file.path)} ${describe(file)}`, {
      noun: "file",
      limit: SORTED_FILES_A_PAGE,
      key: ({ path }) => path,
    }),
  );
}
