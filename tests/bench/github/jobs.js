// Each job at a size `n`: what GitHub holds, the calls that do it, and what the replies must say.
import {
  blob,
  changedFile,
  checkRoutes,
  checkRun,
  comment,
  commit,
  content,
  draftRoutes,
  failingLog,
  issue,
  issueRoutes,
  job,
  pullRoutes,
  R,
  review,
  reviewComment,
  threadStates,
  times,
  user,
} from "../../../packages/server-github/test/fixtures.js";
import {
  boardItem,
  inboxRoutes,
  issueNode,
  projectRoutes,
  pullNode,
} from "../../../packages/server-github/test/graph.js";

const repo = "octo/site";
const pr = `${repo}#7`;
const sentence = (n) =>
  `Remark ${n}: the total is rounded before the discount is applied, so it can be off by a cent.`;
const source = (lines) => times(lines, (n) => `export const value${n} = compute(${n}, "x");\n`).join("");
const patch = (lines) => `@@ -0,0 +1,${lines} @@\n${source(lines).trimEnd().replace(/^/gm, "+")}`;
const files = (n) =>
  times(n, (file) => changedFile(`src/file${file}.ts`, { patch: patch(30), additions: 30, deletions: 0 }));

const talkedIssue = (n) =>
  issueRoutes(
    1,
    {},
    times(n, (id) => comment(id, sentence(id))),
  );
const busyPull = (n) => ({
  ...pullRoutes({ mergeable_state: "blocked" }),
  [`GET ${R}/rules/branches/main`]: [],
  ...checkRoutes(times(n, (id) => checkRun(id, `test ${id}`, id === 1 ? "failure" : "success"))),
  [`GET ${R}/pulls/7/files`]: files(n),
  [`GET ${R}/pulls/7/reviews`]: [{ id: 1, user: user("lead"), state: "CHANGES_REQUESTED", body: "Not yet" }],
  [`GET ${R}/pulls/7/comments`]: times(n, (id) => reviewComment(id, sentence(id))),
  [`GET ${R}/issues/7/comments`]: [comment(1, "Any news?")],
  "GRAPHQL isResolved comments": threadStates(Object.fromEntries(times(n, (id) => [id, id % 2 === 0]))),
});
const pullFacts = ["failure: test 1", "Not yet", `${pr}:r1 `, sentence(1), "Any news?", "src/file1.ts"];
const failedJob = (megabytes) => ({
  ...pullRoutes(),
  ...checkRoutes([checkRun(51, "test", "failure")]),
  [`GET ${R}/actions/jobs/51`]: job(51, "test", "failure"),
  // A block of 1,000 lines on each side of the error is 0.2 MB.
  [`GET ${R}/actions/jobs/51/logs`]: () => failingLog(megabytes * 5),
});

const title = (n) => `Round the total after the discount is applied, in cart ${n}`;

