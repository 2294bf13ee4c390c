import { count, once, oneLine, type Page, pageUpstream, parts, quote, remember, under } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { all, chunks, type PageToken } from "../api/pages.ts";
import { nameOf, type Repo, repoOf, type Schema, same } from "../api/types.ts";
import type { Context } from "../define.ts";
import { byId, comment, day, fields, labelList, people, rows, who } from "../render/common.ts";
import { stateOf } from "../render/rows.ts";

const TIMELINE_PAGES = 10;

/** An issue and where it lives now: one that was transferred answers from its new repository. */
export async function locateIssue({ api, scope }: Context, repo: Repo, issue_number: number) {
  const issue = await api.get("GET /repos/{owner}/{repo}/issues/{issue_number}", { ...repo, issue_number });
  const at = repoOf(issue.repository_url);
  scope.check(nameOf(at));
  return { issue, at, name: `${nameOf(at)}#${issue.number}` };
}

/** The comments of an issue or pull request. `start` fetches the first page ahead of need. */
export function conversation(api: Api, repo: Repo, issue_number: number) {
  const load = chunks(api, "GET /repos/{owner}/{repo}/issues/{issue_number}/comments", {
    ...repo,
    issue_number,
  });
  const start = once(() => load(undefined));
  const pages = pageUpstream((token: PageToken | undefined) => (token ? load(token) : start()), comment, {
    noun: "comment",
    key: byId,
  });
  // Only the first page is optional: a later one that fails must keep its cursor.
  const list = (heading: string) =>
    remember(
      async () => ((await api.optional(`the comments on #${issue_number}`, start())) ? 1 : 0),
      (isReadable) => (isReadable ? under(heading, pages) : ""),
    );
  return { start, list };
}

export function readIssue(context: Context, repo: Repo, number: number): Page {
  const comments = conversation(context.api, repo, number);
  // Started at once, so that the issues of a batch load side by side.
  const head = once(() =>
    Promise.all([
      locateIssue(context, repo, number),
      context.api.optional(`the pull requests linked to #${number}`, linkedPulls(context, repo, number)),
    ]),
  );
  void head();
  void comments.start();
  return parts(
    async () => {
      const [{ issue, at, name }, links = []] = await head();
      const moved = !same(name, `${nameOf(repo)}#${number}`) && `(moved from ${nameOf(repo)}#${number})`;
      return rows(
        `${name} ${stateOf(issue)}: ${oneLine(issue.title)}`,
        moved,
        fields(
          `${who(issue.user)} ${day(issue.created_at)}`,
          labelList(issue.labels),
          people("assigned", issue.assignees),
          issue.milestone && `milestone ${oneLine(issue.milestone.title)}`,
          issue.closed_at && `closed ${day(issue.closed_at)}`,
          count(issue.comments, "comment"),
          issue.pull_request && "a pull request: gh_get_pr adds reviews and checks",
        ),
        ...links.map((link) => link.replace(`linked ${nameOf(at)}#`, "linked #")),
        quote(issue.body ?? ""),
      );
    },
    comments.list(`comments on #${number}:`),
  );
}

async function linkedPulls({ api, scope }: Context, repo: Repo, issue_number: number): Promise<string[]> {
  const route = "GET /repos/{owner}/{repo}/issues/{issue_number}/timeline";
  const items = await all(api, route, { ...repo, issue_number }, "event", TIMELINE_PAGES);
  const links = new Map<string, string>();
  const add = (name: string, number: number, state: string, title: string) => {
    if (scope.includes(name))
      links.set(`${name}#${number}`, `linked ${name}#${number} ${state}: ${oneLine(title)}`);
  };
  const events = items as Partial<Schema<"timeline-cross-referenced-event">>[];
  for (const { source } of events) {
    const pull = source?.issue;
    if (pull?.pull_request) add(nameOf(repoOf(pull.repository_url)), pull.number, stateOf(pull), pull.title);
  }
  // REST says that a pull request was linked by hand, and not which.
  if (events.some(({ event }) => event === "connected")) {
    const answer = await api.optional(
      "pull requests linked by hand",
      api.graphql("linkedPulls", { ...repo, number: issue_number }),
    );
    for (const pull of answer?.repository.issue.closedByPullRequestsReferences.nodes ?? []) {
      if (!pull) continue;
      const state = stateOf({ state: pull.state.toLowerCase(), draft: pull.isDraft });
      add(pull.repository.nameWithOwner, pull.number, state, pull.title);
    }
  }
  return [...links.values()];
}
