import { lstatSync, type Stats } from "node:fs";
import { join } from "node:path";
import { byteSize, count, page, type Reply, under } from "@ferrule/core";
import type { Place, Whitelist } from "@ferrule/core/files";
import type { Context } from "../define.ts";
import { unlessRefused } from "../support/attempt.ts";
import { statsOf } from "../support/opened.ts";
import { globHint, matching } from "./glob.ts";
import { byFolder, confirm, nominate } from "./nominate.ts";
import { entryWord, folderWord, isWorthARow, leftOutWords, overview } from "./overview.ts";
import { folderLabel, IGNORED_HINT, inRows, row, withHints } from "./rows.ts";
import { type Folder, treeOf, withAncestors } from "./tree.ts";

export interface ListOptions {
  glob?: string | undefined;
  depth?: number | undefined;
  details?: boolean | undefined;
  all?: boolean | undefined;
}

/** A folder's entries as they are shown. Only a file or link has a `name`, by which to look up its details. */
interface Shown {
  folder: Place;
  items: { text: string; name?: string }[];
}

export async function listing(context: Context, place: Place, options: ListOptions): Promise<Reply> {
  const { glob, details, all, depth = details && !glob ? 1 : undefined } = options;
  const stats = statsOf(context.whitelist, place);
  if (stats.isFile()) return `${place.name} ${detailsOf(stats)}`;
  if (glob) return byName(context, place, glob, options);

  const tree = await treeOf(context, place, all);
  if (!isWorthARow(tree)) return `${folderLabel(place)} is empty`;
  const heading = `${count(tree.total, "file")} in ${place.name === "." ? place.path : place.name}`;
  if (depth) return under(heading, render(context.whitelist, toDepth(tree, depth), details));
  const { rows, isWhole } = overview(tree, context.budget);
  const hint = isWhole ? "" : ". An overview: give path, depth or glob for every name";
  return under(heading + hint, page(rows, String, { noun: "row" }));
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
  top: Place,
  glob: string,
  { depth, details, all }: ListOptions,
): Promise<Reply> {
  const nominated = await nominate(context, top, ["--files"], all);
  const inReach = (paths: string[]) =>
    depth ? paths.filter((path) => path.split("/").length <= depth) : paths;
  const foldersOf = (paths: string[]) => withAncestors(byFolder(paths).keys());
  const matches = (paths: string[]) => matching(glob, top, inReach(paths), { namesOnly: true });
  const files = matches(nominated);
  // A folder that holds a match is already named by that match's row.
  const named = foldersOf(files);
  const others = glob.startsWith("!") ? [] : [...foldersOf(nominated)].filter((folder) => !named.has(folder));
  const groups = await confirm(context, top, [...files, ...matches(others)]);
  const found = groups.reduce((sum, { entries }) => sum + entries.length, 0);
  if (found === 0) return withHints(`No name in ${top.name} matches`, [globHint(glob), !all && IGNORED_HINT]);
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
    const stats =
      name && unlessRefused(() => whitelist.inside(folder, (path) => lstatSync(join(path, name))));
    return stats ? ` ${text} ${detailsOf(stats)}` : ` ${text}`;
  };
  return page(entries, describe, {
    noun: "entry",
    heading: ({ folder }) => `${folderLabel(folder)}:`,
    key: ({ folder, text }) => `${folder.path}/${text}`,
  });
}

function detailsOf({ size, mtime, mode }: Stats): string {
  return `${byteSize(size)} ${mtime.toJSON()?.slice(0, 16)}Z ${(mode & 0o7777).toString(8)}`;
}