export const JOBS = {
  "inbox (items)": [
    [4, 40, 200],
    (n) => {
      const list = (first, node, fields) =>
        times(n / 4, (id) => node(first + id, { title: title(id), ...fields }));
      const state = { statusCheckRollup: { state: "FAILURE" }, reviewDecision: "CHANGES_REQUESTED" };
      return {
        routes: inboxRoutes({
          reviews: list(1000, pullNode),
          authored: list(2000, pullNode, state),
          assigned: list(3000, issueNode),
          mentions: list(4000, issueNode),
        }),
        calls: [["gh_inbox", {}]],
        facts: [`#${1000 + n / 4} `, "checks failure, changes requested", `#${4000 + n / 4} `],
      };
    },
  ],
  "filter a board (items)": [
    [10, 100, 1000],
    (n) => ({
      routes: projectRoutes(times(n, (id) => boardItem(issueNode(id), id % 10 ? "Done" : "Todo"))),
      calls: [["gh_list", { repo: "octo/projects/3", kind: "projects", fields: ["Status=Todo"] }]],
      facts: [`#${n} open`],
    }),
  ],
  "search (results)": [
    [3, 30, 300],
    (n) => ({
      routes: { "GET /search/issues": { total_count: n, items: times(n, issue) } },
      calls: [["gh_search", { kind: "issues", query: "total" }]],
      facts: [`#${n} open Issue ${n}`],
    }),
  ],
  "list (issues)": [
    [3, 30, 300],
    (n) => ({
      routes: { [`GET ${R}/issues`]: times(n, issue) },
      calls: [["gh_list", { repo, kind: "issues", limit: n }]],
      facts: [`#${n} open Issue ${n}`],
    }),
  ],
  "read an issue (comments)": [
    [2, 20, 200],
    (n) => ({
      routes: talkedIssue(n),
      calls: [["gh_get_issue", { issues: [`${repo}#1`] }]],
      facts: ["Body of 1", sentence(n)],
    }),
  ],
  "understand a pull request (threads, checks, files)": [
    [2, 20, 200],
    (n) => ({ routes: busyPull(n), calls: [["gh_get_pr", { pr }]], facts: pullFacts }),
  ],
  "read a diff (files)": [
    [1, 10, 100],
    (n) => ({
      routes: { [`GET ${R}/pulls/7/files`]: files(n) },
      calls: [["gh_get_diff", { target: pr }]],
      facts: [`== src/file${n}.ts`, "value30"],
    }),
  ],
  "release notes (commits)": [
    [3, 30, 300],
    (n) => ({
      routes: {
        [`GET ${R}/compare/v1...v2`]: {
          total_commits: n,
          commits: times(n, (id) => commit(id, id % 2 ? `Change ${id}` : `Change ${id} (#${id})`)),
        },
        "GRAPHQL associated": { nodes: [] },
      },
      calls: [["gh_get_history", { repo, range: "v1...v2" }]],
      facts: [`Change ${n}`, "(#2)"],
    }),
  ],
  "why CI failed (MB of log)": [
    [1, 10, 100],
    (n) => ({
      routes: failedJob(n),
      calls: [["gh_get_ci", { target: pr }]],
      facts: ["Run npm test", "expected 41 to be 42", "cart.test.ts:17"],
    }),
  ],
  "search a log (MB)": [
    [1, 10, 100],
    (n) => ({
      routes: failedJob(n),
      calls: [["gh_get_ci", { target: `${repo}/job/51`, pattern: "expected \\d+" }]],
      facts: ["expected 41 to be 42"],
    }),
  ],
  "lines 10 to 20 of three files (lines each)": [
    [100, 1000, 10_000],
    (n) => ({
      routes: Object.fromEntries(
        times(3, (file) => [`GET ${R}/contents/f${file}`, content(`f${file}`, source(n))]),
      ),
      calls: [["gh_read_files", { repo, paths: times(3, (file) => `f${file}:10-20`) }]],
      facts: ["== f3", "20\texport const value20 "],
    }),
  ],
  "search a branch by glob (files)": [
    [1, 10, 100],
    (n) => ({
      routes: {
        [`GET ${R}/git/trees/topic`]: {
          tree: times(n, (id) => ({ path: `f${id}.ts`, sha: `${id}`, type: "blob" })),
        },
        ...Object.fromEntries(
          times(n, (id) => [`GET ${R}/git/blobs/${id}`, blob(source(id === n ? 300 : 200))]),
        ),
      },
      calls: [["gh_read_files", { repo, ref: "topic", paths: ["*.ts"], pattern: "value250 " }]],
      facts: [`== f${n}.ts`, "250\texport const value250 "],
    }),
  ],
  "open an issue (paragraphs)": [
    [1, 10, 100],
    (n) => ({
      routes: { [`POST ${R}/issues`]: issue(2) },
      calls: [["gh_create_issue", { repo, title: "Rounding", body: times(n, sentence).join("\n\n") }]],
      facts: [`${repo}#2`],
    }),
  ],
  "comment (paragraphs)": [
    [1, 10, 100],
    (n) => ({
      routes: { ...issueRoutes(1), [`POST ${R}/issues/1/comments`]: comment(5, "") },
      calls: [["gh_comment", { on: `${repo}#1`, body: times(n, sentence).join("\n\n") }]],
      facts: ["issuecomment-5"],
    }),
  ],
  "triage (issues labelled, of three times as many)": [
    [1, 10, 80],
    (n) => ({
      routes: Object.assign(
        { [`GET ${R}/issues`]: times(3 * n, issue) },
        ...times(n, (id) => ({ ...issueRoutes(id), [`POST ${R}/issues/${id}/labels`]: [{ name: "bug" }] })),
      ),
      calls: [
        ["gh_list", { repo, kind: "issues", limit: 3 * n }],
        ["gh_update_issues", { issues: times(n, (id) => `${repo}#${id}`), add_labels: ["bug"] }],
      ],
      facts: [`#${3 * n} open`, `${repo}#${n} open [bug]`],
      // GitHub allows 80 writes a minute.
      rounds: Math.floor(80 / n),
    }),
  ],
  "review (line comments)": [
    [1, 5, 50],
    (n) => ({
      routes: {
        ...pullRoutes(),
        [`GET ${R}/pulls/7/files`]: files(n),
        [`POST ${R}/pulls/7/reviews`]: review(1, "COMMENTED", ""),
      },
      calls: [
        [
          "gh_review_pr",
          {
            pr,
            body: "See below",
            comments: times(n, (id) => ({ path: `src/file${id}.ts`, line: 3, body: sentence(id) })),
          },
        ],
      ],
      facts: [`with ${n} line comment`],
    }),
  ],
  "change one line, as a draft (KB of file)": [
    [12, 121, 1210],
    (n) => ({
      routes: draftRoutes({
        "src/cart/big.ts": source(n * 25)
          .padEnd(n * 1024, "\n")
          .slice(0, n * 1024),
      }),
      calls: [
        [
          "gh_draft_pr",
          {
            repo,
            title: "Use y",
            edits: [{ path: "src/cart/big.ts", old: 'compute(99, "x")', new: 'compute(99, "y")' }],
          },
        ],
      ],
      facts: ["Opened draft", '+99\texport const value99 = compute(99, "y");'],
    }),
  ],
  "file resource (lines)": [
    [30, 300, 3000],
    (n) => ({
      routes: { [`GET ${R}/contents/a.ts`]: content("a.ts", source(n)) },
      uri: `github://repo/${repo}/file/a.ts`,
      facts: [`value${n} `],
    }),
  ],
  "README resource (paragraphs)": [
    [3, 30, 300],
    (n) => ({
      routes: { [`GET ${R}/readme`]: content("README.md", times(n, sentence).join("\n\n")) },
      uri: `github://repo/${repo}/readme`,
      facts: [sentence(n)],
    }),
  ],
  "pull request resource (threads)": [
    [2, 20, 200],
    (n) => ({ routes: busyPull(n), uri: `github://repo/${repo}/pr/7`, facts: pullFacts }),
  ],
  "issue resource (comments)": [
    [2, 20, 200],
    (n) => ({ routes: talkedIssue(n), uri: `github://issue/${repo}/1`, facts: [sentence(n)] }),
  ],
};
