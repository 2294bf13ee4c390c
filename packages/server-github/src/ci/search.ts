import { count, type Page, stream } from "@ferrule/core";
import { lineMatcher, pastTheEnd } from "@ferrule/core/internal";
import type { LineRange } from "@ferrule/core/text";
import { cleanLine, LONGEST_LINE, type LogLine, renderLine } from "./log.ts";

const CONTEXT = 2;
const WIDTH = 2000;

/** Pages a window of a log, or its matching lines with those around them. It reads no further than the reply reaches. */
export function searchLog(
  open: () => Promise<AsyncIterable<string[]>>,
  pattern: string | undefined,
  range: LineRange = { first: 1, last: Number.POSITIVE_INFINITY },
): Page {
  return stream<number>(async function* (from = 0, { leftOut }) {
    const onCut = (line: number) =>
      leftOut(
        `the end of line ${line}`,
        pattern ? "too long to show or search" : "too long to show",
        "Download the log from GitHub",
      );
    const window = inRange(await open(), range, onCut);
    let shown = 0;
    for await (const lines of pattern ? matching(window, pattern) : window) {
      for (const line of lines) {
        if (line.number < from) continue;
        shown++;
        if (line.text.length > WIDTH) onCut(line.number);
        const rest = () => ({ at: line.number, left: `the log from line ${line.number}` });
        yield { content: renderLine(line, WIDTH), rest };
      }
    }
    if (shown === 0)
      yield { content: `(${count(0, pattern ? "match" : "line")})`, rest: () => ({ at: 0, left: "1 line" }) };
  });
}

async function* inRange(
  batches: AsyncIterable<string[]>,
  range: LineRange,
  onCut: (line: number) => void,
): AsyncGenerator<LogLine[]> {
  const clean = (raws: string[], first: number) =>
    raws.map((raw, index) => {
      if (raw.length >= LONGEST_LINE) onCut(first + index);
      return { number: first + index, text: cleanLine(raw) };
    });
  let total = 0;
  let tail: string[] = [];
  for await (const batch of batches) {
    const passed = total;
    total += batch.length;
    if ("tail" in range) tail = tail.concat(batch).slice(-range.tail);
    else {
      const start = Math.max(0, range.first - 1 - passed);
      yield clean(batch.slice(start, range.last - passed), passed + start + 1);
      if (total >= range.last) return;
    }
  }
  if ("tail" in range) yield clean(tail, total - tail.length + 1);
  else if (range.first > Math.max(1, total)) throw pastTheEnd(range.first, total);
}

async function* matching(batches: AsyncIterable<LogLine[]>, pattern: string): AsyncGenerator<LogLine[]> {
  const match = lineMatcher(pattern);
  let before: LogLine[] = [];
  let until = 0;
  for await (const lines of batches) {
    const hits = new Set(match(lines.map(({ text }) => text)));
    const kept: LogLine[] = [];
    for (const [index, line] of lines.entries()) {
      if (hits.has(index)) until = line.number + CONTEXT;
      if (line.number <= until) {
        kept.push(...before, line);
        before = [];
      } else if (before.push(line) > CONTEXT) before.shift();
    }
    yield kept;
  }
}
