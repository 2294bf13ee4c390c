// Jobs on responses recorded from GitHub (hub4j/github-api, MIT), each with facts taken from the recording itself.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { account, commit, issueRoutes, job, mergeState, R, threadStates } from "./fixtures.js";

const repo = "octo/site";
const firstLine = (text) => text.trim().split(/\r?\n/)[0].trim();
const sha7 = ({ sha }) => sha.slice(0, 7);

/** `used` names the recordings that the jobs draw on. */
export function recordedJobs(folder) {
  const used = new Set();
  const text = (name) => used.add(name) && readFileSync(join(folder, "github", name), "utf8");
  const json = (name) => JSON.parse(text(`${name}.json`));
  const search = (kind, route, name, fact) => {
    const found = json(name);
    return {
      routes: { [`GET /search/${route}`]: found },
      call: ["gh_search", { kind, query: "x" }],
      facts: found.items.flatMap(fact),
    };
  };
  const list = (kind, path, answer, facts) => ({
    routes: { [`GET ${R}/${path}`]: answer },
    call: ["gh_list", { repo, kind }],
    facts,
  });
  const pullJob = (pull) => {
    const [comments, reviews, statuses, checks] = [
      "pull-review-comments",
      "pull-reviews",
      "statuses",
      "check-runs",
    ].map(json);
    const routes = {
      ...issueRoutes(7),
      [`GET ${R}/pulls/7`]: pull,
      [`GET ${R}/pulls/7/comments`]: comments,
      [`GET ${R}/pulls/7/reviews`]: reviews,
      [`GET ${R}/pulls/7/files`]: [],
      [`GET ${R}/commits/${pull.head.sha}/check-runs`]: checks,
      [`GET ${R}/commits/${pull.head.sha}/status`]: {
        state: "success",
        sha: pull.head.sha,
        total_count: 3,
        statuses,
      },
      [`GET ${R}/actions/runs`]: { workflow_runs: [] },
      "GRAPHQL isResolved comments": threadStates({}),
      "GRAPHQL mergeQueueEntry": mergeState(),
    };
    const facts = [
      `${pull.draft ? "draft" : pull.state}: ${pull.title}`,
      "checks: ",
      ...[...comments, ...reviews].map(({ body }) => firstLine(body)),
    ];
    return { routes, call: ["gh_get_pr", { pr: `${repo}#7` }], facts };
  };
  const range = (commits, files) => ({
    [`GET ${R}/compare/a...b`]: { total_commits: commits.length, behind_by: 0, commits, files },
    "GRAPHQL associated": { nodes: [] },
  });
  const history = (commits) => ({
    routes: range(commits),
    call: ["gh_get_history", { repo, range: "a...b" }],
    facts: commits.map(sha7),
  });
  const diff = (target, routes, files) => ({
    routes,
    call: ["gh_get_diff", { target }],
    facts: files.map(({ filename }) => filename),
  });
  const read = (path, route, answer, facts) => ({
    routes: { [`GET ${R}/${route}`]: answer },
    call: ["gh_read_files", { repo, paths: [path] }],
    facts,
  });

  const [issues, comments, compare, large, folderList, tree, runs, jobs, releases, tags, repository] = [
    "issues",
    "issue-comments",
    "compare-283-commits",
    "commit-large",
    "contents-folder",
    "tree-recursive",
    "workflow-runs",
    "workflow-jobs",
    "releases",
    "tags",
    "repository",
  ].map(json);
  const all = {
    "search issues": search("issues", "issues", "search-issues", ({ number, title }) => [
      `#${number} `,
      title.trim(),
    ]),
    "search code": search("code", "code", "search-code", ({ path, repository }) => [
      path,
      repository.full_name,
    ]),
    "search commits": search("commits", "commits", "search-commits", sha7),
    "search repositories": search(
      "repos",
      "repositories",
      "search-repositories",
      ({ full_name }) => full_name,
    ),
    "list issues": list(
      "issues",
      "issues",
      issues,
      issues.filter((each) => !each.pull_request).map(({ title }) => title.trim()),
    ),
    "list releases": list(
      "releases",
      "releases",
      releases,
      releases.map(({ tag_name }) => tag_name),
    ),
    "list tags": list(
      "tags",
      "tags",
      tags,
      tags.map(({ name }) => name),
    ),
    "list runs": list(
      "runs",
      "actions/runs",
      runs,
      runs.workflow_runs.map(({ id, conclusion }) => `/run/${id} ${conclusion}`),
    ),
    "issue comments": {
      routes: { ...issueRoutes(1, {}, comments), [`GET ${R}/issues/1/timeline`]: json("issue-events") },
      call: ["gh_get_issue", { issues: [`${repo}#1`] }],
      facts: comments.flatMap(({ user, body }) => [`@${user.login}`, firstLine(body)]),
    },
    "pull request": pullJob(json("pull")),
    "draft pull request": pullJob(json("pull-draft")),
    "3 commits": history(json("pull-commits")),
    "30 commits": history(compare.commits.slice(0, 30)),
    "250 commits": history(compare.commits),
    "diff of a range": diff(`${repo}@a...b`, range([commit(1, "")], compare.files), compare.files),
    "diff of a commit": diff(`${repo}@abc`, { [`GET ${R}/commits/abc`]: large }, large.files),
    file: read("a", "contents/a", json("contents-file"), ["thanks for reading me"]),
    folder: read(
      "d",
      "contents/d",
      folderList,
      folderList.map(({ name }) => name),
    ),
    glob: read(
      "**/*.md",
      "git/trees/HEAD",
      tree,
      tree.tree.map(({ path }) => path).filter((path) => path.endsWith(".md")),
    ),
    "jobs of a run": {
      routes: {
        [`GET ${R}/actions/runs/1`]: { ...runs.workflow_runs[0], id: 1 },
        [`GET ${R}/actions/runs/1/jobs`]: jobs,
      },
      call: ["gh_get_ci", { target: `${repo}/run/1` }],
      facts: jobs.jobs.map(({ id, name }) => `success: ${name} ${repo}/job/${id}`),
    },
    "job log": {
      routes: {
        [`GET ${R}/actions/jobs/1`]: job(1, "job1", "failure"),
        [`GET ${R}/actions/jobs/1/logs`]: new Response(text("job-log.txt")),
        [`GET ${R}/check-runs/1/annotations`]: [],
      },
      call: ["gh_get_ci", { target: `${repo}/job/1` }],
      facts: ["\tHello from job1!"],
    },
    "write to a public repository": {
      routes: account(repository),
      call: ["gh_create_issue", { repo, title: "t" }],
      facts: [`${repository.full_name} (public)`],
      isError: true,
    },
  };
  return { jobs: all, used };
}
