// Finds a page's paragraphs and tables from the places of its fragments and the order in which they are drawn.
import {
  type Block,
  blockOf,
  firstLine,
  groupsOf,
  isMonospace,
  isNumber,
  isProse,
  isWide,
  onOneLine,
  type Paragraph,
  paragraphOf,
  type Row,
  rowOf,
  rowsByBaseline,
} from "./blocks.ts";
import {
  type Area,
  areaAround,
  type Fragment,
  isVertical,
  overlapX,
  overlapY,
  startsListItem,
} from "./fragments.ts";
import { ruledTables } from "./ruled-tables.ts";
import { stackedTables } from "./stacked-tables.ts";
import { isFigure } from "./table.ts";

const LINE_SPACING = 1.65;
/** Comparing each with each takes too long beyond this, as on a map. */
const MAX_COMPARED = 600;

export function layOut(drawn: readonly Fragment[], rules: readonly Area[]): Block[] {
  const fragments = withoutStretchedLines(drawn);
  const tables = ruledTables(fragments, rules).flatMap(({ rows }) =>
    stackedTables(rows).map((part) => blockOf(part, true)),
  );
  const inTables = new Set(
    tables.flatMap(({ rows }) => rows.flatMap(({ cells }) => cells.flatMap(({ lines }) => lines))),
  );
  const floors = rules.filter((rule) => !isVertical(rule));
  const paragraphs = paragraphsOf(
    fragments.filter((fragment) => !inTables.has(fragment)),
    floors,
  );
  const runs = groupsOf(bandsOf(withLabelsLifted(paragraphs)).flatMap(rowsOf), (row, run) => {
    const above = run.at(-1) as Row;
    return (
      row.y0 > above.y0 &&
      row.y0 - above.y1 < 3 * firstLine(row).size &&
      !isLongText(row) &&
      !isLongText(above)
    );
  });
  const blocks = joinedColumns(runs.map(withHeadersSplit)).flatMap(stackedTables).flatMap(blocksOf);
  const orderOf = ({ rows }: Block) => fragments.indexOf(firstLine(rows[0] as Row));
  for (const table of tables) {
    const order = orderOf(table);
    blocks.splice(blocks.findLastIndex((block) => orderOf(block) < order) + 1, 0, table);
  }
  return inReadingOrder(blocks);
}

function isLongText({ cells: [cell, second] }: Row): boolean {
  return !!cell && !second && cell.lines.length > 2 && isProse(cell);
}

