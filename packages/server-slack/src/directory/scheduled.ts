import { unless } from "@ferrule/core";
import { type Account, toConversation } from "../api/account.ts";
import { fetchAll } from "../api/listing.ts";
import type { Paged } from "../api/types.ts";
import type { Context } from "../define.ts";
import { ownConversations } from "./channels.ts";
import { isVisible } from "./policy.ts";

const PAGE = 100;
const MAX_REQUESTS = 5;

export const SCHEDULED_ID = /^(?:Q[A-Z0-9]{8,20}|\d{8,12})$/;

export interface Scheduled {
  id: string;
  channel_id: string;
  post_at: number;
  text?: string;
  account: Account;
}

/** Lists the messages that a token has scheduled. Slack does not list those scheduled in its own apps. */
export async function scheduledBy(context: Context, account: Account): Promise<Scheduled[]> {
  const { items, isCut } = await fetchAll(MAX_REQUESTS, async (cursor) => {
    const answer = await account.call<{ scheduled_messages?: Scheduled[] } & Paged>(
      "chat.scheduledMessages.list",
      { cursor, limit: PAGE },
    );
    return { items: answer.scheduled_messages ?? [], next: answer.response_metadata?.next_cursor };
  });
  if (isCut)
    context.leftOut("some scheduled messages", `only ${PAGE * MAX_REQUESTS} are listed`, "See them in Slack");
  return items.map((item) => ({ ...item, id: String(item.id), account }));
}

/** Lists the scheduled messages of both tokens that `--channel` allows, the soonest first. */
export async function allScheduled(context: Context) {
  const accounts = context.accounts.filter(({ role }) => role === "bot" || !context.isSharedUser);
  const all = (await Promise.all(accounts.map((account) => scheduledBy(context, account)))).flat();
  const { items: own } = await ownConversations(context);
  const located = all.map(async (item) => {
    const conversation =
      own.find(({ id }) => id === item.channel_id) ??
      (await unless(item.account.conversation(item.channel_id), "not_found")) ??
      toConversation({ id: item.channel_id }, item.account);
    return (await isVisible(context, conversation)) ? { ...item, conversation } : [];
  });
  return (await Promise.all(located)).flat().sort((a, b) => a.post_at - b.post_at);
}
