import { count, once, oneLine, type Page, parts, quote } from "@ferrule/core";
import { nameOf, type Repo, repoOf, same } from "../api/types.ts";
import type { Context } from "../define.ts";
import { day, fields, labelList, people, rows, who } from "../render/common.ts";
import { stateOf } from "../render/rows.ts";
import { conversation } from "./comments.ts";
import { issueRows, pullRows } from "./related.ts";
import { screenshots } from "./screenshots.ts";

/** Loads an issue and says where it is now: one that was transferred answers from its new repository. */
export async function locateIssue({ api, scope }: Context, repo: Repo, issue_number: number) {
  const issue = await api.get("GET /repos/{owner}/{repo}/issues/{issue_number}", { ...repo, issue_number });
  const at = repoOf(issue.repository_url);
  scope.check(nameOf(at));
  return { issue, at, name: `${nameOf(at)}#${issue.number}` };
}

export interface IssueOptions {
  /** Show this comment before the others. */
  comment?: number | undefined;
  images?: boolean;
}

export function readIssue(context: Context, repo: Repo, number: number, options: IssueOptions = {}): Page {
  const asked = `${nameOf(repo)}#${number}`;
  const partsAt = (at: Repo, issue_number: number) => {
    const comments = conversation(context.api, at, issue_number);
    void comments.start();
    return { comments, pulls: pullRows(context, at, issue_number) };
  };
  // Started at once, so that the issues of a batch load side by side. Few issues have moved.
  const guessed = partsAt(repo, number);
  const load = once(async () => {
    const located = await locateIssue(context, repo, number);
    return {
      ...located,
      ...(same(located.name, asked) ? guessed : partsAt(located.at, located.issue.number)),
    };
  });
  void load();
  return parts(
    async () => {
      const { issue, at, name, pulls } = await load();
      const related = await Promise.all([issueRows(context, at, issue), pulls(!!issue.pull_request)]);
      return rows(
        `${name} ${stateOf(issue)}: ${oneLine(issue.title)}`,
        !same(name, asked) && `(moved from ${asked})`,
        fields(
          `${who(issue.user)} ${day(issue.created_at)}`,
          issue.type && `type ${oneLine(issue.type.name)}`,
          labelList(issue.labels),
          people("assigned", issue.assignees),
          issue.milestone && `milestone ${oneLine(issue.milestone.title)}`,
          issue.closed_at && `closed ${day(issue.closed_at)}`,
          count(issue.comments, "comment"),
          issue.pull_request && "a pull request: gh_get_pr adds reviews and checks",
        ),
        ...related.flat(),
        quote(issue.body ?? ""),
      );
    },
    async () => {
      const { issue, comments } = await load();
      return comments.list(`comments on #${issue.number}:`, options.comment);
    },
    async (view) => {
      if (view.raw) return "";
      const { issue, at, comments } = await load();
      const { items = [], next } = (await comments.start().catch(() => undefined)) ?? {};
      const linked = items.filter(({ id }) => id === options.comment);
      if (next)
        view.leftOut(
          `any images after the first ${count(items.length, "comment")} of #${issue.number}`,
          "not looked for",
          "Open them in a browser",
        );
      // A link to a comment asks for that comment's images.
      return screenshots(
        context.api,
        at,
        linked.length > 0 ? { ...issue, body: "" } : issue,
        linked.length > 0 ? linked : items,
        !!options.images,
        view,
      );
    },
  );
}
