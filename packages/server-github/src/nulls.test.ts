import fc from "fast-check";
import { expect, test } from "vitest";
import {
  asListed,
  blob,
  changedFile,
  checkRoutes,
  checkRun,
  comment,
  commit,
  draftRoutes,
  HEAD,
  issue,
  issueRoutes,
  job,
  logText,
  mergeState,
  pull,
  pullRoutes,
  R,
  repository,
  review,
  reviewComment,
  run,
  threadStates,
  user,
} from "../test/fixtures.js";
import {
  blameRoutes,
  boardItem,
  discussionRoutes,
  inboxRoutes,
  issueNode,
  projectRoutes,
  pullNode,
  remark,
} from "../test/graph.js";
import { start } from "../test/session.ts";

const repo = "octo/site";
const pr = "octo/site#7";
const labelled = {
  labels: [{ name: "bug" }],
  assignees: [user("ana")],
  milestone: { number: 1, title: "v2" },
};
const related = {
  ...labelled,
  type: { name: "Bug" },
  parent_issue_url: issue(2).url,
  sub_issues_summary: { total: 1 },
};
const files = [changedFile("src/a.ts")];
const head = { ref: "ferrule/x", label: "octo:ferrule/x", sha: HEAD, repo: repository() };
const found = (...items) => ({ total_count: items.length, items });
const mine = { user: user("me") };

const routes = {
  ...draftRoutes({ a: "one\n" }),
  ...pullRoutes({
    ...labelled,
    head,
    draft: true,
    mergeable_state: "blocked",
    requested_reviewers: [user("ana")],
  }),
  ...issueRoutes(1, related, [comment(1, "Seen", { minimized: { reason: "spam" } })]),
  ...issueRoutes(2),
  ...checkRoutes(
    [
      checkRun(51, "test", "failure", { output: { annotations_count: 1 } }),
      checkRun(52, "cover", "failure", { app: { slug: "x" } }),
    ],
    [{ context: "deploy", state: "error" }],
    [run(40, "failure")],
  ),
  ...inboxRoutes({
    reviews: [pullNode(1)],
    authored: [pullNode(2, { statusCheckRollup: { state: "FAILURE" } })],
    mentions: [issueNode(3)],
  }),
  ...discussionRoutes([remark(1, "Last", [remark(2, "Thanks")])]),
  ...projectRoutes([boardItem(issueNode(1), "Todo", 1)]),
  ...blameRoutes(),
  "GRAPHQL isResolved comments": threadStates({ 30: false }),
  "GRAPHQL mergeQueueEntry": mergeState({
    baseRef: {
      refUpdateRule: { requiredStatusCheckContexts: ["test"], requiresConversationResolution: true },
    },
  }),
  "GRAPHQL closedBy": {
    repository: {
      nameWithOwner: "octo/site",
      issue: { closedByPullRequestsReferences: { nodes: [pullNode(7)] } },
    },
  },
  "GRAPHQL associated": {
    nodes: [{ __typename: "Commit", oid: HEAD, associatedPullRequests: { nodes: [] } }],
  },
  "GET /search/issues": found(issue(1, labelled)),
  "GET /search/code": found({
    path: "a",
    repository: { full_name: repo },
    text_matches: [{ property: "content", fragment: "x", matches: [{ text: "x" }] }],
  }),
  "GET /search/commits": found({ ...commit(1, "Work"), repository: { full_name: repo } }),
  "GET /search/repositories": found({ full_name: repo }),
  [`GET ${R}/rules/branches/main`]: [
    { type: "required_status_checks", parameters: { required_status_checks: [{ context: "e2e" }] } },
    { type: "pull_request", parameters: {} },
  ],
  [`GET ${R}/issues`]: [issue(1, labelled)],
  [`GET ${R}/issues/1/timeline`]: [
    { event: "cross-referenced", source: { issue: issue(7, { pull_request: {} }) } },
  ],
  [`GET ${R}/issues/1/parent`]: issue(2),
  [`GET ${R}/issues/1/sub_issues`]: [issue(3)],
  [`GET ${R}/issues/comments/1`]: comment(1, "Seen", { ...mine, issue_url: issue(1).url }),
  [`GET ${R}/pulls`]: ({ query }) => (query.head || query.base ? [] : [asListed(pull(7, labelled))]),
  [`GET ${R}/pulls/7/reviews`]: [review(1, "APPROVED", "Fine", { ...mine, commit_id: "old" })],
  [`GET ${R}/pulls/7/comments`]: [reviewComment(30, "Why?")],
  [`GET ${R}/pulls/comments/30`]: reviewComment(30, "Why?"),
  [`GET ${R}/commits/abc`]: commit(1, "Work", { files }),
  [`GET ${R}/compare/old...${HEAD}`]: {
    status: "ahead",
    total_commits: 1,
    commits: [commit(1, "Work")],
    files,
  },
  [`GET ${R}/actions/jobs/51`]: job(51, "test", "failure"),
  [`GET ${R}/actions/jobs/51/logs`]: new Response(logText(["##[error]Broke"])),
  [`GET ${R}/actions/runs/40`]: run(40, "failure"),
  [`GET ${R}/actions/runs/40/jobs`]: { jobs: [job(51, "test", "failure")] },
  [`GET ${R}/check-runs/51/annotations`]: [{ annotation_level: "failure", path: "a", message: "Bad" }],
  [`GET ${R}/branches`]: [{ name: "main" }],
  [`GET ${R}/tags`]: [{ name: "v1" }],
  [`GET ${R}/releases`]: [{ tag_name: "v1" }],
  [`GET ${R}/milestones`]: [{ number: 1, title: "v2" }],
  [`GET ${R}/dependabot/alerts`]: [{ number: 1 }],
  [`GET ${R}/code-scanning/alerts`]: [{ number: 1 }],
  [`GET ${R}/secret-scanning/alerts`]: [{ number: 1 }],
  [`GET ${R}/contents/src`]: [{ name: "a", type: "file" }],
  [`GET ${R}/git/trees/HEAD`]: { tree: [{ path: "a.ts", sha: "1", type: "blob" }] },
  [`GET ${R}/git/blobs/1`]: blob("x"),
  [`GET ${R}/git/ref/heads/ferrule/x`]: { object: { sha: HEAD } },
  [`PATCH ${R}/git/refs/heads/ferrule/x`]: {},
  [`POST ${R}/issues`]: issue(2, labelled),
  [`PATCH ${R}/issues/1`]: issue(1, related),
  [`PATCH ${R}/issues/comments/1`]: comment(1, ""),
  [`POST ${R}/issues/1/labels`]: [{ name: "bug" }],
  [`POST ${R}/issues/1/comments`]: comment(1, ""),
  [`POST ${R}/pulls/7/comments/30/replies`]: reviewComment(31, ""),
  [`POST ${R}/pulls/7/reviews`]: review(1, "COMMENTED", ""),
  [`POST ${R}/pulls/7/requested_reviewers`]: asListed(pull(7, { requested_reviewers: [user("ana")] })),
};

