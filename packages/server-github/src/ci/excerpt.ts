// Finds why a job failed in a log of any length, holding only a few lines at a time.
import { cleanLine, type LogLine, renderLine, timeOf } from "./log.ts";
import { CONTINUATION, FOREIGN_FRAME, MENTION, PASSED, VERDICT } from "./signals.ts";

const STEP_START = /^(?:##\[group\]Run |Post job cleanup\.|Cleaning up orphan processes)/;
const BEFORE = 2;
const BEFORE_EXIT = 10;
/** All there is to go by when no line is known as a failure. */
const TAIL = 30;
/** Lines kept below a failure, where one that does not look like part of its report counts as four. */
const AFTER = 32;

/** The first and last marked lines with those around them. The first is usually the cause; the last, the summary. */
class Sample {
  readonly #half: number;
  readonly #first: LogLine[] = [];
  #last: LogLine[] = [];
  #kept = 0;
  #recent: LogLine[] = [];
  #following = 0;

  constructor(room: number) {
    this.#half = Math.ceil(room / 2);
  }

  mark(line: LogLine, before: number): void {
    this.keepRecent(before);
    this.#keep(line);
    this.#following = AFTER;
  }

  pass(line: LogLine): void {
    if (this.#following > 0) {
      this.#following -= CONTINUATION.test(line.text) ? 1 : 4;
      this.#keep(line);
    } else if (this.#recent.push(line) > 2 * TAIL) this.#recent = this.#recent.slice(-TAIL);
  }

  keepRecent(length: number): void {
    for (const line of this.#recent.slice(-length)) this.#keep(line);
    this.#recent = [];
  }

  interrupt(): void {
    this.#following = 0;
    this.#recent.length = 0;
  }

  lines(): LogLine[] {
    return [...this.#first, ...this.#last.slice(-this.#half)];
  }

  /** The lines between the first and the last, if there was no room for all. */
  gap(): string | undefined {
    if (this.#kept <= 2 * this.#half) return undefined;
    return `${this.#first.at(-1)?.number}-${this.#last.at(-this.#half)?.number}`;
  }

  #keep(line: LogLine): void {
    if (this.#kept++ < this.#half) this.#first.push(line);
    else if (this.#last.push(line) > 2 * this.#half) this.#last = this.#last.slice(-this.#half);
  }
}

class Step {
  readonly began: number;
  hasError = false;
  readonly #room: number;
  readonly #verdicts: Sample;
  readonly #mentions: Sample;
  #hasVerdict = false;
  #header: LogLine | undefined;
  #inHeader = false;
  #lastPassed: LogLine | undefined;

  constructor(began: number, room: number) {
    this.began = began;
    this.#room = room;
    this.#verdicts = new Sample(room);
    this.#mentions = new Sample(room / 2);
  }

  add(line: LogLine): void {
    const { text } = line;
    if (text.startsWith("##[endgroup]")) this.#inHeader = false;
    else if (text.startsWith("##[group]Run ")) {
      // The header repeats the script and its environment, in which "error:" is only source code.
      this.#inHeader = true;
      this.#header = { ...line, text: text.slice("##[group]".length) };
    } else if (text.startsWith("##[error]")) {
      this.#verdicts.mark(line, this.#hasVerdict || this.hasError ? BEFORE_EXIT : TAIL);
      this.hasError = true;
    } else if (this.#inHeader || !text) return;
    else if (PASSED.test(text)) {
      this.#lastPassed = line;
      this.#verdicts.interrupt();
      this.#mentions.interrupt();
    } else if (VERDICT.test(text)) {
      this.#hasVerdict = true;
      // go test -v prints a test's messages above its result.
      this.#verdicts.mark(line, text.includes("--- FAIL") ? TAIL : BEFORE);
      this.#mentions.interrupt();
    } else if (!FOREIGN_FRAME.test(text)) {
      this.#verdicts.pass(line);
      if (MENTION.test(text)) this.#mentions.mark(line, BEFORE);
      else this.#mentions.pass(line);
    }
  }

  render(): string[] {
    if (!this.hasError) this.#verdicts.keepRecent(TAIL);
    const passed = this.#lastPassed;
    // Without a verdict, any error may be the cause, and the last test to pass shows how far the step came.
    const others = this.#hasVerdict
      ? this.#mentions
          .lines()
          .filter(({ number }) => number > (passed?.number ?? 0))
          .slice(0, this.#room / 5)
      : [...this.#mentions.lines(), passed];
    const lines = [this.#header, ...this.#verdicts.lines(), ...others].filter((line) => !!line);
    const gap = this.#verdicts.gap() ?? (this.#hasVerdict ? undefined : this.#mentions.gap());
    return [
      ...[...new Set(lines)].sort((a, b) => a.number - b.number).map((line) => renderLine(line)),
      ...(gap ? [`(more errors in lines ${gap})`] : []),
    ];
  }
}

export interface ExcerptOptions {
  /** When each failed step began and ended, to the second. An error in another step was allowed to happen. */
  spans: readonly (readonly [start: number, end: number])[];
  /** About how many lines to keep of one step. */
  room: number;
}

const MOST_STEPS = 3;

export async function excerpt(
  batches: AsyncIterable<string[]>,
  { spans, room }: ExcerptOptions,
): Promise<string[]> {
  const found: Step[] = [];
  // A time that is missing compares as false, and so rules nothing out.
  const isOutside = (time: number) =>
    spans.length > 0 && spans.every(([start, end]) => time < start || time >= end + 1000);
  const lastEnd = Math.max(...spans.map(([, end]) => end));
  let step = new Step(Number.NaN, room);
  let ran: Step | undefined;
  let tolerated: Step | undefined;
  let cleaningUp = false;
  let number = 0;
  const close = () => {
    if (!cleaningUp) ran = step;
    if (step.hasError && isOutside(step.began)) tolerated = step;
    else if (step.hasError) found.push(step);
  };
  for await (const batch of batches) {
    for (const raw of batch) {
      const line = { number: ++number, text: cleanLine(raw) };
      if (STEP_START.test(line.text)) {
        close();
        step = new Step(timeOf(raw), room);
        cleaningUp = !line.text.startsWith("##[");
        const isPast = found.length > 0 && spans.length > 0 && step.began >= lastEnd + 1000;
        if (isPast || found.length >= Math.max(MOST_STEPS, spans.length))
          return found.flatMap((each) => each.render());
      }
      step.add(line);
    }
  }
  close();
  return (found.length > 0 ? found : [tolerated ?? ran]).flatMap((each) => each?.render() ?? []);
}
