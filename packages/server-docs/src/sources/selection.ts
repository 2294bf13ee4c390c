import { count, exactName, type LeftOut } from "@ferrule/core";
import type { Omission } from "@ferrule/core/internal/media";
import { matchingPaths } from "@ferrule/core/text";
import type { Collection } from "../index/collection.ts";
import { type FileInfo, readFile, whitelistAt } from "../index/provider.ts";
import { omissionsOf, type Summary } from "../index/store.ts";

export interface Source {
  name: string;
  /** What stands before a path in an id: nothing for a lone source, else its name and a slash. */
  prefix: string;
  collection: Collection;
  /** Set for an installed library. Replies then name its version, which is the provider's label. */
  isLibrary?: boolean;
}

/** A source, or the documents in it whose paths start with `within`. */
export interface Selection {
  source: Source;
  within: string;
  /** The selected paths, where `within` alone does not tell them. */
  only?: ReadonlySet<string>;
}

export interface DocumentEntry {
  source: Source;
  path: string;
  id: string;
  info: FileInfo;
}

export function entryAt(source: Source, path: string): DocumentEntry {
  return { source, path, id: source.prefix + path, info: source.collection.files.get(path) as FileInfo };
}

/** Reads a document's file as it is on disk, unmasked. */
export function originalBytes({ source, path, info }: DocumentEntry): Buffer {
  const { root, privatePaths } = source.collection.provider;
  return readFile(whitelistAt(root, privatePaths), path, info);
}

/** Selects the paths that start with `within`, in whichever Unicode form either has its accents. */
export function startingWith(source: Source, within: string): Selection {
  if (!/[^ -~]/.test(within)) return { source, within };
  const prefix = within.normalize();
  const paths = [...source.collection.files.keys()].filter((path) => path.normalize().startsWith(prefix));
  return { source, within, only: new Set(paths) };
}

/** Keeps the documents whose ids pass the globs, and drops the selections that are then empty. */
export function narrow(selections: readonly Selection[], globs: string): Selection[] {
  return selections.flatMap((selection) => {
    const { prefix, name } = selection.source;
    const bases = prefix ? [] : [name];
    const ids = matchingPaths(
      globs,
      pathsIn(selection).map((path) => prefix + path),
      { ignoreCase: true, bases },
    );
    return ids.length > 0 ? [{ ...selection, only: new Set(ids.map((id) => id.slice(prefix.length))) }] : [];
  });
}

export function includes({ within, only }: Selection, path: string): boolean {
  return only ? only.has(path) : path.startsWith(within);
}

export function pathsIn(selection: Selection): string[] {
  return [...selection.source.collection.files.keys()].filter((path) => includes(selection, path));
}

export function documentsIn(selection: Selection): DocumentEntry[] {
  return pathsIn(selection).map((path) => entryAt(selection.source, path));
}

/** Lists the selected documents, with what the index knows of each so far. */
export function summariesIn(selection: Selection): (DocumentEntry & { summary: Summary | undefined })[] {
  const { store, pending } = selection.source.collection;
  const summaries = store.statistics().summaries();
  return documentsIn(selection).map((entry) => ({
    ...entry,
    summary: pending.has(entry.path) ? undefined : summaries.get(entry.path),
  }));
}

/** Reports what the listings lack, and the documents that are not indexed yet. */
export function reportUnlisted(selections: readonly Selection[], leftOut: LeftOut): void {
  let waiting = 0;
  for (const selection of selections) {
    const { provider, pending, files } = selection.source.collection;
    for (const omission of provider.omissions ?? []) leftOut(...omission);
    for (const path of pending.keys()) if (files.has(path) && includes(selection, path)) waiting++;
  }
  if (waiting > 0) leftOut(count(waiting, "document"), "still being indexed", "Ask again shortly");
}

/** Reports the files that could not be indexed, or only in part. */
export function reportIncomplete(selections: readonly Selection[], leftOut: LeftOut): void {
  for (const selection of selections) {
    const { collection, prefix } = selection.source;
    for (const summary of collection.store.statistics().incomplete) {
      const { path, stamp, problem } = summary;
      if (!includes(selection, path) || collection.files.get(path)?.stamp !== stamp) continue;
      if (problem) leftOut(exactName(prefix + path), "which could not be read", "docs_list says why");
      reportOmissions(prefix + path, omissionsOf(summary), leftOut);
    }
  }
}

export function reportOmissions(id: string, omissions: readonly Omission[], leftOut: LeftOut): void {
  for (const { what, why, how } of omissions) leftOut(`${what} of ${exactName(id)}`, why, how);
}

/** Joins the first `most` names, and counts the others. */
export function firstFew(names: readonly string[], most: number): string {
  const rest = names.length - most;
  return names.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
