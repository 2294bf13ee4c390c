const INTERRUPTION = Symbol.for("ferrule.interruption");

/** Stops a handler without failing it, as when the client must be asked something first. */
export class Interruption extends Error {
  readonly [INTERRUPTION] = true;
}

export function isInterruption(error: unknown): error is Interruption {
  return error instanceof Error && INTERRUPTION in error;
}
