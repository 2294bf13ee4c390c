// Reads what a page draws beside text: pictures, filled shapes and the rules of tables.
import type { Box, PageHandles, Pdfium } from "./pdfium.ts";

type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

/** Something that hides what is behind it. A picture or a gradient has no one `colour`. */
export interface Fill extends Box {
  /** Its place in the order of drawing. */
  order: number;
  colour: number | undefined;
}

export interface Drawings {
  pictures: Box[];
  fills: Fill[];
  /** Straight lines, and the sides of rectangles. */
  rules: Box[];
  /** Paths with more corners than a rectangle, which charts and outlined letters are made of. */
  curves: number;
  /** Each text object's place in the order of drawing, and whether it is in a layer that can be switched off. */
  texts: Map<number, { order: number; inLayer: boolean }>;
}

const OBJECT = { text: 1, path: 2, image: 3, shading: 4, form: 5 };
const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const RECTANGLE_POINTS = 5;
const THICKEST_RULE = 3;

function multiply([a, b, c, d, e, f]: Matrix, [g, h, i, j, k, l]: Matrix): Matrix {
  return [a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + l];
}

function transformed(box: Box, [a, b, c, d, e, f]: Matrix): Box {
  const { left, bottom, right, top } = box;
  return {
    left: Math.min(a * left, a * right) + Math.min(c * bottom, c * top) + e,
    right: Math.max(a * left, a * right) + Math.max(c * bottom, c * top) + e,
    bottom: Math.min(b * left, b * right) + Math.min(d * bottom, d * top) + f,
    top: Math.max(b * left, b * right) + Math.max(d * bottom, d * top) + f,
  };
}

/** An object's fill as 0xRRGGBB, and its opacity from 0 to 255. */
export function fillOf(pdfium: Pdfium, object: number): { colour: number | undefined; opacity: number } {
  const { api, out } = pdfium;
  if (!api.FPDFPageObj_GetFillColor(object, out, out + 4, out + 8, out + 12))
    return { colour: undefined, opacity: 255 };
  return {
    colour: (pdfium.integer(0) << 16) | (pdfium.integer(1) << 8) | pdfium.integer(2),
    opacity: pdfium.integer(3),
  };
}

export function readDrawings(pdfium: Pdfium, { page }: PageHandles): Drawings {
  const { api, out } = pdfium;
  const found: Drawings = { pictures: [], fills: [], rules: [], curves: 0, texts: new Map() };
  let order = 0;

  const isInLayer = (object: number) => {
    for (let index = api.FPDFPageObj_CountMarks(object) - 1; index >= 0; index--) {
      // The name's length in bytes goes to `out`, and the name after it.
      api.FPDFPageObjMark_GetName(api.FPDFPageObj_GetMark(object, index), out + 4, 8, out);
      if (pdfium.integer(0) === 6 && pdfium.integer(1) === Buffer.from("OC", "utf16le").readUInt32LE())
        return true;
    }
    return false;
  };

  const addPath = (object: number, box: Box) => {
    if (Math.min(box.right - box.left, box.top - box.bottom) <= THICKEST_RULE)
      return void found.rules.push(box);
    const isRectangle = api.FPDFPath_CountSegments(object) <= RECTANGLE_POINTS;
    api.FPDFPath_GetDrawMode(object, out, out + 4);
    const [isFilled, isStroked] = [pdfium.integer(0), pdfium.integer(1)];
    if (!isRectangle) found.curves++;
    else if (isStroked) {
      const { left, bottom, right, top } = box;
      found.rules.push(
        { ...box, right: left },
        { ...box, left: right },
        { ...box, top: bottom },
        { ...box, bottom: top },
      );
    }
    const { colour, opacity } = fillOf(pdfium, object);
    if (isFilled && opacity === 255) found.fills.push({ ...box, order, colour });
  };

  const visit = (object: number, matrix: Matrix, outerLayer: boolean) => {
    const type = api.FPDFPageObj_GetType(object);
    order++;
    if (type === OBJECT.text) {
      found.texts.set(object, { order, inLayer: outerLayer || isInLayer(object) });
    } else if (type === OBJECT.form) {
      api.FPDFPageObj_GetMatrix(object, out);
      const inner = multiply(IDENTITY.map((_, at) => pdfium.float(at)) as unknown as Matrix, matrix);
      const inLayer = outerLayer || isInLayer(object);
      for (let index = 0, total = api.FPDFFormObj_CountObjects(object); index < total; index++) {
        visit(api.FPDFFormObj_GetObject(object, index), inner, inLayer);
      }
    } else if (api.FPDFPageObj_GetBounds(object, out, out + 12, out + 8, out + 4)) {
      const box = transformed(pdfium.box(), matrix);
      if (type === OBJECT.path) return addPath(object, box);
      found.fills.push({ ...box, order, colour: undefined });
      if (type === OBJECT.image) found.pictures.push(box);
    }
  };

  for (let index = 0, total = api.FPDFPage_CountObjects(page); index < total; index++) {
    visit(api.FPDFPage_GetObject(page, index), IDENTITY, false);
  }
  return found;
}
