import { once, pageUpstream, parts, remember, under } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { chunks, type PageToken } from "../api/pages.ts";
import { nameOf, type Repo } from "../api/types.ts";
import { byId, comment } from "../render/common.ts";

/** The comments of an issue or pull request. `start` fetches the first page ahead of need. */
export function conversation(api: Api, repo: Repo, issue_number: number) {
  const load = chunks(api, "GET /repos/{owner}/{repo}/issues/{issue_number}/comments", {
    ...repo,
    issue_number,
  });
  const prefix = `${nameOf(repo)}#${issue_number}:c`;
  const viewer = once(() => api.viewerIfAny());
  const start = once(async () => (await Promise.all([load(undefined), viewer()]))[0]);

  const linked = async (comment_id: number) => {
    const request = api.get("GET /repos/{owner}/{repo}/issues/comments/{comment_id}", {
      ...repo,
      comment_id,
    });
    const found = await api.optional("the linked comment", request);
    return found ? under("linked comment:", comment(found, await viewer(), prefix)) : "";
  };
  const everyComment = async (heading: string) => {
    const login = await viewer();
    const loadPage = (token: PageToken | undefined) => (token ? load(token) : start());
    return under(
      heading,
      pageUpstream(loadPage, (each) => comment(each, login, prefix), { noun: "comment", key: byId }),
    );
  };
  // Only the first page is optional: a later one that fails must keep its cursor.
  const list = (heading: string, linkedId?: number) =>
    parts(
      linkedId !== undefined && (() => linked(linkedId)),
      remember(
        async () => ((await api.optional(`the comments on #${issue_number}`, start())) ? 1 : 0),
        (isReadable) => (isReadable ? everyComment(heading) : ""),
      ),
    );
  return { start, list };
}
