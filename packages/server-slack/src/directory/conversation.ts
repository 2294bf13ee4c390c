import { unless } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import { reportFailure } from "../api/errors.ts";
import type { Person } from "../api/person.ts";
import { withAnyAccount } from "../api/workspace.ts";
import type { Context } from "../define.ts";

export function personOf(context: Context, id: string): Promise<Person> {
  return withAnyAccount(context, (account) => account.person(id));
}

/** The other person in a DM, if the token may know them. */
export async function partnerOf(context: Context, { user }: Conversation): Promise<Person | undefined> {
  if (!user) return undefined;
  return unless(personOf(context, user), "not_found").catch((error) =>
    reportFailure(context, "the names behind some ids", error),
  );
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

export async function describe(context: Context, conversation: Conversation): Promise<string> {
  return titleOf(conversation, await partnerOf(context, conversation));
}
