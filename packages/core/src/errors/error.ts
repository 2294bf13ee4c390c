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
  details?: string | undefined;
  /** For `rate_limited`: the seconds to wait, if the service said. */
  retryAfter?: number | undefined;
}

/**
 * The one error that a handler throws. It reads `<kind>: <what happened>. <what to do>.`
 * @example
 * throw new FerruleError("not_found", "There is no order 7", "Find it with orders_search");
 */
export class FerruleError extends Error {
  override readonly name = "FerruleError";
  readonly [BRAND] = true;
  readonly kind: ErrorKind;
  readonly what: string;
  readonly fix: string;
  readonly details: string | undefined;
  readonly retryAfter: number | undefined;

  constructor(kind: ErrorKind, what: string, fix: string, options: FerruleErrorOptions = {}) {
    super(
      `${kind}: ${sentence(what)} ${sentence(fix)}${options.details ? `\n${options.details}` : ""}`,
      options,
    );
    this.kind = kind;
    this.what = what;
    this.fix = fix;
    this.details = options.details;
    this.retryAfter = options.retryAfter;
  }
}

/** Puts text on one line, with a closing full stop. */
export function sentence(text: string): string {
  const line = text.replace(/[\t-\r\u0085\u2028\u2029]+/g, " ").trim();
  return /[.?!]$/.test(line) ? line : `${line}.`;
}

/**
 * Tests whether something is a `FerruleError`, and of one of these kinds if any are named.
 * @example
 * if (isFerruleError(error, "denied")) leftOut("the notes", "the token may not read them", error.fix);
 */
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
