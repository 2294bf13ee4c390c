import { type Chunk, count, early, FerruleError, type Page, pageUpstream } from "@ferrule/core";
import { type Conversation, toConversation } from "../api/account.ts";
import { reportFailure } from "../api/errors.ts";
import { instantOf } from "../api/timestamps.ts";
import type { Message, SlackChannel, SlackFile } from "../api/types.ts";
import type { Context } from "../define.ts";
import { ownConversations } from "../directory/channels.ts";
import { describe } from "../directory/conversation.ts";
import { isConfined, onlyVisible, reportConfinement } from "../directory/policy.ts";
import { refOf } from "../directory/reference.ts";
import { bodyOf, describeFile } from "../render/body.ts";
import { Formatter } from "../render/formatter.ts";
import { Names } from "../render/names.ts";
import { joined } from "../render/nodes.ts";
import { sharedIn } from "./files.ts";

type Kind = "messages" | "files";
type Match = Message & { channel?: SlackChannel; permalink?: string };

interface Results<T> {
  matches?: T[];
  total?: number;
  paging?: { pages?: number };
}

interface Hit {
  key: string;
  heading?: string;
  text: string;
  isCut?: boolean;
}

const HITS = 20;
const LAST_PAGE = 100;
const EXCERPT = 600;

export function searchMessages(context: Context, query: string, kind: Kind): Page {
  const [account] = context.accounts;
  if (account.role !== "user") {
    const fix =
      "Set SLACK_USER_TOKEN to one with the scope search:read, or use slack_read on the likely channels";
    throw new FerruleError("auth", "Slack lets only a user token search", fix);
  }
  const format = early(Formatter.open(context, new Names(context)));
  const confined = isConfined(context);
  reportConfinement(context);

  async function load(page = 1): Promise<Chunk<Hit, number>> {
    if (kind === "messages") void ownConversations(context);
    const args = { query, page, count: confined ? 100 : HITS };
    const answer = await account.call<Partial<Record<Kind, Results<never>>>>(
      `search.${kind}`,
      args,
      context.signal,
    );
    const { matches = [], total, paging } = answer[kind] ?? {};
    if (page === LAST_PAGE && (paging?.pages ?? 1) > page)
      context.leftOut("later hits", `Slack gives ${LAST_PAGE} pages`, "Narrow the query");
    return {
      items: await (kind === "files" ? fileHits : messageHits)(context, await format, matches, query),
      next: page < Math.min(paging?.pages ?? 1, LAST_PAGE) ? page + 1 : undefined,
      // A count would tell what lies outside.
      total: confined ? undefined : total,
    };
  }
  function show({ text, isCut }: Hit): string {
    if (isCut)
      context.leftOut(
        "the rest of long messages",
        `over ${EXCERPT} characters`,
        "slack_read takes their refs",
      );
    return text;
  }
  return pageUpstream(load, show, {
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
  query: string,
): Promise<Hit[]> {
  const own = new Map((await ownConversations(context)).items.map((item) => [item.id, item]));
  const located = matches.flatMap(({ channel, ...match }) =>
    channel?.id ? { match, place: own.get(channel.id) ?? toConversation(channel, context.accounts[0]) } : [],
  );
  const visible = new Set(
    await onlyVisible(
      context,
      located.map(({ place }) => place),
    ),
  );
  // One heading for each conversation, in the order of their best hits.
  const rank = (place: Conversation) => located.findIndex((hit) => hit.place.id === place.id);
  const hits = located
    .filter(({ place }) => visible.has(place))
    .sort((a, b) => rank(a.place) - rank(b.place));
  const [titles] = await Promise.all([
    Promise.all(hits.map(({ place }) => describe(context, place))),
    format.names.load(hits.map(({ match }) => match)),
  ]);
  return hits.map(({ match, place }, index) => {
    const parent = match.thread_ts ?? /[?&]thread_ts=([\d.]+)/.exec(match.permalink ?? "")?.[1];
    const body = bodyOf(match, format);
    const notes = [
      !!parent && (parent === match.ts ? "has replies" : "in a thread"),
      body.length > EXCERPT && `part of ${count(body.length, "character")}`,
    ];
    const ref = refOf(place, match.ts);
    const text = format.row(match, format.dateTime(instantOf(match.ts)), ref, notes, excerpt(body, query));
    return { key: ref, heading: titles[index], text, isCut: body.length > EXCERPT };
  });
}

/** The stretch of a long message around the first word that was searched for. */
function excerpt(body: string, query: string): string {
  if (body.length <= EXCERPT) return body;
  const lower = body.toLowerCase();
  const words = query.toLowerCase().replace(/["*]/g, "").split(/\s+/);
  const at = words.map((word) => (word ? lower.indexOf(word) : -1)).find((index) => index >= 0) ?? 0;
  const start = Math.max(0, Math.min(at - EXCERPT / 3, body.length - EXCERPT));
  const part = body.slice(start, start + EXCERPT).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return `${start > 0 ? "…" : ""}${part}${start + EXCERPT < body.length ? "…" : ""}`;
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
    return { key: file.id ?? "", text: `${describeFile(file)}, ${joined(origin, " ")}` };
  });
  return (await Promise.all(hits)).flat();
}
