// Reads a page's characters, each with its place and style.
import { inFont } from "../office/runs.ts";
import type { Box, PageHandles, Pdfium } from "./pdfium.ts";

/** What the characters of one text object share. */
export interface Style {
  object: number;
  /** In points, as drawn. */
  size: number;
  /** The direction of writing, in whole degrees anticlockwise. */
  angle: number;
  font: Font;
}

export interface Font {
  name: string;
  bold: boolean;
  monospace: boolean;
  /** The family of a symbol font, such as `Wingdings 2`. */
  symbols: string | undefined;
}

export interface Glyph extends Box {
  text: string;
  /** Its origin, on the baseline. */
  x: number;
  y: number;
  style: Style;
  afterSpace: boolean;
  /** The space before it is in the file, and is not one that PDFium inferred from a gap. */
  afterTypedSpace: boolean;
  /** The font does not say which character this is, so `text` is only its code. */
  unmapped: boolean;
  hidden: boolean;
}

/** A glyph on a page that is turned so that it is upright. y grows downwards. */
export interface Placed {
  glyph: Glyph;
  x0: number;
  x1: number;
  baseline: number;
  size: number;
  isStruck: boolean;
}

export const UNKNOWN = "\ufffd";
/** PDFium's marks for a hyphen that ends a line, and a soft hyphen, which is seen wherever it is drawn. */
const HYPHENS = new Set([0x02, 0xad, 0xfffe]);
const SPACES = new Set([0x09, 0x20, 0xa0, 0x2002, 0x2003, 0x2009, 0x3000]);
/** Fonts such as Segoe UI Symbol and Symbola have ordinary letters. */
const SYMBOL_FONT = /^(?:[A-Z]{6}\+)?(Symbol(?=MT|PS|[-,]|$)|Webdings|Wingdings(?: ?[23])?)/;
/** The most that a vowel sign adds to a syllable, in units of the font's size. */
const VOWEL_WIDTH = 0.4;
const SKEW_DEGREES = 5;
const EAST_ASIAN = /[\u3001-\u30ff\u3400-\u9fff\uac00-\ud7af\ufe10-\ufe4f\uff01-\uff60]/;

function readFont(pdfium: Pdfium, handle: number): Font {
  const { api } = pdfium;
  const name = pdfium.string(
    (address, bytes) => api.FPDFFont_GetBaseFontName(handle, address, bytes),
    "utf8",
  );
  return {
    name,
    bold: /bold|black|heavy|demi|CMB|SFBX|-Medi\b/i.test(name),
    symbols: SYMBOL_FONT.exec(name)?.[1]?.replace(/ ?(\d)/, " $1"),
    monospace:
      /mono(?!type)|NimbusMon|courier|consol|menlo|monaco|typewriter|CM(?:SL|I)?TT|SF[TS]T|xtt/i.test(name),
  };
}

export function readGlyphs(pdfium: Pdfium, { text: page }: PageHandles): Glyph[] {
  const { api, out } = pdfium;
  const fonts = new Map<number, Font>();
  const styleAt = (index: number, object: number): Style => {
    const handle = api.FPDFTextObj_GetFont(object);
    const font = fonts.get(handle) ?? readFont(pdfium, handle);
    fonts.set(handle, font);
    const nominal = api.FPDFText_GetFontSize(page, index);
    api.FPDFText_GetMatrix(page, index, out);
    const [a, b, c, d] = [pdfium.float(0), pdfium.float(1), pdfium.float(2), pdfium.float(3)];
    const degrees = (Math.atan2(b * Math.sign(nominal), a * Math.sign(nominal)) * 180) / Math.PI;
    const square = Math.round(degrees / 90) * 90;
    const angle = (Math.round(Math.abs(degrees - square) <= SKEW_DEGREES ? square : degrees) + 360) % 360;
    const size = Math.abs((nominal * (a * d - b * c)) / Math.hypot(a, b));
    return { object, size: size || 1, angle, font };
  };
  const glyphs: Glyph[] = [];
  let style: Style | undefined;
  let afterSpace = false;
  let afterTypedSpace = false;
  for (let index = 0, total = api.FPDFText_CountChars(page); index < total; index++) {
    const code = api.FPDFText_GetUnicode(page, index);
    if (SPACES.has(code)) {
      afterSpace = true;
      afterTypedSpace ||= !api.FPDFText_IsGenerated(page, index);
      continue;
    }
    const object = api.FPDFText_GetTextObject(page, index);
    // The line breaks that PDFium adds belong to no object.
    if (!object) continue;
    if (object !== style?.object) style = styleAt(index, object);
    const unmapped = api.FPDFText_HasUnicodeMapError(page, index) === 1 || code === 0 || code > 0x10ffff;
    if (code < 0x20 && !unmapped && !HYPHENS.has(code)) continue;
    const character = HYPHENS.has(code) && !unmapped ? "-" : String.fromCodePoint(Math.min(code, 0x10ffff));
    // Writers give the signs of symbol fonts as private characters, or as the letters that have their codes.
    const codes = style.font.symbols === "Symbol" ? /[a-z]/i : /[!-\u00ff]/;
    const isSymbol =
      style.font.symbols && ((code >= 0xf020 && code <= 0xf0ff) || (!unmapped && codes.test(character)));
    const text = isSymbol ? inFont(character, style.font.symbols) : character;
    api.FPDFText_GetCharOrigin(page, index, out, out + 8);
    const x = pdfium.double(0);
    const y = pdfium.double(1);
    api.FPDFText_GetLooseCharBox(page, index, out);
    const { left, bottom, right, top } = pdfium.box();
    glyphs.push({
      text,
      x,
      y,
      left,
      bottom,
      right,
      top,
      style,
      afterSpace,
      afterTypedSpace,
      unmapped,
      hidden: false,
    });
    afterSpace = false;
    afterTypedSpace = false;
  }
  replaceUnmapped(glyphs);
  joinSyllables(glyphs);
  if (glyphs.some(({ text }) => text > "\u3000")) turnVerticalText(glyphs);
  return glyphs;
}

