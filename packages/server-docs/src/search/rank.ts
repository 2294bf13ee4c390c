import type { Chunk } from "@ferrule/core";
import type { Selection } from "../sources/selection.ts";
import { groupCopies, type Match } from "./copies.ts";
import type { Query } from "./query.ts";
import { score, type WeightedQuery } from "./score.ts";

export interface Hit {
  match: Match;
  passage: number;
  /** Its place in the ranking, from 0. */
  position: number;
  score: number;
  /** The ids of the same page elsewhere. */
  copies: string[];
  /** In an API reference, what is the same in every entry point that exports it. */
  symbol: string | undefined;
}

export interface Ranking {
  /** What each term is worth. */
  terms: ReadonlyMap<string, number>;
  /** The hits of one round of candidates. Later rounds are scored only for a reader who pages that far. */
  round(number: number): Chunk<Hit, number>;
}

const CANDIDATES = 300;
const ROUND = 30;
// Each further hit in one document counts for less, so that a long page cannot crowd out the rest.
const REPEAT = 0.8;
const COMMON = 1000;

/** Weighs terms by their rarity. A word that no document has stands for the commonest one that starts with it. */
function weigh(query: Query, selections: readonly Selection[]) {
  const stores = selections.map(({ source }) => source.collection.store);
  const statistics = stores.map((store) => store.statistics());
  const sum = (of: (counts: (typeof statistics)[number]) => number) =>
    statistics.reduce((all, one) => all + of(one), 0);
  const frequency = (term: string) => sum(({ partsWith }) => partsWith(term));
  const parts = sum((counts) => counts.parts);
  const completed = new Map<string, string>();
  const terms = new Map<string, number>();
  for (const [typed, share] of query.terms) {
    const guess = frequency(typed) === 0 && /^[a-z]{4,}$/.test(typed);
    const term = (guess && stores.map((store) => store.completion(typed)).find(Boolean)) || typed;
    const holders = frequency(term);
    completed.set(typed, term);
    if (holders > 0) terms.set(term, share * Math.log(1 + (parts - holders + 0.5) / (holders + 0.5)));
  }
  const pairs = query.pairs.map((pair) => pair.map((term) => completed.get(term)) as [string, string]);
  // A term in most of a large collection nominates nothing that the others do not, and is the slowest to look up.
  const rare = [...terms.keys()].filter((term) => frequency(term) < Math.max(COMMON, parts / 2));
  const enough = !selections.some(({ within }) => within) && rare.some((term) => frequency(term) >= ROUND);
  return {
    weighted: { ...query, terms, pairs, meanLength: sum(({ length }) => length) / parts },
    lookupTerms: enough ? rare : [...terms.keys()],
  };
}

/** The newest copy that has as much of the query as any has. */
function scoreGroup(group: readonly Match[], query: WeightedQuery): Hit[] {
  const versions = new Map<string, Match>();
  for (const match of group) if (!versions.has(match.hash)) versions.set(match.hash, match);
  const scored = [...versions.values()].map((match) => ({
    match,
    ...score(match.source.collection.store.terms(match.part), query),
  }));
  const { match, passages } = scored.reduce((best, older) => (older.coverage > best.coverage ? older : best));
  const copies = group.filter((other) => other !== match).map(({ id }) => id);
  const { api, weight = 1 } = match.source.collection.files.get(match.path) ?? {};
  return passages.map(({ index, score, terms }) => ({
    match,
    passage: index,
    score: score * weight,
    copies: api ? [] : copies,
    symbol: api && terms,
    position: 0,
  }));
}

/** The full-text index nominates parts, and each of their passages is then scored by itself. */
export function rank(query: Query, selections: readonly Selection[]): Ranking {
  const { weighted, lookupTerms } = weigh(query, selections);
  const candidates = selections.flatMap(({ source, within }) => {
    const { store, files, pending } = source.collection;
    return (lookupTerms.length > 0 ? store.candidates(lookupTerms, within, CANDIDATES) : [])
      .filter(({ path }) => files.has(path) && !pending.has(path))
      .map((candidate, place) =>
        Object.assign(candidate, { source, id: source.prefix + candidate.path, place }),
      );
  });
  // Two indexes' scores cannot be compared, so each nominates in turn.
  const groups = groupCopies(candidates.sort((a, b) => a.place - b.place));
  const size = ROUND * Math.min(selections.length, 4);
  return {
    terms: weighted.terms,
    round(number) {
      const scored = groups
        .slice(number * size, (number + 1) * size)
        .flatMap((group) => scoreGroup(group, weighted));
      const byScore = (a: Hit, b: Hit) => b.score - a.score;
      const symbols = new Set<string>();
      const hits = scored
        .sort(byScore)
        .filter(({ symbol }) => !symbol || (!symbols.has(symbol) && symbols.add(symbol)));
      const seen = new Map<string, number>();
      for (const hit of hits) {
        if (hit.symbol) continue;
        const earlier = seen.get(hit.match.id) ?? 0;
        seen.set(hit.match.id, earlier + 1);
        hit.score *= REPEAT ** Math.min(earlier, 3);
        if (earlier > 0) hit.copies = [];
      }
      for (const [index, hit] of hits.sort(byScore).entries()) hit.position = number * size + index;
      return { items: hits, next: (number + 1) * size < groups.length ? number + 1 : undefined };
    },
  };
}
