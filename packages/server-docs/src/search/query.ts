import { analyseWord } from "../analysis/analyser.ts";

export interface Query {
  text: string;
  /** Each term's weight, where a whole word has 1. */
  terms: Map<string, number>;
  /** The words that count, each as it was typed and with its terms. */
  words: { text: string; parts: string[] }[];
  /** Whether it has more terms than are used. */
  truncated: boolean;
  /** Terms that follow one another in the question, stop words aside. */
  pairs: [string, string][];
  /** The whole question as indexed text would hold it. */
  phrase: string;
}

// English alone: other languages' function words are common in their own documents, and so weigh little.
const STOP_WORDS = new Set(
  `a about am an and any are as at be been being but by can could did do does for from had has have how i if in
  into is it its me my of on or our should so than that the their them then there these they this those to us was
  we were what when where which who whom whose why will with would you your`.split(/\s+/),
);
const QUESTION = /^how (?:long|many|much|often|far)$/i;
export const MAX_TERMS = 64;

const PUNCTUATION_AROUND = /^["'(`]+|[?!.,;:"')`]+$/g;

const isStopWord = (text: string) =>
  STOP_WORDS.has(/^["(]?(\p{L}+)(?:['’]s)?[?!.,;:")]*$/u.exec(text.toLowerCase())?.[1] ?? "");

/** Parses a question or keywords. Nothing in the text is an operator. */
export function parseQuery(text: string): Query {
  const words = text
    .split(/\s+/)
    .map((piece, at, pieces) => ({
      ...analyseWord(piece),
      text: piece.replace(PUNCTUATION_AROUND, ""),
      stop: isStopWord(piece) || QUESTION.test(`${pieces[at - 1]} ${piece}`),
    }))
    .filter(({ parts }) => parts.length > 0);
  const keywords = words.some(({ stop }) => !stop) ? words.filter(({ stop }) => !stop) : words;
  const terms = new Map<string, number>();
  const add = (list: string[], weight: number) => {
    for (const term of list) {
      if (terms.size < MAX_TERMS) terms.set(term, Math.max(weight, terms.get(term) ?? 0));
    }
  };
  for (const { parts, exact } of keywords) {
    // A word that is indexed in several forms would otherwise count as several words.
    add(parts, exact.length > 0 ? 0.5 : 1);
    add(exact, 0.75);
  }
  for (const { characters } of keywords) add(characters, 0.25);
  const sequence = keywords.flatMap(({ parts }) => parts).filter((term) => terms.has(term));
  const pairs = sequence
    .slice(1, MAX_TERMS)
    .map((term, at): [string, string] => [sequence[at] as string, term]);
  const phrase = `${words.flatMap(({ parts }) => parts).join(" ")} `;
  const used = keywords.filter(({ parts }) => parts.every((term) => terms.has(term)));
  return { text, terms, words: used, truncated: used.length < keywords.length, pairs, phrase };
}
