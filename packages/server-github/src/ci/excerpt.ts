// Finds why a job failed in a log of any length, holding only a few lines at a time.
import { cleanLine, type LogLine, timeOf } from "./log.ts";

/** How compilers, test runners and package managers mark an error, as against a mention of the word. */
const SIGNAL =
  /(?:Error|Exception|\berror|\bERROR|\bfatal|\bpanic)(?:\[\w+\]| [A-Z]+\d+)?:|\[ERROR\]|\bFAIL(?:ED|URE)?\b|npm (?:ERR!|error)|panicked at|Traceback \(most|[✕✗✘✖●] |^\s{0,20}not ok |^E {3}|^\s{1,20}\d+:\d+ +error |^\s{1,20}\d+ failing|^\s{0,20}Failure\/|undefined reference|Segmentation fault/;
const PASSED = /^\s{0,20}(?:[✓✔√]|ok |PASS)/;
const STEP_START = /^(?:##\[group\]Run |Post job cleanup\.|Cleaning up orphan processes)/;
const BEFORE = 2;
const AFTER = 8;
const BEFORE_EXIT = 10;

/** One step's first and last lines of interest. The first error is usually the cause; the last, the summary. */
class Step {
  errorTime: number | undefined;
  readonly #room: number;
  readonly #first: LogLine[] = [];
  #last: LogLine[] = [];
  #recent: LogLine[] = [];
  #following = 0;
  #inHeader = false;

  constructor(room: number) {
    this.#room = room;
  }

  add(line: LogLine, raw: string): void {
    const { text } = line;
    if (text.startsWith("##[endgroup]")) this.#inHeader = false;
    else if (text.startsWith("##[group]Run ")) {
      // The header repeats the script and its environment, in which "error:" is only source code.
      this.#inHeader = true;
      this.#keep({ ...line, text: text.slice("##[group]".length) });
    } else if (text.startsWith("##[error]")) {
      this.errorTime = timeOf(raw);
      this.#signal(line, BEFORE_EXIT);
    } else if (this.#inHeader || !text) return;
    else if (PASSED.test(text)) {
      // A test that passed explains nothing, though the last one shows how far a job came.
      this.#following = 0;
      this.#recent = [line];
    } else if (SIGNAL.test(text)) this.#signal(line, BEFORE);
    else if (this.#following-- > 0) this.#keep(line);
    else if (this.#recent.push(line) > 4 * BEFORE_EXIT) this.#recent = this.#recent.slice(-BEFORE_EXIT);
  }

  lines(): LogLine[] {
    const tail = this.errorTime === undefined ? this.#recent.slice(-BEFORE_EXIT) : [];
    return [...this.#first, ...[...this.#last, ...tail].slice(-this.#room)];
  }

  #signal(line: LogLine, before: number): void {
    for (const earlier of this.#recent.slice(-before)) this.#keep(earlier);
    this.#keep(line);
    this.#recent = [];
    this.#following = AFTER;
  }

  #keep(line: LogLine): void {
    if (this.#first.length < this.#room) this.#first.push(line);
    else if (this.#last.push(line) > 2 * this.#room) this.#last = this.#last.slice(-this.#room);
  }
}

export interface Wanted {
  /** When each failed step began. An error before that was in a step allowed to fail. */
  starts: readonly number[];
  /** Lines to keep of one step. */
  room: number;
}

export async function excerpt(
  batches: AsyncIterable<string[]>,
  { starts, room }: Wanted,
): Promise<LogLine[]> {
  const found: Step[] = [];
  const half = Math.ceil(room / 2);
  let step = new Step(half);
  let ran: Step | undefined;
  let tolerated: Step | undefined;
  let cleaningUp = false;
  let number = 0;
  const close = () => {
    if (!cleaningUp) ran = step;
    if (step.errorTime === undefined) return;
    if (step.errorTime < (starts[found.length] ?? 0)) tolerated = step;
    else found.push(step);
  };
  for await (const batch of batches) {
    for (const raw of batch) {
      const line = { number: ++number, text: cleanLine(raw) };
      if (STEP_START.test(line.text)) {
        close();
        if (found.length >= (starts.length || 3)) return found.flatMap((each) => each.lines());
        cleaningUp = !line.text.startsWith("##[");
        step = new Step(half);
      }
      step.add(line, raw);
    }
  }
  close();
  return found.length > 0 ? found.flatMap((each) => each.lines()) : ((tolerated ?? ran)?.lines() ?? []);
}
