import type { Call } from "../define/context.ts";
import type { Exchange } from "./exchange.ts";

const MIN_INTERVAL_MS = 40;
const HEARTBEAT_MS = 5000;

/** Passes progress on at a bounded rate, and repeats it during silence so that clients keep waiting. */
export function reportProgress(send: Exchange["onProgress"]): { progress: Call["progress"]; stop(): void } {
  if (!send) return { progress() {}, stop() {} };
  let last = { progress: -1, message: "Working" } as Parameters<typeof send>[0];
  let sentAt = Number.NEGATIVE_INFINITY;
  const progress: Call["progress"] = (message, done = 0, total) => {
    if (performance.now() - sentAt < MIN_INTERVAL_MS) return;
    sentAt = performance.now();
    // The protocol wants each value above the one before.
    last = { progress: Math.max(done, last.progress + 0.001), total, message };
    send(last);
  };
  const heartbeat = setInterval(() => progress(last.message, 0, last.total), HEARTBEAT_MS).unref();
  return {
    progress,
    stop() {
      clearInterval(heartbeat);
      sentAt = Number.POSITIVE_INFINITY;
    },
  };
}
