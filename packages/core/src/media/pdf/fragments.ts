// Groups characters into fragments: stretches of one line with no wide gap or rule in them.
import { mark, struck, subscript, superscript } from "../markup/marks.ts";
import { withAccentsJoined } from "./accents.ts";
import { type Glyph, type Placed, UNKNOWN } from "./glyphs.ts";
import { withScriptsInPlace } from "./late-scripts.ts";
import type { Box } from "./pdfium.ts";
import { isMostlyRightToLeft, RIGHT_TO_LEFT, readingOrder } from "./right-to-left.ts";
import { tightCellStarts } from "./tight-cells.ts";

/** A rectangle on a page that is turned so that its text is upright. y grows downwards. */
export interface Area {
  x0: number;
  x1: number;
  y0: number;
  y1: number;
}

export interface Fragment extends Area {
  text: string;
  baseline: number;
  size: number;
  bold: boolean;
  monospace: boolean;
  /** Splits it where its words were drawn apart, as those of two cells that almost touch are. */
  split?(): Fragment[];
}

/** Gaps, in units of the font's size. */
const WORD_GAP = 0.17;
const CELL_GAP = 0.8;
const HEADING_GAP = 1.3;
const SECTION_NUMBER = /^(?:\d\d?|[A-Z])(?:\.\d\d?)*\.?$/;
const LIST_MARKER = /^(?:[•◦▪■●○‣⁃·*–\-\ue000-\uf8ff]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)])$/;
const FIGURE = /[\d+−-]/;
const DOT_LEADER = / ?(?:\. ?){6,}/g;

export function startsListItem(text: string): boolean {
  return text.includes(" ") && LIST_MARKER.test(text.slice(0, text.indexOf(" ")));
}

/** Turns a box of the page so that text at this angle is upright. */
export function upright({ left, bottom, right, top }: Box, angle: number): Area {
  if (angle === 0) return { x0: left, x1: right, y0: -top, y1: -bottom };
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return {
    x0: Math.min(left * cos, right * cos) + Math.min(bottom * sin, top * sin),
    x1: Math.max(left * cos, right * cos) + Math.max(bottom * sin, top * sin),
    y0: Math.min(left * sin, right * sin) - Math.max(bottom * cos, top * cos),
    y1: Math.max(left * sin, right * sin) - Math.min(bottom * cos, top * cos),
  };
}

export function overlapX(a: Pick<Area, "x0" | "x1">, b: Pick<Area, "x0" | "x1">): number {
  return Math.min(a.x1, b.x1) - Math.max(a.x0, b.x0);
}

export function overlapY(a: Area, b: Area): number {
  return Math.min(a.y1, b.y1) - Math.max(a.y0, b.y0);
}

export function isVertical({ x0, x1, y0, y1 }: Area): boolean {
  return y1 - y0 > x1 - x0;
}

export function areaAround(areas: readonly Area[]): Area {
  const around = { x0: Infinity, x1: -Infinity, y0: Infinity, y1: -Infinity };
  for (const { x0, x1, y0, y1 } of areas) {
    around.x0 = Math.min(around.x0, x0);
    around.x1 = Math.max(around.x1, x1);
    around.y0 = Math.min(around.y0, y0);
    around.y1 = Math.max(around.y1, y1);
  }
  return around;
}

/** Takes glyphs that share an angle, and gives fragments in the order in which they are drawn. */
export function fragmentsOf(glyphs: readonly Glyph[], angle: number, rules: readonly Area[]): Fragment[] {
  const placed = glyphs.map((glyph): Placed => {
    const { x0, x1 } = upright(glyph, angle);
    const { x, y } = glyph;
    const baseline = angle === 0 ? -y : upright({ left: x, right: x, bottom: y, top: y }, angle).y0;
    return { glyph, x0, x1, baseline, size: glyph.style.size, isStruck: false };
  });
  const walls = rules.filter(isVertical);
  const floors = rules.filter((rule) => !isVertical(rule));
  const lines = linesOf(withScriptsInPlace(withAccentsJoined(placed)));
  const cellStarts = tightCellStarts(lines);
  return lines.flatMap((line) => {
    markStruck(line, floors);
    return splitLine(line, walls, cellStarts);
  });
}

/** A line that strikes text out starts and ends with it, unlike a chart's grid line that runs behind a label. */
function markStruck(line: Placed[], floors: readonly Area[]): void {
  const crosses = ({ y0, y1 }: Area, { baseline, size }: Placed) =>
    Math.abs(baseline - 0.32 * size - (y0 + y1) / 2) < 0.16 * size && y1 - y0 < size / 4;
  for (const floor of floors) {
    if (!crosses(floor, line[line.length >> 1] as Placed)) continue;
    const under = line.filter(
      (item) => crosses(floor, item) && overlapX(floor, item) > (item.x1 - item.x0) / 2,
    );
    const [first, last] = [under[0], under.at(-1)];
    if (!first || !last) continue;
    const overhang = Math.max(Math.min(first.x0, last.x0) - floor.x0, floor.x1 - Math.max(first.x1, last.x1));
    if (overhang < 0.7 * first.size) for (const item of under) item.isStruck = true;
  }
}

