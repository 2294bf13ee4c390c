import { clip, exactName, FerruleError } from "@ferrule/core";
import { findSection, rangeOf } from "../reading/fragment.ts";
import type { ResolvedRef } from "../reading/reference.ts";
import type { Catalog, Document } from "../sources/catalog.ts";
import { documentsIn, firstFew, type Selection } from "../sources/selection.ts";
import { symbolIn } from "./symbol.ts";

/** Finds the document or symbol that a reference with an ecosystem's prefix names. */
export async function resolveInLibrary(catalog: Catalog, ref: string): Promise<ResolvedRef> {
  const [name = "", ...rest] = ref.split("#");
  const fragment = rest.join("#");
  const [selection] = await catalog.select(name);
  if (selection && !selection.within) return inPackage(catalog, selection, fragment);
  const document = await catalog.read(await catalog.require(name));
  const symbol = document.info.api && findSymbol(document, fragment);
  return symbol || { document, range: rangeOf(document, fragment) };
}

function findSymbol(document: Document, name: string, exactly = false): ResolvedRef | undefined {
  const section = symbolIn(document.sections, name, exactly);
  return section && { document, range: { start: section.start, end: section.end, fragment: section.anchor } };
}

/** A package alone is its README. A name after it is a symbol of any entry point, else a section of the README. */
async function inPackage(catalog: Catalog, selection: Selection, name: string): Promise<ResolvedRef> {
  const all = documentsIn(selection);
  const references: Document[] = [];
  for (const found of name ? all.filter(({ info }) => info.api) : []) {
    const reference = await catalog.read(found);
    const target = findSymbol(reference, name, true);
    if (target) return target;
    references.push(reference);
  }
  const member = references.map((reference) => findSymbol(reference, name)).find(Boolean);
  if (member) return member;
  const first = all.find(({ path }) => /^readme(?:\.\w+)?$/i.test(path)) ?? all[0];
  const document = first && (await catalog.read(first));
  if (document && (!name || findSection(document.sections, name)))
    return { document, range: rangeOf(document, name) };
  const wanted = name.toLowerCase().replace(/^.*\./, "");
  const near = references
    .flatMap(({ sections }) => sections.map(({ anchor }) => anchor))
    .filter((anchor) => anchor.toLowerCase().includes(wanted))
    .sort((a, b) => a.length - b.length);
  throw new FerruleError(
    "not_found",
    `${selection.source.collection.provider.label} has no ${name ? `symbol ${exactName(clip(name, 100))}` : "documents or types"}`,
    near.length > 0
      ? `Try ${firstFew([...new Set(near)], 8)}`
      : `Try docs_search with in: "${selection.source.name}"`,
  );
}
