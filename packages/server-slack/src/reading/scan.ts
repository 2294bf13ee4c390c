import { FerruleError } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import { isTemporary } from "../api/errors.ts";
import { microsOf } from "../api/timestamps.ts";
import type { Message } from "../api/types.ts";
import type { ReadState } from "./state.ts";

const LATEST = 50;
const PAGE = 999;
const MAX_REQUESTS = 10;
/** How far before the period to look for threads with new replies: so many days, or at least this many messages. */
export const LOOK_BACK_DAYS = 30;
const LOOK_BACK = { micros: LOOK_BACK_DAYS * 86_400e6, messages: 500 };

/** What one request returned, oldest first, and the time before which it all lies. */
export interface Segment {
  messages: Message[];
  before: number;
}

export interface Scan {
  /** Oldest first. */
  segments: Segment[];
  since: number;
  /** The earliest time that was covered. Later than `since` if the scan was cut short. */
  reached: number;
  /** Nothing older than `reached` was left unread within the span that was asked for. */
  exhausted: boolean;
  planLimited: boolean;
}

/** Slack pages history from the newest message, so the oldest is found by walking back from `before`. */
export async function scan(state: ReadState, conversation: Conversation, before: number): Promise<Scan> {
  const { since } = state.period;
  const from = since === undefined ? 0 : Math.max(0, since - LOOK_BACK.micros);
  const segments: Segment[] = [];
  let [reached, older, planLimited] = [before, 0, false];
  let cursor: string | undefined;
  for (let request = 0; request < MAX_REQUESTS; request++) {
    const limit = since === undefined ? LATEST - older : PAGE;
    const page = await state.pages.fetch(conversation, { from, before, limit, cursor }).catch((error) => {
      if (segments.length === 0 || !isTemporary(error)) throw error;
    });
    if (!page) break;
    const [oldest, newest] = [page.messages[0], page.messages.at(-1)];
    if (oldest && newest) {
      // Messages that arrive later stay out, so that one request can always fetch a segment again.
      const end = segments[0] ? reached : microsOf(newest.ts) + 1;
      segments.unshift({ messages: page.messages, before: end });
      reached = microsOf(oldest.ts);
      state.pages.keep(conversation, { from: reached, before: end }, page);
    }
    older += page.messages.filter(({ ts }) => microsOf(ts) < (since ?? before)).length;
    planLimited ||= page.planLimited;
    cursor = page.next;
    if (!cursor || older >= (since === undefined ? LATEST : LOOK_BACK.messages)) break;
  }
  if (!cursor) {
    // The period starts no earlier than the oldest message. A parent before that is hidden by the workspace's plan.
    const start = Math.max(since ?? 0, segments.length > 0 ? reached : 0);
    return { segments, since: start, reached: from, exhausted: true, planLimited };
  }
  if (segments.length === 0) throw emptyPagesError();
  return { segments, since: since ?? reached, reached, exhausted: false, planLimited };
}

/** Fetches again the part of a segment that an earlier reply did not get to. */
export async function refetch(state: ReadState, conversation: Conversation, from: number, before: number) {
  let messages: Message[] = [];
  let cursor: string | undefined;
  for (let request = 0; request < MAX_REQUESTS; request++) {
    const page = await state.pages.fetch(conversation, { from, before, limit: PAGE, cursor });
    messages = [...page.messages, ...messages];
    cursor = page.next;
    if (!cursor) return messages;
  }
  throw emptyPagesError();
}

export function emptyPagesError(): FerruleError {
  return new FerruleError("unavailable", "Slack keeps sending nearly empty pages", "Try a shorter period");
}
