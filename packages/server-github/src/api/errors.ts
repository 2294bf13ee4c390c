import { clip, FerruleError } from "@ferrule/core";
import { toFerruleError } from "@ferrule/core/internal";
import type { GitHubHost } from "./host.ts";

export interface Attempt {
  host: GitHubHost;
  hasToken: boolean;
  /** What was asked for, such as `octo/site/issues/12`. */
  subject: string;
  permission: string;
}

interface Refusal {
  status: number;
  headers: Record<string, string | undefined>;
  data?: { message?: string; errors?: (string | { message?: string; field?: string; code?: string })[] };
}

export function needsToken({ web }: GitHubHost, what: string): FerruleError {
  const fix = `Set GITHUB_TOKEN to one from https://${web}/settings/personal-access-tokens/new, then restart the server`;
  return new FerruleError("auth", what, fix);
}

/** What Octokit threw, as an error that names the likely cause. */
export function explain(error: unknown, { host, hasToken, subject, permission }: Attempt): FerruleError {
  const refusal = (error as { response?: Refusal }).response;
  if (!refusal) {
    const own = toFerruleError(error);
    if (own.kind !== "rate_limited" || hasToken) return own;
    return new FerruleError(own.kind, own.what, "Wait, or set GITHUB_TOKEN for a far higher limit");
  }
  const { status, headers, data } = refusal;
  const causes = [data?.errors ?? []]
    .flat()
    .map((cause) =>
      typeof cause === "string" ? cause : (cause.message ?? `${cause.field} is ${cause.code}`),
    );
  const reason = clip([data?.message ?? `status ${status}`, ...causes].join(": "), 400);
  if (status === 401 || (status === 403 && !hasToken)) {
    return needsToken(host, hasToken ? `GitHub refused the token (${reason})` : `${subject} needs a token`);
  }
  if (status === 403) {
    const accepted = headers["x-accepted-github-permissions"];
    const fix = headers["x-github-sso"]
      ? "Authorize the token for the organization's single sign-on"
      : `The token may lack the permission ${permission}${accepted ? ` (GitHub accepts ${accepted})` : ""}`;
    return new FerruleError("denied", `GitHub refused ${subject} (${reason})`, fix);
  }
  if (status === 404) {
    const access = hasToken ? `the token needs access with ${permission}` : "set GITHUB_TOKEN";
    const what = `${subject} was not found${reason === "Not Found" ? "" : ` (${reason})`}`;
    const check = /^[^/]+\/[^/]+\/pulls\/\d/.test(subject)
      ? "the number, which may be an issue's"
      : "the name";
    return new FerruleError("not_found", what, `Check ${check}; if it is private, ${access}`);
  }
  if (status === 410)
    return new FerruleError("not_found", `${subject} is gone (${reason})`, "It cannot be read again");
  if (status === 409) return new FerruleError("conflict", `${subject}: ${reason}`, "Check its state");
  if (status === 413) return new FerruleError("too_large", `${subject}: ${reason}`, "Send less");
  return new FerruleError("invalid", `GitHub rejected ${subject} (${reason})`, "Check the arguments");
}
