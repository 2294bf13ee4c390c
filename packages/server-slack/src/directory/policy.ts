import { escapeRegExp, FerruleError } from "@ferrule/core";
import type { Workspace } from "../api/workspace.ts";
import { CONVERSATION_ID, type Conversation, personOf } from "./conversation.ts";
import { PERSON_ID } from "./person.ts";

function fits(pattern: string, name: string): boolean {
  const source = pattern.normalize().split(/\*+/).map(escapeRegExp).join(".*");
  return new RegExp(`^${source}$`, "i").test(name.normalize());
}

/** Patterns are `*`, an id, `#name` or `name` for channels, and `@handle` for DMs, with `*` as a wildcard. */
export async function isMatched(
  workspace: Workspace,
  patterns: readonly string[],
  { id, kind, name, user }: Conversation,
): Promise<boolean> {
  const list = patterns.flatMap((pattern) => pattern.split(",")).map((pattern) => pattern.trim());
  if (list.some((pattern) => pattern === "*" || (id !== "" && pattern === id))) return true;
  // Names ignore case, and anyone can name a channel after an id.
  const names = list.filter((pattern) => !CONVERSATION_ID.test(pattern) && !PERSON_ID.test(pattern));
  if (kind === "channel") return names.some((pattern) => fits(pattern.replace(/^#/, ""), name));
  if (list.includes("@*")) return true;
  if (!user) return false;
  if (list.includes(user) || list.includes(`@${user}`)) return true;
  const handles = list.filter((pattern) => pattern.startsWith("@") && !PERSON_ID.test(pattern.slice(1)));
  if (handles.length === 0) return false;
  // Anyone can choose their display name, and another company chooses its own handles.
  const { handle, external } = await personOf(workspace, user);
  return !external && handles.some((pattern) => fits(pattern.slice(1), handle));
}

export function isConfined({ rules }: Workspace): boolean {
  return rules.channel.length > 0;
}

export async function isVisible(workspace: Workspace, conversation: Conversation): Promise<boolean> {
  return !isConfined(workspace) || isMatched(workspace, workspace.rules.channel, conversation);
}

/** Leaves out a DM whose other person cannot be looked up, too. */
export async function onlyVisible(workspace: Workspace, all: readonly Conversation[]) {
  if (!isConfined(workspace)) return all;
  const visible = await Promise.all(all.map((item) => isVisible(workspace, item).catch(() => false)));
  return all.filter((_, index) => visible[index]);
}

/** Names only what the caller gave, so that the refusal tells nothing about what is outside. */
export function outside({ rules }: Workspace, given: string, hint?: string): FerruleError {
  const fix = `This server is confined to ${rules.channel.join(", ")}`;
  return new FerruleError("denied", `${given} is outside --channel`, hint ? `${fix}. ${hint}` : fix);
}

export async function confine(workspace: Workspace, conversation: Conversation, given: string) {
  if (await isVisible(workspace, conversation)) return conversation;
  throw outside(workspace, given);
}
