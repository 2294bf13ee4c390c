// Replies for text too large to hold. They show what core's `file` would, and a cursor holds a byte offset.

import { byteSize, count, type Entry } from "@ferrule/core";
import { fingerprint, LONG_LINE, numberLine, pastTheEnd, staleCursor } from "@ferrule/core/internal";
import { yieldToEventLoop } from "@ferrule/core/internal/files";
import { notUtf8Note } from "@ferrule/core/internal/media";
import type { LineRange } from "@ferrule/core/text";
import type { TextFile } from "../text/text-file.ts";

type LineStart = readonly [line: number, offset: number, fingerprint: string];
/** `piece` is the offset inside a line that is read alone. */
export type TextPosition = LineStart | readonly [...LineStart, piece: number];

export const ENCODING_HINT = "Pass encoding, such as windows-1252 or shift_jis";
const LINE_END = /\r?\n$|\r$/;
const PRINTED = 200;

const printOf = (text: string) => fingerprint(text.slice(0, PRINTED).replace(LINE_END, ""));

export async function* numberedLines(
  file: TextFile,
  range: LineRange,
  from: TextPosition | undefined,
): AsyncGenerator<Entry> {
  let [line, start] = from ?? ("tail" in range ? await file.tail(range.tail) : await file.seek(range.first));
  if (start >= file.size)
    throw from ? staleCursor() : pastTheEnd("first" in range ? range.first : 1, line - 1);
  const last = "last" in range ? range.last : Number.POSITIVE_INFINITY;
  for await (const ends of file.lineEnds(start)) {
    for (const end of ends) {
      const head = file.piece(start, end);
      const at = [line, start, printOf(head.text)] as const;
      if (line === from?.[0] && at[2] !== from[2]) throw staleCursor();
      const isAlone =
        "first" in range ? range.first === last : range.tail === 1 || (line === 1 && end === file.size);
      if (isAlone) return yield* wholeLine(file, at, from?.[3] ?? start, end);
      const content = numberLine(line, ...(await measured(file, head, end)));
      const left = () => `${byteSize(file.size - at[1])} from line ${at[0]}`;
      const rest = () => ({
        at,
        left: Number.isFinite(last) ? `up to ${count(last - at[0] + 1, "line")}` : left(),
      });
      yield { content, rest, headings: notes(file) };
      if (++line > last) return;
      start = end;
    }
  }
}

/** As much of a line as can be shown, and the length of all of it. */
async function measured(
  file: TextFile,
  head: ReturnType<TextFile["piece"]>,
  end: number,
): Promise<[text: string, length: number]> {
  let { text } = head;
  let { length } = text;
  let ending = text.slice(-2);
  for (let piece = head; piece.end < end; await yieldToEventLoop()) {
    piece = file.piece(piece.end, end);
    if (text.length < LONG_LINE) text += piece.text;
    length += piece.text.length;
    ending = (ending + piece.text.slice(-2)).slice(-2);
  }
  length -= LINE_END.exec(ending)?.[0].length ?? 0;
  return [text.slice(0, length), length];
}

/** Core pages through one piece; the next piece starts a page of its own. */
function* wholeLine(file: TextFile, at: LineStart, offset: number, end: number): Generator<Entry> {
  const piece = file.piece(offset, end);
  const restAt = (next: number) => () => ({ at: [...at, next], left: `the rest of line ${at[0]}` });
  const content = (offset === at[1] ? `${at[0]}\t` : "…") + piece.text.replace(LINE_END, "");
  yield { content, rest: restAt(offset), headings: notes(file) };
  if (piece.end < end) yield { rest: restAt(piece.end) };
}

function notes(file: TextFile): string[] {
  return file.lossy ? [notUtf8Note(ENCODING_HINT)] : [];
}

/** The text as it is, for a resource. */
export function* plainText(
  file: TextFile,
  mimeType: string,
  from: TextPosition | undefined,
): Generator<Entry> {
  const offset = from?.[1] ?? file.start;
  const { text, end } = file.piece(offset, file.size);
  if (from && from[2] !== printOf(text)) throw staleCursor();
  const restAt = (next: number, unsent = "") => ({
    at: [0, next, printOf(file.piece(next, file.size).text)],
    left: byteSize(file.size - end + Buffer.byteLength(unsent)),
  });
  yield {
    content: text,
    mimeType,
    rest: (unsent = text) => restAt(offset, unsent),
    headings: file.lossy ? [notUtf8Note()] : [],
  };
  if (end < file.size) yield { rest: () => restAt(end) };
}
