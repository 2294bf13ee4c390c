import { clip, type ErrorKind, FerruleError, isFerruleError } from "@ferrule/core";
import { toFerruleError } from "@ferrule/core/internal";
import type { GitHubHost } from "./host.ts";

export interface Attempt {
  host: GitHubHost;
  hasToken: boolean;
  /** What was asked for, such as `octo/site/issues/12`. */
  subject: string;
  permission: string;
}

interface ErrorResponse {
  status: number;
  headers: Record<string, string | undefined>;
  data?: { message?: string; errors?: (string | { message?: string; field?: string; code?: string })[] };
}

/** An error that GitHub answered with. `answer` does not name the request, so that equal causes share a line. */
export class GitHubError extends FerruleError {
  readonly answer: string;

  constructor(kind: ErrorKind, what: string, fix: string, answer: string) {
    super(kind, what, fix);
    this.answer = answer;
  }
}

/** Gives the result, or the expected error that took its place. */
export async function resultOrError<T>(work: Promise<T>): Promise<T | FerruleError> {
  return work.catch((error: unknown) => {
    if (isFerruleError(error) && error.kind !== "internal") return error;
    throw error;
  });
}

/** Refusals that no permission would lift, by status and message. */
const KNOWN_CAUSES: [RegExp, fix: string][] = [
  [/^451 /, "It is blocked for legal reasons, and no token can read it"],
  [
    /^4\d\d .*repository (?:was|is|has been) archived/i,
    "The repository is archived, and only its owner can make it writable again",
  ],
  [
    /^4(?:03|04|10) .*\b(?:disabled|not enabled|must be enabled)\b/i,
    "That feature is switched off, and only the repository's owner can switch it on",
  ],
  [/^403 .*\blocked\b/i, "The conversation is locked, and only collaborators can add to it"],
];

function permissionAdvice(permission: string, accepted?: string): string {
  if (permission.startsWith("Checks"))
    return "A fine-grained token cannot read checks; a classic token or a GitHub App can";
  const other = accepted
    ? `GitHub accepts ${accepted}`
    : permission.startsWith("Projects") && "for a classic token, the project scope";
  return `The token may lack the permission ${permission}${other ? ` (${other})` : ""}`;
}

const GRAPHQL_KINDS: Record<string, ErrorKind> = {
  NOT_FOUND: "not_found",
  FORBIDDEN: "denied",
  INSUFFICIENT_SCOPES: "denied",
  RATE_LIMIT: "rate_limited",
  RATE_LIMITED: "rate_limited",
  UNPROCESSABLE: "invalid",
  STALE_DATA: "conflict",
};

export interface GraphqlError {
  type?: string;
  message: string;
  path?: readonly (string | number)[];
}

/** GraphQL reports a failure inside a 200. One of no known type may have come after a write took effect. */
export function explainGraphql(error: GraphqlError | undefined, permission: string, isWrite: boolean) {
  const kind = GRAPHQL_KINDS[error?.type ?? ""] ?? (isWrite ? "unknown_outcome" : "unavailable");
  const fixes: Partial<Record<ErrorKind, string>> = {
    denied: permissionAdvice(permission),
    not_found: `Check the name; if it is private, the token needs ${permission}`,
    invalid: "Check the arguments",
    conflict: "Repeat the call",
    unknown_outcome: "Check before trying again",
  };
  const what = `GitHub answered "${clip(error?.message ?? "no data", 200)}"`;
  return new FerruleError(kind, what, fixes[kind] ?? "Try again later");
}

export function needsToken({ web, tokenVariable }: GitHubHost, what: string): FerruleError {
  const fix = `Set ${tokenVariable} to one from https://${web}/settings/personal-access-tokens/new, then restart the server`;
  return new FerruleError("auth", what, fix);
}

/** Turns what Octokit threw into an error that names the likely cause. */
export function explain(error: unknown, { host, hasToken, subject, permission }: Attempt): FerruleError {
  const response = (error as { response?: ErrorResponse }).response;
  if (!response) {
    const own = toFerruleError(error);
    if (own.kind !== "rate_limited" || hasToken) return own;
    return new FerruleError(own.kind, own.what, `Wait, or set ${host.tokenVariable} for a far higher limit`, {
      retryAfter: own.retryAfter,
    });
  }
  const { status, headers, data } = response;
  const causes = [data?.errors ?? []]
    .flat()
    .map((cause) =>
      typeof cause === "string" ? cause : (cause.message ?? `${cause.field} is ${cause.code}`),
    );
  const reason = clip([data?.message ?? `status ${status}`, ...causes].join(": "), 400);
  const failure = (kind: ErrorKind, what: string, fix: string) =>
    new GitHubError(kind, what, fix, `GitHub answered ${status} (${reason})`);
  if (status === 401 || (status === 403 && !hasToken)) {
    return needsToken(host, hasToken ? `GitHub refused the token (${reason})` : `${subject} needs a token`);
  }
  const known = KNOWN_CAUSES.find(([pattern]) => pattern.test(`${status} ${reason}`));
  if (known) return failure("denied", `GitHub refused ${subject} (${reason})`, known[1]);
  if (status === 403) {
    const accepted = headers["x-accepted-github-permissions"];
    const fix = headers["x-github-sso"]
      ? "Authorize the token for the organization's single sign-on"
      : permissionAdvice(permission, accepted);
    return failure("denied", `GitHub refused ${subject} (${reason})`, fix);
  }
  if (status === 404) {
    const access = hasToken ? `the token needs access with ${permission}` : `set ${host.tokenVariable}`;
    const what = `${subject} was not found${reason === "Not Found" ? "" : ` (${reason})`}`;
    const check = /^[^/]+\/[^/]+\/pulls\/\d/.test(subject)
      ? "the number, which may be an issue's"
      : "the name";
    return failure("not_found", what, `Check ${check}; if it is private, ${access}`);
  }
  if (status === 410)
    return failure("not_found", `${subject} is gone (${reason})`, "It cannot be read again");
  if (status === 409) return failure("conflict", `${subject}: ${reason}`, "Check its state");
  if (status === 413) return failure("too_large", `${subject}: ${reason}`, "Send less");
  return failure("invalid", `GitHub rejected ${subject} (${reason})`, "Check the arguments");
}
