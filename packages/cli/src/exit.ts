import { isFerruleError, oneLine } from "@ferrule/core";

export const FAILED = 1;
export const USAGE_ERROR = 2;

/** What went wrong and what to do, on one line. */
export function explain(error: unknown): string {
  if (!isFerruleError(error)) return oneLine(error instanceof Error ? error.message : String(error));
  return oneLine(error.message.slice(error.kind.length + 2));
}

export function exitWith(error: unknown): never {
  console.error(`ferrule: ${explain(error)}`);
  process.exit(isFerruleError(error, "invalid") ? USAGE_ERROR : FAILED);
}
