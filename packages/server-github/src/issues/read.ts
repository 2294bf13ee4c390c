import {
  count,
  isFerruleError,
  once,
  oneLine,
  type Page,
  pageUpstream,
  parts,
  quote,
  stream,
  under,
} from "@ferrule/core";
import { entriesOf } from "@ferrule/core/internal";
import type { Api } from "../api/client.ts";
import { notRead, optional } from "../api/optional.ts";
import { all, chunks, type PageToken } from "../api/pages.ts";
import { nameOf, type Repo, repoOf, type Schema, same } from "../api/types.ts";
import type { Context } from "../define.ts";
import { byId, capped, comment, day, fields, labelList, people, rows, who } from "../render/common.ts";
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
  const list = (heading: string) =>
    stream(async function* (from, view) {
      const first = from === undefined ? await optional(start()) : undefined;
      yield* entriesOf(
        isFerruleError(first) ? notRead("comments", first) : under(heading, pages),
        from,
        view,
      );
    });
  return { start, list };
}

export function readIssue(context: Context, repo: Repo, number: number): Page {
  const comments = conversation(context.api, repo, number);
  // Started at once, so that the issues of a batch load side by side.
  const head = once(() =>
    Promise.all([locateIssue(context, repo, number), optional(linkedPulls(context, repo, number))]),
  );
  void head();
  void comments.start();
  return parts(
    async () => {
      const [{ issue, at, name }, links] = await head();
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
        ...(isFerruleError(links)
          ? [notRead("linked pull requests", links)]
          : links.map((link) => link.replace(`linked ${nameOf(at)}#`, "linked #"))),
        quote(issue.body ?? ""),
      );
    },
    comments.list(`comments on #${number}:`),
  );
}

async function linkedPulls({ api, scope }: Context, repo: Repo, issue_number: number): Promise<string[]> {
  const route = "GET /repos/{owner}/{repo}/issues/{issue_number}/timeline";
  const { items, cut } = await all(api, route, { ...repo, issue_number }, TIMELINE_PAGES);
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
  const notes = cut ? [capped(items.length, "event", "later links are missing")] : [];
  // REST says that a pull request was linked by hand, and not which.
  if (events.some(({ event }) => event === "connected")) {
    const answer = await optional(api.graphql("linkedPulls", { ...repo, number: issue_number }));
    if (isFerruleError(answer)) notes.push(notRead("pull requests linked by hand", answer));
    else {
      for (const pull of answer.repository.issue.closedByPullRequestsReferences.nodes) {
        if (!pull) continue;
        const state = stateOf({ state: pull.state.toLowerCase(), draft: pull.isDraft });
        add(pull.repository.nameWithOwner, pull.number, state, pull.title);
      }
    }
  }
  return [...links.values(), ...notes];
}
