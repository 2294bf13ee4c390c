import { batch, count, exactName, oneLine, type Page, pageUpstream, quote, under } from "@ferrule/core";
import type { Api } from "./api/client.ts";
import { chunks, onePage, type PageToken, prefetched } from "./api/pages.ts";
import { nameOf, type Repo, type Schema, same } from "./api/types.ts";
import { listDiscussions } from "./discussions.ts";
import { listProjects } from "./projects/read.ts";
import { checkRef } from "./references/names.ts";
import { byId, day, labelName, rows, short, words } from "./render/common.ts";
import { codeAlertRow, dependabotRow, issueRow, releaseRow, runRow, secretAlertRow } from "./render/rows.ts";

export interface Filters {
  state?: string | undefined;
  labels?: string[] | undefined;
  author?: string | undefined;
  assignee?: string | undefined;
  branch?: string | undefined;
  workflow?: string | undefined;
  limit: number;
}

const WORKFLOW_RUNS = "GET /repos/{owner}/{repo}/actions/workflows/{workflow_id}/runs";
const FILTERED_RUNS_CAP = 1000;

const options = (noun: string, limit: number) => ({ noun, limit, empty: "(none)" });
const sized = (repo: Repo, limit: number) => ({ ...repo, per_page: Math.min(100, limit) });

const withNotes = (release: Schema<"release">) => rows(releaseRow(release), quote(release.body ?? ""));

type Lister = (api: Api, repo: Repo, filters: Filters) => Page;

