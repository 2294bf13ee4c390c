// All that the rest of the server knows about installed libraries, apart from `resources.ts`.
import { unescape as percentDecode } from "node:querystring";
import { exactName, type Page, page } from "@ferrule/core";
import type { ParsedDocument } from "../formats/document.ts";
import type { ApiSource } from "../index/provider.ts";
import type { ResolvedRef } from "../reading/reference.ts";
import type { Catalog, LibrarySelector } from "../sources/catalog.ts";
import { crates } from "./crate/ecosystem.ts";
import type { Ecosystem } from "./ecosystem.ts";
import { LibraryFiles } from "./files.ts";
import { go } from "./go/ecosystem.ts";
import { npm } from "./npm/ecosystem.ts";
import type { ApiTask } from "./provider.ts";
import { pypi } from "./pypi/ecosystem.ts";
import { resolveInLibrary } from "./reference.ts";
import { selectDependencies, selectInLibrary } from "./select.ts";
import { dependenciesOf } from "./workspace.ts";

export const ECOSYSTEMS: readonly Ecosystem[] = [npm, pypi, go, crates];

/** The prefixes of references to libraries, as tool descriptions name them. */
export const LIBRARY_PREFIXES = ECOSYSTEMS.map(({ prefix }) => prefix);

export function ecosystemOf(name: string): Ecosystem | undefined {
  return ECOSYSTEMS.find(({ prefix }) => name.startsWith(prefix));
}

/** Selects one package, or all direct dependencies for a bare prefix such as `npm:`. */
export const selectLibrary: LibrarySelector = (catalog, name) => {
  const ecosystem = ecosystemOf(name);
  if (!ecosystem) return undefined;
  if (name === ecosystem.prefix) return selectDependencies(catalog, ecosystem);
  return selectInLibrary(catalog, ecosystem, name.slice(ecosystem.prefix.length)).then((selection) => [
    selection,
  ]);
};

/** Writes the package in a `docs://lib/` URI as a reference. One without a prefix is npm's. */
export const withPrefix = (name: string) => (ecosystemOf(name) ? name : npm.prefix + name);

/** Resolves `npm:zod#string` or a `docs://lib/` URI. Returns nothing for any other reference. */
export function resolveLibraryRef(catalog: Catalog, given: string): Promise<ResolvedRef> | undefined {
  const [, name, symbol = ""] = /^docs:\/\/lib\/(.+?)\/(?:api\/([^/]+)|docs)$/s.exec(given) ?? [];
  const ref = name ? withPrefix(percentDecode(`${name}#${symbol}`)) : given;
  const ecosystem = ecosystemOf(ref);
  const rest = ref.replace(/^npm:node:([\w/]+)#/, "npm:node#$1.").slice(ecosystem?.prefix.length);
  return ecosystem && resolveInLibrary(catalog, ecosystem, rest);
}

/** Lists the project's dependencies for a bare prefix such as `npm:`. Returns nothing for any other name. */
export function listLibraries(catalog: Catalog, name: string): Page | undefined {
  const ecosystem = ecosystemOf(name);
  if (ecosystem?.prefix !== name) return undefined;
  return page(dependenciesOf(catalog, ecosystem), (dependency) => exactName(name + dependency), {
    noun: "package",
    empty: "No project with dependencies was found. Start the server with --project <dir>.",
  });
}

let last: { key: string; files: LibraryFiles } | undefined;

/** Builds an API reference, in the indexer's process. */
export async function loadApi(task: ApiSource): Promise<ParsedDocument> {
  const { ecosystem, rules, stamp, source } = task as ApiTask;
  // A package's entry points share most of their files, so what is parsed is kept for the next one.
  const key = JSON.stringify([ecosystem, rules, stamp]);
  if (last?.key !== key) last = { key, files: new LibraryFiles(rules) };
  const { files } = last;
  last = undefined;
  const reference = await (ecosystemOf(ecosystem) as Ecosystem).loadApi(source, files);
  // A file that failed would be counted against the next reference too, which may not need it.
  if (!reference.omissions) last = { key, files };
  return reference;
}
