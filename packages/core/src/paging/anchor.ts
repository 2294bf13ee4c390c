import { fingerprint, staleCursor } from "./cursor.ts";

/** The gap before an item of a list: its index, and the items on both sides of it. Empty where there is none. */
export type Anchor = readonly [index: number, previous: string, next: string];

export interface Keyed {
  length: number;
  keyAt(index: number): string;
}

export function anchorAt({ length, keyAt }: Keyed, index: number): Anchor {
  const fingerprintAt = (at: number) => (at >= 0 && at < length ? fingerprint(keyAt(at)) : "");
  return [index, fingerprintAt(index - 1), fingerprintAt(index)];
}

/**
 * Finds the gap again in a list that may have shifted, or nothing if both neighbours are gone. Neighbours that
 * have moved apart are a conflict: going on from either would lose or repeat items.
 */
export function relocate({ length, keyAt }: Keyed, [index, previous, next]: Anchor): number | undefined {
  const holds = (at: number, print: string) => at >= 0 && at < length && fingerprint(keyAt(at)) === print;
  const origin = Number.isInteger(index) ? Math.max(0, Math.min(index, length)) : 0;
  let afterPrevious: number | undefined;
  let beforeNext: number | undefined;
  for (let distance = 0; distance <= length; distance++) {
    for (const at of [origin + distance, origin - distance]) {
      const [follows, precedes] = [holds(at - 1, previous), holds(at, next)];
      if ((follows || !previous) && (precedes || !next)) return at;
      if (follows) afterPrevious ??= at;
      if (precedes) beforeNext ??= at;
    }
  }
  if (afterPrevious !== undefined && beforeNext !== undefined) throw staleCursor();
  return afterPrevious ?? beforeNext;
}

/** Where a cursor goes on in a whole list. */
export function resumeIndex(list: Keyed, anchor: Anchor | undefined): number {
  const index = anchor ? relocate(list, anchor) : 0;
  if (index === undefined) throw staleCursor();
  return index;
}

/** An index from a cursor, which anyone can write. */
export function checkedIndex(index: number | undefined, length: number): number {
  if (index === undefined) return 0;
  if (Number.isInteger(index) && index >= 0 && index < length) return index;
  throw staleCursor();
}
