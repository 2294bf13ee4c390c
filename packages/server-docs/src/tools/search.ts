import {
  type Entry,
  FerruleError,
  type LeftOut,
  type Page,
  pageUpstream,
  parts,
  stream,
  z,
} from "@ferrule/core";
import type { Masker } from "@ferrule/core/files";
import { tool } from "../define.ts";
import { isWeakMatch, reportUnusedWords, weakMatchNote } from "../search/advice.ts";
import { hitRenderer } from "../search/hit.ts";
import { parseQuery, type Query } from "../search/query.ts";
import { CANDIDATES, type Hit, rank } from "../search/rank.ts";
import { weigh } from "../search/weights.ts";
import type { Catalog } from "../sources/catalog.ts";
import { firstFew, reportIncomplete, reportUnlisted, type Selection } from "../sources/selection.ts";

const DEFAULT_LIMIT = 10;

function resultsOf(
  query: Query,
  selections: readonly Selection[],
  limit: number,
  masker: Masker,
  leftOut: LeftOut,
): Page {
  const weighted = weigh(query, selections);
  const { round, truncated } = rank(weighted, selections);
  const first = round(0);
  const isWeak = isWeakMatch(first.items, weighted);
  const render = hitRenderer(weighted.terms, limit, isWeak);
  let last: Hit | undefined;
  const hits = pageUpstream(
    async (number: number | undefined) => {
      const chunk = number ? round(number) : first;
      if (chunk.next === undefined) last = chunk.items.at(-1);
      return chunk;
    },
    (hit) => {
      if (truncated && hit === last)
        leftOut(
          "weaker matches",
          `since at most ${CANDIDATES} documents are ranked`,
          "Add words, or narrow it with in",
        );
      const text = render(hit);
      masker.report(text, leftOut);
      return text;
    },
    {
      more: "weaker matches",
      limit,
      key: ({ match, passage }) => `${match.id} ${match.number} ${passage}`,
      empty: "No document has any of those words. Try others, or docs_list.",
    },
  );
  if (first.items.length > 0) reportUnusedWords(weighted, leftOut);
  if (
    (isWeak || first.items.length === 0) &&
    selections.some(({ source }) => source.collection.provider.hasIgnoreFile)
  )
    leftOut("files that .gitignore covers", "which are not indexed", "Name their folder as a source");
  reportUnlisted(selections, leftOut);
  reportIncomplete(selections, leftOut);
  const libraries = new Set(
    first.items
      .slice(0, limit)
      .map(({ match }) => match.source)
      .filter(({ isLibrary }) => isLibrary),
  );
  const versions = firstFew(
    [...libraries].map(({ collection }) => collection.provider.label),
    limit,
  );
  return parts(versions && `(${versions})`, isWeak && weakMatchNote(first.items, selections), hits);
}

export async function searchIn(
  catalog: Catalog,
  question: string,
  within: string | undefined,
  limit = DEFAULT_LIMIT,
) {
  const query = parseQuery(question);
  if (query.terms.size === 0)
    throw new FerruleError("invalid", "The query has no words", "Give words to look for");
  const selections = await catalog.select(within);
  return stream(async function* (from, view) {
    // Collected here, so that corruption found while rendering a hit is repaired too.
    yield* await catalog.whenIndexed(selections, async () => {
      const entries: Entry[] = [];
      for await (const entry of resultsOf(
        query,
        selections,
        limit,
        catalog.registry.host.masker,
        view.leftOut,
      ).entries(from, view))
        entries.push(entry);
      return entries;
    });
  });
}

export const search = tool({
  name: "search",
  effect: "read",
  description: "Search the documents with a question or keywords. Gives the best passages and their refs.",
  input: {
    query: z.string().max(2000),
    in: z
      .string()
      .max(4096)
      .optional()
      .describe("Source, path, glob, !excluded, or an installed library: npm:, pypi:, go: or crate:<name>"),
    limit: z.number().int().min(1).max(100).optional(),
  },
  target: (args) => args.in,
  run: ({ query, in: within, limit }, { catalog }) => searchIn(catalog, query, within, limit),
});
