import { type LeftOut, type Page, pageUpstream, parts } from "@ferrule/core";
import type { Masker } from "@ferrule/core/files";
import { firstFew, reportIncomplete, reportUnlisted, type Selection } from "../sources/selection.ts";
import { isWeakMatch, reportUnusedWords, weakMatchNote } from "./advice.ts";
import { hitRenderer } from "./hit.ts";
import type { Query } from "./query.ts";
import { CANDIDATES, type Hit, rank } from "./rank.ts";
import { weigh } from "./weights.ts";

/** Ranks the selected documents, pages the hits, and reports what the search did not cover. */
export function resultsOf(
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
  return parts(versions && `(${versions})`, isWeak && weakMatchNote(first.items, selections, weighted), hits);
}