/** Raised and lowered characters stay on the line of the largest one. */
function linesOf(placed: Placed[]): Placed[][] {
  const lines: Placed[][] = [];
  let largest: Placed | undefined;
  for (const item of placed) {
    const shift = largest ? Math.abs(item.baseline - largest.baseline) : Infinity;
    const size = largest?.size ?? 0;
    // TeX's large brackets and signs have no known character, and hang from a point above the line.
    const isSign = item.glyph.text === UNKNOWN && shift < 2 * size;
    if (isSign) item.baseline = largest?.baseline ?? 0;
    else if (shift > Math.min(0.55 * Math.max(item.size, size), 0.9 * Math.min(item.size, size))) {
      lines.push([]);
      largest = item;
    } else if (item.size > (largest?.size ?? 0)) largest = item;
    lines.at(-1)?.push(item);
  }
  return lines;
}

function splitLine(line: Placed[], allWalls: readonly Area[], cellStarts: Set<Placed>): Fragment[] {
  const hasRightToLeft = line.some(({ glyph }) => glyph.text >= "\u0590" && RIGHT_TO_LEFT.test(glyph.text));
  if (hasRightToLeft) line.sort((a, b) => a.x0 + a.x1 - b.x0 - b.x1);
  const { baseline, size } = line[0] as Placed;
  const walls = allWalls.filter(({ y0, y1 }) => y0 < baseline - size / 2 && y1 > baseline - size / 8);
  const groups: Placed[][] = [];
  let [previous, end] = [line[0] as Placed, 0];
  for (const item of line) {
    const em = Math.max(item.size, previous.size);
    const gap = item.x0 - end;
    // A cell can start under the end of the one before it. Only an accent or an index steps back within a word.
    const startsAgain = item.x1 < previous.x0 - (item.baseline === previous.baseline ? 0.1 : 3) * em;
    const isWall = ({ x0, x1 }: Area) => x1 >= end - 0.5 && x0 <= item.x0 + 0.5;
    const isApart =
      gap > CELL_GAP * em || startsAgain || cellStarts.has(item) || (gap > 0.1 * em && walls.some(isWall));
    if (groups.length === 0 || isApart) groups.push([]);
    end = groups.at(-1)?.length ? Math.max(end, item.x1) : item.x1;
    groups.at(-1)?.push(item);
    previous = item;
  }
  const fragments = groups.map((group) => fragmentOf(group, hasRightToLeft));
  if (hasRightToLeft && isMostlyRightToLeft(fragments.map(({ text }) => text).join(""))) fragments.reverse();
  const [marker, item] = fragments;
  // Beside a figure, a dash is an empty cell and `(12)` is an amount.
  const isFigure = !/\p{L}/u.test(item?.text ?? "");
  const gap = marker && item ? -overlapX(marker, item) / item.size : Infinity;
  const isHeading = fragments.length === 2 && fragments.every(({ bold }) => bold) && gap < HEADING_GAP;
  if (
    marker &&
    item &&
    !isFigure &&
    gap < 3 &&
    (LIST_MARKER.test(marker.text) || (isHeading && SECTION_NUMBER.test(marker.text)))
  ) {
    fragments.splice(0, 2, {
      ...item,
      ...areaAround([marker, item]),
      text: `${marker.text} ${item.text}`,
      split: undefined,
    });
  }
  return fragments;
}

function fragmentOf(group: Placed[], byPlace: boolean): Fragment {
  let main = group[group.length >> 1] as Placed;
  let [x0, x1, bold, monospace] = [Infinity, -Infinity, true, true];
  for (const item of group) {
    // A large first letter or sign does not set the size of its line, but the base of a power does.
    if (
      item.size > main.size &&
      item.size < 2 * main.size &&
      /[\p{L}\p{N}]/u.test(item.glyph.text) &&
      isShifted(main, item)
    )
      main = item;
    x0 = Math.min(x0, item.x0);
    x1 = Math.max(x1, item.x1);
    bold &&= item.glyph.style.font.bold;
    monospace &&= item.glyph.style.font.monospace;
  }
  const { baseline, size } = main;
  const drawn = (byPlace ? textByPlace(group, main) : textInOrder(group, main))
    .replace(DOT_LEADER, " … ")
    .trim();
  // Ligatures and the shaped forms of Arabic letters are not what anyone types in a search.
  const text = /[^ -~]/.test(drawn)
    ? drawn
        .replace(/[\u2f00-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]/g, (form) => form.normalize("NFKC"))
        .normalize("NFC")
    : drawn;
  const split = byPlace ? undefined : () => piecesOf(group).map((piece) => fragmentOf(piece, false));
  return {
    text,
    x0,
    x1,
    y0: baseline - 0.75 * size,
    y1: baseline + 0.2 * size,
    baseline,
    size,
    bold,
    monospace,
    split,
  };
}

