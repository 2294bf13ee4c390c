import { oneLine } from "@ferrule/core";
import type { Account } from "../api/account.ts";
import type { SlackChannel } from "../api/types.ts";
import { type Workspace, withAnyAccount } from "../api/workspace.ts";
import { PERSON_ID, type Person } from "./person.ts";

export interface Conversation {
  id: string;
  kind: "channel" | "im" | "mpim";
  name: string;
  /** The other person in a DM. */
  user: string | undefined;
  about: string;
  private: boolean;
  archived: boolean;
  /** People from other companies can see it, or have been invited to. */
  external: boolean;
  member: boolean;
  /** How much the user uses it, by Slack's measure. */
  priority: number;
  /** The token that it was found with. */
  account: Account;
}

export const CONVERSATION_ID = /^[CDG][A-Z0-9]{8,20}$/;

export function toConversation(channel: SlackChannel, account: Account, member?: true): Conversation {
  const isDm = channel.is_im || channel.id.startsWith("D");
  return {
    id: channel.id,
    kind: isDm ? "im" : channel.is_mpim ? "mpim" : "channel",
    name: isDm ? "" : oneLine(channel.name ?? channel.id),
    // A search result gives the person's id as the name.
    user: isDm ? (channel.user ?? PERSON_ID.exec(channel.name ?? "")?.[0]) : undefined,
    about: channel.topic?.value || channel.purpose?.value || "",
    private: !!channel.is_private,
    archived: !!channel.is_archived,
    external: !!(channel.is_ext_shared || channel.is_pending_ext_shared),
    member: member ?? channel.is_member ?? !!channel.is_im,
    priority: channel.priority ?? 0,
    account,
  };
}

export function personOf(workspace: Workspace, id: string): Promise<Person> {
  return withAnyAccount(workspace, (account) => account.person(id));
}

/** The other person in a DM, if the token may know them. */
export async function partnerOf(workspace: Workspace, { user }: Conversation): Promise<Person | undefined> {
  return user ? personOf(workspace, user).catch(() => undefined) : undefined;
}

/** `#general`, `DM with Ana Silva`, and what a reader or writer should know about who can see it. */
export function titleOf(conversation: Conversation, partner?: Person): string {
  const { kind, name, user, id } = conversation;
  const marks = [
    kind === "channel" && conversation.private && "private",
    conversation.archived && "archived",
    (conversation.external || partner?.external) && "shared with outsiders",
  ].filter(Boolean);
  const title = {
    channel: `#${name}`,
    im: `DM with ${partner?.name ?? user ?? id}`,
    mpim: `Group DM of ${name.replace(/^mpdm-|-\d+$/g, "").replaceAll("--", ", ")}`,
  }[kind];
  return marks.length > 0 ? `${title} (${marks.join(", ")})` : title;
}

export async function describe(workspace: Workspace, conversation: Conversation): Promise<string> {
  return titleOf(conversation, await partnerOf(workspace, conversation));
}
