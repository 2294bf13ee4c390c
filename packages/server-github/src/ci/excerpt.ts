// Finds the steps that made a job fail in a log of any length, holding only a few lines at a time.
import { cleanLine, timeOf } from "./log.ts";
import { Step } from "./step.ts";

const STEP_START = /^(?:##\[group\]Run |Post job cleanup\.|Cleaning up orphan processes)/;
const MOST_STEPS = 3;

export interface ExcerptOptions {
  /** When each failed step began and ended, to the second. An error in another step was allowed to happen. */
  spans: readonly (readonly [start: number, end: number])[];
  /** About how many tokens to show. */
  room: number;
}

export interface Excerpt {
  lines: string[];
  /** Whether the failed steps report more failures than there was room for. */
  hasMore: boolean;
  /** The last line of each step that was allowed to fail, and is not shown. */
  allowedErrors: number[];
}

export async function excerpt(
  batches: AsyncIterable<string[]>,
  { spans, room }: ExcerptOptions,
): Promise<Excerpt> {
  const { failed, allowed, last } = await findSteps(batches, spans);
  // A step that only checks the outcome of a continue-on-error step explains nothing by itself.
  const causes = failed.every((step) => step.isGate) ? allowed : [];
  const chosen = [...causes, ...failed];
  const steps = chosen.length > 0 || !last ? chosen : [last];
  const share = room / Math.max(1, steps.filter((step) => !step.isGate).length);
  const parts = steps.map((step) => step.render(share));
  return {
    lines: parts.flatMap(({ lines }) => lines),
    hasMore: parts.some(({ hasMore }) => hasMore),
    allowedErrors: allowed.flatMap((step) => (causes.includes(step) ? [] : (step.error?.number ?? []))),
  };
}

async function findSteps(batches: AsyncIterable<string[]>, spans: ExcerptOptions["spans"]) {
  const found = { failed: [] as Step[], allowed: [] as Step[], last: undefined as Step | undefined };
  // A time that is missing compares as false, and so rules nothing out.
  const isOutside = (time: number) =>
    spans.length > 0 && spans.every(([start, end]) => time < start || time >= end + 1000);
  const lastEnd = Math.max(...spans.map(([, end]) => end));
  let step = new Step(Number.NaN);
  let cleaningUp = false;
  let number = 0;
  const close = () => {
    if (!cleaningUp) found.last = step;
    if (step.error && isOutside(step.began)) found.allowed = [...found.allowed, step].slice(-MOST_STEPS);
    else if (step.error) found.failed.push(step);
  };
  for await (const batch of batches) {
    for (const raw of batch) {
      const line = { number: ++number, text: cleanLine(raw) };
      if (STEP_START.test(line.text)) {
        close();
        step = new Step(timeOf(raw));
        cleaningUp = !line.text.startsWith("##[");
        const isPast = found.failed.length > 0 && spans.length > 0 && step.began >= lastEnd + 1000;
        if (isPast || found.failed.length >= Math.max(MOST_STEPS, spans.length)) return found;
      }
      step.add(line);
    }
  }
  close();
  return found;
}
