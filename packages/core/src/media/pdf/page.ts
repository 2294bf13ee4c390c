// Converts one page.
import { mark } from "../markup/marks.ts";
import { type Annotation, readAnnotations } from "./annotations.ts";
import { readDrawings } from "./drawings.ts";
import { type Fragment, fragmentsOf, overlapY, upright } from "./fragments.ts";
import { type Glyph, readGlyphs, UNKNOWN } from "./glyphs.ts";
import { markHidden } from "./hidden.ts";
import { layOut } from "./layout.ts";
import { blockMarkdown, type HeadingClues } from "./markdown.ts";
import { areaOf, type PageHandles, type Pdfium } from "./pdfium.ts";
import { takeTurnedCells } from "./turned-cells.ts";

export interface ConvertedPage {
  markdown: string;
  /** Its content must be seen, as it has little or no text that can be read. */
  scan: boolean;
  hasUnknownCharacters: boolean;
}

/** A scan may have this many characters of real text: a stamp, a page number or a scanner's name. */
const STAMP_CHARACTERS = 200;
/** Smaller pictures are icons and bullets. */
const SMALLEST_PICTURE = 40;
const DRAWING_CURVES = 20;
const MAX_RULES = 5000;

export function convertPage(pdfium: Pdfium, handles: PageHandles, clues: HeadingClues): ConvertedPage {
  const glyphs = readGlyphs(pdfium, handles);
  const drawings = readDrawings(pdfium, handles);
  const annotations = readAnnotations(pdfium, handles, glyphs);
  pdfium.api.FPDF_GetPageBoundingBox(handles.page, pdfium.out);
  const pageBox = pdfium.box();
  const hasOcrLayer = markHidden(pdfium, handles, glyphs, drawings, pageBox);

  const known = glyphs.filter(({ text }) => text !== UNKNOWN).length;
  const isUnreadable = known < 0.7 * glyphs.length;
  const covered = drawings.pictures.reduce((sum, picture) => sum + areaOf(picture), 0) / areaOf(pageBox);
  const isDrawn = drawings.pictures.length + drawings.curves + drawings.rules.length > 0;
  const isStamped =
    known < STAMP_CHARACTERS && (covered > 0.6 || drawings.curves > 10 * Math.max(known, DRAWING_CURVES));
  const scan =
    isUnreadable || (!hasOcrLayer && (known === 0 ? isDrawn || annotations.length > 0 : isStamped));

  const shown = isUnreadable ? glyphs.filter(({ text }) => text !== UNKNOWN) : glyphs;
  const directions = byAngle(shown).map(([angle, turned]) => {
    const rules = drawings.rules.slice(0, MAX_RULES).map((rule) => upright(rule, angle));
    return { angle, rules, fragments: fragmentsOf(turned, angle, rules) };
  });
  const [main, ...others] = directions as [(typeof directions)[0], ...typeof directions];
  placeFields(main.fragments, annotations, main.angle);
  for (const other of others) {
    const turn = main.angle - other.angle;
    if (Math.abs(turn % 180) === 90)
      other.fragments = takeTurnedCells(main.fragments, main.rules, other.fragments, turn);
  }
  const blocks = directions.flatMap(({ angle, rules, fragments }) => {
    // The sizes in a scan's text layer are guesses.
    const pageClues = hasOcrLayer || angle % 90 ? { ...clues, bodySize: Number.POSITIVE_INFINITY } : clues;
    return layOut(fragments, rules).map((block) => joinHidden(blockMarkdown(block, pageClues)));
  });
  const pictures = drawings.pictures.filter(
    ({ left, right, bottom, top }) => Math.min(right - left, top - bottom) >= SMALLEST_PICTURE,
  );
  const marks = [
    [...new Set(annotations.filter(({ kind }) => kind !== "field").map(({ text }) => text))].join("\n"),
    !scan &&
      !hasOcrLayer &&
      pictures.length > 0 &&
      mark(pictures.length === 1 ? "picture" : `${pictures.length} pictures`),
    !scan && drawings.curves >= DRAWING_CURVES && mark("drawing"),
  ];
  const markdown = [hasOcrLayer && mark("OCR"), ...blocks, ...marks].filter(Boolean).join("\n\n");
  return { markdown, scan, hasUnknownCharacters: !isUnreadable && known < glyphs.length };
}

/** Makes one mark of hidden pieces that follow each other. */
function joinHidden(markdown: string): string {
  return markdown.replace(/\[hidden: [^\]]*\](?:\s\[hidden: [^\]]*\])+/g, (marks) =>
    marks.replace(/\]\s\[hidden:/g, ""),
  );
}

/** Groups glyphs by their direction of writing, the most common first. There is always one group. */
function byAngle(glyphs: Glyph[]): [number, Glyph[]][] {
  const groups = new Map<number, Glyph[]>([[0, []]]);
  for (const glyph of glyphs) {
    const group = groups.get(glyph.style.angle);
    if (group) group.push(glyph);
    else groups.set(glyph.style.angle, [glyph]);
  }
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}

/** Adds each field after its label, or else in its own place. */
function placeFields(fragments: Fragment[], annotations: Annotation[], angle: number): void {
  for (const field of annotations.filter(({ kind }) => kind === "field")) {
    const area = upright(field, angle);
    const onLine = fragments.filter((fragment) => overlapY(fragment, area) > fragment.size / 3);
    const before = onLine.filter((fragment) => fragment.x0 < area.x0).sort((a, b) => b.x1 - a.x1)[0];
    if (before && area.x0 - before.x1 < before.size) {
      Object.assign(before, {
        text: `${before.text} ${field.text}`,
        x1: Math.max(before.x1, area.x1),
        split: undefined,
      });
      continue;
    }
    const { size = 10, baseline = area.y0 + size } = before ?? onLine[0] ?? {};
    const place = { ...area, y0: baseline - 0.75 * size, y1: baseline + 0.2 * size, baseline, size };
    const fragment = { ...place, text: field.text, bold: false, monospace: false };
    fragments.splice(before ? fragments.indexOf(before) + 1 : fragments.length, 0, fragment);
  }
}
