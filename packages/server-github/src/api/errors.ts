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

export function needsToken({ web }: GitHubHost, what: string): FerruleError {
  const fix = `Set GITHUB_TOKEN to one from https://${web}/settings/personal-access-tokens/new, then restart the server`;
  return new FerruleError("auth", what, fix);
}

/** Turns what Octokit threw into an error that names the likely cause. */
export function explain(error: unknown, { host, hasToken, subject, permission }: Attempt): FerruleError {
  const response = (error as { response?: ErrorResponse }).response;
  if (!response) {
    const own = toFerruleError(error);
    if (own.kind !== "rate_limited" || hasToken) return own;
    return new FerruleError(own.kind, own.what, "Wait, or set GITHUB_TOKEN for a far higher limit");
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
  if (status === 403) {
    const accepted = headers["x-accepted-github-permissions"];
    const fix = headers["x-github-sso"]
      ? "Authorize the token for the organization's single sign-on"
      : `The token may lack the permission ${permission}${accepted ? ` (GitHub accepts ${accepted})` : ""}`;
    return failure("denied", `GitHub refused ${subject} (${reason})`, fix);
  }
  if (status === 404) {
    const access = hasToken ? `the token needs access with ${permission}` : "set GITHUB_TOKEN";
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
