import { clip, count, exactName, FerruleError } from "@ferrule/core";
import { nameParts, nearNames } from "@ferrule/core/internal/code";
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

function symbolNotFound({ provider, source }: OpenLibrary, name: string, lookup: Lookup): FerruleError {
  const titles = [...lookup.references.values()].flatMap(({ table }) =>
    table.sections.map(({ title }) => title),
  );
  const near = nearNames(name, titles);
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
  const { leftOut } = catalog.call;
  const lookup = new Lookup(catalog, open, entry);
  const parts = nameParts(name.replace(/!$/, ""));
  const found = parts.length > 0 ? await lookup.find(parts) : [];
  const [skipped] = lookup.skipped;
  if (skipped !== undefined) {
    const what = `${count(lookup.skipped.size, "more entry point")} that may have ${exactName(clip(name, 100))}`;
    leftOut(what, "too many to read", `Name one, as in ${open.source.prefix}${skipped}`);
  }
  if (found.length > 0) return excerptOf(found, parts.join("."), open.provider.ecosystem.comment);

  const module = moduleNamed(open, entry ?? "", parts);
  const path = module ?? entry;
  const document = await documentAt(catalog, open, path === undefined ? "" : apiId(path));
  if (module) return { document, range: rangeOf(document, "") };
  if (mayBeSection(document, name) && findSection(document.sections, name))
    return { document, range: rangeOf(document, name) };
  for (const { document: searched } of lookup.references.values())
    reportOmissions(searched.id, omissionsOf(searched.summary), leftOut);
  throw symbolNotFound(open, name, lookup);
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
  const document = await documentAt(catalog, open, entry === undefined ? open.path : apiId(entry));
  return { document, range: rangeOf(document, name) };
}
