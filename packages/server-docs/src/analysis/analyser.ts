import { withoutAccents } from "@ferrule/core";
import { stem } from "porter2";

/** What one run of characters between spaces is indexed as. */
export interface Word {
  /** Folded and stemmed, in order: `max`, `retri`, `count`. */
  parts: string[];
  /** Forms that only a closer match has: `maxretrycount`, `hướng`, `c++`, `2026_4_10`. */
  exact: string[];
  /** Single characters of a script without spaces, so that a word of one character is found. */
  characters: string[];
}

const UNSPACED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}";
const LETTER = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])`;
const COMPOUND = new RegExp(
  `([${UNSPACED}]+)|(${LETTER}+(?:(?:[._/'’-]|::|__)${LETTER}+)*)(\\+\\+|#(?!\\w))?`,
  "gu",
);
const CASE_CHANGE =
  /(?<=[\p{Ll}\p{N}])(?=\p{Lu}\p{Ll})|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;
// Longer runs are hashes and encoded data.
const MAX_TERM = 64;

function fold(lowerCase: string): string {
  if (!/[^ -~]/.test(lowerCase)) return lowerCase;
  return withoutAccents(lowerCase).replaceAll("ð", "d");
}

export function termOf(text: string): string {
  const folded = fold(text.toLowerCase())
    .slice(0, MAX_TERM)
    .replace(/[\ud800-\udbff]$/, "");
  return /^[a-z]+$/.test(folded) ? stem(folded) : folded;
}

function addCompound(compound: string, word: Word): void {
  const names = compound
    .replace(/['’]s\b|['’](?=t\b)/gi, "")
    .replace(/^v(?=\d+\.\d)/i, "")
    .split(/[./:'’]+/);
  for (const name of names) {
    const pieces = name.split(/[_-]+/).flatMap((piece) => piece.split(CASE_CHANGE));
    for (const piece of pieces) {
      const lowerCase = piece.toLowerCase();
      word.parts.push(termOf(piece));
      if (fold(lowerCase) !== lowerCase && lowerCase.length <= MAX_TERM) word.exact.push(lowerCase);
    }
    if (pieces.length > 1) word.exact.push(termOf(pieces.join("")));
  }
  if (names.length > 1 && names.length <= 4) word.exact.push(termOf(names.join("_").replaceAll("-", "")));
}

export function analyseWord(text: string): Word {
  const word: Word = { parts: [], exact: [], characters: [] };
  for (const [, unspaced, compound = "", suffix] of text.normalize("NFKC").matchAll(COMPOUND)) {
    if (unspaced) {
      const characters = [...unspaced];
      if (characters.length === 1) word.parts.push(unspaced);
      else {
        for (const [index, character] of characters.entries()) {
          word.characters.push(character);
          if (index > 0) word.parts.push(characters[index - 1] + character);
        }
      }
    } else {
      addCompound(compound, word);
      if (suffix) word.exact.push(termOf(compound + suffix));
    }
  }
  return { ...word, parts: word.parts.filter(Boolean) };
}

const MAX_REMEMBERED = 60_000;
const remembered = new Map<string, readonly [inOrder: string, others: string]>();
const spaced = (terms: string[]) => (terms.length > 0 ? `${terms.join(" ")} ` : "");

/** Gives a text's terms, each between spaces. Those in reading order come first, so that neighbours stay neighbours. */
export function analyse(text: string): string {
  const inOrder = [" "];
  const others = [];
  for (const piece of text.split(/\s+/)) {
    let terms = remembered.get(piece);
    if (!terms) {
      const { parts, exact, characters } = analyseWord(piece);
      terms = [spaced(parts), spaced([...exact, ...characters])];
      if (remembered.size >= MAX_REMEMBERED) remembered.clear();
      // Copied, since a slice would keep its whole document in memory.
      if (piece.length <= MAX_TERM) remembered.set(Buffer.from(piece).toString(), terms);
    }
    inOrder.push(terms[0]);
    if (terms[1]) others.push(terms[1]);
  }
  return inOrder.join("") + others.join("");
}
