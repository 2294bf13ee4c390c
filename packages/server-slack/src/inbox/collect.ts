import { count, early } from "@ferrule/core";
import { microsOf } from "../api/timestamps.ts";
import type { Context } from "../define.ts";
import { ownConversations, reportListGaps } from "../directory/channels.ts";
import { personOf } from "../directory/conversation.ts";
import { onlyVisible } from "../directory/policy.ts";
import { type InboxOwner, News } from "./news.ts";
import { NewsReader } from "./reader.ts";
import type { Searched } from "./search.ts";

/**
 * Requests for searches, conversations and names together, and the least that conversations get. With the few
 * that every inbox needs, they stay under the 50 a minute that Slack allows a tier 3 method.
 */
const REQUESTS = { all: 43, least: 24 };
const RANK = { pressing: 0, unknownDm: 1, myThreads: 2, active: 3, unknown: 4, quiet: 5, elsewhere: 6 };

/** Reads the conversations that have news, the most pressing first, until the requests are used up. */
export async function collectNews(context: Context, owner: InboxOwner, searched: Searched): Promise<News[]> {
  const [account] = context.accounts;
  const { items, gap } = await ownConversations(context);
  if (gap && items.length === 0) throw gap;
  reportListGaps(context, gap);
  const own = await onlyVisible(
    context,
    items.filter((item) => item.account === account && !item.archived),
  );
  const all = new Map(own.map((conversation) => [conversation.id, new News(conversation, owner)]));
  for (const { conversation, message } of searched.hits) {
    // A hit can be in a channel that only the bot has joined.
    const member = conversation.member && conversation.account === account;
    const news = all.get(conversation.id) ?? new News({ ...conversation, member }, owner);
    all.set(conversation.id, news);
    news.add([message]);
  }

  const ranked = [...all.values()]
    .map((news) => ({
      news,
      rank: rankOf(news, searched),
      latest: microsOf(news.incoming.at(-1)?.ts ?? "0"),
    }))
    .sort(
      (a, b) =>
        a.rank - b.rank || b.latest - a.latest || b.news.conversation.priority - a.news.conversation.priority,
    );
  const ofRank = (...ranks: number[]) =>
    ranked.flatMap(({ news, rank }) => (ranks.includes(rank) ? news : []));
  const [pressing, others] = [
    ofRank(RANK.pressing),
    ofRank(RANK.unknownDm, RANK.active, RANK.myThreads, RANK.unknown),
  ];

  const people = new Set(pressing.flatMap((news) => news.incoming.map(({ user }) => user)));
  const reader = new NewsReader(
    context,
    owner,
    Math.max(REQUESTS.least, REQUESTS.all - searched.requests - people.size),
  );
  // These names will be shown, so they load beside the conversations.
  for (const id of people) if (id) early(personOf(context, id));
  await reader.read(pressing, others, searched.complete.includes("channel"));

  const withoutContext = pressing.filter((news) => !news.history || reader.missingThreads(news).length > 0);
  const unchecked = [...others, ...reader.failed];
  const cause = reader.hasError ? "after an error" : "to stay within Slack's rate limits";
  reportUnchecked(context, withoutContext, `not checked beyond their search hits, ${cause}`);
  reportUnchecked(context, unchecked, `not checked, ${cause}`);
  const quiet = ofRank(RANK.quiet).length + reader.skipped.length;
  if (quiet > 0)
    context.leftOut(count(quiet, "conversation"), "where search found no news", "slack_read checks one");
  return ranked.map(({ news }) => news);
}

function rankOf(news: News, { complete }: Searched): number {
  const { incoming, isDm, messages } = news;
  const isComplete = complete.includes(news.conversation.kind);
  if (news.threads().size > 0 || incoming.some((message) => isDm || news.isMention(message)))
    return RANK.pressing;
  if (isDm) return isComplete ? RANK.quiet : RANK.unknownDm;
  if (!news.conversation.member) return RANK.elsewhere;
  if (!isComplete && messages.some((message) => news.isMine(message))) return RANK.myThreads;
  if (messages.some((message) => news.isInPeriod(message))) return RANK.active;
  return isComplete ? RANK.quiet : RANK.unknown;
}

/** Names the channels. DMs are counted, since each name would take a request. */
function reportUnchecked({ leftOut }: Context, list: readonly News[], why: string): void {
  const dms = list.filter(({ isDm }) => isDm).length;
  const channels = list.flatMap(({ isDm, conversation }) => (isDm ? [] : `#${conversation.name}`));
  for (const name of [dms > 0 && count(dms, "DM"), ...channels])
    if (name) leftOut(name, why, "Use slack_read");
}