const edits = [{ path: "a", old: "one", new: "two" }];
const KINDS = [
  "issues",
  "prs",
  "branches",
  "tags",
  "releases",
  "labels",
  "runs",
  "alerts",
  "milestones",
  "discussions",
  "projects",
];
const CALLS = [
  ["gh_inbox", {}],
  ...["issues", "code", "commits", "repos"].map((kind) => ["gh_search", { kind, query: "x" }]),
  ...KINDS.map((kind) => ["gh_list", { repo, kind }]),
  ["gh_list", { repo: "octo/projects/3", kind: "projects" }],
  ["gh_get_issue", { issues: ["octo/site#1", "octo/site/discussions/5"] }],
  ["gh_get_pr", { pr }],
  ...[{ target: pr }, { target: `${repo}@abc` }, { target: pr, since_review: true }].map((args) => [
    "gh_get_diff",
    args,
  ]),
  ...[{}, { range: `old...${HEAD}` }, { path: "a:1-9" }].map((args) => ["gh_get_history", { repo, ...args }]),
  ...[pr, `${repo}/run/40`].map((target) => ["gh_get_ci", { target }]),
  ["gh_read_files", { repo, paths: ["a", "src", "*.ts"] }],
  ["gh_read_files", { repo, paths: ["*.ts"], pattern: "x" }],
  ["gh_create_issue", { repo, title: "t", labels: ["bug"], milestone: "v2" }],
  [
    "gh_update_issues",
    {
      issues: ["octo/site#1"],
      add_labels: ["bug"],
      type: "Bug",
      project: "octo/projects/3",
      fields: ["Status=Done"],
    },
  ],
  ["gh_update_issues", { issues: [pr], reviewers: ["ana"] }],
  ["gh_update_issues", { issues: ["octo/site#1:c1"], body: "b" }],
  ...["octo/site#1", `${pr}:r30`, "octo/site/discussions/5"].map((on) => ["gh_comment", { on, body: "b" }]),
  ["gh_review_pr", { pr, body: "b", comments: [{ path: "src/a.ts", line: 11, body: "b" }] }],
  ["gh_draft_pr", { repo, title: "t", edits }],
  ["gh_draft_pr", { repo, title: "t", edits, pr }],
];

/** A stream of seeded coin throws, each true with this probability. */
function chanceOf(probability, seed) {
  const throws = fc.sample(fc.noBias(fc.integer({ min: 0, max: 99 })), { seed, numRuns: 4999 });
  let next = 0;
  return () => throws[next++ % throws.length] < probability * 100;
}

test("with no field null, every call succeeds in full", async () => {
  const { call } = await start(routes, { approve: true });
  for (const [name, args] of CALLS) {
    const { text, isError } = await call(name, args);
    expect([isError, /^(?:not_found|denied)|GitHub answered/m.test(text)], `${name}: ${text}`).toEqual([
      false,
      false,
    ]);
  }
});

test.each([0.1, 0.25, 0.5, 1])(
  "with a share of %s of the optional fields null, no call is an internal error",
  async (share) => {
    const { text } = await start(routes, { approve: true, chance: chanceOf(share, 4) });
    for (const [name, args] of CALLS)
      expect(await text(name, args), name).not.toMatch(/^internal:|\b(?:undefined|null|NaN)\b/m);
  },
);
