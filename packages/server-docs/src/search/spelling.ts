import { analyse, termOf } from "../analysis/analyser.ts";
import type { Collection } from "../index/collection.ts";

/** An indexed word that stands in for one that no document has. */
export interface Correction {
  term: string;
  /** As a document spells it. */
  word: string;
  /** The typed word is the start of this one, and so probably no mistake. */
  isCompletion: boolean;
}

const STEMS_TRIED = 3;
// By so many letters, another form of the meant word may be longer or shorter.
const MAX_ENDING = 2;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** Finds the commonest indexed word that starts with a word, or else is one typing mistake from it. */
export function correct(typed: string, collections: readonly Collection[]): Correction | undefined {
  const word = typed.toLowerCase();
  if (!/^[a-z]{4,30}$/.test(word)) return undefined;
  // Nearly every short word is one letter from another.
  const edits = new Set(word.length > 4 ? editsOf(word) : []);
  const near = [...new Set([...edits].map(termOf))];
  const spelt = (terms: readonly string[], collection: Collection, isCompletion: boolean) =>
    terms.flatMap((term) => {
      const spelling = spellingOf(term, collection);
      return spelling ? { term, word: spelling, isCompletion } : [];
    });
  for (const collection of collections) {
    const term = collection.store.completion(termOf(word));
    const [completion] = spelt(term ? [term] : [], collection, true);
    if (completion) return completion;
  }
  const found = collections.flatMap((one) => spelt(one.store.commonest(near, STEMS_TRIED), one, false));
  // An edit that is no word may still have the stem of one, as `asyncli` has that of `async`.
  return (
    found.find((one) => edits.has(one.word.toLowerCase())) ??
    found.find((one) => Math.abs(one.word.length - word.length) <= MAX_ENDING)
  );
}

/** Lists each word with one letter dropped, swapped with the next, replaced or added. */
function editsOf(word: string): string[] {
  return [...word, ""].flatMap((letter, at) => {
    const [before, after] = [word.slice(0, at), word.slice(at + 1)];
    return [
      before + after,
      before + after.slice(0, 1) + letter + after.slice(1),
      ...LETTERS.flatMap((other) => [before + other + after, before + other + letter + after]),
    ];
  });
}

/** The index holds stems, so the word itself is looked up in a document that has it. */
function spellingOf(term: string, { store, files, pending }: Collection): string | undefined {
  const [best] = store.candidates([term], "", 1);
  if (!best || !files.has(best.path) || pending.has(best.path)) return undefined;
  const text = `${store.passages(best.part).text} ${best.title}`;
  const words = text.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
  return (
    words.find((word) => termOf(word) === term) ??
    words.find((word) => analyse(word).includes(` ${term} `)) ??
    term
  );
}
