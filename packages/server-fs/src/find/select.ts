import { basename, join, sep } from "node:path";
import { count } from "@ferrule/core";
import { type NamedPath, reportSkipped } from "@ferrule/core/files";
import { yieldToEventLoop } from "@ferrule/core/internal/files";
import { encodingNamed, isDocumentName, isText } from "@ferrule/core/internal/media";
import type { Context } from "../define.ts";
import { headOf, statsOf, withOpened } from "../support/opened.ts";
import { byFolder, entriesAt, startingPoints, unlessUnreadable } from "./entries.ts";
import { matchingBelow } from "./glob.ts";
import type { TextPattern } from "./pattern.ts";
import { filesOfUnknownEncoding, prefilter, type Tree } from "./prefilter.ts";

/** The arguments that say which files a tool works on. */
export interface FileFilter {
  path?: string | undefined;
  glob?: string | undefined;
  all?: boolean | undefined;
  /** Takes in only the files that pass, where there is no glob. */
  only?: (path: string) => boolean;
}

/** Real paths, in the order in which replies show them. */
export interface Selection {
  /** Every permitted file that the filter takes in. */
  files: string[];
  /** The text files among them that may match. One may match only inside a credential: match again, masked. */
  candidates: string[];
  documents: string[];
  binaries: string[];
}

/** Sorts the files that a filter takes in, and says under `Left out:` which could not be looked at. */
export async function selectFiles(
  context: Context,
  filter: FileFilter,
  query?: TextPattern,
): Promise<Selection> {
  const { whitelist, signal, leftOut } = context;
  const { path, glob, all, only } = filter;
  const selection: Selection = { files: [], candidates: [], documents: [], binaries: [] };
  const counts = { protected: 0, denied: 0 };
  for (const top of startingPoints(context, path)) {
    if (statsOf(whitelist, top).isFile()) {
      await addFile(context, selection, top, query);
      continue;
    }
    const select = glob
      ? (paths: string[]) => matchingBelow(whitelist, top, glob, paths)
      : only && ((paths: string[]) => paths.filter(only));
    const walked = await whitelist.walk(top, { all, signal, select, checkFiles: false });
    reportSkipped({ unreadable: walked.unreadable }, leftOut);
    counts.protected += walked.protected;
    counts.denied += walked.denied;
    const tree = { top, all, refused: walked.refused, wanted: select && walked.files };
    await addTree(context, selection, tree, walked.files, query);
  }
  reportSkipped(counts, leftOut);
  return selection;
}

async function addFile(
  context: Context,
  selection: Selection,
  file: NamedPath,
  query: TextPattern | undefined,
): Promise<void> {
  const { whitelist } = context;
  const kind = kindOf(context, file, query);
  selection.files.push(file.path);
  if (kind === "candidates" && query) {
    const tree = { top: whitelist.parentOf(file), all: true, refused: [], only: basename(file.path) };
    if ((await filesOfUnknownEncoding(context, tree, query)).size > 0)
      reportUnknownEncoding(context, file.name);
  }
  selection[kind].push(file.path);
}

async function addTree(
  context: Context,
  selection: Selection,
  tree: Tree,
  files: readonly string[],
  query: TextPattern | undefined,
): Promise<void> {
  const { whitelist, signal } = context;
  const { top } = tree;
  for (const file of inFolderOrder(top, files)) selection.files.push(file);
  const [mayMatch, unknownEncoding] = query
    ? await Promise.all([prefilter(context, tree, query), filesOfUnknownEncoding(context, tree, query)])
    : [];
  // A PDF or RTF file can pass for text in ripgrep's eyes.
  const toLookAt = files.filter(
    (file) => mayMatch?.get(file) !== false || isDocumentName(file) || unknownEncoding?.has(file),
  );
  for (const { folder, relative, entries } of await entriesAt(context, top, toLookAt)) {
    const start = join(folder.path, sep);
    for (const { name } of entries) {
      const [path, key] = [start + name, relative ? `${relative}/${name}` : name];
      const look = (file: NamedPath) => unlessUnreadable(context, file, () => kindOf(context, file, query));
      const kind = mayMatch?.get(key) && !isDocumentName(name) ? "candidates" : look(whitelist.placeOf(path));
      if (kind) selection[kind].push(path);
      if (kind === "candidates" && unknownEncoding?.has(key))
        reportUnknownEncoding(context, whitelist.nameOf(path));
    }
    await yieldToEventLoop(signal);
  }
}

/** The list in which a file belongs, by its first bytes. */
function kindOf({ whitelist }: Context, file: NamedPath, query: TextPattern | undefined) {
  const isUtf16 = !!query?.encoding && encodingNamed(query.encoding).startsWith("utf-16");
  if (withOpened(whitelist, file, (opened) => isUtf16 || isText(headOf(opened)))) return "candidates";
  return isDocumentName(file.path) ? "documents" : "binaries";
}

function reportUnknownEncoding({ leftOut }: Context, name: string): void {
  leftOut(name, "not UTF-8, so only ASCII can match", "Give fs_search its encoding, such as gbk");
}

export function reportBinaries({ leftOut }: Context, { binaries }: Selection): void {
  if (binaries.length > 0)
    leftOut(
      count(binaries.length, "binary file"),
      "not text",
      "If one is UTF-16, give fs_search its encoding",
    );
}

/** The text files that may hold a pattern, or without one all text files. All that it skips is under `Left out:`. */
export async function filesContaining(
  context: Context,
  filter: FileFilter,
  query?: TextPattern,
): Promise<string[]> {
  const selection = await selectFiles(context, filter, query);
  for (const path of selection.documents)
    context.leftOut(context.whitelist.nameOf(path), "not plain text", "Read with fs_read");
  reportBinaries(context, selection);
  return selection.candidates;
}

/** A folder's own files come before those of the folders in it. */
function inFolderOrder(top: NamedPath, paths: readonly string[]): string[] {
  const folders = byFolder(paths);
  return [...folders.keys()].sort().flatMap((folder) => {
    const start = join(top.path, folder, sep);
    return Array.from(folders.get(folder) ?? [], (name) => start + name);
  });
}
