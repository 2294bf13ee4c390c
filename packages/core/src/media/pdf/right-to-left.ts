// A PDF stores Hebrew and Arabic as they are drawn, from the left. This gives the order in which they are read.

export const RIGHT_TO_LEFT = /[\u0590-\u065f\u066a-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const LETTER = /\p{L}/u;
const DIGIT = /[\p{N}⁺⁻₊₋]/u;
/** A number keeps the sign on its left. A percent sign there follows it, as Arabic writes it. */
const NUMBER = /(?:(?<![RLDP])M)?U*D+(?:[SM]D+)*[UP]*/g;
/** It takes in a last bracket that closes one of its own, as in f(x). */
const LEFT_TO_RIGHT = new RegExp(`D*L[^RB]*B[^RB]*B(?![^R]*[LD])|D*L(?:[^R]*[LD])?|${NUMBER.source}`, "g");
const MIRRORED = new Map(
  ["()", ")(", "[]", "][", "{}", "}{", "«»", "»«", "<>", "><", "≤≥", "≥≤"].map((pair) => [
    pair.charAt(0),
    pair.charAt(1),
  ]),
);

export function isMostlyRightToLeft(text: string): boolean {
  if (!RIGHT_TO_LEFT.test(text)) return false;
  const letters = [...text].filter((character) => LETTER.test(character));
  return letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length * 3 > letters.length;
}

/** Reorders the pieces of a line, each one character with its marks, or one space. */
export function readingOrder(drawn: readonly string[]): string {
  // R: right to left. L: left to right. D: a digit. S: a sign inside a number. M: minus or plus. U: a unit. P: percent.
  // B: a bracket.
  const types = drawn
    .map((piece) => {
      if (DIGIT.test(piece)) return "D";
      if (/^[%٪]$/.test(piece)) return "P";
      if (/^[$€£₪°#]$/.test(piece)) return "U";
      if (/^[+−±-]$/.test(piece)) return "M";
      if (/^[.,:/٫٬]$/.test(piece)) return "S";
      if (/^[()[\]{}]$/.test(piece)) return "B";
      return RIGHT_TO_LEFT.test(piece) ? "R" : LETTER.test(piece) ? "L" : " ";
    })
    .join("");
  const isRightToLeft = isMostlyRightToLeft(drawn.join(""));
  // Whether each piece lies in text that runs from the right.
  const pieces = drawn.map((text) => ({ text, isTurned: false }));
  const reverse = (start: number, end: number) => {
    const run = pieces.slice(start, end).reverse();
    for (const piece of run) piece.isTurned = !piece.isTurned;
    pieces.splice(start, run.length, ...run);
  };
  const reverseRuns = (runs: RegExp, start = 0, end = types.length) => {
    for (const { 0: run, index } of types.slice(start, end).matchAll(runs))
      reverse(start + index, start + index + run.length);
  };
  if (isRightToLeft) {
    reverseRuns(LEFT_TO_RIGHT);
    reverse(0, pieces.length);
  } else {
    for (const { 0: run, index } of types.matchAll(/R(?:[^L]*R)?/g)) {
      reverseRuns(NUMBER, index, index + run.length);
      reverse(index, index + run.length);
    }
  }
  // Most writers store a bracket as it looks, which is the mirror image of what is meant, but some do not.
  const asStored = pieces.map(({ text }) => text).join("");
  const mirrored = pieces.map(({ text, isTurned }) => (isTurned && MIRRORED.get(text)) || text).join("");
  return withPairsClosed(misplaced(asStored) < misplaced(mirrored) ? asStored : mirrored);
}

/** PDFium may mirror the bracket where the direction changes. One that ends a word closes an open pair. */
function withPairsClosed(text: string): string {
  let depth = 0;
  return text.replace(/[()[\]{}]/g, (bracket, at) => {
    const opens = "([{".includes(bracket);
    const endsWord = depth > 0 && text[at - 1] !== " " && /^[\s.,;:!?]?$/.test(text.charAt(at + 1));
    depth += opens && !endsWord ? 1 : depth > 0 ? -1 : 0;
    return (opens && endsWord && MIRRORED.get(bracket)) || bracket;
  });
}

/** Counts the brackets that close at the start of a word or open at its end, and a pair that closes first. */
function misplaced(text: string): number {
  const faults = text.match(/(?<!\S)[)\]}»][\p{L}\p{N}]|[\p{L}\p{N}][([{«](?![\p{L}\p{N}])/gu);
  return (faults?.length ?? 0) + (/^[^()]*\)[^()]*\([^()]*$/.test(text) ? 0.5 : 0);
}
