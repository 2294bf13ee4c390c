// Writes a page's blocks as Markdown.
import { escapeBlocks, fenced } from "../markup/marks.ts";
import {
  type Block,
  joinApart,
  joinLines,
  NO_SPACES,
  type Paragraph,
  rowsByBaseline,
  separator,
} from "./blocks.ts";
import { areaAround, type Fragment, startsListItem } from "./fragments.ts";
import { isMostlyRightToLeft } from "./right-to-left.ts";
import { tableMarkdown } from "./table.ts";

/** What tells a page's headings from its other text. */
export interface HeadingClues {
  /** The size of the document's ordinary text. */
  bodySize: number;
  /** The depth, from 1, of each bookmark that leads to this page, by the `headingKey` of its title. */
  bookmarks: Map<string, number>;
  /** A document with bookmarks has said which of its bold lines are headings. */
  hasBookmarks: boolean;
}

const LONGEST_HEADING = 150;
const MAX_INDENT = 300;
const STARTS_WITH_LABEL = /^\p{Lu}[\p{L} ]{0,24}: /u;
/** Bookmarks often leave out the number before a heading. */
const HEADING_NUMBER = /^(?:appendix |chapter )?(?:[\d.]+|[a-z](?:\.\d+)*\.?)\s+/i;

/** A title's letters and digits, by which a bookmark and its heading are matched. */
export function headingKey(title: string): string {
  return title.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

export function blockMarkdown(block: Block, clues: HeadingClues): string {
  const cells = block.rows.flatMap((row) => row.cells);
  if (block.isTable) return typedText(cells) ?? tableMarkdown(block.rows);
  const lines = cells.flatMap((cell) => cell.lines);
  const level = headingLevel(lines, clues);
  if (level) return `${"#".repeat(level)} ${joinLines(lines)}`;

  const isOneLine = cells.length === lines.length;
  const text = isOneLine
    ? joinApart(
        lines.map(({ text }) => text),
        "\t",
      )
    : cells.map(paragraphText).join("\n");
  // An HTML block of these kinds would run on through the headings after it.
  const escaped = escapeBlocks(text).replace(/^(?=<(?:[!?]|script|pre|style|textarea))/gim, "\\");
  // A backslash would change the meaning of code.
  if (escaped !== text && lines.every(({ monospace }) => monospace)) return fenced(text);
  return escaped;
}

/** Columns that are lined up with spaces, as a program prints them, may be one space apart. So they stay as typed. */
function typedText(cells: Paragraph[]): string | undefined {
  const lines = cells.flatMap((cell) => cell.lines);
  if (!lines.every(({ monospace }) => monospace)) return undefined;
  const pitches = lines.map(({ x0, x1, text }) => (x1 - x0) / text.length).sort((a, b) => a - b);
  const pitch = pitches[pitches.length >> 1] as number;
  const left = areaAround(lines).x0;
  const placeOf = ({ x0 }: Pick<Fragment, "x0">) => (x0 - left) / pitch;
  const aligned = lines.filter((line) => Math.abs(placeOf(line) - Math.round(placeOf(line))) < 0.2);
  if (aligned.length < 0.9 * lines.length) return undefined;
  const typed = rowsByBaseline(cells).map((row) =>
    row.cells.reduce(
      (text, cell) =>
        (text && `${text} `).padEnd(Math.min(MAX_INDENT, Math.round(placeOf(cell)))) + joinLines(cell.lines),
      "",
    ),
  );
  return fenced(typed.join("\n"));
}

function headingLevel(
  lines: Fragment[],
  { bodySize, bookmarks, hasBookmarks }: HeadingClues,
): number | undefined {
  if (lines.length > 3) return undefined;
  const text = joinLines(lines);
  if (text.length > LONGEST_HEADING || !/\p{L}{2}/u.test(text) || /\[(?:hidden|picture|field)| … /.test(text))
    return undefined;
  const ratio = Math.min(...lines.map(({ size }) => size)) / bodySize;
  const isBold = lines.every(({ bold }) => bold);
  const depth =
    bookmarks.get(headingKey(text)) ?? bookmarks.get(headingKey(text.replace(HEADING_NUMBER, "")));
  // A page's running header often repeats the title, in small type.
  if (depth && (isBold || ratio > 0.97 || ratio === 0)) return Math.min(depth, 6);
  if (/[,;.]$/.test(text) && ratio < 1.5) return undefined;
  if (hasBookmarks) return ratio >= 1.15 ? 6 : undefined;
  if (ratio >= 1.15) return ratio >= 1.7 ? 1 : ratio >= 1.3 ? 2 : 3;
  return isBold && ratio > 0.95 && lines.length === 1 && text.length <= 80 && !/:|^\p{Ll}/u.test(text)
    ? 4
    : undefined;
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
  const isProse =
    lines.length > 3 && lines.filter(({ text }) => /^\p{Ll}/u.test(text)).length > lines.length / 3;
  const pieces = lines.map((line, index) => {
    const above = lines[index - 1];
    if (!above) return line.text;
    const firstWord = NO_SPACES.test(line.text.charAt(0)) ? 1 : (line.text.split(" ", 1)[0] as string).length;
    const room = isMostlyRightToLeft(above.text) ? above.x0 - x0 : x1 - above.x1;
    const isFull = room < (firstWord + 3) * characterWidth(line) && above.x1 - above.x0 > 10 * above.size;
    const isMidSentence =
      /^\p{Ll}/u.test(line.text) || (isProse ? /[^.:!?]$/ : /[\p{Ll}\p{Lo},、，]$/u).test(above.text);
    const wraps =
      isFull &&
      isMidSentence &&
      !/[-‐]$/.test(above.text) &&
      !startsListItem(line.text) &&
      !STARTS_WITH_LABEL.test(line.text);
    return (wraps ? separator(above.text, line.text) : "\n") + line.text;
  });
  return pieces.join("");
}
