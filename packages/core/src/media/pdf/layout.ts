// Finds a page's paragraphs and tables from the places of its fragments and the order in which they are drawn.
import { type Area, areaAround, type Fragment, overlapX, overlapY } from "./fragments.ts";

/** Lines that follow each other downwards: a paragraph, or a cell whose text wraps. */
export interface Paragraph extends Area {
  lines: Fragment[];
}

/** Cells side by side. */
export interface Row extends Area {
  cells: Paragraph[];
}

/** A table, or text whose rows are read one after another. */
export interface Block extends Area {
  rows: Row[];
  isTable: boolean;
}

/** Lines that are longer than this on average are prose. */
const PROSE_LENGTH = 28;
const LINE_SPACING = 1.65;
/** Comparing each with each takes too long beyond this, as on a map. */
const MAX_COMPARED = 600;

const paragraphOf = (lines: Fragment[]): Paragraph => ({ ...areaAround(lines), lines });
const rowOf = (cells: Paragraph[]): Row => ({ ...areaAround(cells), cells });
const blockOf = (rows: Row[], isTable: boolean): Block => ({ ...areaAround(rows), rows, isTable });
const firstLine = ({ cells }: Row) => cells[0]?.lines[0] as Fragment;
const isNumber = ({ text }: Fragment) => /\d/.test(text) && !/\p{L}{2}/u.test(text);
const onOneLine = (a: Fragment, b: Fragment) =>
  Math.abs(a.baseline - b.baseline) < 0.4 * Math.min(a.size, b.size);

function isProse({ lines }: Paragraph): boolean {
  return lines.reduce((sum, { text }) => sum + text.length, 0) > PROSE_LENGTH * lines.length;
}

