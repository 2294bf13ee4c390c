import { clip, jsonList, oneLine, type ResourceLink, typed } from "@ferrule/core";
import { decodeText } from "@ferrule/core/internal/media";
import { file } from "@ferrule/core/media";
import { resource } from "./define.ts";
import { formatOf, mimeTypeOf } from "./formats/names.ts";
import { errorOf, omissionsOf } from "./index/store.ts";
import { ecosystemOf } from "./libraries/index.ts";
import { pageAt, tokensIn } from "./reading/views.ts";
import { resolveRef } from "./references.ts";
import type { Catalog } from "./sources/catalog.ts";
import {
  type DocumentEntry,
  documentsIn,
  originalBytes,
  reportOmissions,
  reportUnlisted,
  summariesIn,
} from "./sources/selection.ts";

const LINKS_PER_CHUNK = 1000;
const SERVED_AS_IS = ["markdown", "mdx", "asciidoc", "text", "table"];
const MAX_META_SECTIONS = 500;

async function everything(catalog: Catalog): Promise<DocumentEntry[]> {
  return (await catalog.select()).flatMap(documentsIn);
}

export async function completeId(typedSoFar: string, { catalog }: { catalog: Catalog }): Promise<string[]> {
  const wanted = typedSoFar.toLowerCase();
  const ids = (await everything(catalog))
    .map(({ id }) => id)
    .filter((id) => id.toLowerCase().includes(wanted));
  return ids.sort(
    (a, b) => Number(b.toLowerCase().startsWith(wanted)) - Number(a.toLowerCase().startsWith(wanted)),
  );
}

async function textAt(catalog: Catalog, ref: string) {
  const { document, range } = await resolveRef(catalog, ref);
  const text = document.text.slice(range.start, range.end);
  reportOmissions(document.id, omissionsOf(document.summary), catalog.call.leftOut);
  catalog.registry.host.masker.report(text, catalog.call.leftOut);
  return typed(text, ecosystemOf(document.info.api?.ecosystem ?? "")?.mimeType ?? "text/markdown");
}

function linkTo({ id, path, info }: DocumentEntry): ResourceLink {
  return {
    uri: documentResource.uriOf({ doc_id: id }),
    name: id,
    mimeType: mimeTypeOf(path),
    size: info.size,
    annotations: { audience: ["user", "assistant"], lastModified: new Date(info.modifiedMs).toISOString() },
  };
}

async function watchDocument(catalog: Catalog, id: string, changed: () => void) {
  const { source, path } = await catalog.require(id);
  return source.collection.watch((files) => files.get(path)?.stamp, changed);
}

export const documentResource = resource({
  name: "document",
  uri: "docs://documents/{+doc_id}",
  description: "One document. A text file comes as it is; HTML, PDF, Office and notebooks come as Markdown.",
  async read({ doc_id }, { catalog }) {
    const found = await catalog.find(doc_id);
    const format =
      found && !found.info.problem && !found.info.api && (found.info.format ?? formatOf(found.path));
    if (!found || !SERVED_AS_IS.includes(format || "")) return textAt(catalog, doc_id);
    const { masker } = catalog.registry.host;
    const bytes = masker.bytes(originalBytes(found));
    masker.report(decodeText(bytes).text, catalog.call.leftOut);
    return file(bytes, found.path);
  },
  async list({ catalog }, after = ""): Promise<{ items: ResourceLink[]; next: string | undefined }> {
    const rest = (await everything(catalog))
      .filter(({ id }) => id > after)
      .sort((a, b) => (a.id < b.id ? -1 : 1));
    const items = rest.slice(0, LINKS_PER_CHUNK).map(linkTo);
    return { items, next: rest.length > items.length ? items.at(-1)?.name : undefined };
  },
  complete: { doc_id: completeId },
  watch: ({ doc_id }, { catalog }, changed) => watchDocument(catalog, doc_id, changed),
});

export const documentsResource = resource({
  name: "documents",
  uri: "docs://documents",
  description: "Every document's id, title, type and size.",
  mimeType: "application/json",
  annotations: { audience: ["assistant"] },
  async read(_, { catalog, leftOut }) {
    const selections = await catalog.select();
    const rows = (await catalog.whenIndexed(selections, () => selections.flatMap(summariesIn))).map(
      ({ id, path, info, summary }) => ({
        id,
        title: summary?.title || undefined,
        mime_type: mimeTypeOf(path),
        size_bytes: info.size,
        skipped: summary?.problem ? errorOf(summary.problem).what : undefined,
      }),
    );
    reportUnlisted(selections, leftOut);
    return jsonList("documents", rows, ({ id }) => id);
  },
  async watch(_, { catalog }, changed) {
    const state = (files: ReadonlyMap<string, { stamp: string }>) =>
      [...files].map(([path, { stamp }]) => path + stamp).join();
    const stops = (await catalog.sources()).map(({ collection }) => collection.watch(state, changed));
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
  async read({ doc_id }, { catalog }) {
    const read = await catalog.read(await catalog.require(doc_id));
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
      warning:
        [summary.warning, ...omissionsOf(summary).map(({ what, why }) => `lacks ${what}, ${why}`)]
          .filter(Boolean)
          .join("; ") || undefined,
      preview: clip(oneLine(text.slice(0, 1000)), 200),
      outline,
      sections_left_out: sections.length - outline.length || undefined,
    });
  },
  complete: { doc_id: completeId },
  watch: ({ doc_id }, { catalog }, changed) => watchDocument(catalog, doc_id, changed),
});
