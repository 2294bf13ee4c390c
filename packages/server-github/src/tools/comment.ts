import { exactName, FerruleError, isFerruleError, z } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { resultOrError } from "../api/errors.ts";
import { all } from "../api/pages.ts";
import { isSince, nameOf, type Repo, same } from "../api/types.ts";
import { type Context, tool } from "../define.ts";
import { commentOnDiscussion } from "../discussions.ts";
import { locateIssue } from "../issues/read.ts";
import { approveWrite, requireDraft, writerAndRepository } from "../policy/approval.ts";
import { outgoing, Text } from "../policy/outgoing.ts";
import { threadStates } from "../pulls/threads.ts";
import { notA, Reference } from "../references/names.ts";
import type { Comment } from "../render/common.ts";

export const comment = tool({
  name: "comment",
  effect: "add",
  alwaysAsks: ({ write }) => write.length === 0,
  description:
    "Comment on an issue, pull request or discussion, or reply to a thread (owner/repo#12:r345). resolve: on drafts only.",
  input: { on: Reference, body: Text, resolve: z.boolean().optional() },
  target: ({ on }) => on,
  async run({ on, body: given, resolve = false }, context) {
    const { repo, number, discussion, thread, comment } = context.refs.target(
      on,
      "number",
      "discussion",
      "thread",
      "comment",
    );
    if (resolve && !thread) {
      throw new FerruleError(
        "invalid",
        "Only a review thread can be resolved",
        "Give the thread as gh_get_pr shows it",
      );
    }
    const body = outgoing(given, context.api.host);
    if (discussion) return commentOnDiscussion(context, repo, discussion, body, comment);
    if (!number) throw notA(on, "an issue, pull request or discussion", "owner/repo#12 or its link");
    return thread
      ? reply(context, { repo, number, thread }, body, resolve)
      : commentOn(context, repo, number, body);
  },
});

function ours<T extends Comment>(comments: readonly T[], viewer: string, body: string, since: string) {
  return comments.findLast(
    (each) =>
      same(each.user?.login, viewer) && each.body?.trim() === body.trim() && isSince(each.created_at, since),
  );
}

async function commentOn(context: Context, repo: Repo, number: number, body: string): Promise<string> {
  const { api } = context;
  const [{ viewer, repository }, { issue, at, name }] = await Promise.all([
    writerAndRepository(context, repo),
    locateIssue(context, repo, number),
  ]);
  const home = same(nameOf(at), repository.full_name) ? repository : await api.repository(at);
  approveWrite(context, [home], `Comment on ${name}`, body);
  const target = { ...at, issue_number: issue.number };
  const posted = await api.write(
    "POST /repos/{owner}/{repo}/issues/{issue_number}/comments",
    { ...target, body },
    async (since) => {
      const items = await all(
        api,
        "GET /repos/{owner}/{repo}/issues/{issue_number}/comments",
        {
          ...target,
          since,
        },
        "comment",
      );
      return ours(items, viewer, body, since);
    },
  );
  return `Commented ${posted.html_url}`;
}

async function reply(
  context: Context,
  on: { repo: Repo; number: number; thread: number },
  body: string,
  resolve: boolean,
) {
  const { api } = context;
  const { repo, number, thread } = on;
  const [{ viewer, repository }, parent] = await Promise.all([
    writerAndRepository(context, repo),
    api.get("GET /repos/{owner}/{repo}/pulls/comments/{comment_id}", { ...repo, comment_id: thread }),
  ]);
  const name = `${repository.full_name}#${number}`;
  if (!parent.pull_request_url.endsWith(`/${number}`)) {
    throw new FerruleError("not_found", `${name} has no thread r${thread}`, "Read the pull request");
  }
  // GitHub takes replies only to a thread's first comment.
  const comment_id = Number(parent.in_reply_to_id ?? parent.id);
  const id = resolve ? await resolvable(api, repository.at, number, comment_id) : undefined;
  approveWrite(
    context,
    [repository],
    `Reply to${resolve ? " and resolve" : ""} the thread on ${exactName(parent.path)} in ${name}`,
    body,
  );

  const target = { ...repository.at, pull_number: number };
  const route = "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies";
  const posted = await api.write(route, { ...target, comment_id, body }, async (since) => {
    const items = await all(
      api,
      "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments",
      {
        ...target,
        since,
      },
      "comment",
    );
    return ours(
      items.filter(({ in_reply_to_id }) => in_reply_to_id === comment_id),
      viewer,
      body,
      since,
    );
  });
  if (!id) return `Replied ${posted.html_url}`;
  api.allowWritesToNode(id);
  const outcome = await resultOrError(api.graphql("resolveThread", { id }));
  if (!isFerruleError(outcome)) return `Replied and resolved ${posted.html_url}`;
  return `Replied ${posted.html_url}\nResolving failed, but do not send the reply again. ${outcome.message}`;
}

/** Resolving the last thread of a pull request that is ready can release its auto-merge. */
async function resolvable(api: Api, repo: Repo, pull_number: number, comment: number): Promise<string> {
  const [pull, states] = await Promise.all([
    api.get("GET /repos/{owner}/{repo}/pulls/{pull_number}", { ...repo, pull_number }),
    threadStates(api, repo, pull_number),
  ]);
  requireDraft(pull, repo, "resolve the threads of");
  const id = states.get(String(comment))?.id;
  if (id) return id;
  throw new FerruleError("not_found", `The thread r${comment} cannot be resolved`, "Leave resolve out");
}