export const LISTS = {
  issues(api, repo, { state, labels, author, assignee, limit }) {
    const params = { ...repo, state: state as "open", labels: labels?.join(","), creator: author, assignee };
    const load = async (token: PageToken | undefined) => {
      const { data, next } = await onePage(api, "GET /repos/{owner}/{repo}/issues", params, token);
      return { items: data.filter((issue) => !issue.pull_request), next };
    };
    return pageUpstream(load, (issue) => `${issueRow(issue)} ${day(issue.created_at)}`, {
      ...options("issue", limit),
      key: byId,
    });
  },

  prs(api, repo, { state, labels = [], author, assignee, branch, limit }) {
    const params = { ...repo, state: (state === "merged" ? "closed" : state) as "open" };
    // The route has none of these filters.
    const isFiltered = labels.length > 0 || author || assignee || state === "merged";
    const route = "GET /repos/{owner}/{repo}/pulls";
    const load = async (token: PageToken | undefined) => {
      const request = (filter: { head?: string; base?: string }) =>
        onePage(api, route, { ...sized(repo, isFiltered ? 100 : limit), ...params, ...filter }, token);
      const sides = !branch
        ? [{}]
        : branch.includes(":")
          ? [{ head: branch }]
          : [{ head: `${repo.owner}:${branch}` }, { base: branch }];
      const pages = await Promise.all(sides.map(request));
      const data = [
        ...new Map(pages.flatMap((page) => page.data).map((pull) => [pull.number, pull])).values(),
      ];
      const next = pages.find((page) => page.next)?.next;
      if (sides.length > 1)
        api.leftOut(
          "pull requests from a fork's branch of this name",
          "not searched",
          "Give branch as owner:name",
        );
      const items = data.filter(
        (pull) =>
          (state !== "merged" || pull.merged_at) &&
          (!author || same(pull.user?.login, author)) &&
          (!assignee ||
            (assignee === "none"
              ? !pull.assignees?.length
              : pull.assignees?.some(({ login }) => same(login, assignee)))) &&
          (!branch || [pull.head.ref, pull.base.ref].includes(branch.replace(/^.*:/, ""))) &&
          labels.every((name) => pull.labels.some((label) => same(labelName(label), name))),
      );
      return { items, next };
    };
    return pageUpstream(
      load,
      (pull) => words(issueRow(pull), exactName(pull.head.ref), day(pull.created_at)),
      {
        ...options("pull request", limit),
        key: byId,
      },
    );
  },

  branches: (api, repo, { limit }) =>
    pageUpstream(
      chunks(api, "GET /repos/{owner}/{repo}/branches", sized(repo, limit)),
      (branch) => words(exactName(branch.name), short(branch.commit.sha), branch.protected && "protected"),
      { ...options("branch", limit), key: ({ name }) => name },
    ),

  tags: (api, repo, { limit }) =>
    pageUpstream(
      chunks(api, "GET /repos/{owner}/{repo}/tags", sized(repo, limit)),
      ({ name, commit }) => `${exactName(name)} ${short(commit.sha)}`,
      options("tag", limit),
    ),

  releases: (api, repo, { limit }) =>
    pageUpstream(
      chunks(api, "GET /repos/{owner}/{repo}/releases", sized(repo, limit)),
      limit === 1 ? withNotes : releaseRow,
      options("release", limit),
    ),

  labels: (api, repo, { limit }) =>
    pageUpstream(
      chunks(api, "GET /repos/{owner}/{repo}/labels", sized(repo, limit)),
      ({ name, description }) => words(exactName(name), description && `- ${oneLine(description)}`),
      options("label", limit),
    ),

  milestones: (api, repo, { state, limit }) =>
    pageUpstream(
      chunks(api, "GET /repos/{owner}/{repo}/milestones", { ...sized(repo, limit), state: state as "open" }),
      ({ title, state, due_on, open_issues, closed_issues }) =>
        words(
          exactName(title),
          state,
          due_on && `due ${day(due_on)}`,
          `(${open_issues} open, ${closed_issues} closed)`,
        ),
      options("milestone", limit),
    ),

  discussions: listDiscussions,

  projects: (api, { owner }, filters) => listProjects(api, owner, filters),

  runs(api, repo, { state, author, branch, workflow, limit }) {
    const status = state === "all" ? undefined : (state as "failure" | undefined);
    const params = { ...sized(repo, limit), status, actor: author, branch: branch && checkRef(branch) };
    const load = async (token: PageToken | undefined) => {
      const { data, next } = await (workflow
        ? onePage(api, WORKFLOW_RUNS, { ...params, workflow_id: workflow }, token)
        : onePage(api, "GET /repos/{owner}/{repo}/actions/runs", params, token));
      if (data.total_count > FILTERED_RUNS_CAP && (status || author || branch))
        api.leftOut(
          `all but the newest ${count(FILTERED_RUNS_CAP, "run")}`,
          "GitHub lists no more",
          "Use a narrower filter",
        );
      return { items: data.workflow_runs, next, total: data.total_count };
    };
    return pageUpstream(load, (run) => runRow(run, nameOf(repo)), { ...options("run", limit), key: byId });
  },

  alerts(api, repo) {
    const open = { ...repo, state: "open" } as const;
    const alerts = options("alert", Number.POSITIVE_INFINITY);
    const sources = {
      Dependabot: pageUpstream(
        prefetched(chunks(api, "GET /repos/{owner}/{repo}/dependabot/alerts", open)),
        dependabotRow,
        alerts,
      ),
      "code scanning": pageUpstream(
        prefetched(chunks(api, "GET /repos/{owner}/{repo}/code-scanning/alerts", open)),
        codeAlertRow,
        alerts,
      ),
      "secret scanning": pageUpstream(
        prefetched(
          chunks(api, "GET /repos/{owner}/{repo}/secret-scanning/alerts", { ...open, hide_secret: true }),
        ),
        secretAlertRow,
        alerts,
      ),
    };
    return batch(Object.entries(sources), ([name, list]) => under(`${name}:`, list), {
      noun: "list",
      label: ([name]) => name,
    });
  },
} satisfies Record<string, Lister>;

/** Shows the release of a tag, or else the latest one. */
export async function oneRelease(api: Api, repo: Repo, tag: string | undefined): Promise<string> {
  if (!tag) return withNotes(await api.get("GET /repos/{owner}/{repo}/releases/latest", repo));
  const route = "GET /repos/{owner}/{repo}/releases/tags/{tag}";
  return withNotes(await api.get(route, { ...repo, tag: checkRef(tag) }));
}
