// A message's `ts` is its time in seconds, with six decimals.

export const microsOf = (ts: string) => Number(ts.replace(".", ""));
export const tsOf = (micros: number) =>
  `${Math.floor(micros / 1e6)}.${String(micros % 1e6).padStart(6, "0")}`;
export const instantOf = (ts: string) => Number(ts) * 1000 || 0;
