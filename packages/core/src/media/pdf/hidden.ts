// Finds text that a person cannot see: invisible, tiny, off the page, covered, or the colour of its background.
import type { Pixels } from "../image.ts";
import { type Drawings, fillOf } from "./drawings.ts";
import type { Glyph } from "./glyphs.ts";
import { type Box, holds, type PageHandles, type Pdfium } from "./pdfium.ts";

const INVISIBLE_MODE = 3;
const WHITE = 0xffffff;
const SMALLEST_SIZE = 1.5;
/** Colours closer than this in each of red, green and blue look the same. */
const CONTRAST = 12;
const DRAWN_EDGE = 1200;
/** A map or a dense chart has more, and only its largest are looked at. */
const MAX_FILLS = 2000;

function looksAlike(one: number, other: number): boolean {
  return [0, 8, 16].every((shift) => Math.abs(((one >> shift) & 255) - ((other >> shift) & 255)) < CONTRAST);
}

/** Sets `hidden` on each glyph that cannot be seen. Returns whether the page has a scan's own layer of text. */
export function markHidden(
  pdfium: Pdfium,
  handles: PageHandles,
  glyphs: Glyph[],
  drawings: Drawings,
  pageBox: Box,
): boolean {
  const { api } = pdfium;
  const fills = drawings.fills.toSorted((a, b) => b.right - b.left - (a.right - a.left)).slice(0, MAX_FILLS);
  fills.sort((a, b) => a.order - b.order);
  let drawn: Pixels | undefined;
  let overPictures = 0;
  for (const word of wordsOf(glyphs)) {
    const { object, size, font } = (word[0] as Glyph).style;
    const middle = word[word.length >> 1] as Glyph;
    const [x, y] = [(middle.left + middle.right) / 2, (middle.bottom + middle.top) / 2];
    const { order = 0, inLayer = false } = drawings.texts.get(object) ?? {};
    const here = fills.filter((fill) => holds(fill, x, y));
    const { colour, opacity } = fillOf(pdfium, object);
    const isInvisible = api.FPDFTextObj_GetTextRenderMode(object) === INVISIBLE_MODE || opacity === 0;
    if (isInvisible && drawings.pictures.some((picture) => holds(picture, x, y))) {
      overPictures += word.length;
      continue;
    }
    const behind = here.findLast((fill) => fill.order < order);
    const background = behind ? behind.colour : WHITE;
    const blendsIn = colour !== undefined && background !== undefined && looksAlike(colour, background);
    // A font with no name draws its own shapes, at a scale that its size does not tell.
    const isOffPage = !word.some((glyph) => holds(pageBox, glyph.x, glyph.y));
    let isHidden = isOffPage || (size < SMALLEST_SIZE && font.name !== "");
    if (!isHidden && (isInvisible || blendsIn || inLayer || (here.at(-1)?.order ?? 0) > order)) {
      // Clipping, blending and layers can make any of these wrong, so the drawn page decides.
      const longest = Math.max(api.FPDF_GetPageWidthF(handles.page), api.FPDF_GetPageHeightF(handles.page));
      drawn ??= pdfium.draw(handles, DRAWN_EDGE / longest);
      isHidden = isOneColour(pdfium, handles, drawn, word);
    }
    for (const glyph of word) glyph.hidden = isHidden;
  }
  return overPictures > glyphs.length / 2;
}

function* wordsOf(glyphs: Glyph[]): Generator<Glyph[]> {
  let start = 0;
  for (let index = 1; index <= glyphs.length; index++) {
    const glyph = glyphs[index];
    if (glyph && !glyph.afterSpace && glyph.style.object === glyphs[start]?.style.object) continue;
    yield glyphs.slice(start, index);
    start = index;
  }
}

/** Looks at the middle of a word's box, away from the edges of whatever covers it. */
function isOneColour(
  pdfium: Pdfium,
  { page }: PageHandles,
  { data, width, height }: Pixels,
  word: Glyph[],
): boolean {
  const [first, last] = [word[0] as Glyph, word.at(-1) as Glyph];
  // A lone full stop or dash may lie wholly outside the middle.
  const inset = word.some(({ text }) => /[\p{L}\p{N}]/u.test(text)) ? first.style.size / 4 : 0;
  const pixelAt = (x: number, y: number) => {
    pdfium.api.FPDF_PageToDevice(page, 0, 0, width, height, 0, x, y, pdfium.out, pdfium.out + 4);
    return [
      Math.min(Math.max(0, pdfium.integer(0) | 0), width - 1),
      Math.min(Math.max(0, pdfium.integer(1) | 0), height - 1),
    ] as const;
  };
  const [x1, y1] = pixelAt(
    Math.min(first.left, last.left) + inset / 3,
    Math.min(first.bottom, last.bottom) + inset,
  );
  const [x2, y2] = pixelAt(
    Math.max(first.right, last.right) - inset / 3,
    Math.max(first.top, last.top) - inset,
  );
  const pixels = new DataView(data.buffer);
  const colourAt = (x: number, y: number) => pixels.getUint32((y * width + x) * 4) >>> 8;
  for (let y = Math.min(y1, y2); y <= Math.max(y1, y2); y++) {
    for (let x = Math.min(x1, x2); x <= Math.max(x1, x2); x++) {
      if (!looksAlike(colourAt(x, y), colourAt(x1, y1))) return false;
    }
  }
  return true;
}
