import type { Chunk } from "@ferrule/core";
import type { Selection } from "../sources/selection.ts";
import { groupCopies, type Match } from "./copies.ts";
import { historyWeight } from "./history.ts";
import { score } from "./score.ts";
import type { WeightedQuery } from "./weights.ts";

export interface Hit {
  match: Match;
  passage: number;
  /** The analysed words of the passage and its headings. */
  terms: string;
  score: number;
  /** The ids of the same page elsewhere. */
  copies: string[];
  /** Set in an API reference, where each passage is a symbol. */
  isSymbol: boolean;
}

export interface Ranking {
  /** Whether documents with words of the query were left unranked. */
  truncated: boolean;
  /** Scores one round of candidates. Later rounds are scored only for a reader who pages that far. */
  round(number: number): Chunk<Hit, number>;
}

export const CANDIDATES = 300;
const ROUND = 30;
// Each further hit in one document counts for less, so that a long page cannot crowd out the rest.
const REPEAT = 0.8;
// A shorter text, such as "Default: false", means something else under each heading.
const MIN_REPEAT = 200;

/** Scores the passages of one copy in a group: the newest, unless an older one has more of the query. */
function scoreGroup(
  group: readonly Match[],
  query: WeightedQuery,
  weightOf: (path: string) => number,
): Hit[] {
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
    score: score * weight * weightOf(match.path),
    copies: api ? [] : copies,
    terms,
    isSymbol: !!api,
  }));
}

/** Several entry points can export one symbol, and a file such as `llms-full.txt` repeats the passages of others. */
function withoutRepeats(hits: readonly Hit[]): Hit[] {
  const firsts = new Map<string, Hit>();
  const named = new Set<string>();
  return hits.filter((hit) => {
    const { isSymbol, terms, match } = hit;
    const body = terms.slice(terms.indexOf("\n"));
    const key = isSymbol ? terms : body.length > MIN_REPEAT ? body : undefined;
    const first = key && firsts.get(key);
    if (first && !isSymbol && first.match.id !== match.id)
      first.copies = [...new Set([...first.copies, match.id])];
    if (first && (isSymbol || first.match.id !== match.id)) return false;
    if (key) firsts.set(key, hit);
    // A page's copies are named once.
    if (named.has(match.id)) hit.copies = [];
    named.add(match.id);
    return true;
  });
}

/** Takes candidates from the full-text index, and then scores each of their passages. */
export function rank(query: WeightedQuery, selections: readonly Selection[]): Ranking {
  const { lookupTerms, terms, text } = query;
  const weightOf = historyWeight(text);
  let truncated = lookupTerms.length < terms.size;
  const candidates = selections.flatMap(({ source, within, only }) => {
    const { store, files, pending } = source.collection;
    const found =
      lookupTerms.length > 0 ? store.candidates(lookupTerms, only ? [...only] : within, CANDIDATES) : [];
    truncated ||= found.length === CANDIDATES;
    const current = found.filter(({ path }) => files.has(path) && !pending.has(path));
    for (const candidate of current) candidate.bm25 *= weightOf(candidate.path);
    return current
      .sort((a, b) => a.bm25 - b.bm25)
      .map((candidate, place) =>
        Object.assign(candidate, { source, id: source.prefix + candidate.path, place }),
      );
  });
  // Two indexes' scores cannot be compared, so they take turns.
  const groups = groupCopies(candidates.sort((a, b) => a.place - b.place));
  const size = Math.max(ROUND * Math.min(selections.length, 4), 2 * selections.length);
  return {
    truncated,
    round(number) {
      const scored = groups
        .slice(number * size, (number + 1) * size)
        .flatMap((group) => scoreGroup(group, query, weightOf));
      const byScore = (a: Hit, b: Hit) => b.score - a.score;
      const hits = withoutRepeats(scored.sort(byScore));
      const seen = new Map<string, number>();
      for (const hit of hits) {
        if (hit.isSymbol) continue;
        const earlier = seen.get(hit.match.id) ?? 0;
        seen.set(hit.match.id, earlier + 1);
        hit.score *= REPEAT ** Math.min(earlier, 3);
      }
      return {
        items: hits.sort(byScore),
        next: (number + 1) * size < groups.length ? number + 1 : undefined,
      };
    },
  };
}
