// Estimates what OpenAI's o200k tokenizer would count. Text is cut into pieces as that tokenizer cuts it, and
// each piece into the longest tokens that its vocabulary has.
import { createRequire } from "node:module";
import { EMPTY_HASH, extendHash, SLOTS, slotOf } from "./vocabulary.ts";

// Whole blocks of Unicode stand in for its letters, since property classes are slow to compile.
const WIDE_LETTER = "\\u00c0-\\u1fff\\u3040-\\ud7ff";
const SIGN = `[^\\s\\dA-Za-z${WIDE_LETTER}]`;
// Every repeat is bounded, so that the work depends on the limit and not on the text's length.
const PIECE = new RegExp(
  [
    `[^\\r\\n\\dA-Za-z${WIDE_LETTER}]?(?:[A-Z]{0,32}[a-z${WIDE_LETTER}]{1,32}|[A-Z]{1,32})(?:'(?:[stmd]|re|ve|ll))?`,
    "\\d{1,3}",
    ` ?(?:[\\ud800-\\udbff][\\udc00-\\udfff]|${SIGN}){1,32}[\\r\\n]{0,4}`,
    "\\s{0,32}[\\r\\n]",
    "\\s{1,32}(?!\\S)",
    "\\s",
  ].join("|"),
  "y",
);

// The tokenizer's merges need a few more tokens than the longest matches do.
const WHOLE_PIECE_COST = 1.02;
const PART_COST = 1.12;

let vocabulary: Uint16Array | undefined;

function loadVocabulary(): Uint16Array {
  const { base64 }: { base64: string } = createRequire(import.meta.url)("#vocabulary");
  const { buffer, byteOffset } = Buffer.from(base64, "base64");
  return new Uint16Array(buffer, byteOffset, SLOTS);
}

function pieceCost(table: Uint16Array, text: string, start: number, end: number): number {
  let whole = EMPTY_HASH;
  for (let at = start; at < end; at++) whole = extendHash(whole, text.charCodeAt(at));
  if (table[slotOf(table, whole)]) return WHOLE_PIECE_COST;
  let parts = 0;
  for (let from = start; from < end; ) {
    let longest = from;
    for (let at = from, hash = EMPTY_HASH; at < end && at < longest + 8; at++) {
      hash = extendHash(hash, text.charCodeAt(at));
      if (table[slotOf(table, hash)]) longest = at + 1;
    }
    // A character that is not in the vocabulary costs at most a token for each of its bytes.
    const unit = text.charCodeAt(from);
    parts += longest > from ? 1 : unit < 0x800 || (unit >= 0xd800 && unit < 0xe000) ? 2 : 3;
    from = Math.max(longest, from + 1);
  }
  return parts * PART_COST;
}

/** Counts tokens until the text ends or would pass `limit`, and says how far it got. */
export function measure(text: string, limit: number): { tokens: number; length: number } {
  vocabulary ??= loadVocabulary();
  let tokens = 0;
  let length = 0;
  PIECE.lastIndex = 0;
  while (length < text.length && PIECE.test(text)) {
    const cost = pieceCost(vocabulary, text, length, PIECE.lastIndex);
    if (tokens + cost > limit) break;
    tokens += cost;
    length = PIECE.lastIndex;
  }
  return { tokens, length };
}

/** Estimates a text's tokens, a few percent on the high side. */
export function estimateTokens(text: string): number {
  return Math.ceil(measure(text, Number.POSITIVE_INFINITY).tokens);
}

/** A bound that `measure` never passes. With it, a short reply need not be counted. */
export function tokensAtMost(text: string): number {
  return Buffer.byteLength(text) * PART_COST;
}

/** Cuts a text to `limit` tokens, with `…` where it was longer. */
export function clipTokens(text: string, limit: number): string {
  if (tokensAtMost(text) <= limit || measure(text, limit).length === text.length) return text;
  return `${text.slice(0, measure(text, limit - 2).length)}…`;
}
