import { count, page, type Reply, under } from "@ferrule/core";
import { type NamedPath, reportSkipped, type Whitelist } from "@ferrule/core/files";
import type { Context } from "../define.ts";
import { statsOf } from "../support/opened.ts";
import { codeMap } from "./code-map.ts";
import { detailsOf, entryStats, sortedFiles } from "./details.ts";
import { byFolder, entriesAt } from "./entries.ts";
import { globHint, matchingBelow } from "./glob.ts";
import { reportLinks } from "./links.ts";
import { entryWord, folderWord, isWorthARow, leftOutWords, overview } from "./overview.ts";
import { folderLabel, inRows, reportIgnored, row, withHints } from "./rows.ts";
import { type Folder, treeOf, withAncestors } from "./tree.ts";

export interface ListOptions {
  glob?: string | undefined;
  depth?: number | undefined;
  details?: boolean | undefined;
  symbols?: boolean | undefined;
  sort?: "name" | "time" | "size" | undefined;
  all?: boolean | undefined;
}

/** A folder's entries as they are shown. Only a file or link has a `name`, by which to look up its details. */
interface Shown {
  folder: NamedPath;
  items: { text: string; name?: string }[];
}

export async function listing(context: Context, place: NamedPath, options: ListOptions): Promise<Reply> {
  const { glob, details, all, symbols, sort = "name", depth = details && !glob ? 1 : undefined } = options;
  const stats = statsOf(context.whitelist, place);
  if (symbols) return codeMap(context, place, options);
  if (stats.isFile()) return `${place.name} ${detailsOf(stats)}`;
  if (sort !== "name") return sortedFiles(context, place, sort, options);
  if (glob) return byName(context, place, glob, options);

  const tree = await treeOf(context, place, all);
  if (!isWorthARow(tree)) return `${folderLabel(place)} is empty`;
  const heading = `${count(tree.total, "file")} in ${place.name === "." ? place.path : place.name}`;
  if (depth) return under(heading, render(context.whitelist, toDepth(tree, depth), details));
  const { rows, isWhole } = overview(tree, context.budget);
  if (!isWhole) context.leftOut("some names", "as this is an overview", "Give path, depth or glob for all");
  return under(heading, page(rows, String, { noun: "row" }));
}

function toDepth(folder: Folder, depth: number): Shown[] {
  if (depth === 0) return [];
  const items = [
    ...folder.folders.map((below) => ({ text: folderWord(below) })),
    ...folder.files.map((entry) => ({ text: entryWord(entry), name: entry.name })),
    ...leftOutWords(folder).map((text) => ({ text })),
  ];
  return [{ folder: folder.place, items }, ...folder.folders.flatMap((below) => toDepth(below, depth - 1))];
}

async function byName(
  context: Context,
  top: NamedPath,
  glob: string,
  { depth, details, all }: ListOptions,
): Promise<Reply> {
  const { whitelist, signal, leftOut } = context;
  let folders: string[] = [];
  const select = (files: string[]) => {
    const allFolders = withAncestors(byFolder(files).keys());
    const inReach = [...files, ...allFolders].filter((path) => !depth || path.split("/").length <= depth);
    const matches = matchingBelow(whitelist, top, glob, inReach, { namesOnly: true });
    const matchingFiles = matches.filter((path) => !allFolders.has(path));
    // A folder that holds a match is already named by that match's row.
    const named = withAncestors(byFolder(matchingFiles).keys());
    if (!glob.startsWith("!")) folders = matches.filter((path) => allFolders.has(path) && !named.has(path));
    return matchingFiles;
  };
  const walked = await whitelist.walk(top, { all, signal, select, checkFiles: false });
  reportSkipped(walked, leftOut);
  const groups = await entriesAt(context, top, [...walked.files, ...folders]);
  const found = groups.reduce((sum, { entries }) => sum + entries.length, 0);
  if (found === 0) {
    if (!all) reportIgnored(context);
    await reportLinks(context, top, all);
    return withHints(`No name in ${top.name} matches`, [globHint(glob)]);
  }
  const shown = groups.map(({ folder, entries }) => ({
    folder,
    items: entries.map((entry) => ({
      text: entryWord(entry),
      name: entry.isDirectory() ? undefined : entry.name,
    })),
  }));
  return under(count(found, "match"), render(context.whitelist, shown, details));
}

function render(whitelist: Whitelist, shown: readonly Shown[], details: boolean | undefined): Reply {
  if (!details) {
    const rows = shown.flatMap(({ folder, items }) => inRows(items).map((some) => ({ folder, some })));
    return page(
      rows,
      ({ folder, some }) =>
        row(
          folder,
          some.map(({ text }) => text),
        ),
      {
        noun: "row",
        key: ({ folder, some }) => `${folder.path}/${some[0]?.text}`,
      },
    );
  }
  const entries = shown.flatMap(({ folder, items }) => items.map((item) => ({ folder, ...item })));
  const describe = ({ folder, text, name }: (typeof entries)[number]) => {
    const stats = name && entryStats(whitelist, folder, name);
    return stats ? ` ${text} ${detailsOf(stats)}` : ` ${text}`;
  };
  return page(entries, describe, {
    noun: "entry",
    heading: ({ folder }) => `${folderLabel(folder)}:`,
    key: ({ folder, text }) => `${folder.path}/${text}`,
  });
}
