import { clip, FerruleError } from "@ferrule/core";
import { escaped } from "../render/nodes.ts";
import { type Inline, plain } from "./inline.ts";
import type { Piece } from "./markdown.ts";

type Block = { type: string; elements?: Block[] | Inline[]; [field: string]: unknown };

/** One message, ready to send. */
export interface Draft {
  blocks: Block[];
  /** The same words without formatting, in case Slack refuses `blocks`. */
  plainBlocks: Block[];
  /** For notifications. */
  text: string;
}

// Slack refuses blocks somewhere above 13,000 characters, by a measure that it does not publish. Counting
// the JSON, and generously for each piece's wrapping, stays below it.
const MESSAGE_SIZE = 12_000;
const WRAPPING = 130;
const ITEM_WRAPPING = 45;
const TEXT_LENGTH = 3000;
const MAX_BLOCKS = 50;
const MAX_ROWS = 100;
/** Slack takes this many characters in the cells of a table, which its JSON overstates. */
const TABLE_SIZE = 10_000;
const FALLBACK_LENGTH = 300;

const ADDRESS = /:\/\/|www\.|\w\.[a-z]{2,}[/?]/i;

const sizeOf = (value: unknown) => JSON.stringify(value).length;

/** Fills as few messages as Slack's limits allow, in order. */
export function layOut(pieces: readonly Piece[]): Draft[] {
  const messages: Piece[][] = [];
  let [size, blocks, hasTable] = [MESSAGE_SIZE, 0, false];
  for (const piece of pieces.flatMap(divide)) {
    if ("elements" in piece && piece.elements.length === 0) continue;
    // Slack may show a table at the end of its message, so nothing follows one.
    const isTable = piece.kind === "table";
    const wrapping = continuesList(messages.at(-1)?.at(-1), piece) ? ITEM_WRAPPING : WRAPPING;
    const cost = wrapping + sizeOf("elements" in piece ? piece.elements : isTable ? tableBlock(piece) : "");
    if (size + cost > MESSAGE_SIZE || blocks + 3 > MAX_BLOCKS || hasTable) {
      messages.push([]);
      [size, blocks, hasTable] = [WRAPPING, 0, false];
    }
    messages.at(-1)?.push(piece);
    size += cost;
    // A table or divider is a block, and the text after it is another.
    if (!("elements" in piece)) blocks += 2;
    hasTable = isTable;
  }
  return messages.map((message) => ({
    blocks: toBlocks(message),
    plainBlocks: toPlainBlocks(message),
    text: fallback(message),
  }));
}

function groups<T>(items: readonly T[], cost: (item: T) => number, room: number, most = items.length): T[][] {
  const all: T[][] = [[]];
  let used = 0;
  for (const item of items) {
    if (used > 0 && (used + cost(item) > room || all.at(-1)?.length === most)) {
      all.push([]);
      used = 0;
    }
    all.at(-1)?.push(item);
    used += cost(item) + 1;
  }
  return all;
}

/** Cuts a piece that no message could hold. Each part of a table repeats its head. */
function divide(piece: Piece): Piece[] {
  const room = piece.kind === "table" ? TABLE_SIZE : MESSAGE_SIZE - 2 * WRAPPING;
  if (piece.kind === "divider") return [piece];
  if (piece.kind === "table") {
    const [head = [], ...rows] = piece.rows;
    const frame = sizeOf(tableBlock({ ...piece, rows: [head] }));
    const cost = (row: Inline[][]) => sizeOf(row.map(cell));
    if (frame > room || rows.some((row) => frame + cost(row) > room)) {
      throw new FerruleError(
        "too_large",
        "A table row is too long for a message",
        "Attach the table as a file",
      );
    }
    return groups(rows, cost, room - frame, MAX_ROWS - 1).map((part) => ({
      ...piece,
      rows: [head, ...part],
    }));
  }
  return groups(piece.elements.flatMap(shorten), sizeOf, room).map((elements, index) =>
    index > 0 && piece.kind === "item" ? { kind: "section", elements } : { ...piece, elements },
  );
}

/** Splits long text at a line end, else at a space. */
function shorten(element: Inline): Inline[] {
  if (element.type !== "text") return [element];
  const stretches: Inline[] = [];
  let rest = element.text;
  while (rest.length > TEXT_LENGTH) {
    const head = rest.slice(0, TEXT_LENGTH).replace(/[\ud800-\udbff]$/, "");
    const end = [head.lastIndexOf("\n"), head.lastIndexOf(" ")].find((at) => at > TEXT_LENGTH / 2);
    const text = end ? head.slice(0, end + 1) : head;
    stretches.push({ ...element, text });
    rest = rest.slice(text.length);
  }
  return [...stretches, { ...element, text: rest }];
}

const section = (elements: Inline[]): Block => ({ type: "rich_text_section", elements });

