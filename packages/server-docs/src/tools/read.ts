import { batch, count, exactName, type Page, under, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { pageNoun } from "../formats/names.ts";
import { outlineOf, textOf, tokensIn } from "../reading/views.ts";
import { resolveRef } from "../references.ts";
import type { Catalog } from "../sources/catalog.ts";

const LONG_TOKENS = 4000;

export async function readRef(catalog: Catalog, ref: string, outline = false): Promise<Page> {
  const { document, range } = await resolveRef(catalog, ref);
  const { id, path, pages, sections, summary, source } = document;
  const tokens = tokensIn(document, range);
  const long = tokens > LONG_TOKENS;
  const header = [
    exactName(id) + (range.fragment ? `#${range.fragment}` : ""),
    source.isLibrary
      ? source.collection.provider.label
      : summary.title !== sections[0]?.title && summary.title,
    pages && count(pages.length, pageNoun(path)),
    (outline || long) && count(tokens, "token"),
    long && !outline && sections.length > 1 && "outline=true lists its sections",
    summary.warning,
  ];
  return under(header.filter(Boolean).join(" | "), (outline ? outlineOf : textOf)(document, range));
}

export const read = tool({
  name: "read",
  effect: "read",
  description:
    "Read documents, sections or pages. With outline, list their sections and sizes in tokens instead.",
  input: {
    refs: z
      .array(z.string().max(4096))
      .min(1)
      .max(100)
      .describe("id, id#section, id#p3-5 or npm:<name>#Symbol.member"),
    outline: z.boolean().optional(),
  },
  target: ({ refs }) => refs,
  run: ({ refs, outline }, { catalog }) =>
    batch(refs, (ref) => readRef(catalog, ref, outline), { noun: "ref", label: exactName }),
});
