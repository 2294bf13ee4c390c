import { clip, count, exactName, FerruleError } from "@ferrule/core";
import { nameParts, nearNames } from "@ferrule/core/internal/code";
import { formatOf } from "../formats/names.ts";
import { omissionsOf } from "../index/store.ts";
import { findSection, rangeOf } from "../reading/fragment.ts";
import type { ResolvedRef } from "../reading/reference.ts";
import type { Catalog, Document } from "../sources/catalog.ts";
import { documentsIn, reportOmissions } from "../sources/selection.ts";
import type { Ecosystem } from "./ecosystem.ts";
import { excerptOf } from "./excerpts.ts";
import { Lookup } from "./lookup.ts";
import { API, apiId, README } from "./provider.ts";
import { entryNamed, type OpenLibrary, openLibrary } from "./select.ts";

/** Reads the document at a path in a package. Without a path, that is its README. */
async function documentAt(
  catalog: Catalog,
  { source, provider }: OpenLibrary,
  path: string,
): Promise<Document> {
  if (path) return catalog.read(await catalog.require(source.prefix + path));
  const all = documentsIn({ source, within: "" });
  const first = all.find((one) => README.test(one.path)) ?? all.find(({ info }) => info.api) ?? all[0];
  if (first) return catalog.read(first);
  throw new FerruleError(
    "not_found",
    `${provider.label} has no documents or types`,
    "Look for its docs elsewhere",
  );
}

/** The entry point that a name such as `sync::mpsc` stands for, if it is a module's. */
function moduleNamed({ provider }: OpenLibrary, entry: string, parts: readonly string[]): string | undefined {
  const startsWithPackage = provider.library.importNames.includes(parts[0] as string);
  return [parts, ...(startsWithPackage ? [parts.slice(1)] : [])]
    .map((names) => [entry, ...names].filter(Boolean).join("/"))
    .find((path) => path && provider.entries.has(path));
}

/** Whether a name that is no symbol's may be a section's. A search calls the second of two namesakes `get-1`. */
function mayBeSection({ path }: Document, name: string): boolean {
  return path.startsWith(API) ? /-\d+$/.test(name) : !/^[\w$]+(?:(?:\.|::)[\w$]+)+$/.test(name);
}

function reportSkipped({ call }: Catalog, { source }: OpenLibrary, name: string, { skipped }: Lookup): void {
  const [first] = skipped;
  if (first === undefined) return;
  const what = `${count(skipped.size, "more entry point")} that may have ${exactName(clip(name, 100))}`;
  call.leftOut(what, "too many to read", `Name one, as in ${source.prefix}${first}`);
}

function symbolNotFound(catalog: Catalog, open: OpenLibrary, name: string, lookup: Lookup): FerruleError {
  const { provider, source } = open;
  const { leftOut } = catalog.call;
  const references = [...lookup.references.values()];
  const near = nearNames(
    name,
    references.flatMap(({ table }) => table.sections.map(({ title }) => title)),
  );
  for (const { document } of references) reportOmissions(document.id, omissionsOf(document.summary), leftOut);
  reportSkipped(catalog, open, name, lookup);
  // With a namesake to try, only the owner was wrong.
  if (provider.entries.size > 0 && nameParts(near[0] ?? "").at(-1) !== nameParts(name).at(-1))
    leftOut(provider.ecosystem.unseen, "as no code is run", "Search the source for the name");
  const reason = provider.entries.size === 0 ? ", as it declares no API" : "";
  return new FerruleError(
    "not_found",
    `${provider.label} has no symbol ${exactName(clip(name, 100))}${reason}`,
    near.length > 0 ? `Try ${near.map(exactName).join(", ")}` : `Try docs_search with in: "${source.name}"`,
  );
}

async function resolveSymbol(
  catalog: Catalog,
  open: OpenLibrary,
  entry: string | undefined,
  name: string,
): Promise<ResolvedRef> {
  const lookup = new Lookup(catalog, open, entry);
  // Such as `select!`, `(*App).Run` and `Vec<T>::new`.
  const parts = nameParts(name.replace(/!$|^\(\*?(\w+)\)|<[^<>]*>/g, "$1"));
  const found = parts.length > 0 ? await lookup.find(parts) : [];
  if (found.length > 0) {
    reportSkipped(catalog, open, name, lookup);
    return excerptOf(found, parts.join("."), open.provider.ecosystem.comment);
  }

  const module = moduleNamed(open, entry ?? "", parts);
  const path = module ?? entry;
  const document = await documentAt(catalog, open, path === undefined ? "" : apiId(path));
  if (module) return { document, range: rangeOf(document, "") };
  if (mayBeSection(document, name) && findSection(document.sections, name))
    return { document, range: rangeOf(document, name) };
  throw symbolNotFound(catalog, open, name, lookup);
}

/** Finds what follows an ecosystem's prefix: a package's README, one of its documents, or a symbol after `#`. */
export async function resolveInLibrary(
  catalog: Catalog,
  ecosystem: Ecosystem,
  ref: string,
): Promise<ResolvedRef> {
  const [specifier = "", ...rest] = ref.split("#");
  const name = rest.join("#");
  const open = await openLibrary(catalog, ecosystem, specifier);
  const entry = open.path ? entryNamed(open, open.path) : undefined;
  const isLines = /^L\d+(?:-L?\d*)?$/.test(name);
  if (name && !isLines && (!open.path || entry !== undefined))
    return resolveSymbol(catalog, open, entry, name);
  // A symbol may be written as code imports it, without a `#`.
  const isDocument =
    entry !== undefined || open.source.collection.files.has(open.path) || formatOf(open.path);
  if (!name && open.path && !isDocument)
    return resolveSymbol(catalog, open, undefined, open.path.replace(/^api\//, "").replaceAll("/", "."));
  const document = await documentAt(catalog, open, entry === undefined ? open.path : apiId(entry));
  // `lodash/debounce` only passes on a member of the entry point above it.
  const [, parent = "", last] = /^(?:(.*)\/)?([^/]+)$/.exec(entry ?? "") ?? [];
  if (!document.text && last) return resolveSymbol(catalog, open, parent, last);
  return { document, range: rangeOf(document, name) };
}
