import { stripVTControlCharacters } from "node:util";
import { clip } from "@ferrule/core";
import { numberLine } from "@ferrule/core/internal";

/** The rest of a longer line is progress bars or data, and is dropped as it arrives. */
export const LONGEST_LINE = 16_384;
const SHOWN_WIDTH = 500;
const TIMESTAMP = /^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ?/;

export interface LogLine {
  number: number;
  text: string;
}

/** Yields a log's lines, a batch for each piece that arrives. Stopping early ends the download. */
export async function* logBatches(body: ReadableStream<Uint8Array> | null): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let open = "";
  try {
    for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
      const lines = decoder.decode(chunk, { stream: true }).split("\n");
      lines[0] = open + lines[0];
      open = (lines.pop() as string).slice(0, LONGEST_LINE);
      if (lines.length > 0) yield lines.map((line) => line.slice(0, LONGEST_LINE));
    }
  } finally {
    // Not awaited: a stalled download must not hold up a reply that is complete.
    body?.cancel().catch(() => {});
  }
  if (open) yield [open];
}

export const timeOf = (raw: string) => Date.parse(TIMESTAMP.exec(raw)?.[0].trim() ?? "");

/** Gives a line as a terminal would show it: no timestamp, no colours, and only the last state of a progress bar. */
export function cleanLine(raw: string): string {
  const stamped = raw.replace(TIMESTAMP, "");
  const text = (stamped.includes("\x1b") ? stripVTControlCharacters(stamped) : stamped).trimEnd();
  return text.slice(text.lastIndexOf("\r") + 1);
}

export function renderLine({ number, text }: LogLine, width = SHOWN_WIDTH): string {
  return numberLine(number, clip(text, width).replace(/(?!\t)[\p{Cc}\u2028\u2029]/gu, " "), 0);
}
