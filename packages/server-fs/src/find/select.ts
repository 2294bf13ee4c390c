import { join, sep } from "node:path";
import { count } from "@ferrule/core";
import { type NamedPath, reportSkipped } from "@ferrule/core/files";
import { yieldToEventLoop } from "@ferrule/core/internal/files";
import { isDocumentName, isText } from "@ferrule/core/internal/media";
import type { Context } from "../define.ts";
import { headOf, statsOf, withOpened } from "../support/opened.ts";
import { byFolder, entriesAt, startingPoints, unlessUnreadable } from "./entries.ts";
import { matchingBelow } from "./glob.ts";
import { filesOfUnknownEncoding, prefilter, type TextPattern } from "./prefilter.ts";

/** The arguments that say which files a tool works on. */
export interface FileFilter {
  path?: string | undefined;
  glob?: string | undefined;
  all?: boolean | undefined;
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
  const { path, glob, all } = filter;
  const selection: Selection = { files: [], candidates: [], documents: [], binaries: [] };
  const counts = { protected: 0, denied: 0 };
  const isUtf16 = /^(?:utf-?16|ucs-2)/i.test(query?.encoding ?? "");
  const sortByContent = (file: NamedPath) =>
    withOpened(whitelist, file, (opened) => {
      if (isUtf16 || isText(headOf(opened))) selection.candidates.push(file.path);
      else selection[isDocumentName(file.path) ? "documents" : "binaries"].push(file.path);
    });

  for (const top of startingPoints(context, path)) {
    if (statsOf(whitelist, top).isFile()) {
      selection.files.push(top.path);
      sortByContent(top);
      continue;
    }
    const select = glob ? (paths: string[]) => matchingBelow(whitelist, top, glob, paths) : undefined;
    const walked = await whitelist.walk(top, { all, signal, select, checkFiles: false });
    reportSkipped({ unreadable: walked.unreadable }, leftOut);
    counts.protected += walked.protected;
    counts.denied += walked.denied;
    for (const file of inFolderOrder(top, walked.files)) selection.files.push(file);

    const tree = { top, all, refused: walked.refused };
    const [mayMatch, unknownEncoding] = query
      ? await Promise.all([prefilter(context, tree, query), filesOfUnknownEncoding(context, tree, query)])
      : [];
    // A PDF or RTF file can pass for text in ripgrep's eyes.
    const toOpen = walked.files.filter(
      (file) => mayMatch?.get(file) !== false || isDocumentName(file) || unknownEncoding?.has(file),
    );
    const prefix = join(top.path, sep);
    for (const { folder, entries } of await entriesAt(context, top, toOpen)) {
      const start = join(folder.path, sep);
      for (const { name } of entries) {
        const relative = (start + name).slice(prefix.length).replaceAll(sep, "/");
        const isDocument = isDocumentName(name);
        if (!isDocument && unknownEncoding?.has(relative))
          reportUnknownEncoding(context, whitelist.nameOf(start + name));
        if (!isDocument && mayMatch?.get(relative)) selection.candidates.push(start + name);
        else {
          const file = whitelist.placeOf(start + name);
          unlessUnreadable(context, file, () => sortByContent(file));
        }
      }
      await yieldToEventLoop(signal);
    }
  }
  reportSkipped(counts, leftOut);
  return selection;
}

export function reportUnknownEncoding({ leftOut }: Context, name: string): void {
  leftOut(name, "not UTF-8, so only ASCII can match", "Pass encoding, such as gbk or windows-1252");
}

/** Says under `Left out:` that these files were passed over for not being text. */
export function reportNotText({ whitelist, leftOut }: Context, { documents, binaries }: Selection): void {
  for (const path of documents) leftOut(whitelist.nameOf(path), "not plain text", "Read with fs_read");
  if (binaries.length > 0)
    leftOut(count(binaries.length, "binary file"), "not text", "For UTF-16 without a mark, pass encoding");
}

/** The text files that may hold a pattern, or without one all text files. All that it skips is under `Left out:`. */
export async function filesContaining(
  context: Context,
  filter: FileFilter,
  query?: TextPattern,
): Promise<string[]> {
  const selection = await selectFiles(context, filter, query);
  reportNotText(context, selection);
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
