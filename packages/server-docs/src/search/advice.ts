import { clip, type LeftOut, oneLine } from "@ferrule/core";
import { analyse } from "../analysis/analyser.ts";
import { documentsIn, type Selection, summariesIn } from "../sources/selection.ts";
import { MAX_TERMS } from "./query.ts";
import type { Hit } from "./rank.ts";
import type { WeightedQuery } from "./weights.ts";

// A match is weak if none of the first hits has this share of the query's weight.
const GOOD_COVERAGE = 0.65;
const HITS_CHECKED = 3;
const DOCUMENTS_OF_HITS = 4;
const SMALL_SOURCE = 20;
const MAX_HEADINGS = 60;

const quoted = (word: string) => `"${clip(oneLine(word), 60)}"`;

/** Reports the words of the query that were not searched for as they were typed. */
export function reportUnusedWords({ unknown, truncated }: WeightedQuery, leftOut: LeftOut): void {
  for (const [word, correction] of unknown) {
    const how = correction ? `Used the nearest word, ${quoted(correction.word)}` : "Try a synonym";
    leftOut(quoted(word), "which no indexed text has", how);
  }
  if (truncated) leftOut("the end of the query", `past ${MAX_TERMS} terms`, "Ask a shorter question");
}

export function isWeakMatch(hits: readonly Hit[], { terms, totalWeight }: WeightedQuery): boolean {
  const coverage = (hit: Hit) => {
    const text = hit.terms + analyse(`${hit.match.title} ${hit.match.path}`);
    return [...terms].reduce((sum, [term, weight]) => sum + (text.includes(` ${term} `) ? weight : 0), 0);
  };
  return (
    hits.length > 0 && hits.slice(0, HITS_CHECKED).every((hit) => coverage(hit) < GOOD_COVERAGE * totalWeight)
  );
}

/** Says that the match is weak, and shows the documents' own headings, from which a model can pick better words. */
export function weakMatchNote(
  hits: readonly Hit[],
  selections: readonly Selection[],
  { terms }: WeightedQuery,
): string {
  const nearest = [...new Map(hits.map(({ match }) => [match.id, match])).values()].slice(
    0,
    DOCUMENTS_OF_HITS,
  );
  const all = selections.flatMap(documentsIn);
  // In a small source, the answer may well be in a document that has none of the words.
  const others =
    all.length <= SMALL_SOURCE ? selections.flatMap(summariesIn).filter(({ summary }) => summary?.hash) : [];
  const sections = [...nearest, ...others].flatMap(
    ({ source, path }) => source.collection.store.outline(path).sections,
  );
  const shown = sections.filter(({ level, hidden }) => level <= 3 && !hidden);
  const titles = [...new Set(shown.map(({ title }) => clip(title, 50)))];
  // The first headings of a long reference are as a rule about something else.
  const isRelated = (title: string) =>
    analyse(title)
      .split(" ")
      .some((term) => terms.has(term));
  const ordered = titles.length > MAX_HEADINGS ? new Set([...titles.filter(isRelated), ...titles]) : titles;
  const headings = [...ordered].slice(0, MAX_HEADINGS).join("; ");
  const advice = headings ? `Try synonyms, or words from these headings: ${headings}` : "Try synonyms.";
  return `(Weak match: no passage has most of the query. ${advice})`;
}
