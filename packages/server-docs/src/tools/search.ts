import { type Entry, FerruleError, pageUpstream, parts, stream, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { renderHit } from "../search/hit.ts";
import { parseQuery } from "../search/query.ts";
import { rank } from "../search/rank.ts";
import type { Catalog } from "../sources/catalog.ts";
import { reportSkipped, reportUnlisted } from "../sources/selection.ts";

export async function searchIn(catalog: Catalog, question: string, within: string | undefined, limit = 5) {
  const query = parseQuery(question);
  if (query.terms.size === 0)
    throw new FerruleError("invalid", "The query has no words", "Give words to look for");
  const selections = await catalog.select(within);
  return stream(async function* (from, view) {
    // Collected here, so that corruption found while rendering a hit is repaired too.
    yield* await catalog.whenIndexed(selections, async () => {
      const { round, terms } = rank(query, selections);
      const hits = pageUpstream(
        async (number: number | undefined) => round(number ?? 0),
        (hit) => renderHit(hit, terms),
        {
          more: "weaker matches",
          limit,
          key: ({ match, passage }) => `${match.id} ${match.number} ${passage}`,
          empty: "No document has any of those words. Try others, or docs_list.",
        },
      );
      const libraries = selections.filter(({ source }) => source.isLibrary);
      const versions = libraries.map(({ source }) => source.collection.provider.label).join(", ");
      reportUnlisted(selections, view.leftOut);
      reportSkipped(selections, view.leftOut);
      const entries: Entry[] = [];
      for await (const entry of parts(versions && `(${versions})`, hits).entries(from, view))
        entries.push(entry);
      return entries;
    });
  });
}

export const search = tool({
  name: "search",
  effect: "read",
  description:
    "Search the documents with a question or keywords. Gives the best sections, each with its ref and passage.",
  input: {
    query: z.string().max(2000),
    in: z
      .string()
      .max(4096)
      .optional()
      .describe("Source, path prefix, or npm:<package> for an installed library"),
    limit: z.number().int().min(1).max(100).optional(),
  },
  target: (args) => args.in,
  run: ({ query, in: within, limit }, { catalog }) => searchIn(catalog, query, within, limit),
});
