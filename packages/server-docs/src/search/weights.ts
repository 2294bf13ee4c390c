import { escapeRegExp } from "@ferrule/core";
import type { Selection } from "../sources/selection.ts";
import type { Query } from "./query.ts";
import { type Correction, correct } from "./spelling.ts";

/** A query whose terms are weighted by their rarity in the sources that are searched. */
export interface WeightedQuery extends Query {
  /** The mean length of a part. */
  meanLength: number;
  /** The terms by which candidates are looked up. */
  lookupTerms: string[];
  /** Finds all its terms in one pass over an analysed text. */
  anyTerm: RegExp;
  /** The weight of all its terms, with those that no document has. */
  totalWeight: number;
  /** The words that no document has, each with the word that was used in its place. */
  unknown: Map<string, Correction | undefined>;
}

const MAX_CORRECTIONS = 4;
// The word may be right, and only absent, so its correction must not decide the ranking.
const CORRECTION_WEIGHT = 0.5;
const COMMON = 1000;
const ENOUGH_CANDIDATES = 30;

export function weigh(query: Query, selections: readonly Selection[]): WeightedQuery {
  const collections = selections.map(({ source }) => source.collection);
  const statistics = collections.map(({ store }) => store.statistics());
  const sum = (of: (counts: (typeof statistics)[number]) => number) =>
    statistics.reduce((all, one) => all + of(one), 0);
  const frequency = (term: string) => sum(({ partsWith }) => partsWith(term));
  const parts = sum((counts) => counts.parts);

  const unknown: WeightedQuery["unknown"] = new Map();
  const corrections = new Map<string, Correction>();
  for (const { text, parts: own } of query.words) {
    // A run of Chinese is several words, and some of its pairs of characters lie between two of them.
    const isKnown = /^[ -~]+$/.test(text) ? own.every(frequency) : own.some(frequency);
    if (isKnown || unknown.has(text)) continue;
    const correction =
      own.length === 1 && unknown.size < MAX_CORRECTIONS ? correct(text, collections) : undefined;
    unknown.set(text, correction);
    if (correction) corrections.set(own[0] as string, correction);
  }

  const terms = new Map<string, number>();
  let totalWeight = 0;
  for (const [typed, share] of query.terms) {
    const { term = typed, isCompletion = true } = corrections.get(typed) ?? {};
    const holders = frequency(term);
    const weight = share * Math.log(1 + (parts - Math.max(holders, 1) + 0.5) / (Math.max(holders, 1) + 0.5));
    totalWeight += weight;
    if (holders > 0 && !terms.has(term)) terms.set(term, isCompletion ? weight : weight * CORRECTION_WEIGHT);
  }
  const pairs = query.pairs.map(
    (pair) => pair.map((term) => corrections.get(term)?.term ?? term) as [string, string],
  );

  // A term in most of a large collection finds no good candidate that the others miss, and is the slowest to look up.
  const rare = [...terms.keys()].filter((term) => frequency(term) < Math.max(COMMON, parts / 2));
  const isNarrowed = selections.some(({ within, only }) => within || only);
  const enough = !isNarrowed && rare.some((term) => frequency(term) >= ENOUGH_CANDIDATES);
  const meanLength = sum(({ length }) => length) / parts;
  return {
    ...query,
    terms,
    pairs,
    meanLength,
    anyTerm: new RegExp(` (${[...terms.keys()].map(escapeRegExp).join("|")})(?= )`, "g"),
    lookupTerms: enough ? rare : [...terms.keys()],
    totalWeight,
    unknown,
  };
}
