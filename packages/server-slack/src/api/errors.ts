import { type Call, clip, type ErrorKind, FerruleError, isFerruleError } from "@ferrule/core";
import { rateLimited } from "@ferrule/core/internal";
import { type Role, VARIABLES, WHERE_TO_GET } from "./credentials.ts";

export interface ErrorBody {
  error?: unknown;
  needed?: string;
  response_metadata?: { messages?: string[] };
}

type Explanation = readonly [kind: ErrorKind, what: string, fix: string];

const NO_MESSAGE: Explanation = ["not_found", "There is no such message", "Take its ref from slack_read"];
const NO_FILE: Explanation = ["not_found", "There is no such file, or it is hidden", "Check the id"];
const NO_PERSON: Explanation = ["not_found", "There is no such person", "Look them up with slack_find"];
const TOO_LONG: Explanation = ["too_large", "Slack finds the message too long", "Attach it as a file"];
const NEEDS_TEAM: Explanation = [
  "auth",
  "This token spans an organisation, so Slack needs to know the workspace",
  "Set SLACK_TEAM_ID to the id of one that the app is installed in (T…)",
];

const EXPLANATIONS: Readonly<Record<string, Explanation>> = {
  channel_not_found: [
    "not_found",
    "There is no such conversation, or it is private",
    "Look it up with slack_find; a bot must first be invited with /invite",
  ],
  is_archived: ["denied", "The channel is archived", "Choose another, or have it unarchived"],
  thread_not_found: NO_MESSAGE,
  message_not_found: NO_MESSAGE,
  file_not_found: NO_FILE,
  file_deleted: NO_FILE,
  list_not_found: NO_FILE,
  time_in_past: ["invalid", "By Slack's clock that time has passed", "Give a later one"],
  restricted_too_many: [
    "denied",
    "Slack allows 30 scheduled messages in 5 minutes of one channel",
    "Choose another time",
  ],
  invalid_scheduled_message_id: [
    "conflict",
    "Slack no longer cancels it: it is sent, or due within a minute",
    "Find it with slack_read, and delete it there",
  ],
  user_not_found: NO_PERSON,
  users_not_found: ["not_found", "Nobody has that e-mail address", "Try their name"],
  user_not_visible: NO_PERSON,
  msg_too_long: TOO_LONG,
  msg_blocks_too_long: TOO_LONG,
  missing_argument: NEEDS_TEAM,
  team_access_not_granted: NEEDS_TEAM,
  invalid_name: ["invalid", "The workspace has no such emoji", "Give a name such as thumbsup or eyes"],
  edit_window_closed: ["denied", "The workspace allows no edits this late", "Reply with a correction"],
  token_expired: ["auth", "The token has expired", "Refresh it, or turn token rotation off for the app"],
};

/** An error that Slack answered with. `code` is its name in the API. */
class SlackError extends FerruleError {
  readonly code: string;

  constructor(code: string, [kind, what, fix]: Explanation) {
    super(kind, what, fix);
    this.code = code;
  }
}

export function isSlackError(error: unknown, ...codes: string[]): error is SlackError {
  return error instanceof SlackError && codes.includes(error.code);
}

/** Tests for a failure that may be gone on a later try. */
export function isTemporary(error: unknown): error is FerruleError {
  return isFerruleError(error, "rate_limited", "unavailable");
}

export const addScope = (role: Role) =>
  `Add it to the app's ${role} scopes under OAuth & Permissions, and reinstall the app`;

export function explain(method: string, role: Role, isRead: boolean, refused: ErrorBody): FerruleError {
  // If the answer is not JSON, the client puts the whole body in `error`.
  const code = /^\w{1,80}$/.test(String(refused.error)) ? String(refused.error) : "unreadable_answer";
  if (/^rate_?limited$/.test(code)) return rateLimited("Slack", undefined);
  if (code === "invalid_blocks") {
    const reason = clip(refused.response_metadata?.messages?.join("; ") || code, 300);
    const what = `Slack refused the formatting (${reason}), so that message was not sent`;
    return new SlackError(code, ["invalid", what, "Send it with plainer formatting, or as a file"]);
  }
  return new SlackError(code, explanationOf(code, method, role, isRead, refused.needed));
}

function explanationOf(code: string, method: string, role: Role, isRead: boolean, needed = ""): Explanation {
  const variable = VARIABLES[role];
  if (Object.hasOwn(EXPLANATIONS, code)) return EXPLANATIONS[code] as Explanation;
  if (code === "missing_scope") {
    const what = `${variable} lacks the scope ${clip(needed, 100) || `for ${method}`}`;
    return ["auth", what, addScope(role)];
  }
  if (code === "not_allowed_token_type") {
    const other = VARIABLES[role === "bot" ? "user" : "bot"];
    return ["denied", `Slack does not let a ${role} token call ${method}`, `Set ${other}`];
  }
  if (code === "not_in_channel") {
    return role === "bot"
      ? ["denied", "The bot is not in that channel", "Add it there with /invite, or set SLACK_USER_TOKEN"]
      : ["denied", "You are not in that channel", "Join it in Slack first"];
  }
  if (/^(?:invalid_auth|not_authed|token_revoked|account_inactive)$/.test(code)) {
    return ["auth", `Slack does not accept ${variable} (${code})`, WHERE_TO_GET];
  }
  if (/^(?:internal_error|fatal_error|service_unavailable|unreadable_answer)$/.test(code)) {
    const what = `Slack failed at ${method} (${code})`;
    return isRead
      ? ["unavailable", what, "Try again shortly, and check SLACK_API_URL if it is set"]
      : ["unknown_outcome", `${what}, so the change may have been made`, "Check before trying again"];
  }
  if (/restricted|denied|permission|^cant_|^cannot_|disabled|blocked|not_allowed/.test(code)) {
    return ["denied", `The workspace does not allow ${method} here (${code})`, "Ask a workspace admin"];
  }
  return ["invalid", `Slack refused ${method} (${code})`, "Check the arguments"];
}

/** Reports under `Left out:` a part that could not be loaded. An error that is not ours is thrown on. */
export function reportFailure({ leftOut }: Pick<Call, "leftOut">, what: string, error: unknown): undefined {
  if (!isFerruleError(error)) throw error;
  leftOut(what, `because of an error (${error.what})`, error.fix);
}
