import { clip, jsonList, oneLine, type ResourceLink, typed } from "@ferrule/core";
import { file } from "@ferrule/core/media";
import { resource } from "./define.ts";
import { formatOf, MAX_TEXT_BYTES, mimeTypeOf } from "./formats/names.ts";
import { errorOf } from "./index/store.ts";
import { dependenciesOf, NPM } from "./npm/source.ts";
import { resolveRef } from "./reading/reference.ts";
import { pageAt, tokensIn } from "./reading/views.ts";
import type { Library } from "./sources/library.ts";
import { whitelistAt } from "./sources/origin.ts";
import { documentsIn, type Found, summariesIn } from "./sources/scope.ts";

const LINKS_PER_CHUNK = 1000;
const MAX_META_SECTIONS = 500;

async function everything(library: Library): Promise<Found[]> {
  return (await library.scopes()).flatMap(documentsIn);
}

export async function completeId(typedSoFar: string, { library }: { library: Library }): Promise<string[]> {
  const wanted = typedSoFar.toLowerCase();
  const ids = (await everything(library))
    .map(({ id }) => id)
    .filter((id) => id.toLowerCase().includes(wanted));
  return ids.sort(
    (a, b) => Number(b.toLowerCase().startsWith(wanted)) - Number(a.toLowerCase().startsWith(wanted)),
  );
}

function completePackage(typedSoFar: string, { library }: { library: Library }): string[] {
  return dependenciesOf(library.projects()).filter((name) => name.includes(typedSoFar));
}

async function textAt(library: Library, ref: string) {
  const { document, extent } = await resolveRef(library, ref);
  return typed(
    document.text.slice(extent.start, extent.end),
    document.info.declarations ? "text/x-typescript" : "text/markdown",
  );
}

function linkTo({ id, path, info }: Found): ResourceLink {
  return {
    uri: documentResource.uriOf({ doc_id: id }),
    name: id,
    mimeType: mimeTypeOf(path),
    size: info.size,
    annotations: { audience: ["user", "assistant"], lastModified: new Date(info.modifiedMs).toISOString() },
  };
}

async function watchDocument(library: Library, id: string, changed: () => void) {
  const { source, path } = await library.require(id);
  return source.collection.watch((files) => files.get(path)?.stamp, changed);
}

export const documentResource = resource({
  name: "document",
  uri: "docs://documents/{+doc_id}",
  description: "One document. A text file comes as it is; HTML, PDF, Office and notebooks come as Markdown.",
  async read({ doc_id }, { library }) {
    const found = await library.find(doc_id);
    const format = found && !found.info.problem && formatOf(found.path);
    if (!found || (format !== "markdown" && format !== "mdx" && format !== "text"))
      return textAt(library, doc_id);
    const { root, privatePaths } = found.source.collection.origin;
    const whitelist = whitelistAt(root, privatePaths);
    return file(
      whitelist.read(whitelist.locate(`./${found.info.file ?? found.path}`), MAX_TEXT_BYTES).bytes,
      found.path,
    );
  },
  async list({ library }, after = ""): Promise<{ items: ResourceLink[]; next: string | undefined }> {
    const rest = (await everything(library))
      .filter(({ id }) => id > after)
      .sort((a, b) => (a.id < b.id ? -1 : 1));
    const items = rest.slice(0, LINKS_PER_CHUNK).map(linkTo);
    return { items, next: rest.length > items.length ? items.at(-1)?.name : undefined };
  },
  complete: { doc_id: completeId },
  watch: ({ doc_id }, { library }, changed) => watchDocument(library, doc_id, changed),
});

export const documentsResource = resource({
  name: "documents",
  uri: "docs://documents",
  description: "Every document's id, title, type and size.",
  mimeType: "application/json",
  annotations: { audience: ["assistant"] },
  async read(_, { library }) {
    const scopes = await library.scopes();
    const rows = (await library.consult(scopes, () => scopes.flatMap(summariesIn))).map(
      ({ id, path, info, summary }) => ({
        id,
        title: summary?.title || undefined,
        mime_type: mimeTypeOf(path),
        size_bytes: info.size,
        skipped: summary?.problem ? errorOf(summary.problem).what : undefined,
      }),
    );
    return jsonList("documents", rows, ({ id }) => id);
  },
  async watch(_, { library }, changed) {
    const state = (files: ReadonlyMap<string, { stamp: string }>) =>
      [...files].map(([path, { stamp }]) => path + stamp).join();
    const stops = (await library.sources()).map(({ collection }) => collection.watch(state, changed));
    return () => {
      for (const stop of stops) stop();
    };
  },
});

export const metaResource = resource({
  name: "document-meta",
  uri: "docs://documents/{+doc_id}/meta",
  description: "A document's size, opening words and outline.",
  mimeType: "application/json",
  async read({ doc_id }, { library }) {
    const read = await library.read(await library.require(doc_id));
    const { id, path, info, summary, text, sections, pages } = read;
    const outline = sections.slice(0, MAX_META_SECTIONS).map((section) => ({
      section: section.anchor,
      title: section.title,
      level: section.level,
      page: pages && pageAt(pages, section.start),
      tokens: tokensIn(read, section),
    }));
    return JSON.stringify({
      id,
      title: summary.title || undefined,
      mime_type: mimeTypeOf(path),
      size_bytes: info.size,
      tokens: summary.tokens,
      pages: pages?.length,
      warning: summary.warning ?? undefined,
      preview: clip(oneLine(text.slice(0, 1000)), 200),
      outline,
      sections_left_out: sections.length - outline.length || undefined,
    });
  },
  complete: { doc_id: completeId },
  watch: ({ doc_id }, { library }, changed) => watchDocument(library, doc_id, changed),
});

export const symbolResource = resource({
  name: "library-symbol",
  uri: "docs://lib/{+package}/api/{symbol}",
  description: "The signature and comment of one symbol of an installed npm package.",
  mimeType: "text/x-typescript",
  read: (variables, { library }) => textAt(library, `${NPM}${variables.package}#${variables.symbol}`),
  complete: { package: completePackage },
});

export const readmeResource = resource({
  name: "library-docs",
  uri: "docs://lib/{+package}/docs",
  description: "The README of an installed npm package.",
  mimeType: "text/markdown",
  read: (variables, { library }) => textAt(library, NPM + variables.package),
  complete: { package: completePackage },
});
