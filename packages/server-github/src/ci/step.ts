// Picks the lines that explain one failed step. Each candidate gets a cost, and the cheapest fill the room.
import { estimateTokens } from "@ferrule/core/text";
import { type LogLine, renderLine } from "./log.ts";
import { CONTINUATION, MENTION, NOISE, PASSED, SUMMARY, VERDICT } from "./signals.ts";

/** A line that reports trouble, with the lines around it. */
interface Finding {
  line: LogLine;
  kind: keyof typeof KINDS;
  before: LogLine[];
  /** `distance` grows faster over lines that do not look like part of the report. It is 0 for an error message. */
  after: { line: LogLine; distance: number }[];
  /** Whether a failure was reported above it, with no passing test between. */
  isInReport: boolean;
}

/** What a finding costs, and how far below it lines are kept. */
const KINDS = {
  runner: { cost: 0, reach: 32 },
  summary: { cost: 0, reach: 0 },
  verdict: { cost: 0, reach: 32 },
  mention: { cost: 3, reach: 12 },
};
const BEFORE = 2;
const BEFORE_EXIT = 10;
/** All there is to go by when no line is known as a failure. */
const TAIL = 30;
/** Of findings of one shape, this many of the first and of the last are kept. */
const KEPT_AT_EACH_END = 40;
const MOST_SHAPES = 100;
const SCRIPT_LINES = 12;
/** A step that prints no more than this only passes on a result, so its script says more than its output. */
const GATE_OUTPUT = 8;
const CONTEXT_WIDTH = 200;

export class Step {
  readonly began: number;
  /** The line of the runner's last `##[error]`. */
  error: LogLine | undefined;
  /** Findings by the words that marked them. The first of a shape is usually the cause; the last, the summary. */
  readonly #shapes = new Map<string, Finding[]>();
  readonly #script: LogLine[] = [];
  #inHeader = false;
  #inScript = false;
  #outputLines = 0;
  #recent: LogLine[] = [];
  #open: { finding: Finding; distance: number } | undefined;
  #verdicts = 0;
  #hasDropped = false;
  #inReport = false;
  #lastPassed: LogLine | undefined;

  constructor(began: number) {
    this.began = began;
  }

  get isGate(): boolean {
    return (
      this.#outputLines <= GATE_OUTPUT && !!this.error?.text.includes("Process completed with exit code")
    );
  }

  add(line: LogLine): void {
    const { text } = line;
    if (text.startsWith("##[endgroup]")) this.#inHeader = false;
    else if (text.startsWith("##[group]Run ")) {
      // The header repeats the script and its environment, in which "error:" is only source code.
      this.#inHeader = this.#inScript = true;
      this.#script.push({ ...line, text: text.slice("##[group]".length) });
    } else if (text.startsWith("##[error]")) {
      this.#mark(line, "runner", "", this.#verdicts > 0 || this.error ? BEFORE_EXIT : TAIL);
      this.error = line;
    } else if (this.#inHeader) {
      this.#inScript &&= this.#script.length <= SCRIPT_LINES && !/^(?:shell|with|env):/.test(text);
      if (this.#inScript) this.#script.push(line);
    } else if (text) this.#addOutput(line);
  }

  #addOutput(line: LogLine): void {
    const { text } = line;
    this.#outputLines++;
    if (PASSED.test(text)) {
      this.#lastPassed = line;
      this.#inReport = false;
      this.#open = undefined;
      this.#recent.length = 0;
      return;
    }
    if (NOISE.test(text)) return;
    const verdict = VERDICT.exec(text);
    const mention = !verdict && MENTION.exec(text);
    if (verdict) {
      this.#verdicts++;
      this.#inReport = true;
      // go test -v prints a test's messages above its result.
      this.#mark(line, "verdict", verdict[0], text.includes("--- FAIL") ? TAIL : BEFORE);
    } else if (SUMMARY.test(text)) this.#mark(line, "summary", "", 0);
    else if (mention && !this.#isBelowVerdict()) this.#mark(line, "mention", mention[0], BEFORE);
    else this.#follow(line, !!mention);
  }

  /** Whether the line belongs to the report of a failure just above. */
  #isBelowVerdict(): boolean {
    return this.#open?.finding.kind === "verdict" && this.#open.distance < KINDS.verdict.reach;
  }

