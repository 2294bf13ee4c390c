import { FerruleError, isFerruleError } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import { isSlackError } from "../api/errors.ts";
import { byTime, microsOf, tsOf } from "../api/timestamps.ts";
import type { Message, Messages } from "../api/types.ts";
import { callAny } from "../api/workspace.ts";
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
  const answer = await callAny<Messages>(context, method, args, conversation.account);
  const all = answer.messages ?? [];
  const messages = all.filter((message) => message.ts === ts || microsOf(message.ts) < before);
  return {
    messages: messages.sort(byTime),
    next: (messages.length === all.length && answer.response_metadata?.next_cursor) || undefined,
    planLimited: !!answer.is_limited,
  };
}

/** Tests whether Slack refuses this token a request, as it may refuse a bot the threads of a channel. */
export function isRefused(error: unknown): error is FerruleError {
  return isFerruleError(error, "denied") || isSlackError(error, "missing_scope");
}

/** Fetches one message. History leaves out replies, so it is asked for as a thread first. */
export async function fetchMessage(
  context: Context,
  conversation: Conversation,
  ts: string,
): Promise<Message> {
  const span = { from: microsOf(ts), before: microsOf(ts) + 1, limit: 2 };
  const { messages } = await fetchPage(context, conversation, span, ts).catch(async (error) => {
    const page = isRefused(error) && (await fetchPage(context, conversation, span));
    return page && page.messages.length > 0 ? page : Promise.reject(error);
  });
  const message = messages.find((item) => item.ts === ts);
  if (message) return message;
  throw new FerruleError("not_found", "There is no such message", "Take its ref from slack_read");
}

/** Fetches the messages just before and just after one, oldest first. */
export async function fetchNeighbours(
  context: Context,
  { id, account }: Conversation,
  ts: string,
  limit: number,
) {
  const sides = [{ latest: ts }, { oldest: ts }].map((side) =>
    callAny<Messages>(context, "conversations.history", { channel: id, ...side, limit }, account),
  );
  return (await Promise.all(sides)).flatMap(({ messages = [] }) => messages).sort(byTime);
}
