import { FerruleError } from "@ferrule/core";
import { matchesWildcard } from "@ferrule/core/text";
import type { Conversation } from "../api/account.ts";
import { CONVERSATION_ID } from "../api/conversation.ts";
import { reportFailure } from "../api/errors.ts";
import { PERSON_ID } from "../api/person.ts";
import type { Context } from "../define.ts";
import { personOf } from "./conversation.ts";

/** Patterns are `*`, an id, `#name` or `name` for channels, and `@handle` for DMs, with `*` as a wildcard. */
export async function isMatched(
  context: Context,
  patterns: readonly string[],
  { id, kind, name, user }: Conversation,
): Promise<boolean> {
  if (patterns.some((pattern) => pattern === "*" || (id !== "" && pattern === id))) return true;
  // Names ignore case, and anyone can name a channel after an id.
  const names = patterns.filter((pattern) => !CONVERSATION_ID.test(pattern) && !PERSON_ID.test(pattern));
  if (kind === "channel") return names.some((pattern) => matchesWildcard(pattern.replace(/^#/, ""), name));
  if (patterns.includes("@*")) return true;
  if (!user) return false;
  if (patterns.includes(user) || patterns.includes(`@${user}`)) return true;
  const handles = patterns.filter((pattern) => pattern.startsWith("@") && !PERSON_ID.test(pattern.slice(1)));
  if (handles.length === 0) return false;
  // Anyone can choose their display name, and another company chooses its own handles.
  const { handle, external } = await personOf(context, user);
  return !external && handles.some((pattern) => matchesWildcard(pattern.slice(1), handle));
}

export function isConfined({ rules }: Context): boolean {
  return rules.channel.length > 0;
}

export async function isVisible(context: Context, conversation: Conversation): Promise<boolean> {
  if (!isConfined(context)) return true;
  const { channel: patterns } = context.rules;
  const needsExactName = context.isSharedUser && conversation.kind !== "channel";
  return isMatched(
    context,
    needsExactName ? patterns.filter((pattern) => !pattern.includes("*")) : patterns,
    conversation,
  );
}

/** Leaves out a DM whose other person cannot be looked up, too. */
export async function onlyVisible(context: Context, all: readonly Conversation[]) {
  if (!isConfined(context)) return all;
  const failed = (error: unknown) => reportFailure(context, "any DM with an unknown person", error);
  const visible = await Promise.all(all.map((item) => isVisible(context, item).catch(failed)));
  return all.filter((_, index) => visible[index]);
}

/** Names only what the caller gave, so that the refusal tells nothing about what is outside. */
export function notAllowedError({ rules }: Context, given: string, hint?: string): FerruleError {
  const fix = `--channel allows only ${rules.channel.join(", ")}`;
  return new FerruleError(
    "denied",
    `${given} is not an allowed conversation`,
    hint ? `${fix}. ${hint}` : fix,
  );
}

/** Says that the settings filter a list. The words are the same whether or not anything lies outside. */
export function reportConfinement({ rules, accounts, leftOut }: Context): void {
  const { teamId } = accounts[0].endpoint;
  if (teamId)
    leftOut(
      "the organisation's other workspaces",
      `only ${teamId} is listed and searched`,
      "Change SLACK_TEAM_ID",
    );
  if (rules.channel.length > 0)
    leftOut(
      "any other conversation",
      "not allowed here",
      `--channel allows only ${rules.channel.join(", ")}`,
    );
}

export async function confine(context: Context, conversation: Conversation, given: string) {
  if (await isVisible(context, conversation)) return conversation;
  throw notAllowedError(context, given);
}

/** Refuses what concerns only the token's owner, when that token serves a team. */
export function refuseIfShared({ isSharedUser }: Context, what: string): void {
  if (!isSharedUser) return;
  const fix = "The operator can set up connected accounts, so that each caller has their own";
  throw new FerruleError("denied", `${what} is not offered with a user token that a team shares`, fix);
}
