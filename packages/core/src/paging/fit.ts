import { type ErrorKind, FerruleError } from "../errors/error.ts";
import { byteSize } from "../text/format.ts";
import { oneLine } from "../text/quote.ts";
import { clipTokens, estimateTokens, measure, tokensAtMost } from "../text/tokens.ts";
import { fingerprint, type Position, staleCursor } from "./cursor.ts";
import { type Omissions, quoteClosingLines } from "./omissions.ts";
import { type Attachment, type Entry, entriesOf, type Reply, type View } from "./page.ts";

/** An entry's position and, when a page ended inside it, how much of it was sent and what that was. */
type Resume = readonly [at: Position, sent?: number, fingerprint?: string];

export interface Fitted {
  blocks: (string | Attachment)[];
  /** The closing line of a reply that was cut, and where it goes on. */
  more?: { line: string; position: Position };
  mimeType: string | undefined;
  /** Set when the whole reply is failed items. */
  failure: ErrorKind | undefined;
}

export interface FitOptions extends View {
  from: Position | undefined;
  omissions: Omissions;
  closingLine(left: string, position: Position): string;
}

/** What a page shows of one entry. */
interface Row {
  entry: Entry;
  /** Characters of the entry that earlier pages sent. An attachment has a length of one. */
  sent: number;
  /** Headings, and the mark of a continued line. */
  lead: string;
  body: string | Attachment | undefined;
  /** Until the page may be full, only an upper bound. */
  tokens: number;
}

const NEWLINE_TOKENS = 1.2;
// Rows that are counted apart may come to a little less than they do when joined.
const JOIN_TOKENS = 0.15;
const SHORT_ROW = 10_000;

/** Takes entries until the budget is used, leaving room for the line that says how to go on. */
export async function fit(reply: Reply, options: FitOptions): Promise<Fitted> {
  const [at, sent = 0, print] = (options.from ?? []) as Partial<Resume>;
  const splittable = typeof reply === "string" || reply.jsonKey === undefined;
  const rows: Row[] = [];
  let used = 0;
  let skip = sent;
  let isCounted = false;
  const countRows = () => {
    isCounted = true;
    for (const row of rows) row.tokens = countRow(row, options);
    used = rows.reduce((sum, row) => sum + row.tokens, 0);
  };
  /** Whether the rows leave room for the `Left out:` lines, which grow while the page is read. */
  const fits = () => {
    const room = options.budget - options.omissions.tokens;
    if (used > room && !isCounted) countRows();
    return used <= room;
  };
  const cutAtLast = () => {
    if (!isCounted) countRows();
    const last = rows.pop() as Row;
    return cut(rows, last, splittable, options);
  };
  for await (const given of entriesOf(reply, at, options)) {
    options.signal.throwIfAborted();
    const entry = options.raw ? given : withoutClosingLines(given);
    if (skip > 0 && fingerprint(textOf(entry).slice(0, skip)) !== print) throw staleCursor();
    const row = toRow(entry, skip, rows.at(-1)?.entry, options);
    const alreadySent = skip > 0 && skip >= textOf(entry).length;
    skip = 0;
    if (alreadySent) continue;
    if (isCounted) row.tokens = countRow(row, options);
    rows.push(row);
    used += row.tokens;
    if (row.body === undefined || !fits()) return cutAtLast();
  }
  if (skip > 0) throw staleCursor();
  return rows.length === 0 || fits() ? assemble(rows) : cutAtLast();
}

function withoutClosingLines(entry: Entry): Entry {
  if (typeof entry.content !== "string") return entry;
  const content = quoteClosingLines(entry.content);
  return content === entry.content ? entry : { ...entry, content };
}

function textOf({ content }: Entry): string {
  return typeof content === "string" ? content : "\ufffc";
}

function toRow(entry: Entry, sent: number, previous: Entry | undefined, { budget, raw }: View): Row {
  const { content, headings = [] } = entry;
  const changed = headings.findIndex((heading, level) => heading !== previous?.headings?.[level]);
  let lead = "";
  if (changed >= 0)
    for (const heading of headings.slice(changed))
      lead += `${quoteClosingLines(clipTokens(heading, budget / 6))}\n`;
  // Without this mark, the middle of someone's long line would start a line of the reply.
  if (sent > 0 && !raw && textOf(entry)[sent - 1] !== "\n") lead += "…";
  const body = typeof content === "string" ? content.slice(sent) : content;
  const bodyTokens = typeof body === "string" ? tokensAtMost(body) : (body?.tokens ?? 0);
  return { entry, sent, lead, body, tokens: bodyTokens + tokensAtMost(lead) + NEWLINE_TOKENS };
}

