import { FerruleError } from "@ferrule/core";
import { same } from "../api/types.ts";
import type { Context } from "../define.ts";
import { approveWrite, writerAndRepository } from "../policy/approval.ts";
import type { Target } from "../references/parse.ts";
import { who } from "../render/common.ts";

/** Replaces the text of one of the user's own comments. With push access, GitHub would let them edit anyone's. */
export async function editComment(
  context: Context,
  { repo, number, comment, thread }: Target,
  body: string,
): Promise<string> {
  const { api } = context;
  const route = `/repos/{owner}/{repo}/${thread ? "pulls" : "issues"}/comments/{comment_id}` as const;
  const comment_id = (thread ?? comment) as number;
  const [{ viewer, repository }, old] = await Promise.all([
    writerAndRepository(context, repo),
    api.get(`GET ${route}`, { ...repo, comment_id }),
  ]);
  const name = `${repository.full_name}#${number}:${thread ? "r" : "c"}${comment_id}`;
  if (!("issue_url" in old ? old.issue_url : old.pull_request_url).endsWith(`/${number}`)) {
    throw new FerruleError("not_found", `There is no comment ${name}`, "Read the issue or pull request");
  }
  if (!same(old.user?.login, viewer)) {
    throw new FerruleError(
      "denied",
      `${name} is by ${who(old.user)}, and this server edits only @${viewer}'s comments`,
      "Reply to it instead",
    );
  }
  approveWrite(context, [repository], `Replace the text of your comment ${name}`, body);
  const at = { ...repository.at, comment_id };
  const look = async () => {
    const now = await api.get(`GET ${route}`, at);
    return now.body === body ? now : undefined;
  };
  return `Edited ${(await api.write(`PATCH ${route}`, { ...at, body }, look)).html_url}`;
}