  #mark(line: LogLine, kind: Finding["kind"], words: string, before: number): void {
    const finding = {
      line,
      kind,
      before: before ? this.#recent.slice(-before) : [],
      after: [],
      isInReport: this.#inReport,
    };
    const shape = this.#shapes.size < MOST_SHAPES ? kind + words.replace(/[^a-z]+/gi, "").slice(0, 12) : kind;
    const findings = this.#shapes.get(shape) ?? [];
    this.#shapes.set(shape, findings);
    const isRepeat = kind === "verdict" && findings.some((each) => each.line.text === line.text);
    if (!isRepeat && findings.push(finding) > 2 * KEPT_AT_EACH_END) {
      findings.splice(KEPT_AT_EACH_END, 1);
      this.#hasDropped ||= kind === "verdict";
    }
    if (kind !== "summary") this.#open = { finding, distance: 0 };
    this.#remember(line);
  }

  /** Adds a line to the report above it. An error's message belongs to the report, however it is indented. */
  #follow(line: LogLine, isMessage: boolean): void {
    const open = this.#open;
    if (open && open.distance < KINDS[open.finding.kind].reach) {
      open.distance += isMessage || CONTINUATION.test(line.text) ? 1 : 4;
      open.finding.after.push({ line, distance: isMessage ? 0 : open.distance });
    } else this.#open = undefined;
    this.#remember(line);
  }

  #remember(line: LogLine): void {
    if (this.#recent.push(line) > 2 * TAIL) this.#recent = this.#recent.slice(-TAIL);
  }

  /** Gives the lines in order, within about `room` tokens, and whether any reported failure is not among them. */
  render(room: number): { lines: string[]; hasMore: boolean } {
    const shown = new Map<number, string>();
    const texts = new Set<string>();
    let left = room;
    let hasMore = this.#hasDropped;
    for (const { line, kind } of this.#candidates().sort((a, b) => a.cost - b.cost)) {
      if (shown.has(line.number) || texts.has(line.text.trim())) continue;
      const row = renderLine(line, kind ? undefined : CONTEXT_WIDTH);
      left -= estimateTokens(row) + 1;
      hasMore ||= left < 0 && kind === "verdict";
      if (left < 0) continue;
      shown.set(line.number, row);
      // A short line, such as a brace, means something else in each place.
      if (line.text.trim().length > 30) texts.add(line.text.trim());
    }
    const lines = [...shown].sort(([a], [b]) => a - b).map(([, row]) => row);
    return { lines, hasMore };
  }

  #candidates() {
    const list: { line: LogLine; cost: number; kind?: Finding["kind"] }[] = [];
    const addAbove = (lines: readonly LogLine[], cost: number) =>
      list.push(...lines.map((line, index) => ({ line, cost: cost + (lines.length - index) / 2 })));
    // The header's first line comes again as the script's first line.
    list.push(
      ...this.#script
        .filter((_, index) => index === 0 || (this.isGate && index > 1))
        .map((line) => ({ line, cost: -1 })),
    );
    if (!this.error) addAbove(this.#recent.slice(-TAIL), 0);
    // Without a verdict, any error may be the cause, and the last test to pass shows how far the step came.
    if (this.#verdicts === 0 && this.#lastPassed) list.push({ line: this.#lastPassed, cost: 0 });
    const passedAt = this.#verdicts > 0 ? (this.#lastPassed?.number ?? 0) : 0;
    for (const all of this.#shapes.values()) {
      // Programs log errors while their tests pass.
      const relevant = all.filter(
        ({ kind, line, isInReport }) => kind !== "mention" || isInReport || line.number > passedAt,
      );
      const texts = relevant.map(({ line }) => line.text);
      const findings = relevant.filter(({ line }, index) => texts.indexOf(line.text) === index);
      for (const [index, { line, kind, before, after }] of findings.entries()) {
        const cost = KINDS[kind].cost + Math.min(index, findings.length - index - 0.5);
        list.push({ line, cost, kind });
        addAbove(before, cost * (kind === "runner" ? 2 : 6) + 1);
        list.push(
          ...after.map(({ line, distance }) => ({
            line,
            cost: cost * 2 + 0.5 + distance / 3,
            kind: distance === 0 ? ("mention" as const) : undefined,
          })),
        );
      }
    }
    return list;
  }
}
