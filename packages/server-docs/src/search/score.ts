import type { WeightedQuery } from "./weights.ts";

export interface Scored {
  /** The weight of the query's terms that the part holds at all. */
  coverage: number;
  /** The best passage of each section or page, best first. */
  passages: { index: number; score: number; terms: string }[];
}

// BM25 with its usual constants, over fields: a word in a title counts as several in the text.
const K1 = 1.2;
const B = 0.75;
const TITLE = 3;
const HEADING = 2;
const MEAN_PASSAGE = 700;
// Words that stand together in the question and in the text, at most this many characters apart.
const NEAR = 16;
const PAIR = 0.3;
const PHRASE = 0.3;

const saturate = (frequency: number) => (frequency * (K1 + 1)) / (frequency + K1);
const relative = (length: number, mean: number) => 1 - B + (B * length) / mean;

function offsetsOf(text: string, needle: string): number[] {
  const offsets = [];
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) offsets.push(at);
  return offsets;
}

/** Finds the offsets of a term. The space before it is checked separately: `indexOf` is slow with a leading space. */
function placesOf(text: string, spaced: string): number[] {
  return offsetsOf(text, spaced).filter((at) => text[at - 1] === " ");
}

/** Finds where a term is closely followed by another. */
function followed(first: number[], length: number, second: number[], text: string): number[] {
  let next = 0;
  return first.filter((at) => {
    while ((second[next] ?? Number.POSITIVE_INFINITY) <= at) next++;
    const gap = (second[next] ?? Number.POSITIVE_INFINITY) - at - length - 1;
    return gap <= NEAR && !text.slice(at, second[next]).includes("\n");
  });
}

/**
 * Scores each passage of a part by its own words and by the whole part's, half each: a page about the subject
 * helps its passages, and one passage that says it all helps a page about much else.
 */
export function score(terms: string, query: WeightedQuery): Scored {
  const ends = [...offsetsOf(terms, "\n"), terms.length];
  const size = (ends.length - 1) / 2;
  const own = new Float64Array(size);
  const matched = new Uint8Array(size);
  const counts = new Uint32Array(ends.length);
  const lengthOf = (line: number) => (ends[line] as number) - (ends[line - 1] as number);
  let whole = 0;

  function add(offsets: number[], weight: number): void {
    if (offsets.length === 0) return;
    counts.fill(0);
    let line = 0;
    for (const at of offsets) {
      while ((ends[line] as number) < at) line++;
      (counts[line] as number)++;
    }
    const inTitle = Math.min(counts[0] as number, 1);
    let inBodies = 0;
    let inHeadings = 0;
    for (let index = 0; index < size; index++) {
      const inHeading = Math.min(counts[2 * index + 1] as number, 1);
      const inBody = counts[2 * index + 2] as number;
      inBodies += inBody;
      inHeadings ||= inHeading;
      if (inHeading + inBody > 0) matched[index] = 1;
      // A very short passage says little, however much of it matches.
      const length = Math.max(lengthOf(2 * index + 2), MEAN_PASSAGE / 3);
      (own[index] as number) +=
        weight * saturate(inTitle + HEADING * inHeading + inBody / relative(length, MEAN_PASSAGE));
    }
    whole +=
      weight * saturate(TITLE * inTitle + inHeadings + inBodies / relative(terms.length, query.meanLength));
  }

  const places = new Map<string, number[]>([...query.terms.keys()].map((term) => [term, []]));
  for (const { 1: term = "", index } of terms.matchAll(query.anyTerm)) places.get(term)?.push(index + 1);
  let coverage = 0;
  let total = 0;
  for (const [term, weight] of query.terms) {
    const offsets = places.get(term) as number[];
    add(offsets, weight);
    total += weight;
    if (offsets.length > 0) coverage += weight;
  }
  for (const [first, second] of query.pairs) {
    const weight = ((query.terms.get(first) ?? 0) + (query.terms.get(second) ?? 0)) / 2;
    add(followed(places.get(first) ?? [], first.length, places.get(second) ?? [], terms), PAIR * weight);
  }
  if (query.pairs.length > 0 && coverage > total / 2) add(placesOf(terms, query.phrase), PHRASE * total);

  const best: Scored["passages"] = [];
  for (let index = 0; index < size; index++) {
    const passage = {
      index,
      terms: terms.slice((ends[2 * index] as number) + 1, ends[2 * index + 2]),
      score: matched[index] || index === 0 ? (whole + (own[index] as number)) / 2 : 0,
    };
    if (terms[(ends[2 * index] as number) + 1] !== "\t") best.push(passage);
    else if (passage.score > (best.at(-1)?.score ?? 0)) best[best.length - 1] = passage;
  }
  const ranked = best.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return { coverage, passages: ranked.filter(({ index }, rank) => rank === 0 || matched[index]) };
}
