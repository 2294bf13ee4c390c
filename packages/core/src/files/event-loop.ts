const SLICE_MS = 20;
let lastBreak = 0;

/** Called in long synchronous loops, so that other calls are served meanwhile. */
export async function yieldToEventLoop(signal?: AbortSignal): Promise<void> {
  if (performance.now() - lastBreak < SLICE_MS) return;
  await new Promise(setImmediate);
  lastBreak = performance.now();
  signal?.throwIfAborted();
}