function piecesOf(group: Placed[]): Placed[][] {
  const pieces: Placed[][] = [];
  for (const [index, item] of group.entries()) {
    const previous = group[index - 1];
    const isApart =
      previous && item.glyph.style !== previous.glyph.style && item.x0 - previous.x1 > WORD_GAP * item.size;
    if (!previous || (isApart && !item.glyph.afterTypedSpace)) pieces.push([]);
    pieces.at(-1)?.push(item);
  }
  return pieces;
}

function isShifted(item: Placed, main: Placed): boolean {
  return item.size < 0.9 * main.size && Math.abs(item.baseline - main.baseline) > 0.08 * main.size;
}

/** For each character, -1 if it is raised, 1 if it is lowered, and otherwise 0. */
function shiftsOf(group: Placed[], main: Placed): number[] {
  let isRaised = false;
  return group.map((item, index) => {
    const previous = group[index - 1];
    if (isShifted(item, main)) return Math.sign(item.baseline - main.baseline);
    // A figure of full size is raised if it steps up within a word. A whole line may drift, as a scan's does.
    const rise = previous ? (previous.baseline - item.baseline) / item.size : 0;
    if (!previous || item.x0 - previous.x1 > WORD_GAP * item.size || rise < -0.1) isRaised = false;
    else if (rise > 0.2 && !isShifted(previous, main)) isRaised = FIGURE.test(item.glyph.text);
    return isRaised ? -1 : 0;
  });
}

function shifted(text: string, shift = 0): string {
  return shift < 0 ? superscript(text) : shift > 0 ? subscript(text) : text;
}

function textInOrder(group: Placed[], main: Placed): string {
  const shifts = shiftsOf(group, main);
  let [text, run, visible] = ["", "", ""];
  let [shift, isStruck] = [0, false];
  const endRun = () => {
    visible += isStruck ? struck(shifted(run, shift)) : shifted(run, shift);
    run = "";
  };
  for (const [index, item] of group.entries()) {
    const { glyph } = item;
    const previous = group[index - 1];
    if (shifts[index] !== shift || item.isStruck !== isStruck) endRun();
    shift = shifts[index] ?? 0;
    isStruck = item.isStruck;
    const gap = previous ? item.x0 - previous.x1 : 0;
    const isNewObject = glyph.style !== previous?.glyph.style;
    const hasSpace = previous && (glyph.afterSpace || (isNewObject && gap > WORD_GAP * item.size));
    run += hasSpace ? ` ${glyph.text}` : glyph.text;
    if (glyph.hidden === group[index + 1]?.glyph.hidden) continue;
    endRun();
    text += glyph.hidden ? `${text && " "}${mark("hidden", visible)}` : visible;
    visible = "";
  }
  return text;
}

/** Reads a line with Hebrew or Arabic in it from the places of its characters. */
function textByPlace(group: Placed[], main: Placed): string {
  const bases = group.filter(({ glyph }) => !/\p{M}/u.test(glyph.text));
  const marks = new Map<Placed, string>();
  for (const item of group.filter(({ glyph }) => /\p{M}/u.test(glyph.text))) {
    const distance = ({ x0, x1 }: Placed) => Math.abs(x0 + x1 - item.x0 - item.x1);
    const base = bases.reduce(
      (best, other) => (distance(other) < distance(best) ? other : best),
      bases[0] ?? item,
    );
    marks.set(base, (marks.get(base) ?? "") + item.glyph.text);
  }
  const shifts = shiftsOf(bases, main);
  const pieces = bases.flatMap((item, index) => {
    const { text } = item.glyph;
    const piece = (FIGURE.test(text) ? shifted(text, shifts[index]) : text) + (marks.get(item) ?? "");
    return item.x0 - (bases[index - 1]?.x1 ?? Infinity) > 0.12 * item.size ? [" ", piece] : [piece];
  });
  const ordered = readingOrder(pieces);
  const struckCount = bases.filter(({ isStruck }) => isStruck).length;
  const text =
    struckCount === 0
      ? ordered
      : struckCount === bases.length
        ? struck(ordered)
        : mark("partly struck out", ordered);
  return group.some(({ glyph }) => glyph.hidden) ? mark("hidden", text) : text;
}
