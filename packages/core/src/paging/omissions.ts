import { sentence } from "../errors/error.ts";
import { count } from "../text/format.ts";
import { oneLine } from "../text/quote.ts";
import { clipTokens, estimateTokens } from "../text/tokens.ts";

/**
 * Records something that the reply lacks and that no cursor will bring. It is shown as
 * `Left out: <what>, <why>. <how>.`, and omissions that share `why` and `how` share a line.
 */
export type LeftOut = (what: string, why: string, how: string) => void;

const NAMES_A_LINE = 10;
const SHARE_OF_BUDGET = 0.4;

export function leftOutLine(what: string, why: string, how: string): string {
  return `Left out: ${sentence(`${what}, ${why}`)} ${sentence(how)}`;
}

/** Quotes each line that could pass for one of core's closing lines, whoever wrote it. */
export function quoteClosingLines(text: string): string {
  return text.replace(/^(?=Left out:|More:)/gm, "> ");
}

/** What one reply leaves out. */
export class Omissions {
  readonly #budget: number;
  readonly #groups = new Map<string, { names: Set<string>; why: string; how: string }>();
  #rendered: { lines: string[]; tokens: number } | undefined = { lines: [], tokens: 0 };

  constructor(budget: number) {
    this.#budget = budget * SHARE_OF_BUDGET;
  }

  add(what: string, why: string, how: string): void {
    const key = `${why}\n${how}`;
    const group = this.#groups.get(key) ?? { names: new Set(), why, how };
    if (group.names.has(what)) return;
    group.names.add(what);
    this.#groups.set(key, group);
    this.#rendered = undefined;
  }

  get lines(): readonly string[] {
    return this.#render().lines;
  }

  get tokens(): number {
    return this.#render().tokens;
  }

  #render() {
    if (this.#rendered) return this.#rendered;
    const short = (text: string) => clipTokens(oneLine(text), Math.min(200, this.#budget / 4));
    const overflow = (left: number) =>
      leftOutLine(count(left, "more omission"), "too many to name", "Ask for less at a time");
    const lines: string[] = [];
    let tokens = 0;
    for (const { names, why, how } of this.#groups.values()) {
      const line = leftOutLine(this.#list(names, short), short(why), short(how));
      const left = this.#groups.size - lines.length;
      const reserve = left > 1 ? estimateTokens(overflow(left)) : 0;
      const fits = lines.length === 0 || tokens + estimateTokens(line) + reserve < this.#budget;
      lines.push(fits ? line : overflow(left));
      tokens += estimateTokens(lines.at(-1) as string) + 1;
      if (!fits) break;
    }
    this.#rendered = { lines, tokens };
    return this.#rendered;
  }

  /** Names the first few, and counts the others. */
  #list(names: ReadonlySet<string>, short: (text: string) => string): string {
    const shown: string[] = [];
    for (const name of names) {
      const isFull = shown.length > 0 && estimateTokens(shown.join(", ") + short(name)) > this.#budget / 3;
      if (isFull || shown.length === NAMES_A_LINE) break;
      shown.push(short(name));
    }
    return shown.join(", ") + (names.size > shown.length ? ` and ${names.size - shown.length} more` : "");
  }
}
