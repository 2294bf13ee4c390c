import { isReply, microsOf } from "../api/timestamps.ts";
import type { Message } from "../api/types.ts";
import type { News } from "./news.ts";

/** Messages shown before the first that waits for an answer. */
const CONTEXT = 3;
const MAX_WAITING = 30;
/** A message this close to a mention is taken for its context. */
const NEAR_MICROS = 3600e6;

/** A DM, a mention or a thread, with the messages that are needed to answer it. */
export interface Topic {
  news: News;
  kind: "dm" | "mention" | "thread";
  messages: Message[];
  state: "unread" | "read" | "answered";
  /** True if messages of the period were dropped to keep it short. */
  isCut: boolean;
}

export function topicsOf(news: News): Topic[] {
  const threads = news.threads();
  const topics: Topic[] = [];
  for (const [ts, messages] of threads) {
    const parent = messages.find((message) => message.ts === ts);
    const isNew = (message: Message) =>
      news.isIncoming(message) && (message !== parent || news.isDm || news.isMention(message));
    if (!messages.some(isNew)) continue;
    const kind = news.isDm
      ? "dm"
      : messages.some((message) => news.isMention(message))
        ? "mention"
        : "thread";
    topics.push(topicOf(news, kind, messages, microsOf(parent?.last_read ?? "0"), parent));
  }

  const top = news.messages.filter((message) => !isReply(message));
  if (news.isDm) {
    const withoutThread = top.filter(({ ts }) => !topics.some(({ messages }) => messages[0]?.ts === ts));
    if (withoutThread.some((message) => news.isIncoming(message)))
      topics.unshift(topicOf(news, "dm", withoutThread, news.lastRead));
    return topics;
  }
  for (const [index, mention] of top.entries()) {
    if (!news.isMention(mention) || threads.has(mention.ts)) continue;
    const isContext = (message: Message | undefined): message is Message =>
      !!message &&
      !!news.history &&
      !news.isMention(message) &&
      Math.abs(microsOf(message.ts) - microsOf(mention.ts)) < NEAR_MICROS;
    const [before, after] = [[top[index - 1]].filter(isContext), [top[index + 1]].filter(isContext)];
    const isRead = microsOf(mention.ts) <= (news.lastRead ?? 0);
    const state = after.some((message) => news.isMine(message)) ? "answered" : isRead ? "read" : "unread";
    topics.push({ news, kind: "mention", messages: [...before, mention, ...after], state, isCut: false });
  }
  return topics;
}

/** Keeps what came after the owner's last message, a little before it, every mention and the thread's parent. */
function topicOf(
  news: News,
  kind: Topic["kind"],
  all: readonly Message[],
  lastRead = 0,
  parent?: Message,
): Topic {
  const lastMine = all.findLastIndex((message) => news.isMine(message));
  const waiting = all.filter((message, index) => index > lastMine && news.isIncoming(message));
  const first = waiting.at(-MAX_WAITING) ?? waiting[0];
  const start = first ? all.indexOf(first) : all.length;
  const messages = all.filter((message, index) => {
    if (index >= start || message === parent || news.isMention(message)) return true;
    // What the owner wrote last is likely to be what the others answer, however old it is.
    return news.isInPeriod(message)
      ? index >= start - CONTEXT
      : index === start - 1 && (!!parent || news.isMine(message));
  });
  const last = waiting.at(-1);
  const state = !last ? "answered" : microsOf(last.ts) <= lastRead ? "read" : "unread";
  const isCut = all.some((message) => news.isIncoming(message) && !messages.includes(message));
  return { news, kind, messages, state, isCut };
}