/** Splits a list before each item that does not belong with the group so far. */
function groupsOf<T>(items: readonly T[], belongs: (item: T, group: T[], index: number) => boolean): T[][] {
  const groups: T[][] = [];
  for (const [index, item] of items.entries()) {
    const group = groups.at(-1);
    if (group && belongs(item, group, index)) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

export function layOut(fragments: readonly Fragment[], rules: readonly Area[]): Block[] {
  const floors = rules.filter(({ x0, x1, y0, y1 }) => x1 - x0 > y1 - y0);
  const rows = bandsOf(paragraphsOf(withoutStretchedLines(fragments), floors)).flatMap(rowsOf);
  const runs = groupsOf(rows, (row, run) => {
    const above = run.at(-1) as Row;
    const isText = ({ cells }: Row) =>
      cells.length === 1 && (cells[0] as Paragraph).lines.length > 2 && isProse(cells[0] as Paragraph);
    return row.y0 > above.y0 && row.y0 - above.y1 < 3 * firstLine(row).size && !isText(row) && !isText(above);
  });
  return inReadingOrder(joinedColumns(runs).flatMap(blocksOf));
}

/** Joins the pieces of a justified line, whose spaces can be as wide as the gap between two cells. */
function withoutStretchedLines(fragments: readonly Fragment[]): Fragment[] {
  const lines = groupsOf(
    fragments,
    (next, line) => onOneLine(next, line[0] as Fragment) && next.x0 > (line.at(-1) as Fragment).x0,
  );
  return lines.flatMap((line, index) => {
    if (line.length === 1) return line;
    const around = areaAround(line);
    const { size } = line[0] as Fragment;
    const isNarrow = line.every(
      (piece, at) => at === 0 || piece.x0 - (line[at - 1] as Fragment).x1 < 2.5 * size,
    );
    const isInProse = [lines[index - 1], lines[index + 1]].some((other) => {
      const [only, second] = other ?? [];
      if (!only || second || only.text.length < 20 || Math.abs(only.y0 - around.y0) > LINE_SPACING * size)
        return false;
      return Math.abs(only.x1 - around.x1) < size / 4 && Math.abs(only.x0 - around.x0) < 3 * size;
    });
    if (!isNarrow || !isInProse || line.filter(isNumber).length > line.length / 2) return line;
    return { ...(line.at(-1) as Fragment), ...around, text: line.map(({ text }) => text).join(" ") };
  });
}

function paragraphsOf(fragments: readonly Fragment[], floors: readonly Area[]): Paragraph[] {
  const continues = (line: Fragment, lines: Fragment[], index: number) => {
    const above = lines.at(-1) as Fragment;
    const drop = line.baseline - above.baseline;
    if (drop < 0.5 * line.size || drop > LINE_SPACING * line.size || overlapX(line, above) <= 0) return false;
    if (Math.abs(line.size - above.size) > 0.12 * line.size || line.bold !== above.bold) return false;
    if (isNumber(line) && isNumber(above)) return false;
    // The first cell of a row often lies right below the text before it.
    const next = fragments[index + 1];
    if (next && onOneLine(line, next) && overlapX(line, next) < 0) return false;
    // Text that reaches under the cell before is no part of the last cell.
    const before = fragments[index - lines.length - 1];
    if (before && overlapY(before, lines[0] as Fragment) > 0 && overlapX(before, line) > 0) return false;
    // A rule close to the baseline is an underline.
    return !floors.some(
      (floor) =>
        floor.y1 > above.y1 &&
        floor.y0 < line.y0 + 1 &&
        overlapX(floor, line) > 0 &&
        overlapX(floor, above) > 0,
    );
  };
  return groupsOf(fragments, continues).map(paragraphOf);
}

/** Groups paragraphs that are drawn one after another and lie side by side. */
function bandsOf(paragraphs: Paragraph[]): Paragraph[][] {
  return groupsOf(paragraphs, (paragraph, band) => {
    if (band.length > MAX_COMPARED) return false;
    const beside = band.filter(
      (other) => overlapY(other, paragraph) > 0.2 * (paragraph.lines[0] as Fragment).size,
    );
    return beside.length > 0 && beside.every((other) => overlapX(other, paragraph) < 1);
  });
}

/** A band is one row of a table, or a table that is drawn column by column, or columns of prose. */
function rowsOf(band: Paragraph[]): Row[] {
  if (band.length === 1) return [rowOf(band)];
  const tall = band.filter(({ lines }) => lines.length >= 4);
  const prose = tall.filter(isProse);
  if (prose.some(({ lines }) => lines.length > 12) && band.filter(isProse).length > 1)
    return band.map((cell) => rowOf([cell]));
  const numbers = band.filter(({ lines }) => lines.length === 1 && isNumber(lines[0] as Fragment));
  const hasNumberColumn = numbers.some(
    (cell, at) => at > 0 && overlapX(cell, numbers[at - 1] as Paragraph) > 0,
  );
  const hasEvenColumns =
    tall.length === band.length &&
    prose.length === 0 &&
    new Set(tall.map(({ lines }) => lines.length)).size === 1;
  return hasNumberColumn || hasEvenColumns ? rowsByBaseline(band) : [rowOf(band)];
}

function rowsByBaseline(cells: readonly Paragraph[]): Row[] {
  const sorted = cells.flatMap(({ lines }) => lines).sort((a, b) => a.baseline - b.baseline);
  return groupsOf(sorted, (line, row) => onOneLine(line, row[0] as Fragment)).map((lines) =>
    rowOf(lines.sort((a, b) => a.x0 - b.x0).map((line) => paragraphOf([line]))),
  );
}

/** Joins runs of rows that share their baselines. Many programs draw a table's columns, or a form's values, apart. */
function joinedColumns(runs: Row[][]): Row[][] {
  if (runs.length > MAX_COMPARED) return runs;
  const joined: { rows: Row[]; lines: Fragment[] }[] = [];
  for (const rows of runs) {
    const lines = rows.flatMap(({ cells }) => cells.flatMap((cell) => cell.lines));
    const partner = joined.findLast((other) => shareRows(other.lines, lines));
    if (!partner) joined.push({ rows, lines });
    else {
      partner.lines = [...partner.lines, ...lines];
      partner.rows = rowsByBaseline([paragraphOf(partner.lines)]);
    }
  }
  return joined.map(({ rows }) => rows);
}

function shareRows(earlier: Fragment[], later: Fragment[]): boolean {
  const [one, other] = [paragraphOf(earlier), paragraphOf(later)];
  if (
    overlapY(one, other) <= 0 ||
    (isProse(one) && isProse(other)) ||
    earlier.length * later.length > MAX_COMPARED ** 2 * 10
  )
    return false;
  const shared = new Set<number>();
  for (const line of later) {
    const beside = earlier.filter((candidate) => onOneLine(line, candidate));
    if (beside.some((candidate) => overlapX(line, candidate) > line.size)) return false;
    if (beside.length > 0) shared.add(Math.round(line.baseline));
  }
  const [first = 0, second = 0] = [earlier, later].map(
    (lines) => new Set(lines.map(({ baseline }) => Math.round(baseline))).size,
  );
  const areValues = [earlier, later].some(
    (lines) => lines.filter((line) => isNumber(line) || line.text.endsWith(":")).length >= lines.length / 2,
  );
  if (areValues) return shared.size >= 0.6 * Math.min(first, second);
  return shared.size >= 0.9 * Math.max(first, second) && !isProse(one) && !isProse(other);
}

/** Divides a run of rows into tables and text. A table has two or more rows with several cells. */
function blocksOf(run: Row[]): Block[] {
  const isWide = ({ cells }: Row) => cells.length > 1;
  const blocks: Block[] = [];
  for (let start = 0; start < run.length; ) {
    let end = start + 1;
    for (let next = end; isWide(run[start] as Row) && next < run.length && next - end < 3; next++) {
      const row = run[next] as Row;
      const above = run[end - 1] as Row;
      if (isWide(row)) end = next + 1;
      else if (!fitsInTable(row, above)) break;
    }
    const rows = run.slice(start, end);
    if (rows.length === 1) blocks.push(blockOf(rows, false));
    else blocks.push(...(columnsOfProse(rows) ?? [blockOf(rows, true)]));
    start = end;
  }
  return blocks;
}

/** Whether a lone cell is a row of the table above it, such as the rest of a cell or the label of a group. */
function fitsInTable(row: Row, above: Row): boolean {
  const covered = above.cells.filter((cell) => overlapX(cell, row) > 0).length;
  return (
    firstLine(row).size < 1.15 * firstLine(above).size &&
    (covered <= 1 || !isProse(row.cells[0] as Paragraph))
  );
}

/** Columns of prose that are drawn line by line across the page look like a table, but their lines start mid-sentence. */
function columnsOfProse(rows: Row[]): Block[] | undefined {
  const cells = rows.flatMap((row) => row.cells);
  const lines = cells.flatMap((cell) => cell.lines);
  const midSentence = cells.filter(
    (cell) => isProse(cell) && /^\p{Ll}/u.test((cell.lines[0] as Fragment).text),
  );
  if (rows.length < 4 || midSentence.length < 0.55 * cells.length) return undefined;
  const columns = groupsOf(
    lines.sort((a, b) => a.x0 - b.x0),
    (line, column) => column.some((other) => overlapX(line, other) > 0),
  );
  if (columns.length === 1) return undefined;
  return columns.flatMap((column) =>
    paragraphsOf(
      column.sort((a, b) => a.baseline - b.baseline),
      [],
    ).map((cell) => blockOf([rowOf([cell])], false)),
  );
}

/** Keeps the order of drawing, except that a block waits for those right above it. */
function inReadingOrder(blocks: Block[]): Block[] {
  if (blocks.length > MAX_COMPARED) return blocks;
  const isAbove = (upper: Block, lower: Block) => upper.y1 <= lower.y0 && overlapX(upper, lower) > 0;
  const waiting = new Map(
    blocks.map((block) => [block, blocks.filter((other) => isAbove(other, block)).length]),
  );
  const ordered: Block[] = [];
  while (waiting.size > 0) {
    const next = blocks.find((block) => waiting.get(block) === 0) ?? (waiting.keys().next().value as Block);
    waiting.delete(next);
    ordered.push(next);
    for (const [block, above] of waiting) if (isAbove(next, block)) waiting.set(block, above - 1);
  }
  return ordered;
}
