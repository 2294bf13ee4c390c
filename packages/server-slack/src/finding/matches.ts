import type { Chunk } from "@ferrule/core";
import { toConversation } from "../api/account.ts";
import { VARIABLES } from "../api/credentials.ts";
import { addScope, isSlackError } from "../api/errors.ts";
import type { Message, Node, Paged, SlackChannel, SlackFile } from "../api/types.ts";
import type { Context } from "../define.ts";
import { ownConversations } from "../directory/channels.ts";
import { onlyVisible } from "../directory/policy.ts";

export type SearchKind = "messages" | "files";
/** A page number, or the cursor of `assistant.search.context`. */
export type SearchToken = number | string;
export type Match = Message & { channel?: SlackChannel; permalink?: string };

interface Items {
  messages: Match;
  files: SlackFile;
}

export interface SearchRequest {
  query: string;
  newestFirst: boolean;
  count: number;
}

interface Results<T> {
  matches?: T[];
  total?: number;
  paging?: { pages?: number };
}

interface ContextResults extends Paged {
  results?: {
    messages?: {
      author_user_id: string;
      channel_id: string;
      channel_name: string;
      message_ts: string;
      content: string;
      permalink: string;
      blocks?: Node[];
    }[];
    files?: { file_id: string }[];
  };
}

const LAST_PAGE = 100;
const CONTEXT_PAGE = 20;
const TYPE_SCOPES = {
  public_channel: "search:read.public",
  private_channel: "search:read.private",
  im: "search:read.im",
  mpim: "search:read.mpim",
};

/** Fetches one page of a search, with whichever method the user token's scopes allow. */
export async function fetchMatches<Kind extends SearchKind>(
  context: Context,
  kind: Kind,
  request: SearchRequest,
  token?: SearchToken,
): Promise<Chunk<Items[Kind], SearchToken>> {
  const [account] = context.accounts;
  const { query, newestFirst, count } = request;
  const page = Number(token) || 1;
  try {
    if (typeof token === "string") return (await contextSearch(context, kind, request, token)) as never;
    const args = { query, page, count, sort: newestFirst ? "timestamp" : undefined };
    const answer = await account.call<Partial<Record<Kind, Results<Items[Kind]>>>>(
      `search.${kind}`,
      args,
      context.signal,
    );
    const { matches = [], total, paging: { pages = 1 } = {} }: Results<Items[Kind]> = answer[kind] ?? {};
    if (page === LAST_PAGE && pages > page)
      context.leftOut("later hits", `Slack gives ${LAST_PAGE} pages`, "Narrow the query");
    return { items: matches, total, next: page < Math.min(pages, LAST_PAGE) ? page + 1 : undefined };
  } catch (error) {
    if (token || !isSlackError(error, "missing_scope") || !(await account.has(TYPE_SCOPES.public_channel)))
      throw error;
    return (await contextSearch(context, kind, request)) as never;
  }
}

/** Searches with a token that has only the granular scopes, and gives its results the usual shape. */
async function contextSearch(
  context: Context,
  kind: SearchKind,
  { query, newestFirst }: SearchRequest,
  cursor?: string,
) {
  const [account] = context.accounts;
  const types: string[] = [];
  for (const [type, scope] of Object.entries(TYPE_SCOPES)) {
    if (await account.has(scope)) types.push(type);
    else context.leftOut(`what ${scope} covers`, `${VARIABLES.user} lacks the scope`, addScope("user"));
  }
  const args = {
    query,
    cursor,
    limit: CONTEXT_PAGE,
    sort: newestFirst ? "timestamp" : undefined,
    channel_types: types.join(),
    content_types: kind,
    include_bots: true,
    include_archived_channels: true,
    include_message_blocks: true,
    disable_semantic_search: true,
  };
  const answer = await account.call<ContextResults>("assistant.search.context", args, context.signal);
  const { messages = [], files = [] } = answer.results ?? {};
  const matches = messages.map(({ channel_id: id, channel_name: name = "", ...hit }): Match => {
    // A hit does not say what kind of conversation it is in. Without a channel's name it counts as a group DM.
    const channel = { id, name, is_mpim: !name || /^mpdm-|[\s,]/.test(name) };
    const { message_ts: ts, author_user_id, content: text, blocks, permalink } = hit;
    return { ts, user: author_user_id, text, blocks, permalink, channel };
  });
  const details = files.map(
    async ({ file_id: file }) =>
      (await account.call<{ file: SlackFile }>("files.info", { file }, context.signal)).file,
  );
  return { items: await Promise.all([...matches, ...details]), next: answer.response_metadata?.next_cursor };
}

/** Gives each match its conversation and thread, and drops those outside `--channel`. */
export async function locateMatches(context: Context, matches: readonly Match[]) {
  const own = new Map((await ownConversations(context)).items.map((item) => [item.id, item]));
  const located = matches.flatMap(({ channel, permalink = "", ...match }) => {
    if (!channel?.id) return [];
    const message: Message = {
      ...match,
      thread_ts: match.thread_ts ?? /[?&]thread_ts=([\d.]+)/.exec(permalink)?.[1],
    };
    return { message, conversation: own.get(channel.id) ?? toConversation(channel, context.accounts[0]) };
  });
  const visible = new Set(
    await onlyVisible(
      context,
      located.map(({ conversation }) => conversation),
    ),
  );
  return located.filter(({ conversation }) => visible.has(conversation));
}