function countRow({ lead, body }: Row, { budget }: View): number {
  const leadTokens = lead ? estimateTokens(lead) : 0;
  if (typeof body !== "string") return leadTokens + (body?.tokens ?? 0) + NEWLINE_TOKENS;
  // A newline often shares a token with the sign before it.
  const text = body.length < SHORT_ROW ? `${body}\n` : body;
  const { tokens, length } = measure(text, budget);
  return length < text.length
    ? budget + 1
    : leadTokens + tokens + (text === body ? NEWLINE_TOKENS : JOIN_TOKENS);
}

/** Ends the page at `overflow`, giving rows back until the closing line fits too. */
function cut(rows: Row[], overflow: Row, splittable: boolean, options: FitOptions): Fitted {
  const budget = options.budget - options.omissions.tokens;
  let used = rows.reduce((sum, row) => sum + row.tokens, 0);
  for (let next: Row | undefined = overflow; next; next = rows.pop(), used -= next?.tokens ?? 0) {
    const isFirst = rows.length === 0;
    // A small entry moves to the next page whole; a large one is split so that this page is not wasted.
    const worthSplitting = splittable && next.tokens > budget / 4 && budget - used > budget / 4;
    if (next.body !== undefined && (isFirst || worthSplitting)) {
      const part = takePart(next, Math.floor(budget - used), splittable, options);
      if (part) return { ...assemble([...rows, part.row]), more: part.more, failure: undefined };
      if (isFirst) break;
    }
    const more = closing(next, next.sent, options);
    if (used + estimateTokens(more.line) <= budget) return { ...assemble(rows), more, failure: undefined };
  }
  const size = typeof overflow.body === "object" ? ` (${byteSize(overflow.body.bytes.length)})` : "";
  throw new FerruleError(
    "too_large",
    `The next item${size} does not fit a reply of ${options.budget} tokens`,
    "Start the server with a higher --max-tokens",
  );
}

/** As much of a row as fits beside its closing line: up to a line end, else a space, else anywhere. */
function takePart(row: Row, tokens: number, splittable: boolean, options: FitOptions) {
  const { body, sent, lead } = row;
  let room = tokens - estimateTokens(lead) - NEWLINE_TOKENS;
  for (;;) {
    let length = 0;
    if (typeof body !== "string") length = (body?.tokens ?? 0) <= room ? 1 : 0;
    else if (splittable) length = breakPoint(body, measure(body, room).length);
    if (length === 0) return undefined;
    const part = typeof body === "string" ? body.slice(0, length) : body;
    const more = closing(row, sent + length, options);
    const partTokens = typeof part === "string" ? estimateTokens(part) : (part?.tokens ?? 0);
    const excess = estimateTokens(lead) + partTokens + NEWLINE_TOKENS + estimateTokens(more.line) - tokens;
    if (excess <= 0) return { row: { ...row, body: part }, more };
    room = Math.min(room, partTokens) - Math.ceil(excess);
  }
}

function breakPoint(text: string, limit: number): number {
  if (limit === text.length || limit === 0) return limit;
  const lineEnd = text.lastIndexOf("\n", limit - 1) + 1;
  if (lineEnd > limit / 2) return lineEnd;
  const wordEnd = text.lastIndexOf(" ", limit - 1) + 1;
  return wordEnd > limit / 2 ? wordEnd : limit;
}

function closing({ entry }: Row, sent: number, { closingLine }: FitOptions) {
  const text = textOf(entry);
  const { at, left } = entry.rest(sent > 0 ? text.slice(sent) : undefined);
  const position: Position = sent > 0 ? [at, sent, fingerprint(text.slice(0, sent))] : [at];
  return { line: closingLine(clipTokens(oneLine(left), 80), position), position };
}

function assemble(rows: Row[]): Fitted {
  const blocks: Fitted["blocks"] = [];
  const addText = (text: string) => {
    if (typeof blocks.at(-1) === "string") blocks[blocks.length - 1] += `\n${text}`;
    else blocks.push(text);
  };
  for (const { lead, body } of rows) {
    if (typeof body === "string") addText(lead + body);
    else if (body) {
      if (lead) addText(lead.trimEnd());
      blocks.push(body);
    }
  }
  const first = rows[0]?.entry;
  return {
    blocks,
    mimeType: first?.mimeType,
    failure: rows.every(({ entry }) => entry.failure) ? first?.failure : undefined,
  };
}
