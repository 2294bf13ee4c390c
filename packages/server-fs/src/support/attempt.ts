import { isFerruleError } from "@ferrule/core";

/** The result, or nothing where a file has gone, is closed to us or was swapped for a link. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (isFerruleError(error, "not_found", "denied", "conflict", "invalid")) return undefined;
    throw error;
  }
}
