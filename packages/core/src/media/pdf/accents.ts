// TeX draws an accent apart from its letter, and PDFium may give it many characters later.
import type { Placed } from "./glyphs.ts";

const ACCENTS: Record<string, string> = {
  "`": "\u0300",
  "´": "\u0301",
  ˆ: "\u0302",
  "˜": "\u0303",
  "¯": "\u0304",
  "˘": "\u0306",
  "˙": "\u0307",
  "¨": "\u0308",
  "˚": "\u030a",
  "˝": "\u030b",
  ˇ: "\u030c",
  "¸": "\u0327",
};
/** How many characters away its letter may be. */
const REACH = 200;

/** Adds each accent to the letter that it stands on. */
export function withAccentsJoined(placed: Placed[]): Placed[] {
  return placed.filter((item, index) => {
    const accent = ACCENTS[item.glyph.text];
    if (!accent) return true;
    const middle = (item.x0 + item.x1) / 2;
    const letter = placed
      .slice(Math.max(0, index - REACH), index + REACH)
      .find(
        ({ glyph, x0, x1, baseline, size }) =>
          x0 < middle &&
          middle < x1 &&
          Math.abs(baseline - item.baseline) < size / 2 &&
          /\p{L}/u.test(glyph.text) &&
          !ACCENTS[glyph.text],
      );
    if (!letter) return true;
    letter.glyph.text = letter.glyph.text.replace("ı", "i") + accent;
    const next = placed[index + 1];
    // PDFium infers spaces around an accent that is out of place.
    if (next) next.glyph.afterSpace = next === letter ? item.glyph.afterSpace : next.glyph.afterTypedSpace;
    return false;
  });
}
