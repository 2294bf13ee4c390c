// Estimates tokens in one pass with no vocabulary. Costs are in hundredths of a token, set a little above
// what o200k charges, and depend on the kind of the previous character: that is where tokens begin.

const LOWER = 0;
const UPPER = 1;
const DIGIT = 2;
const SPACE = 3;
const BREAK = 4;
const SIGN = 5;

// biome-ignore format: a table. Rows are the previous character's kind, columns this one's.
const COST = [
  // lower upper digit space break sign
     7,    150,  130,  0,    100,  70,  // lower
     35,   42,   150,  0,    100,  90,  // upper
     135,  135,  40,   5,    100,  100, // digit
     100,  100,  200,  8,    100,  100, // space
     100,  100,  100,  100,  50,   100, // break
     75,   90,   100,  0,    35,   45,  // sign
];

const KIND = Uint8Array.from({ length: 128 }, (_, code) => {
  if (code >= 97 && code <= 122) return LOWER;
  if (code >= 65 && code <= 90) return UPPER;
  if (code >= 48 && code <= 57) return DIGIT;
  return code === 32 ? SPACE : code < 32 ? BREAK : SIGN;
});

// The letters that commonly follow each letter in English and in code. Any other pair is likely to start a token,
// which is what makes other languages, random ids and gene sequences dear.
const FOLLOWERS =
  "bcdgilmnprstuvwy aejlouy acehiklorstu adeiosuy acdefglmnpqrstvwxy aefioru ehirsu aeiort abcdefglmnoprstvz e e adefilostuy abeimopsu " +
  "acdefginostu bcdfgilmnoprstuvw aeiloprstuy u acdegikmnorstuvy acehiopstuy aehiloprstuy bceilmnprst aei aehiors apt nopst eo";
const COMMON_PAIR = new Uint8Array(128 * 128);
for (const [index, followers] of FOLLOWERS.split(" ").entries()) {
  for (const follower of followers) COMMON_PAIR[(97 + index) * 128 + follower.charCodeAt(0)] = 1;
}
const RARE_PAIR_COST = 125;

// Past the length of a usual word, letters are more likely random than language.
const WORD_LENGTH = 14;
const RANDOM_LETTER_COST = 65;

function wideCost(code: number): number {
  if ((code >= 0x300 && code < 0x370) || (code >= 0x591 && code < 0x5c8) || (code >= 0x700 && code < 0x800)) {
    return 200; // combining marks, Hebrew points, Syriac to N'Ko
  }
  if (code >= 0x370 && code < 0x700) return 60; // Greek, Cyrillic, Hebrew, Arabic
  if (code < 0x800 || (code >= 0x900 && code < 0xe80) || (code >= 0x1e00 && code < 0x1f00)) return 110;
  if ((code >= 0x3000 && code < 0x3100) || (code >= 0x2010 && code < 0x2030)) return 110; // kana, punctuation
  if ((code >= 0x4e00 && code < 0xa000) || (code >= 0xac00 && code < 0xd7a4)) return 150; // Han, Hangul
  return code >= 0xd800 && code < 0xe000 ? 175 : 300;
}

/** Reads `text` until it ends or would pass `limit` tokens, so the work is bounded by the limit. */
export function measure(text: string, limit: number): { tokens: number; length: number } {
  const allowed = limit * 100;
  let total = 0;
  let previous = BREAK;
  let letters = 0;
  let length = 0;
  for (; length < text.length; length++) {
    const code = text.charCodeAt(length);
    const kind = code < 128 ? (KIND[code] as number) : SIGN;
    letters = kind === LOWER ? letters + 1 : 0;
    let cost = code < 128 ? (COST[previous * 6 + kind] as number) : wideCost(code);
    if (letters > 1 && !COMMON_PAIR[text.charCodeAt(length - 1) * 128 + code]) cost = RARE_PAIR_COST;
    else if (letters > WORD_LENGTH) cost = RANDOM_LETTER_COST;
    if (total + cost > allowed) {
      if (code >= 0xdc00 && code < 0xe000 && length > 0) length--;
      break;
    }
    total += cost;
    previous = kind;
  }
  return { tokens: total / 100, length };
}

export function estimateTokens(text: string): number {
  return Math.ceil(measure(text, Number.POSITIVE_INFINITY).tokens);
}

/** The start of a text that fits `limit` tokens, with `…` where it was longer. */
export function clipTokens(text: string, limit: number): string {
  if (measure(text, limit).length === text.length) return text;
  return `${text.slice(0, measure(text, limit - 2).length)}…`;
}