function isList({ lines }: Paragraph): boolean {
  return lines.filter(({ text }) => startsListItem(text)).length > lines.length / 2;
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
    return {
      ...(line.at(-1) as Fragment),
      ...around,
      text: line.map(({ text }) => text).join(" "),
      split: undefined,
    };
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

/** A label that is centred beside several rows is drawn before the first, and belongs in it. */
function withLabelsLifted(paragraphs: Paragraph[]): Paragraph[] {
  return paragraphs.map((label, at) => {
    const [before, next, after] = [-1, 1, 2].map((step) => paragraphs[at + step]);
    if (!before || !next || !after || label.lines.length > 1 || isProse(label)) return label;
    const [line, first, second] = [label, next, after].map(({ lines }) => lines[0] as Fragment) as [
      Fragment,
      Fragment,
      Fragment,
    ];
    const rise = line.baseline - first.baseline;
    const startsRow = next.lines.length === 1 && onOneLine(first, second) && !isProse(next);
    if (!startsRow || rise < 0.4 * line.size || next.x0 < label.x1 || before.y1 > next.y0) return label;
    return { ...label, y0: label.y0 - rise, y1: label.y1 - rise };
  });
}

/** Groups paragraphs that are drawn one after another and lie side by side. */
function bandsOf(paragraphs: Paragraph[]): Paragraph[][] {
  return groupsOf(paragraphs, (paragraph, band) => {
    if (band.length > MAX_COMPARED) return false;
    const beside = band.filter(
      (other) => overlapY(other, paragraph) > 0.2 * (paragraph.lines[0] as Fragment).size,
    );
    return (
      beside.length > 0 &&
      beside.every((other) => overlapX(other, paragraph) < 1 || runsInto(other, paragraph))
    );
  });
}

/** Whether a cell's one line is too long for its column, and ends under the next cell. */
function runsInto(cell: Paragraph, next: Paragraph): boolean {
  const [line, below] = cell.lines as [Fragment, Fragment?];
  return (
    !below &&
    onOneLine(line, next.lines[0] as Fragment) &&
    next.x0 > cell.x0 + 2 * line.size &&
    next.x1 > cell.x1
  );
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
    !band.some(isList) &&
    new Set(tall.map(({ lines }) => lines.length)).size === 1;
  return hasNumberColumn || hasEvenColumns ? rowsByBaseline(band) : [rowOf(band)];
}

/** A header's names can be as close as words. They were drawn apart, and each stands above a cell. */
function withHeadersSplit(run: Row[]): Row[] {
  return run.map((row, index) => {
    const [below = [], further] = [run[index + 1]?.cells, run[index + 2]?.cells];
    if (further?.length !== below.length) return row;
    if (row.cells.length > 1 || row.cells[0]?.lines.length !== 1 || !below.some(isFigure)) return row;
    const names = firstLine(row).split?.() ?? [];
    const fit =
      names.length > 1 &&
      names.length === below.length &&
      names.every((name, at) => overlapX(name, below[at] as Paragraph) > 0);
    return fit ? rowOf(names.map((name) => paragraphOf([name]))) : row;
  });
}

/** Joins runs of rows that share their baselines. Many programs draw a table's columns, or a form's values, apart. */
function joinedColumns(runs: Row[][]): Row[][] {
  if (runs.length > MAX_COMPARED) return runs;
  const joined: { rows: Row[]; lines: Fragment[] }[] = [];
  for (const rows of runs) {
    const lines = rows.flatMap(({ cells }) => cells.flatMap((cell) => cell.lines));
    const partner = joined.findLast(
      (other) => shareRows(other.lines, lines) && !(isWholeTable(rows) && isWholeTable(other.rows)),
    );
    if (!partner) joined.push({ rows, lines });
    else {
      partner.lines = [...partner.lines, ...lines];
      partner.rows = rowsByBaseline([paragraphOf(partner.lines)]);
    }
  }
  return joined.map(({ rows }) => rows);
}

/** Whether rows have a header, names and figures of their own, and so are not some columns of a wider table. */
function isWholeTable(rows: Row[]): boolean {
  const [header, ...body] = rows.filter(isWide);
  const named = body.filter(({ cells }) => cells.findIndex(isFigure) > 0);
  return !header?.cells.some(isFigure) && named.length > Math.max(1, body.length / 2);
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
  const mostly = (lines: Fragment[], test: (line: Fragment) => boolean) =>
    lines.filter(test).length >= lines.length / 2;
  const areValues =
    mostly(earlier, isNumber) ||
    mostly(later, isNumber) ||
    mostly(one.x0 < other.x0 ? earlier : later, ({ text }) => text.endsWith(":"));
  if (areValues) return shared.size >= 0.6 * Math.min(first, second);
  return (
    shared.size >= 0.9 * Math.max(first, second) &&
    ![one, other].some((column) => isProse(column) || isList(column))
  );
}

/** Divides a run of rows into tables and text. A table has two or more rows with several cells. */
function blocksOf(run: Row[]): Block[] {
  const blocks: Block[] = [];
  for (let start = 0; start < run.length; ) {
    let end = start + 1;
    for (let next = end; isWide(run[start] as Row) && next < run.length && next - end < 3; next++) {
      const row = run[next] as Row;
      const above = run[end - 1] as Row;
      if (isWide(row) && (startsOtherTable(run, next, above) || (end === start + 1 && isUnlike(above, row))))
        break;
      if (isWide(row) && isMonospace(row) !== isMonospace(above) && next > end) break;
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

/** Whether two rows differ too much to start a table, as a running header and the heading below it do. */
function isUnlike(upper: Row, lower: Row): boolean {
  const [one, other] = [firstLine(upper).size, firstLine(lower).size];
  return (
    upper.cells.length !== lower.cells.length &&
    Math.abs(one - other) > 0.12 * one &&
    lower.y0 - upper.y1 > Math.min(one, other) / 2
  );
}

/** Whether a row comes after a wider gap than the last, and has cells that straddle the columns above. */
function startsOtherTable(run: Row[], index: number, above: Row): boolean {
  const [second, last, row] = [run[index - 2], run[index - 1] as Row, run[index] as Row];
  if (!second || row.y0 - last.y1 < last.y0 - second.y1 + 0.5 * firstLine(row).size) return false;
  const overlapCounts = (cells: Paragraph[], others: Paragraph[]) =>
    cells.map((cell) => others.filter((other) => overlapX(cell, other) > 0).length);
  const counts = [...overlapCounts(row.cells, above.cells), ...overlapCounts(above.cells, row.cells)];
  return counts.some((found) => found > 1) && counts.filter((found) => found !== 1).length >= 3;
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
