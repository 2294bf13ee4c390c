import { early, type Page, page, remember, under } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import { reportFailure } from "../api/errors.ts";
import { instantOf, isReply } from "../api/timestamps.ts";
import type { Message } from "../api/types.ts";
import type { Context } from "../define.ts";
import { ownConversations } from "../directory/channels.ts";
import { describe } from "../directory/conversation.ts";
import { refOf } from "../directory/reference.ts";
import { allScheduled, type Scheduled } from "../directory/scheduled.ts";
import { parsePeriod } from "../reading/period.ts";
import { bodyOf } from "../render/body.ts";
import { clockOf } from "../render/clock.ts";
import { excerpt } from "../render/excerpt.ts";
import { Formatter, quoteMessage } from "../render/formatter.ts";
import { mentionedIds, Names } from "../render/names.ts";
import { joined } from "../render/nodes.ts";
import { mayBeShortened } from "../writing/layout.ts";
import type { InboxOwner, News } from "./news.ts";
import { snapshotOf } from "./snapshot.ts";
import { type Topic, topicsOf } from "./topics.ts";

/** Long enough to cover a weekend. */
const DEFAULT_SINCE = "3d";
const MESSAGE_LENGTH = 1500;
const CONTEXT_LENGTH = 300;
const SECTIONS = { dm: "DMs", mention: "Mentions", thread: "Your threads" };

interface Row {
  section: string;
  key: string;
  text(): string;
}

export function readInbox(context: Context, typed = DEFAULT_SINCE): Page {
  return remember(
    () => Math.floor(Date.now() / 1000),
    async (now, { resumed }) => {
      const formatter = early(Formatter.open(context, new Names(context)));
      // The cached list would lack a channel that was joined a minute ago.
      if (!resumed) early(ownConversations(context, performance.now()));
      const scheduled = allScheduled(context).catch(
        (error) => reportFailure(context, "scheduled messages", error) ?? [],
      );
      const getClock = () => clockOf(context, { certain: true });
      const { since = 0 } = await parsePeriod({ since: typed || DEFAULT_SINCE }, now * 1000, getClock);
      const isBot = context.accounts[0].role === "bot";
      const [{ owner, all }, format] = await Promise.all([
        snapshotOf(context, since, now, resumed),
        formatter,
      ]);

      const topics = all.flatMap(topicsOf);
      const rowOf = (topic: Topic) => topicRow(context, format, topic, owner, now * 1000);
      const open = Object.keys(SECTIONS).flatMap((kind) =>
        ["unread", "read"].flatMap((state) =>
          topics.filter((topic) => topic.kind === kind && topic.state === state),
        ),
      );
      const rows = await Promise.all([
        ...open.map(rowOf),
        ...unreadRows(all, isBot),
        ...(await scheduled).map((item) => scheduledRow(context, format, item)),
        ...topics.filter(({ state }) => state === "answered").map(rowOf),
      ]);
      if (isBot) {
        const what = "your own DMs, mentions and unread counts, and mentions inside other people's threads";
        context.leftOut(what, "which a bot token cannot know", "Set SLACK_USER_TOKEN");
      }
      context.leftOut("anything earlier", "read or not", "Widen since");
      const title = `${isBot ? "The bot's inbox" : "Inbox"} since ${format.dateTime(since / 1000)} (${format.clock.zone})`;
      const list = page(rows, ({ text }) => text(), {
        noun: "item",
        empty: "Nothing found that needs you.",
        heading: ({ section }) => `${section}:`,
        key: ({ key }) => key,
      });
      return under(title, list);
    },
  );
}

async function topicRow(
  context: Context,
  format: Formatter,
  topic: Topic,
  owner: InboxOwner,
  now: number,
): Promise<Row> {
  const { news, kind, state, isCut } = topic;
  const { conversation } = news;
  // Who reacted or replied is not needed to answer, and each name is a request.
  const messages = topic.messages.map((message) => ({
    ...message,
    reply_users: [],
    reactions: message.reactions?.map(({ name, count }) => ({ name, count })),
  }));
  const [title] = await Promise.all([describe(context, conversation), format.names.load(messages)]);
  const row = (message: Message) => {
    const isNeighbour = kind === "mention" && !message.thread_ts && !news.isMention(message);
    const isNew = news.isIncoming(message) && !isNeighbour;
    const length = isNew ? MESSAGE_LENGTH : CONTEXT_LENGTH;
    const { body, note } = excerpt(context, bodyOf(message, format), [`@${format.name(owner.id)}`], length);
    const time = format.clock.time(instantOf(message.ts), now);
    const ref = isNew || note ? refOf(conversation, message.ts) : "";
    return format.row(message, isReply(message) ? `+ ${time}` : time, ref, [note], body);
  };
  const text = () => {
    if (isCut) context.leftOut(`earlier messages in ${title}`, "to keep this short", "Use slack_read");
    return joined([state === "read" ? `${title} (read)` : title, ...messages.map(row)]);
  };
  const section = state === "answered" ? "Already answered" : SECTIONS[kind];
  return { section, key: `${conversation.id} ${messages[0]?.ts}`, text };
}

function unreadRows(all: readonly News[], isBot: boolean): Row[] {
  const counts = all.flatMap((news) => {
    const { member, name } = news.conversation;
    if (news.isDm || !member || (news.lastRead === undefined && !news.history)) return [];
    const { count, isMore } = news.unread();
    // Without a read position, what is new in the period is all that can be counted.
    const note = news.lastRead === undefined && !isBot ? " new, read or not" : "";
    return count > 0 ? `#${name} ${count}${isMore ? "+" : ""}${note}` : [];
  });
  const section = isBot ? "Channels with new messages" : "Unread in channels";
  return counts.length > 0 ? [{ section, key: section, text: () => counts.join(", ") }] : [];
}

async function scheduledRow(
  context: Context,
  format: Formatter,
  { id, post_at: seconds, text, conversation }: Scheduled & { conversation: Conversation },
): Promise<Row> {
  const [title] = await Promise.all([
    describe(context, conversation),
    format.names.loadIds(mentionedIds({ text })),
  ]);
  const row = joined([
    `${format.dateTime(seconds * 1000)} ${title} ${id}`,
    quoteMessage(bodyOf({ text }, format)),
  ]);
  if (mayBeShortened(text))
    context.leftOut("the full text of scheduled messages", "which Slack does not list", "It goes out whole");
  return { section: "Scheduled through this app", key: id, text: () => row };
}
