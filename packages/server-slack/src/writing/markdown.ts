import { FerruleError } from "@ferrule/core";
import type { MarkdownToken } from "@ferrule/core/text";
import { type Inline, type InlineOptions, inlines, plain, type Style } from "./inline.ts";
import type { Markdown } from "./parse.ts";

/** A stretch of a message that Slack lays out on lines of its own. */
export type Piece =
  | { kind: "section" | "quote"; elements: Inline[] }
  | { kind: "code"; elements: Inline[]; quoted: boolean }
  | { kind: "item"; elements: Inline[]; quoted: boolean; indent: number; number: number | undefined }
  | { kind: "table"; rows: Inline[][][]; align: (string | undefined)[] }
  | { kind: "divider" };

const MAX_INDENT = 8;
const MAX_COLUMNS = 20;
const MAX_NESTING = 30;

type Item = Extract<Piece, { kind: "item" }>;

/** Flattens Markdown's blocks. Slack's lists are flat: an item holds only text, and whatever is nested follows it. */
export function toPieces({ tokens, lines }: Markdown, options: InlineOptions): Piece[] {
  const pieces: Piece[] = [];
  /** The next number of each open list. A bullet list has none. */
  const lists: (number | undefined)[] = [];
  let quotes = 0;
  let item: Item | undefined;
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as MarkdownToken;
    const quoted = quotes > 0;
    if (quotes + lists.length > MAX_NESTING) {
      const fix = "Put it in a code block, or attach it as a file";
      throw new FerruleError("too_large", `The Markdown is nested over ${MAX_NESTING} levels deep`, fix);
    }
    if (token.tag === "blockquote") quotes += token.nesting;
    else if (token.type === "bullet_list_open") lists.push(undefined);
    else if (token.type === "ordered_list_open") lists.push(Number(token.attrGet("start") ?? 1));
    else if (token.type.endsWith("_list_close")) lists.pop();
    else if (token.type === "list_item_open") {
      const number = lists.pop();
      item = { kind: "item", elements: [], quoted, indent: Math.min(lists.length, MAX_INDENT), number };
      lists.push(number === undefined ? undefined : number + 1);
      pieces.push(item);
    } else if (token.type === "list_item_close") item = undefined;
    else if (token.type === "hr") pieces.push({ kind: "divider" });
    else if (token.tag === "code")
      pieces.push({ kind: "code", elements: [plain(token.content.replace(/\n$/, "") || " ")], quoted });
    else if (token.type === "table_open") {
      const start = index;
      while (tokens[index]?.type !== "table_close") index++;
      pieces.push(table(tokens.slice(start, index), lines, options));
    } else if (token.type === "inline") {
      const style: Style | undefined =
        tokens[index - 1]?.type === "heading_open" ? { bold: true } : undefined;
      const elements = inlines(token.children ?? [], options, style);
      if (item && item === pieces.at(-1) && item.quoted === quoted)
        item.elements.push(
          ...(item.elements.length > 0 ? [plain("\n"), ...elements] : withCheckbox(elements)),
        );
      else pieces.push({ kind: quoted ? "quote" : "section", elements });
    }
  }
  for (const piece of pieces)
    if (piece.kind === "item" && piece.elements.length === 0) piece.elements.push(plain(" "));
  return pieces;
}

function withCheckbox(elements: Inline[]): Inline[] {
  const [first, ...others] = elements;
  if (first?.type !== "text" || first.style || !/^\[[ xX]\] /.test(first.text)) return elements;
  const rest = first.text.slice(4);
  return [plain(first.text[1] === " " ? "☐ " : "☑ "), ...(rest ? [plain(rest)] : []), ...others];
}

function table(tokens: readonly MarkdownToken[], lines: readonly string[], options: InlineOptions): Piece {
  const rows: Inline[][][] = [];
  for (const { type, children } of tokens) {
    if (type === "tr_open") rows.push([]);
    if (children)
      rows.at(-1)?.push(inlines(children, options, rows.length === 1 ? { bold: true } : undefined));
  }
  const align = tokens
    .filter(({ type }) => type === "th_open")
    .map((cell) => cell.attrGet("style")?.toString().replace("text-align:", ""));
  // Markdown drops the cells that a row has beyond its head.
  const [start = 0, end] = tokens[0]?.map ?? [];
  const cellsIn = (line: string) =>
    line
      .trimEnd()
      .replace(/\\.|^[\s>]*\|?|\|$/g, "")
      .split("|").length;
  if (lines.slice(start + 2, end).some((line) => cellsIn(line) > align.length)) {
    const fix = "Write a | inside a cell as \\|";
    throw new FerruleError("invalid", "A table row has more cells than its head", fix);
  }
  if (align.length > MAX_COLUMNS) {
    const what = `A table has ${align.length} columns, and Slack shows ${MAX_COLUMNS}`;
    throw new FerruleError("too_large", what, "Split it, or attach it as a CSV file");
  }
  return { kind: "table", align, rows };
}
