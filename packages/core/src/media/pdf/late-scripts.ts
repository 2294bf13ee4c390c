// A browser draws raised and lowered text after the rest of the page, if a style sheet has moved it.
import type { Placed } from "./glyphs.ts";

const LONGEST_SCRIPT = 16;
/** Beyond this many words that end at one place across the page, only the latest are looked at. */
const MAX_COMPARED = 200;

function touches(before: Placed, item: Placed): boolean {
  return Math.abs(item.x0 - before.x1) < 0.12 * before.size;
}

function isScriptOf(base: Placed, item: Placed): boolean {
  const shift = Math.abs(item.baseline - base.baseline) / base.size;
  return touches(base, item) && shift > 0.08 && shift < 0.55 && item.size < 1.01 * base.size;
}

/** Moves each such piece to right after the character that it belongs to. */
export function withScriptsInPlace(placed: Placed[]): Placed[] {
  const wordEnds = new Map<number, number[]>();
  const scripts = new Map<number, Placed[]>();
  for (let start = 0, end = 1; end <= placed.length; end++) {
    const [last, next] = [placed[end - 1] as Placed, placed[end]];
    if (next && touches(last, next) && Math.abs(next.baseline - last.baseline) < 0.05 * last.size) continue;
    const first = placed[start] as Placed;
    const before = placed[start - 1];
    const isJump =
      before && (first.x0 < before.x0 || Math.abs(first.baseline - before.baseline) > first.size);
    const x = Math.round(first.x0);
    const base =
      before && (isJump || first.x0 - before.x1 > first.size) && end - start <= LONGEST_SCRIPT
        ? [x, x - 1, x + 1]
            .flatMap((near) => wordEnds.get(near)?.slice(-MAX_COMPARED) ?? [])
            .find((index) => !scripts.has(index) && isScriptOf(placed[index] as Placed, first))
        : undefined;
    if (base !== undefined) scripts.set(base, placed.slice(start, end));
    else wordEnds.get(Math.round(last.x1))?.push(end - 1) ?? wordEnds.set(Math.round(last.x1), [end - 1]);
    start = end;
  }
  if (scripts.size === 0) return placed;
  const moved = new Set([...scripts.values()].flat());
  return placed.flatMap((item, index) => {
    const script = scripts.get(index);
    if (!script) return moved.has(item) ? [] : item;
    // PDFium took the room that was left for the piece for a space.
    const next = placed[index + 1];
    if (next) next.glyph.afterSpace = next.glyph.afterTypedSpace;
    (script[0] as Placed).glyph.afterSpace = false;
    return [item, ...script];
  });
}
