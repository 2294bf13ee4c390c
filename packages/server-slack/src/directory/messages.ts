import { FerruleError } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import { microsOf, tsOf } from "../api/timestamps.ts";
import type { Message, Messages } from "../api/types.ts";
import { withAnyAccount } from "../api/workspace.ts";
import type { Context } from "../define.ts";

export interface Span {
  /** Inclusive, in microseconds. */
  from: number;
  /** Exclusive. */
  before: number;
  limit: number;
  cursor?: string | undefined;
}

export interface Fetched {
  /** Oldest first. */
  messages: Message[];
  next: string | undefined;
  planLimited: boolean;
}

/** One page of a conversation, or of the thread of `ts`. A thread's parent comes whatever the span. */
export async function fetchPage(
  context: Context,
  conversation: Conversation,
  { from, before, limit, cursor }: Span,
  ts?: string,
): Promise<Fetched> {
  const method = ts ? "conversations.replies" : "conversations.history";
  // Slack can start at either end: the newest for a span with an end, and the oldest for one with only a start.
  // History is read backwards and a thread forwards, so a thread's end is applied here.
  const start = Math.max(from, ts ? microsOf(ts) : 0);
  const oldest = start > 1 ? tsOf(start - 1) : undefined;
  const args = { channel: conversation.id, ts, oldest, latest: ts ? undefined : tsOf(before), limit, cursor };
  const answer = await withAnyAccount(
    context,
    (account) => account.call<Messages>(method, args, context.signal),
    conversation.account,
  );
  const all = answer.messages ?? [];
  const messages = all.filter((message) => message.ts === ts || microsOf(message.ts) < before);
  return {
    messages: messages.sort((a, b) => microsOf(a.ts) - microsOf(b.ts)),
    next: (messages.length === all.length && answer.response_metadata?.next_cursor) || undefined,
    planLimited: !!answer.is_limited,
  };
}

/** History leaves out replies, so a single message is asked for as a thread. */
export async function fetchMessage(
  context: Context,
  conversation: Conversation,
  ts: string,
): Promise<Message> {
  const at = microsOf(ts);
  const { messages } = await fetchPage(context, conversation, { from: at, before: at + 1, limit: 2 }, ts);
  const message = messages.find((item) => item.ts === ts);
  if (message) return message;
  throw new FerruleError("not_found", "There is no such message", "Take its ref from slack_read");
}