function cell(elements: Inline[]): Block {
  const [only = plain(" "), ...others] = elements;
  if (only.type === "text" && !only.style && others.length === 0)
    return { type: "raw_text", text: only.text };
  return { type: "rich_text", elements: [section(elements)] };
}

function tableBlock({ rows, align }: Extract<Piece, { kind: "table" }>): Block {
  const settings = align.map((side) => ({ align: side, is_wrapped: true }));
  return { type: "table", rows: rows.map((row) => row.map(cell)), column_settings: settings };
}

function continuesList(previous: Piece | undefined, piece: Piece): boolean {
  if (previous?.kind !== "item" || piece.kind !== "item") return false;
  const isNext = previous.number === (piece.number === undefined ? undefined : piece.number - 1);
  return isNext && previous.indent === piece.indent && previous.quoted === piece.quoted;
}

function toBlocks(pieces: readonly Piece[]): Block[] {
  const blocks: Block[] = [];
  let parts: Block[] = [];
  for (const [index, piece] of pieces.entries()) {
    if (piece.kind === "table" || piece.kind === "divider") {
      blocks.push(piece.kind === "table" ? tableBlock(piece) : { type: "divider" });
      continue;
    }
    if (blocks.at(-1)?.type !== "rich_text") {
      parts = [];
      blocks.push({ type: "rich_text", elements: parts });
    }
    const previous = pieces[index - 1];
    const open = parts.at(-1)?.elements as (Block | Inline)[];
    const border = "quoted" in piece && piece.quoted ? 1 : undefined;
    const elements = [...piece.elements];
    if (piece.kind === "code") parts.push({ type: "rich_text_preformatted", elements, border });
    else if (piece.kind === "item") {
      const { indent, number } = piece;
      const style = number === undefined ? "bullet" : "ordered";
      const offset = number && number > 1 ? number - 1 : undefined;
      if (continuesList(previous, piece)) open.push(section(elements));
      else
        parts.push({ type: "rich_text_list", style, indent, offset, border, elements: [section(elements)] });
    } else if (previous?.kind === piece.kind) open.push(plain("\n\n"), ...elements);
    else if (piece.kind === "quote") parts.push({ type: "rich_text_quote", elements });
    else parts.push(section(previous?.kind === "item" ? [plain("\n"), ...elements] : elements));
  }
  return blocks;
}

function toPlainBlocks(pieces: readonly Piece[]): Block[] {
  const lines = pieces.flatMap((piece): Inline[][] => {
    if (piece.kind === "divider") return [[plain("---")]];
    if (piece.kind === "table")
      return piece.rows.map((row) =>
        row.flatMap((item, index) => (index > 0 ? [plain(" | "), ...item] : item)),
      );
    if (piece.kind !== "item")
      return [piece.kind === "quote" ? [plain("> "), ...piece.elements] : piece.elements];
    const marker = piece.number === undefined ? "•" : `${piece.number}.`;
    return [[plain(`${"    ".repeat(piece.indent)}${marker} `), ...piece.elements]];
  });
  const elements: Inline[] = [];
  for (const item of lines.flatMap((line, index) => (index > 0 ? [plain("\n"), ...line] : line))) {
    // Code stays code, since that is what keeps Slack from fetching an address in an edit.
    const style = item.style?.code && { code: item.style.code };
    const element = item.type === "emoji" ? plain(`:${item.name}:`) : { ...item, style };
    const last = elements.at(-1);
    if (
      element.type === "text" &&
      last?.type === "text" &&
      !style &&
      !last.style &&
      last.text.length < TEXT_LENGTH
    )
      last.text += element.text;
    else elements.push(element);
  }
  return [{ type: "rich_text", elements: [section(elements)] }];
}

/** Slack does read markup here, so it is escaped, and holds no address that could be fetched. */
function fallback(pieces: readonly Piece[]): string {
  const lines = pieces.map((piece) =>
    "elements" in piece
      ? piece.elements
      : "rows" in piece
        ? piece.rows.flat().flatMap((item) => [...item, plain(" ")])
        : [],
  );
  let text = "";
  for (const element of lines.flatMap((line) => [...line, plain("\n")])) {
    if (text.length >= FALLBACK_LENGTH) break;
    if (element.type === "user") text += `<@${element.user_id}>`;
    else if (element.type === "channel") text += `<#${element.channel_id}>`;
    else if (element.type === "usergroup") text += `<!subteam^${element.usergroup_id}>`;
    else if (element.type === "broadcast") text += `<!${element.range}>`;
    else if (element.type === "emoji") text += `:${element.name}:`;
    else text += escaped(clip(element.text, FALLBACK_LENGTH));
  }
  // Last, since one address can lie across several elements.
  return text.replace(/[^\s<>()]+/g, (word) => (ADDRESS.test(word) ? "[link]" : word)).trim() || "…";
}

/** Tests whether a notification text may lack words or addresses of its message. */
export const mayBeShortened = (text = "") => text.length >= FALLBACK_LENGTH - 1 || text.includes("[link]");
