import type { Message } from "../api/types.ts";
import type { Context } from "../define.ts";
import type { Formatter } from "../render/formatter.ts";
import type { Names } from "../render/names.ts";
import type { PageCache } from "./page-cache.ts";
import type { Period } from "./period.ts";

/** What the targets of one reply share. */
export interface ReadState {
  context: Context;
  period: Period;
  /** The period's end, or a time so late that a slow clock here hides nothing new. */
  end: number;
  names: Names;
  format: Promise<Formatter>;
  pages: PageCache;
  /** Tokens that targets may still fetch before their turn. None on a later page. */
  prefetchTokens: number;
}

const ROW_TOKENS = 20;
const SHORT_REPLY_TOKENS = 35;

/** Roughly what a message and its replies will take, to fetch no more than a reply can show. */
export function costOf({ text = "", reply_count = 0 }: Message): number {
  const own = ROW_TOKENS + text.length / 4;
  return own + (reply_count * (own + SHORT_REPLY_TOKENS)) / 2;
}

/** Splits items into runs of about one reply each. */
export function chunksOf<T>(items: readonly T[], budget: number, cost: (item: T) => number): T[][] {
  const runs: T[][] = [];
  let room = 0;
  for (const item of items) {
    if (room <= 0) {
      runs.push([]);
      room = budget;
    }
    runs.at(-1)?.push(item);
    room -= cost(item);
  }
  return runs;
}
