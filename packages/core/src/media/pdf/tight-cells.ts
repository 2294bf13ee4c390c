// Cells without rules can lie hardly further apart than words do.
import type { Placed } from "./glyphs.ts";

/** In units of the font's size. */
const LEAST_GAP = 0.3;
const MOST_GAP = 0.8;
const NEXT_ROW = 6;
/** In points. */
const ALIGNED = 0.3;
/** Only a map or a plan has more gaps, and comparing each with each would take too long. */
const MAX_GAPS = 3000;

/**
 * Finds the characters that start such a cell. Where a page has real spaces between its words, a gap without one
 * parts two cells if it lines up with a gap in a row nearby.
 */
export function tightCellStarts(lines: readonly Placed[][]): Set<Placed> {
  const gaps: { item: Placed; left: number; isTight: boolean }[] = [];
  let [typed, inferred] = [0, 0];
  for (const line of lines) {
    for (const [index, item] of line.entries()) {
      const previous = line[index - 1];
      const width = previous ? (item.x0 - previous.x1) / item.size : Infinity;
      const { afterTypedSpace, afterSpace, style } = item.glyph;
      if (width <= MOST_GAP && afterTypedSpace) typed++;
      else if (width <= MOST_GAP && afterSpace) inferred++;
      // A full stop ends a list's number or a line of dots.
      const isTight =
        previous?.glyph.text !== "." &&
        width > LEAST_GAP &&
        width <= MOST_GAP &&
        !afterTypedSpace &&
        style !== previous?.glyph.style;
      if (isTight || width > MOST_GAP) gaps.push({ item, left: previous?.x1 ?? Number.NaN, isTight });
    }
  }
  if (typed <= inferred || gaps.length > MAX_GAPS) return new Set();
  const starts = gaps.filter(
    ({ item, left, isTight }) =>
      isTight &&
      gaps.some((other) => {
        const distance = Math.abs(other.item.baseline - item.baseline) / item.size;
        const isAligned =
          Math.abs(other.item.x0 - item.x0) < ALIGNED || Math.abs(other.left - left) < ALIGNED;
        return isAligned && distance > 0.8 && distance < NEXT_ROW;
      }),
  );
  return new Set(starts.map(({ item }) => item));
}
