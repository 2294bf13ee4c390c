// A PDF stores Hebrew and Arabic as they are drawn, from the left. This gives the order in which they are read.

export const RIGHT_TO_LEFT = /[\u0590-\u065f\u066a-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const LETTER = /\p{L}/u;
const DIGIT = /[\p{N}⁺⁻₊₋]/u;
/** A number keeps the sign on its left. A percent sign there follows it, as Arabic writes it. */
const NUMBER = /(?:(?<![RLDP])M)?U*D+(?:[SM]D+)*[UP]*/g;
const LEFT_TO_RIGHT = new RegExp(`D*L(?:[^R]*[LD])?|${NUMBER.source}`, "g");
const MIRRORED = ["()", "[]", "{}", "«»"];

export function isMostlyRightToLeft(text: string): boolean {
  if (!RIGHT_TO_LEFT.test(text)) return false;
  const letters = [...text].filter((character) => LETTER.test(character));
  return letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length * 3 > letters.length;
}

/** Reorders the pieces of a line, each one character with its marks, or one space. */
export function readingOrder(drawn: readonly string[]): string {
  // R: right to left. L: left to right. D: a digit. S: a sign inside a number. M: minus or plus. U: a unit. P: percent.
  const types = drawn
    .map((piece) => {
      if (DIGIT.test(piece)) return "D";
      if (/^[%٪]$/.test(piece)) return "P";
      if (/^[$€£₪°#]$/.test(piece)) return "U";
      if (/^[+−±-]$/.test(piece)) return "M";
      if (/^[.,:/٫٬]$/.test(piece)) return "S";
      return RIGHT_TO_LEFT.test(piece) ? "R" : LETTER.test(piece) ? "L" : " ";
    })
    .join("");
  const pieces = [...drawn];
  const reverse = (runs: RegExp, start = 0, end = types.length) => {
    for (const { 0: run, index } of types.slice(start, end).matchAll(runs)) {
      const from = start + index;
      pieces.splice(from, run.length, ...pieces.slice(from, from + run.length).reverse());
    }
  };
  if (isMostlyRightToLeft(drawn.join(""))) {
    reverse(LEFT_TO_RIGHT);
    return withBracketsInOrder(pieces.reverse().join(""));
  }
  for (const { 0: run, index } of types.matchAll(/R(?:[^L]*R)?/g)) reverse(NUMBER, index, index + run.length);
  reverse(/R(?:[^L]*R)?/g);
  return pieces.join("");
}

/** Some writers store a bracket as it looks, and some as it is meant. A pair that closes first is turned round. */
function withBracketsInOrder(text: string): string {
  const characters = [...text];
  for (const [open = "", close = ""] of MIRRORED) {
    const places = characters.flatMap((character, at) =>
      character === open || character === close ? at : [],
    );
    const isInOrder = characters[places[0] ?? -1] === open && characters[places.at(-1) ?? -1] === close;
    if (isInOrder || places.length % 2 === 1) continue;
    for (const [index, at] of places.entries()) characters[at] = index % 2 ? close : open;
  }
  return characters.join("");
}