/** PDFium misjudges the width of an Indic syllable and infers a space after it, even where the file has real ones. */
function joinSyllables(glyphs: Glyph[]): void {
  const isIndic = (glyph: Glyph) => glyph.text >= "\u0900" && glyph.text < "\u0e00";
  if (!glyphs.some((glyph) => glyph.afterTypedSpace && isIndic(glyph))) return;
  for (const [index, glyph] of glyphs.entries()) {
    const before = glyphs[index - 1];
    if (!before || !isIndic(before) || !isIndic(glyph) || glyph.afterTypedSpace) continue;
    if (glyph.y !== before.y || glyph.left - before.right > VOWEL_WIDTH * glyph.style.size) continue;
    glyph.afterSpace = false;
    before.right = Math.max(before.right, glyph.left);
  }
}

/** The ligatures and dashes of TeX's two text encodings, by their codes. */
const TEX_CODES: Record<string, string> = {
  "\x0b": "ff",
  "\x0c": "fi",
  "\x0d": "fl",
  "\x0e": "ffi",
  "\x0f": "ffl",
  "\x15": "–",
  "\x16": "—",
  "\x1b": "ff",
  "\x1c": "fi",
  "\x1d": "fl",
  "\x1e": "ffi",
  "\x1f": "ffl",
};

/** Keeps codes that read as words, as those of TeX's bitmap fonts do. Any others would be wrong characters. */
function replaceUnmapped(glyphs: Glyph[]): void {
  const unmapped = glyphs.filter((glyph) => glyph.unmapped);
  const letters = unmapped.filter(({ text }) => /[a-z]/.test(text));
  const vowels = letters.filter(({ text }) => /[aeiou]/.test(text)).length / letters.length;
  const areWords = letters.length >= 20 && letters.length > unmapped.length / 3 && vowels > 0.3;
  for (const glyph of unmapped) {
    if (!areWords) glyph.text = UNKNOWN;
    else if (!/[!-~]/.test(glyph.text)) glyph.text = TEX_CODES[glyph.text] ?? UNKNOWN;
  }
}

/** Gives East Asian text that is set downwards that direction, although its characters stand upright. */
function turnVerticalText(glyphs: Glyph[]): void {
  let start = 0;
  for (let index = 1; index <= glyphs.length; index++) {
    const above = glyphs[index - 1] as Glyph;
    const glyph = glyphs[index];
    const { size } = above.style;
    const drop = glyph ? above.y - glyph.y : 0;
    if (glyph && drop > 0.2 * size && drop < 1.7 * size && Math.abs(glyph.x - above.x) < 0.7 * size) continue;
    const run = index - start >= 3 && glyphs.slice(start, index);
    start = index;
    if (!run) continue;
    const first = run[0] as Glyph;
    // Lines of one character each, as in a table's column, lie further apart.
    if (first.y - above.y > 1.12 * size * (run.length - 1)) continue;
    if (run.filter(({ text }) => EAST_ASIAN.test(text)).length < run.length / 2) continue;
    for (const turned of run) {
      const place = { x: first.x, top: turned.y + size, bottom: turned.y };
      Object.assign(turned, place, { style: { ...turned.style, angle: 270 } });
    }
  }
}
