// Writes a page's blocks as Markdown.
import { escapeBlocks } from "../markup/marks.ts";
import { markdownTable } from "../markup/table.ts";
import { type Area, type Fragment, overlapX } from "./fragments.ts";
import type { Block, Paragraph, Row } from "./layout.ts";
import { isMostlyRightToLeft } from "./right-to-left.ts";

/** What tells a page's headings from its other text. */
export interface HeadingClues {
  /** The size of the document's ordinary text. */
  bodySize: number;
  /** The depth, from 1, of each bookmark that leads to this page, by the `headingKey` of its title. */
  bookmarks: Map<string, number>;
  /** A document with bookmarks has said which of its bold lines are headings. */
  hasBookmarks: boolean;
}

type Column = Pick<Area, "x0" | "x1">;

const LONGEST_HEADING = 150;
const NO_SPACES = /[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff01-\uff60]/;
const STARTS_ITEM = /^(?:[•◦▪■●○‣⁃·*–-]|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]) /;

/** A title's letters and digits, without the number before it, which bookmarks often leave out. */
export function headingKey(title: string): string {
  return title
    .toLowerCase()
    .replace(/^(?:appendix |chapter )?(?:[\d.]+|[a-z](?:\.\d+)*\.?)\s+/, "")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function blockMarkdown(block: Block, clues: HeadingClues): string {
  if (block.isTable) return markdownTable(gridOf(block.rows));
  const cells = block.rows.flatMap((row) => row.cells);
  const lines = cells.flatMap((cell) => cell.lines);
  const level = headingLevel(lines, clues);
  if (level) return `${"#".repeat(level)} ${joinLines(lines)}`;
  const isOneLine = cells.length === lines.length;
  const text = isOneLine ? lines.map((line) => line.text).join(" ") : cells.map(paragraphText).join("\n");
  // An HTML block of these kinds would run on through the headings after it.
  return escapeBlocks(text).replace(/^(?=<(?:[!?]|script|pre|style|textarea))/gim, "\\");
}

function headingLevel(
  lines: Fragment[],
  { bodySize, bookmarks, hasBookmarks }: HeadingClues,
): number | undefined {
  if (lines.length > 3) return undefined;
  const text = joinLines(lines);
  if (
    text.length > LONGEST_HEADING ||
    !/\p{L}{2}/u.test(text) ||
    /\[(?:hidden|picture|field)|(?:\. ?){4}/.test(text)
  )
    return undefined;
  const ratio = Math.min(...lines.map(({ size }) => size)) / bodySize;
  const isBold = lines.every(({ bold }) => bold);
  const depth = bookmarks.get(headingKey(text));
  // A page's running header often repeats the title, in ordinary type.
  if (depth && (isBold || ratio > 1.05 || text.length === headingKey(text).length || lines.length === 1))
    return Math.min(depth, 6);
  if (/[,;.]$/.test(text) && ratio < 1.5) return undefined;
  if (hasBookmarks) return ratio >= 1.15 ? 6 : undefined;
  if (ratio >= 1.15) return ratio >= 1.7 ? 1 : ratio >= 1.3 ? 2 : 3;
  return isBold && ratio > 0.95 && lines.length === 1 && text.length <= 80 && !/:|^\p{Ll}/u.test(text)
    ? 4
    : undefined;
}

function separator(before: string, after: string): string {
  return NO_SPACES.test(before.slice(-1)) && NO_SPACES.test(after.charAt(0)) ? "" : " ";
}

function joinLines(lines: readonly Fragment[]): string {
  return lines.reduce(
    (all, { text }) => (all ? all + (/\S-$/.test(all.slice(-2)) ? "" : separator(all, text)) + text : text),
    "",
  );
}

/** Joins the lines of a sentence that wraps. Any other line break is kept, as is one after a hyphen. */
function paragraphText({ lines, x0, x1 }: Paragraph): string {
  const characterWidth = (line: Fragment) => (line.x1 - line.x0) / line.text.length;
  if (lines.every(({ monospace }) => monospace)) {
    return lines
      .map(
        (line) =>
          " ".repeat(Math.min(80, Math.round((line.x0 - x0) / characterWidth(line)) || 0)) + line.text,
      )
      .join("\n");
  }
  const pieces = lines.map((line, index) => {
    const above = lines[index - 1];
    if (!above) return line.text;
    const firstWord = NO_SPACES.test(line.text.charAt(0)) ? 1 : (line.text.split(" ", 1)[0] as string).length;
    const room = isMostlyRightToLeft(above.text) ? above.x0 - x0 : x1 - above.x1;
    const isFull = room < (firstWord + 3) * characterWidth(line) && above.x1 - above.x0 > 10 * above.size;
    const isMidSentence = /^\p{Ll}/u.test(line.text) || /[\p{Ll}\p{Lo},、，]$/u.test(above.text);
    const wraps = isFull && isMidSentence && !above.text.endsWith("-") && !STARTS_ITEM.test(line.text);
    return (wraps ? separator(above.text, line.text) : "\n") + line.text;
  });
  return pieces.join("");
}

/** Puts cells into columns by their overlap. */
function gridOf(rows: Row[]): string[][] {
  const columns = columnsOf(rows);
  const grid = rows.map(({ cells }) => {
    const texts = columns.map(() => "");
    for (const cell of cells) {
      // A cell that spans several columns goes in the first that it mostly covers.
      const covers = (column: Column) =>
        overlapX(column, cell) > Math.min(column.x1 - column.x0, cell.x1 - cell.x0) / 2;
      const overlaps = columns.map((column) => (covers(column) ? Infinity : overlapX(column, cell)));
      const index = overlaps.indexOf(Math.max(...overlaps));
      texts[index] += `${texts[index] && "\n"}${joinLines(cell.lines)}`;
    }
    return texts;
  });
  // A heading that is aligned left can miss the numbers below it, which are aligned right.
  for (let index = columns.length - 2; index >= 0; index--) {
    const isOnlyHeading = (at: number) => grid.every((texts, row) => (row === 0) === (texts[at] !== ""));
    const neverBoth = grid.every((texts) => !texts[index] || !texts[index + 1]);
    if (!neverBoth || !(isOnlyHeading(index) || isOnlyHeading(index + 1))) continue;
    for (const texts of grid) texts.splice(index, 2, `${texts[index]}${texts[index + 1]}`);
    index--;
  }
  return isMostlyRightToLeft(grid.join("")) ? grid.map((texts) => texts.reverse()) : grid;
}

/** Takes the fullest rows first, so that a cell that spans columns cannot join them. */
function columnsOf(rows: Row[]): Column[] {
  const columns: Column[] = [];
  for (const { cells } of rows.toSorted((a, b) => b.cells.length - a.cells.length)) {
    for (const cell of cells) {
      const [column, second] = columns.filter((candidate) => overlapX(candidate, cell) > 0);
      const isShared =
        column &&
        cells.some((other) => other !== cell && overlapX(other, column) > 0 && overlapX(other, cell) <= 0);
      if (!column) columns.push({ x0: cell.x0, x1: cell.x1 });
      else if (!second && !isShared && cells.length > 1)
        Object.assign(column, { x0: Math.min(column.x0, cell.x0), x1: Math.max(column.x1, cell.x1) });
    }
  }
  return columns.sort((a, b) => a.x0 - b.x0);
}
