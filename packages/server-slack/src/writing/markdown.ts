import { FerruleError } from "@ferrule/core";
import type { MarkedToken, Token, Tokens } from "marked";
import { type Inline, inlines, type Linker, plain } from "./inline.ts";

/** A stretch of a message that Slack lays out on lines of its own. */
export type Piece =
  | { kind: "section" | "quote"; elements: Inline[] }
  | { kind: "code"; elements: Inline[]; quoted: boolean }
  | { kind: "item"; elements: Inline[]; quoted: boolean; indent: number; number: number | undefined }
  | { kind: "table"; rows: Inline[][][]; align: Tokens.Table["align"] }
  | { kind: "divider" };

const MAX_INDENT = 8;
const MAX_COLUMNS = 20;

export function toPieces(tokens: readonly Token[], linker: Linker, quoted = false, indent = 0): Piece[] {
  const kind = quoted ? "quote" : "section";
  return (tokens as MarkedToken[]).flatMap((token): Piece[] => {
    switch (token.type) {
      case "space":
      case "def":
      case "checkbox":
        return [];
      case "heading":
        return [{ kind, elements: inlines(token.tokens, linker, { bold: true }) }];
      case "paragraph":
        return [{ kind, elements: inlines(token.tokens, linker) }];
      case "text":
        return [{ kind, elements: inlines([token], linker) }];
      case "code":
        return [{ kind: "code", elements: [plain(token.text || " ")], quoted }];
      case "blockquote":
        return toPieces(token.tokens, linker, true, indent);
      case "list":
        return token.items.flatMap((item, index) =>
          listItem(item, token.ordered ? Number(token.start) + index : undefined, linker, quoted, indent),
        );
      case "table":
        return [table(token, linker)];
      case "hr":
        return [{ kind: "divider" }];
      default:
        return [{ kind, elements: [plain(token.raw.trimEnd())] }];
    }
  });
}

/** Slack's lists are flat: an item holds one line of text, and whatever is nested follows it. */
function listItem(
  item: Tokens.ListItem,
  number: number | undefined,
  linker: Linker,
  quoted: boolean,
  indent: number,
) {
  const pieces = toPieces(item.tokens, linker, quoted, Math.min(indent + 1, MAX_INDENT));
  const elements: Inline[] = [];
  while (pieces[0] && pieces[0].kind === (quoted ? "quote" : "section")) {
    elements.push(...(elements.length > 0 ? [plain("\n")] : []), ...pieces[0].elements);
    pieces.shift();
  }
  if (item.task) elements.unshift(plain(item.checked ? "☑ " : "☐ "));
  if (elements.length === 0) elements.push(plain(" "));
  return [{ kind: "item", elements, quoted, indent, number } satisfies Piece, ...pieces];
}

function table({ header, rows, align, raw }: Tokens.Table, linker: Linker): Piece {
  // Markdown drops the cells that a row has beyond its head.
  const cellsIn = (line: string) =>
    line
      .trim()
      .replace(/\\./g, "")
      .replace(/^\||\|$/g, "")
      .split("|").length;
  if (raw.split("\n").some((line) => cellsIn(line) > header.length)) {
    throw new FerruleError(
      "invalid",
      "A table row has more cells than its head",
      "Write a | inside a cell as \\|",
    );
  }
  if (header.length > MAX_COLUMNS) {
    const what = `A table has ${header.length} columns, and Slack shows ${MAX_COLUMNS}`;
    throw new FerruleError("too_large", what, "Split it, or attach it as a CSV file");
  }
  const head = header.map(({ tokens }) => inlines(tokens, linker, { bold: true }));
  return {
    kind: "table",
    align,
    rows: [head, ...rows.map((row) => row.map(({ tokens }) => inlines(tokens, linker)))],
  };
}
