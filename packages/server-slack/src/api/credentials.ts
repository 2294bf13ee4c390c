import { FerruleError, serviceUrl } from "@ferrule/core";

export type Role = "user" | "bot";

export const VARIABLES = { user: "SLACK_USER_TOKEN", bot: "SLACK_BOT_TOKEN" } as const;
const PREFIXES = { user: "xoxp-", bot: "xoxb-" } as const;

export const WHERE_TO_GET =
  "Create an app at https://api.slack.com/apps from a manifest in this package's manifests folder, install it, and copy the token from OAuth & Permissions";

/** Refuses a token of the wrong kind before it is sent anywhere. */
export function checkToken(role: Role, token: string): void {
  const variable = VARIABLES[role];
  // A rotated token is an ordinary one behind `xoxe.`.
  const plain = token.replace(/^xoxe\./, "");
  if (plain.startsWith(PREFIXES[role]) && /^[\x21-\x7e]+$/.test(token)) return;
  const other = role === "user" ? "bot" : "user";
  if (plain.startsWith(PREFIXES[other])) {
    throw new FerruleError("auth", `${variable} holds a ${other} token`, `Put it in ${VARIABLES[other]}`);
  }
  const what = /^xox[cd]-/.test(plain)
    ? "a browser session token, and Slack signs people out for using those in other programs"
    : `no ${role} token: those start with ${PREFIXES[role]} and have no spaces or quotes`;
  throw new FerruleError("auth", `${variable} holds ${what}`, WHERE_TO_GET);
}

/** The API's base URL. */
export function apiUrlOf(given = "https://slack.com/api/"): URL {
  const url = serviceUrl(given);
  if (!url) {
    const fix = "Give one such as https://slack-gov.com/api/, or unset it";
    throw new FerruleError("invalid", "SLACK_API_URL is not an https URL", fix);
  }
  return new URL(url.pathname === "/" ? "/api/" : url.pathname.replace(/\/?$/, "/"), url.origin);
}
