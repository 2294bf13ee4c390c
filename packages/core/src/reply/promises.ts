import { type ErrorKind, isFerruleError } from "./error.ts";

/** The result, or nothing if the work fails with one of these kinds of error. */
export function unless<T>(work: Promise<T>, ...kinds: [ErrorKind, ...ErrorKind[]]): Promise<T | undefined> {
  return work.catch((error: unknown) => {
    if (isFerruleError(error, ...kinds)) return undefined;
    throw error;
  });
}

/** For work that is started early and may never be awaited. It still fails for whoever does await it. */
export function early<T>(work: Promise<T>): Promise<T> {
  work.catch(() => {});
  return work;
}

/** Runs at the first call, which may come early so that the answer is there when it is needed. */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => {
    result ??= early(load());
    return result;
  };
}
