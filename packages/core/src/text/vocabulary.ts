// A compact set of the o200k tokenizer's vocabulary: a hash table that holds 16 bits of each token's hash.
// It is a fifth of the vocabulary's size and needs no parsing. `generate/vocabulary.js` fills it at build time.

const SLOT_BITS = 18;
export const SLOTS = 1 << SLOT_BITS;
export const EMPTY_HASH = 0x811c9dc5 | 0;

/** Adds one UTF-16 unit to an FNV-1a hash. */
export function extendHash(hash: number, unit: number): number {
  return Math.imul(hash ^ unit, 0x01000193);
}

/** Zero marks an empty slot. */
export function tagOf(hash: number): number {
  return hash & 0xffff || 1;
}

/** Finds the slot that holds a hash, or the empty one where it belongs. */
export function slotOf(table: Uint16Array, hash: number): number {
  const tag = tagOf(hash);
  let slot = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> (32 - SLOT_BITS);
  while (table[slot] !== 0 && table[slot] !== tag) slot = (slot + 1) % SLOTS;
  return slot;
}
