// The issues and pull requests that are related to an issue, one line each.
import { count, early, oneLine } from "@ferrule/core";
import { type IssueNode, nodesOf } from "../api/answers.ts";
import { all } from "../api/pages.ts";
import { nameOf, type Repo, repoOf, type Schema, same } from "../api/types.ts";
import type { Context } from "../define.ts";
import { stateOf, stateOfNode } from "../render/rows.ts";

const TIMELINE_PAGES = 10;

interface Related {
  repo: string;
  number: number;
  state: string;
  title: string;
}

const fromIssue = (issue: Schema<"issue">): Related => ({
  repo: nameOf(repoOf(issue.repository_url)),
  number: issue.number,
  state: stateOf(issue),
  title: issue.title,
});

const fromNode = (node: IssueNode): Related => ({
  ...node,
  repo: node.repository.nameWithOwner,
  state: stateOfNode(node),
});

function relatedRows(
  { scope, leftOut }: Context,
  home: Repo,
  relation: string,
  items: readonly Related[],
): string[] {
  const shown = items.filter(({ repo }) => scope.includes(repo));
  if (shown.length < items.length) {
    const what = `${count(items.length - shown.length, `"${relation}" line`)}`;
    leftOut(what, "in repositories that are not allowed", "The person can widen --repo");
  }
  return shown.map(
    ({ repo, number, state, title }) =>
      `${relation} ${same(repo, nameOf(home)) ? "" : repo}#${number} ${state}: ${oneLine(title)}`,
  );
}

/** Starts to load the pull requests that will close an issue or only mention it. The result gives their rows. */
export function pullRows(context: Context, repo: Repo, issue_number: number) {
  const { api } = context;
  const route = "GET /repos/{owner}/{repo}/issues/{issue_number}/timeline";
  const timeline = early(all(api, route, { ...repo, issue_number }, "event", TIMELINE_PAGES));
  return async (isPull: boolean): Promise<string[]> => {
    const events = ((await api.optional(`the pull requests linked to #${issue_number}`, timeline)) ??
      []) as Partial<Schema<"timeline-cross-referenced-event">>[];
    const mentions = events.flatMap(({ source }) =>
      source?.issue?.pull_request ? fromIssue(source.issue) : [],
    );
    // REST does not say which mention will close the issue, or which pull request was linked by hand.
    const mayBeLinked = !isPull && (mentions.length > 0 || events.some(({ event }) => event === "connected"));
    const answer = mayBeLinked
      ? await api.optional(
          `which pull requests close #${issue_number}`,
          api.graphql("linkedPulls", { ...repo, number: issue_number }),
        )
      : undefined;
    const linked = nodesOf(answer?.repository?.issue?.closedByPullRequestsReferences).map(fromNode);
    const key = (pull: Related) => `${pull.repo}#${pull.number}`;
    const others = new Map(mentions.map((pull) => [key(pull), pull]));
    for (const pull of linked) others.delete(key(pull));
    return [
      ...relatedRows(context, repo, "linked", linked),
      ...relatedRows(context, repo, "mentioned by", [...others.values()]),
    ];
  };
}

/** Loads an issue's parent, sub-issues, blockers and original. The issue says which exist, so most take no request. */
export async function issueRows(context: Context, repo: Repo, issue: Schema<"issue">): Promise<string[]> {
  const { api } = context;
  const {
    number,
    parent_issue_url,
    sub_issues_summary: subs,
    issue_dependencies_summary: dependencies,
  } = issue;
  const at = { ...repo, issue_number: number };
  const list = async (name: "sub_issues" | "dependencies/blocked_by" | "dependencies/blocking") =>
    (await all(api, `GET /repos/{owner}/{repo}/issues/{issue_number}/${name}`, at, "issue")).map(fromIssue);
  const parent = async () => [
    fromIssue(await api.get("GET /repos/{owner}/{repo}/issues/{issue_number}/parent", at)),
  ];
  const original = async () => {
    const found = (await api.graphql("duplicateOf", { ...repo, number })).repository?.issue?.duplicateOf;
    return found ? [fromNode(found)] : [];
  };
  const relations = {
    "duplicate of": issue.state_reason === "duplicate" && original(),
    parent: parent_issue_url && parent(),
    "sub-issue": subs?.total && list("sub_issues"),
    "blocked by": dependencies?.total_blocked_by && list("dependencies/blocked_by"),
    blocks: dependencies?.total_blocking && list("dependencies/blocking"),
  };
  const groups = Object.entries(relations).map(async ([relation, request]) => {
    const items = request && (await api.optional(`the "${relation}" lines of #${number}`, request));
    return relatedRows(context, repo, relation, items || []);
  });
  return (await Promise.all(groups)).flat();
}
