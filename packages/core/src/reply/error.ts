import { byteSize } from "./format.ts";
import { oneLine } from "./untrusted.ts";

export const ERROR_KINDS = [
  "invalid",
  "not_found",
  "denied",
  "conflict",
  "too_large",
  "auth",
  "rate_limited",
  "unavailable",
  "unknown_outcome",
  "internal",
] as const;
export type ErrorKind = (typeof ERROR_KINDS)[number];

// A registered symbol, since a contributor's server may bring its own copy of core.
const BRAND = Symbol.for("ferrule.error");

export interface FerruleErrorOptions extends ErrorOptions {
  /** Lines shown below the message. Pass third-party text through `quote` or number its lines. */
  details?: string;
}

/** The one error a handler throws. It reads `<kind>: <what happened>. <what to do>.` */
export class FerruleError extends Error {
  override readonly name = "FerruleError";
  readonly [BRAND] = true;
  readonly kind: ErrorKind;
  readonly what: string;
  readonly fix: string;
  readonly details: string | undefined;

  constructor(kind: ErrorKind, what: string, fix: string, options: FerruleErrorOptions = {}) {
    super(
      `${kind}: ${sentence(what)} ${sentence(fix)}${options.details ? `\n${options.details}` : ""}`,
      options,
    );
    this.kind = kind;
    this.what = what;
    this.fix = fix;
    this.details = options.details;
  }
}

function sentence(text: string): string {
  const line = oneLine(text);
  return /[.?!]$/.test(line) ? line : `${line}.`;
}

/** Refuses a file that is over a limit, in the words that every server uses. */
export function checkSize(name: string, bytes: number, limit: number, fix: string): void {
  if (bytes <= limit) return;
  throw new FerruleError(
    "too_large",
    `${name} is ${byteSize(bytes)}, over the limit of ${byteSize(limit)}`,
    fix,
  );
}

export function isFerruleError(error: unknown, ...kinds: ErrorKind[]): error is FerruleError {
  if (!(error instanceof Error && BRAND in error)) return false;
  return kinds.length === 0 || kinds.includes((error as FerruleError).kind);
}

/** Finds our error inside whatever an API client wrapped it in. Anything else is `internal`. */
export function toFerruleError(error: unknown): FerruleError {
  let inner = error;
  for (let depth = 0; depth < 8 && inner instanceof Error; depth++) {
    if (isFerruleError(inner)) return inner;
    inner = inner.cause;
  }
  const what = (error instanceof Error ? error.message : String(error)).split("\n", 1)[0];
  return new FerruleError(
    "internal",
    what || "The handler failed",
    "This is a fault in the server; report it",
    {
      cause: error,
    },
  );
}

const INTERRUPTION = Symbol.for("ferrule.interruption");

/** Stops a handler without failing it, as when the client must be asked something first. */
export class Interruption extends Error {
  readonly [INTERRUPTION] = true;
}

export function isInterruption(error: unknown): error is Interruption {
  return error instanceof Error && INTERRUPTION in error;
}
