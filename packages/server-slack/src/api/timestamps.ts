import type { Message } from "./types.ts";

// A message's `ts` is its time in seconds, with six decimals.

export const microsOf = (ts: string) => Number(ts.replace(".", ""));
export const tsOf = (micros: number) =>
  `${Math.floor(micros / 1e6)}.${String(micros % 1e6).padStart(6, "0")}`;
export const instantOf = (ts: string) => Number(ts) * 1000 || 0;
export const byTime = (a: { ts: string }, b: { ts: string }) => microsOf(a.ts) - microsOf(b.ts);

/** A time so late that a slow clock here hides nothing new. */
export const endOfTime = () => (Date.now() + 86_400_000) * 1000;

export const isReply = ({ ts, thread_ts: parent = ts }: Message) => parent !== ts;
