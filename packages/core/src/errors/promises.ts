import { type ErrorKind, isFerruleError } from "./error.ts";

/**
 * Gives the result, or nothing if the work fails with one of these kinds of error.
 * @example
 * const owner = await unless(api.user(id), "not_found");
 */
export function unless<T>(work: Promise<T>, ...kinds: [ErrorKind, ...ErrorKind[]]): Promise<T | undefined> {
  return work.catch((error: unknown) => {
    if (isFerruleError(error, ...kinds)) return undefined;
    throw error;
  });
}

/**
 * Marks work that starts early and may never be awaited. It still fails for whoever does await it.
 * @example
 * const comments = early(api.comments(id));
 */
export function early<T>(work: Promise<T>): Promise<T> {
  work.catch(() => {});
  return work;
}

/**
 * Makes a function that loads at its first call and then gives the same promise.
 * @example
 * const viewer = once(() => api.viewer());
 */
export function once<T>(load: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => {
    result ??= early(load());
    return result;
  };
}
