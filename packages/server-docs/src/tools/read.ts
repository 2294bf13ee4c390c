import { batch, count, exactName, type Page, parts, under, z } from "@ferrule/core";
import { file } from "@ferrule/core/media";
import { tool } from "../define.ts";
import { omissionsOf } from "../index/store.ts";
import { outlineOf, pagesIn, textOf, tokensIn } from "../reading/views.ts";
import { resolveRef } from "../references.ts";
import type { Catalog } from "../sources/catalog.ts";
import { originalBytes, reportOmissions } from "../sources/selection.ts";

const LONG_TOKENS = 4000;

export async function readRef(catalog: Catalog, ref: string, outline = false): Promise<Page> {
  const { document, range } = await resolveRef(catalog, ref);
  const { id, pages, sections, summary, source } = document;
  const tokens = tokensIn(document, range);
  const long = tokens > LONG_TOKENS;
  const header = [
    exactName(id) + (range.fragment ? `#${range.fragment}` : ""),
    source.isLibrary
      ? source.collection.provider.label
      : summary.title !== sections[0]?.title && summary.title,
    pages && count(pages.length, pages[0]?.kind ?? "page"),
    (outline || long) && count(tokens, "token"),
    long && !outline && sections.length > 1 && "outline=true lists its sections",
    summary.warning,
  ];
  const { masker } = catalog.registry.host;
  const shown = pagesIn(document, range);
  const text = document.text.slice(range.start, range.end);
  const isSection = sections.some(({ anchor }) => anchor === range.fragment);
  // The index has only text. Core's reader adds a picture of each scan, but would drop the text that OCR found.
  const needsPictures = !outline && !isSection && shown.some(({ scan }) => scan) && !/^\[OCR\]$/m.test(text);
  const body = parts(({ leftOut }) => {
    if (!outline) masker.report(text, leftOut);
    if (needsPictures) {
      const fragment = `p${shown[0]?.name}-${shown.at(-1)?.name}`;
      return file(originalBytes(document), id, { fragment, mask: (page) => masker.text(page) });
    }
    const isShown = (name: string) => !pages || shown.some((part) => part.name === name);
    reportOmissions(
      id,
      omissionsOf(summary).filter(({ part }) => !part || isShown(part)),
      leftOut,
    );
    return (outline ? outlineOf : textOf)(document, range);
  });
  return under(header.filter(Boolean).join(" | "), body);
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
