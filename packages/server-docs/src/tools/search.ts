import { type Entry, FerruleError, type Page, pageUpstream, parts, stream, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { NPM } from "../npm/source.ts";
import { renderHit } from "../search/hit.ts";
import { parseQuery } from "../search/query.ts";
import { rank } from "../search/rank.ts";
import type { Library } from "../sources/library.ts";
import { unfinished, unsearched } from "../sources/scope.ts";

/** The hits that are left are not counted, and a reader should know that they rank lower. */
function ranked(hits: Page): Page {
  return stream(async function* (from, view) {
    for await (const entry of hits.entries(from, view))
      yield { ...entry, rest: () => ({ ...entry.rest(), left: "weaker matches" }) };
  });
}

export async function searchIn(library: Library, question: string, within: string | undefined, limit = 5) {
  const query = parseQuery(question);
  if (query.terms.size === 0)
    throw new FerruleError("invalid", "The query has no words", "Give words to look for");
  const scopes = await library.scopes(within);
  return stream(async function* (from, view) {
    // Gathered here, so that damage found while a hit is shown is mended too.
    yield* await library.consult(scopes, async () => {
      const { round, terms } = rank(query, scopes);
      const hits = pageUpstream(
        async (number: number | undefined) => round(number ?? 0),
        (hit) => renderHit(hit, terms),
        {
          noun: "hit",
          limit,
          key: ({ match, passage }) => `${match.id} ${match.number} ${passage}`,
          empty: "No document has any of those words. Try others, or docs_list.",
        },
      );
      const versions = scopes.flatMap(({ source }) =>
        source.name.startsWith(NPM) ? [`(${source.collection.origin.label})`] : [],
      );
      const notes = [...versions, ...library.leftOut(), ...unfinished(scopes), ...unsearched(scopes)].join(
        "\n",
      );
      const entries: Entry[] = [];
      for await (const entry of parts(notes, ranked(hits)).entries(from, view)) entries.push(entry);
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
  run: ({ query, in: within, limit }, { library }) => searchIn(library, query, within, limit),
});
