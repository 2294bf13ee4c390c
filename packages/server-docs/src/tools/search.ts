import { type Entry, FerruleError, stream, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { parseQuery } from "../search/query.ts";
import { resultsOf } from "../search/results.ts";
import type { Catalog } from "../sources/catalog.ts";

const DEFAULT_LIMIT = 10;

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
      const results = resultsOf(query, selections, limit, catalog.registry.host.masker, view.leftOut);
      const entries: Entry[] = [];
      for await (const entry of results.entries(from, view)) entries.push(entry);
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
