import { unescape as percentDecode } from "node:querystring";
import { clip, exactName, FerruleError } from "@ferrule/core";
import { NPM } from "../npm/source.ts";
import type { Document, Library } from "../sources/library.ts";
import { documentsIn, type Scope, someOf } from "../sources/scope.ts";
import { type Extent, extentOf, findSection } from "./fragment.ts";
import { symbolIn } from "./symbol.ts";

export interface Target {
  document: Document;
  extent: Extent;
}

const MAX_HASHES_IN_NAME = 8;

function fromUri(ref: string): string {
  const [, id] = /^docs:\/\/documents\/(.+)$/s.exec(ref) ?? [];
  const [, name, symbol] = /^docs:\/\/lib\/(.+?)\/(?:api\/([^/]+)|docs)$/s.exec(ref) ?? [];
  return id || name ? percentDecode(id ?? `${NPM}${name}#${symbol ?? ""}`) : ref;
}

/** The document and the stretch of it that a reference names. */
export async function resolveRef(library: Library, ref: string): Promise<Target> {
  const pieces = fromUri(ref)
    .replace(/^npm:node:([\w/]+)#/, "npm:node#$1.")
    .split("#");
  // A file's name may hold a `#` too, so the longest name that is a document wins.
  let length = ref.startsWith(NPM) ? 1 : Math.min(pieces.length, MAX_HASHES_IN_NAME);
  const name = () => pieces.slice(0, length).join("#");
  const find = () => library.find(name()).catch(() => undefined);
  while (length > 1 && !(await find())) length--;
  const fragment = pieces.slice(length).join("#");
  if (name().startsWith(NPM)) {
    const [scope] = await library.scopes(name());
    if (scope && !scope.within) return inPackage(library, scope, fragment);
  }
  const document = await library.read(await library.require(name()));
  const symbol = document.info.declarations && findSymbol(document, fragment);
  return symbol || { document, extent: extentOf(document, fragment) };
}

function findSymbol(document: Document, name: string, exactly = false): Target | undefined {
  const section = symbolIn(document.sections, name, exactly);
  return (
    section && { document, extent: { start: section.start, end: section.end, fragment: section.anchor } }
  );
}

/** A package alone is its README. A name after it is a symbol of any entry point, else a section of the README. */
async function inPackage(library: Library, scope: Scope, name: string): Promise<Target> {
  const all = documentsIn(scope);
  const references: Document[] = [];
  for (const found of name ? all.filter(({ info }) => info.declarations) : []) {
    const reference = await library.read(found);
    const target = findSymbol(reference, name, true);
    if (target) return target;
    references.push(reference);
  }
  const member = references.map((reference) => findSymbol(reference, name)).find(Boolean);
  if (member) return member;
  const first = all.find(({ path }) => /^readme(?:\.\w+)?$/i.test(path)) ?? all[0];
  const document = first && (await library.read(first));
  if (document && (!name || findSection(document.sections, name)))
    return { document, extent: extentOf(document, name) };
  const wanted = name.toLowerCase().replace(/^.*\./, "");
  const near = references
    .flatMap(({ sections }) => sections.map(({ anchor }) => anchor))
    .filter((anchor) => anchor.toLowerCase().includes(wanted))
    .sort((a, b) => a.length - b.length);
  throw new FerruleError(
    "not_found",
    `${scope.source.collection.origin.label} has no ${name ? `symbol ${exactName(clip(name, 100))}` : "documents or types"}`,
    near.length > 0
      ? `Try ${someOf([...new Set(near)], 8)}`
      : `Try docs_search with in: "${scope.source.name}"`,
  );
}
