import { type Chunk, early, FerruleError, type Page, pageUpstream } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import { reportFailure } from "../api/errors.ts";
import { instantOf } from "../api/timestamps.ts";
import type { SlackFile } from "../api/types.ts";
import type { Context } from "../define.ts";
import { ownConversations } from "../directory/channels.ts";
import { describe } from "../directory/conversation.ts";
import { isConfined, reportConfinement } from "../directory/policy.ts";
import { refOf } from "../directory/reference.ts";
import { bodyOf, describeFile } from "../render/body.ts";
import { excerpt } from "../render/excerpt.ts";
import { Formatter } from "../render/formatter.ts";
import { Names } from "../render/names.ts";
import { joined } from "../render/nodes.ts";
import { sharedIn } from "./files.ts";
import {
  fetchMatches,
  locateMatches,
  type Match,
  type SearchKind,
  type SearchRequest,
  type SearchToken,
} from "./matches.ts";
import { withPersonIds } from "./query.ts";

interface Hit {
  key: string;
  heading?: string;
  text(): string;
}

const HITS = 20;

export async function runSearch(
  context: Context,
  typed: string,
  kind: SearchKind,
  newestFirst: boolean,
): Promise<Page> {
  if (context.accounts[0].role !== "user") {
    const fix =
      "Set SLACK_USER_TOKEN to one with the scope search:read, or use slack_read on the likely channels";
    throw new FerruleError("auth", "Slack lets only a user token search", fix);
  }
  const format = early(Formatter.open(context, new Names(context)));
  const confined = isConfined(context);
  const request = { query: await withPersonIds(context, typed), newestFirst, count: confined ? 100 : HITS };
  reportConfinement(context);

  async function load(token?: SearchToken): Promise<Chunk<Hit, SearchToken>> {
    if (kind === "files") {
      const { items, next, total } = await fetchMatches(context, kind, request, token);
      return { items: await fileHits(context, await format, items), next, total };
    }
    void ownConversations(context);
    const { items, next, total } = await fetchMatches(context, kind, request, token);
    context.leftOut(
      "any match that Slack merged with a near one or hid",
      "by your search settings",
      "Read around a ref",
    );
    return { items: await messageHits(context, await format, items, request), next, total };
  }
  // A total would tell what lies outside --channel.
  const withoutTotal = async (token?: SearchToken) => ({ ...(await load(token)), total: undefined });
  return pageUpstream(confined ? withoutTotal : load, ({ text }) => text(), {
    noun: kind.slice(0, -1),
    empty: `No ${kind} match. Try fewer words; Slack matches whole words unless they end in *.`,
    limit: HITS,
    requests: 5,
    key: ({ key }) => key,
    heading: kind === "messages" ? ({ heading = "" }) => heading : undefined,
  });
}

async function messageHits(
  context: Context,
  format: Formatter,
  matches: readonly Match[],
  { query, newestFirst }: SearchRequest,
): Promise<Hit[]> {
  const located = await locateMatches(context, matches);
  // One heading for each conversation, in the order of their best hits.
  const rank = ({ id }: Conversation) => located.findIndex(({ conversation }) => conversation.id === id);
  const hits = newestFirst
    ? located
    : located.toSorted((a, b) => rank(a.conversation) - rank(b.conversation));
  const [titles] = await Promise.all([
    Promise.all(hits.map(({ conversation }) => describe(context, conversation))),
    format.names.load(hits.map(({ message }) => message)),
  ]);
  const words = query.replace(/["*]/g, "").split(/\s+/);
  return hits.map(({ message, conversation }, index) => {
    const { ts, thread_ts: parent } = message;
    const ref = refOf(conversation, ts);
    const text = () => {
      const { body, note } = excerpt(context, bodyOf(message, format), words);
      const notes = [!!parent && (parent === ts ? "has replies" : "in a thread"), note];
      return format.row(message, format.dateTime(instantOf(ts)), ref, notes, body);
    };
    return { key: ref, heading: titles[index], text };
  });
}

async function fileHits(context: Context, format: Formatter, matches: readonly SlackFile[]): Promise<Hit[]> {
  const confined = isConfined(context);
  const hits = matches.map(async (file) => {
    const [place] = await sharedIn(context, file, confined ? undefined : 1).catch((error) =>
      confined ? Promise.reject(error) : (reportFailure(context, "where some files are shared", error) ?? []),
    );
    if (confined && !place) return [];
    const [title] = await Promise.all([
      place && describe(context, place),
      format.names.load([{ user: file.user }]),
    ]);
    const origin = [
      format.dateTime((file.created ?? 0) * 1000),
      format.author({ user: file.user }),
      title && `in ${title}`,
    ];
    return { key: file.id ?? "", text: () => `${describeFile(file)}, ${joined(origin, " ")}` };
  });
  return (await Promise.all(hits)).flat();
}
