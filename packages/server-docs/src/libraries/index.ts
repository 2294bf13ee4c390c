// All that the rest of the server knows about installed libraries, apart from `resources.ts`.
import { isAbsolute } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { exactName, type Page, page } from "@ferrule/core";
import type { ParsedDocument } from "../formats/document.ts";
import type { ApiSource } from "../index/provider.ts";
import type { ResolvedRef } from "../reading/reference.ts";
import type { Catalog, LibrarySelector } from "../sources/catalog.ts";
import type { Ecosystem } from "./ecosystem.ts";
import { npm } from "./npm/ecosystem.ts";
import { resolveInLibrary } from "./reference.ts";

const ECOSYSTEMS: readonly Ecosystem[] = [npm];

/** The prefixes of references to libraries, as tool descriptions name them. */
export const LIBRARY_PREFIXES = ECOSYSTEMS.map(({ prefix }) => prefix);

export function ecosystemOf(name: string): Ecosystem | undefined {
  return ECOSYSTEMS.find(({ prefix }) => name.startsWith(prefix));
}

/** Lists the folders in which installed packages are looked for. */
export function projectsOf({ registry: { settings, host }, call }: Catalog): readonly string[] {
  if (settings.project) return [settings.project];
  const folders = settings.sources.filter((source) => isAbsolute(source));
  return [...new Set([...call.projectDirs(), ...(host.remote ? [] : [...folders, process.cwd()])])];
}

export const selectLibrary: LibrarySelector = (catalog, name) => {
  const ecosystem = ecosystemOf(name);
  return ecosystem
    ?.select(catalog.registry, projectsOf(catalog), name.slice(ecosystem.prefix.length))
    .then((selection) => [selection]);
};

/** Resolves `npm:zod#string` or a `docs://lib/` URI. Returns nothing for any other reference. */
export function resolveLibraryRef(catalog: Catalog, given: string): Promise<ResolvedRef> | undefined {
  const [, name, symbol = ""] = /^docs:\/\/lib\/(.+?)\/(?:api\/([^/]+)|docs)$/s.exec(given) ?? [];
  const ref = name ? percentDecode(`${npm.prefix}${name}#${symbol}`) : given;
  return ecosystemOf(ref) && resolveInLibrary(catalog, ref.replace(/^npm:node:([\w/]+)#/, "npm:node#$1."));
}

/** Lists the project's dependencies for a bare prefix such as `npm:`. Returns nothing for any other name. */
export function listLibraries(catalog: Catalog, name: string): Page | undefined {
  const ecosystem = ecosystemOf(name);
  if (ecosystem?.prefix !== name) return undefined;
  return page(ecosystem.dependencies(projectsOf(catalog)), (dependency) => exactName(name + dependency), {
    noun: "package",
    empty: "No project with dependencies was found. Start the server with --project <dir>.",
  });
}

/** Builds an API reference, in the indexer's process. */
export function loadApi(source: ApiSource): Promise<ParsedDocument> {
  return (ecosystemOf(source.ecosystem) as Ecosystem).loadApi(source);
}
