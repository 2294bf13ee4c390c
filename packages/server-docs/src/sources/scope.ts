import { count, exactName } from "@ferrule/core";
import type { Summary } from "../index/store.ts";
import type { FileInfo } from "./origin.ts";
import type { Source } from "./shelf.ts";

/** A source, or the paths in it that start with `within`. */
export interface Scope {
  source: Source;
  within: string;
}

export interface Found {
  source: Source;
  path: string;
  id: string;
  info: FileInfo;
}

export function foundAt(source: Source, path: string): Found {
  return { source, path, id: source.prefix + path, info: source.collection.files.get(path) as FileInfo };
}

export function pathsIn({ source, within }: Scope): string[] {
  return [...source.collection.files.keys()].filter((path) => path.startsWith(within));
}

export function documentsIn(scope: Scope): Found[] {
  return pathsIn(scope).map((path) => foundAt(scope.source, path));
}

/** Each document in a scope, with what the index knows of it so far. */
export function summariesIn(scope: Scope): (Found & { summary: Summary | undefined })[] {
  const { store, pending } = scope.source.collection;
  const summaries = store.statistics().summaries();
  return documentsIn(scope).map((found) => ({
    ...found,
    summary: pending.has(found.path) ? undefined : summaries.get(found.path),
  }));
}

/** Lines that say what is not indexed yet. */
export function unfinished(scopes: readonly Scope[]): string[] {
  const waiting = scopes.reduce((sum, { source }) => sum + source.collection.pending.size, 0);
  const indexing =
    waiting > 0 && `Still indexing: ${count(waiting, "document")} to go. Ask again for a full answer.`;
  return [...scopes.map(({ source }) => source.collection.origin.notice), indexing].flatMap((line) =>
    line ? [`(${line})`] : [],
  );
}

/** A line that names the files that could not be indexed. */
export function unsearched(scopes: readonly Scope[]): string[] {
  const ids = scopes.flatMap(({ source: { collection, prefix }, within }) =>
    collection.store
      .statistics()
      .skipped.filter(
        ({ path, stamp }) => path.startsWith(within) && collection.files.get(path)?.stamp === stamp,
      )
      .map(({ path }) => exactName(prefix + path)),
  );
  return ids.length > 0 ? [`(Skipped: ${someOf(ids, 3)}; docs_list says why.)`] : [];
}

export function someOf(names: readonly string[], most: number): string {
  const rest = names.length - most;
  return names.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
