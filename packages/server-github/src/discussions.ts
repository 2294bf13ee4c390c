import {
  count,
  FerruleError,
  once,
  oneLine,
  type Page,
  pageUpstream,
  parts,
  quote,
  under,
} from "@ferrule/core";
import { type Discussion, type DiscussionComment, nextCursor, nodesOf } from "./api/answers.ts";
import type { Api } from "./api/client.ts";
import { nameOf, type Repo } from "./api/types.ts";
import type { Context } from "./define.ts";
import { approveWrite } from "./policy/approval.ts";
import { day, fields, rows, who, words } from "./render/common.ts";

const PAGES = 40;

const nameOfDiscussion = (repo: Repo, number: number) => `${nameOf(repo)}/discussions/${number}`;
const stateOf = ({ closed, isAnswered }: Discussion) =>
  words(closed ? "closed" : "open", isAnswered && "answered");
const details = ({ author, createdAt, category, comments }: Discussion) =>
  fields(`${who(author)} ${day(createdAt)}`, oneLine(category.name), count(comments.totalCount, "comment"));

export function listDiscussions(
  api: Api,
  repo: Repo,
  { state = "open", limit }: { state?: string | undefined; limit: number },
): Page {
  const states = (["OPEN", "CLOSED"] as const).filter(
    (each) => state === "all" || each === state.toUpperCase(),
  );
  const load = async (after: string | undefined) => {
    const list = (await api.graphql("discussions", { ...repo, states, after })).repository?.discussions;
    return { items: nodesOf(list), next: nextCursor(list), total: list?.totalCount };
  };
  const row = (each: Discussion) =>
    `${nameOfDiscussion(repo, each.number)} ${stateOf(each)} ${oneLine(each.title)} (${details(each)})`;
  return pageUpstream(load, row, {
    noun: "discussion",
    limit,
    empty: "(none)",
    key: ({ number }) => `${number}`,
  });
}

async function loadDiscussion({ api }: Context, repo: Repo, number: number, after?: string) {
  const found = (await api.graphql("discussion", { ...repo, number, after })).repository?.discussion;
  if (!found)
    throw new FerruleError("not_found", `There is no ${nameOfDiscussion(repo, number)}`, "Check the number");
  return found;
}

export function readDiscussion(context: Context, repo: Repo, number: number, linked?: number): Page {
  const name = nameOfDiscussion(repo, number);
  const first = once(() => loadDiscussion(context, repo, number));
  const load = async (after: string | undefined) => {
    const { comments } = await (after ? loadDiscussion(context, repo, number, after) : first());
    return { items: nodesOf(comments), next: nextCursor(comments), total: comments.totalCount };
  };
  const show = (comment: DiscussionComment): string => {
    const { author, createdAt, databaseId, isAnswer, minimizedReason, body, replies } = comment;
    const unread = (replies?.totalCount ?? 0) - nodesOf(replies).length;
    if (unread > 0)
      context.leftOut(
        `${count(unread, "later reply")} to comment ${databaseId}`,
        "too many to read",
        "Look on GitHub",
      );
    return rows(
      words(
        replies ? databaseId && `#discussioncomment-${databaseId}` : "reply",
        who(author),
        day(createdAt),
        isAnswer && "(the answer)",
        databaseId === linked && "(the linked comment)",
        minimizedReason && `(hidden as ${oneLine(minimizedReason.toLowerCase())})`,
      ),
      quote(body),
      ...nodesOf(replies).map(show),
    );
  };
  return parts(
    async () => {
      const found = await first();
      return rows(`${name} ${stateOf(found)}: ${oneLine(found.title)}`, details(found), quote(found.body));
    },
    under(`comments on ${name}:`, pageUpstream(load, show, { noun: "comment", key: ({ id }) => id })),
  );
}

/** Comments on a discussion, or replies below one of its comments. */
export async function commentOnDiscussion(
  context: Context,
  repo: Repo,
  number: number,
  body: string,
  below?: number,
): Promise<string> {
  const { api } = context;
  let [found, repository] = await Promise.all([loadDiscussion(context, repo, number), api.repository(repo)]);
  const name = nameOfDiscussion(repository.at, number);
  // A reply goes below the top comment of its thread.
  const holds = (top: DiscussionComment) =>
    [top, ...nodesOf(top.replies)].some(({ databaseId }) => databaseId === below);
  let parent = nodesOf(found.comments).find(holds);
  for (let page = 1; below && !parent; page++) {
    const after = nextCursor(found.comments);
    if (!after || page >= PAGES)
      throw new FerruleError("not_found", `${name} has no comment ${below}`, "Read the discussion");
    found = await loadDiscussion(context, repo, number, after);
    parent = nodesOf(found.comments).find(holds);
  }
  approveWrite(
    context,
    [repository],
    parent ? `Reply to ${who(parent.author)} in ${name}` : `Comment on ${name}`,
    body,
  );
  api.allowWritesToNode(found.id);
  const answer = await api.graphql("discussionComment", { id: found.id, body, replyTo: parent?.id });
  return `Commented ${answer.addDiscussionComment?.comment?.url ?? `on ${name}`}`;
}
