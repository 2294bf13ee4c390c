import type { ErrorKind, FerruleError } from "../errors/error.ts";
import { count } from "../text/format.ts";
import type { Position } from "./cursor.ts";
import type { LeftOut } from "./omissions.ts";

export type Awaitable<T> = T | Promise<T>;

/** Bytes in a reply. `image/*` and `audio/*` become those blocks, anything else an embedded resource. */
export interface Attachment {
  bytes: Uint8Array;
  mimeType: string;
  /** What it costs the model. */
  tokens: number;
  uri?: string;
}

export interface Rest {
  /** Reading from here yields this entry first. */
  at: Position;
  /** What a reader who stops here is missing, such as `120 files`. */
  left: string;
}

/** One row, paragraph or image. Entries are joined by newlines. */
export interface Entry {
  /** Without content, the page ends here although there is room. */
  content?: string | Attachment;
  /** Called only where a page ends. `unsent` is this entry's tail when the cut falls inside it. */
  rest(unsent?: string): Rest;
  /** Lines above the entry, printed when they change and again on each new page. */
  headings?: readonly string[];
  /** For a resource, the type of the text. */
  mimeType?: string;
  /** The entry reports a failed item of a batch. */
  failure?: ErrorKind;
}

export interface View {
  /** Tokens in this reply. */
  budget: number;
  /** True for a resource, which carries a file as it is; false for a tool, which numbers its lines. */
  raw: boolean;
  signal: AbortSignal;
  leftOut: LeftOut;
  /** An error as a reply may show it: mapped to its kind, without secrets, and short. */
  present(error: unknown): FerruleError;
}

/** Content of any length that can be read from any position. Core pulls entries until the reply is full. */
export interface Page {
  entries(from: Position | undefined, view: View): Iterable<Entry> | AsyncIterable<Entry>;
  /** Entries are JSON values, sent as `{ [jsonKey]: [...], next }`. */
  jsonKey?: string;
}

/** What a handler returns. A long string is paged like anything else. */
export type Reply = string | Page;

/**
 * Makes a page from a generator, for a source that can seek. `P` is the type of the positions that it yields.
 * @example
 * stream<number>(function* (from = 0) {
 *   for (let at = from; at < log.length; at++) yield { content: log.row(at), rest: () => ({ at, left: "more rows" }) };
 * })
 */
export function stream<P extends Position>(
  entries: (from: P | undefined, view: View) => Iterable<Entry> | AsyncIterable<Entry>,
): Page {
  return { entries: (from, view) => entries(from as P | undefined, view) };
}

/**
 * Sends bytes: an image or audio as such a block, anything else as an embedded resource.
 * @example
 * attach({ bytes: chart, mimeType: "image/png", tokens: 800 })
 */
export function attach(attachment: Attachment): Page {
  return { entries: () => [{ content: attachment, rest: () => ({ at: 0, left: "1 attachment" }) }] };
}

/**
 * Sends a resource's text under this MIME type, whatever its definition says.
 * @example
 * read: ({ id }, { api }) => typed(api.export(id), "text/csv")
 */
export function typed(text: string, mimeType: string): Page {
  return { entries: () => [{ ...textEntry(text), mimeType }] };
}

export function textEntry(text: string): Entry {
  return { content: text, rest: (unsent = text) => ({ at: 0, left: count(countLines(unsent), "line") }) };
}

export function entriesOf(reply: Reply, from: Position | undefined, view: View) {
  if (typeof reply !== "string") return reply.entries(from, view);
  return reply ? [textEntry(reply)] : [];
}

function countLines(text: string): number {
  let lines = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < text.length - 1; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}
