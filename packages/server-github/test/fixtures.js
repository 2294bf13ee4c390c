// Responses in GitHub's shapes, for the repository octo/site.
import { createHash } from "node:crypto";

export const R = "/repos/octo/site";
export const HEAD = "a1b2c3d".padEnd(40, "0");
const TIME = "2026-03-04T10:00:00Z";

export const times = (length, make) => Array.from({ length }, (_, index) => make(index + 1));
export const shaOf = (value) => createHash("sha1").update(String(value)).digest("hex");
export const user = (login) => ({ login });

export const repository = (fields) => ({
  full_name: "octo/site",
  private: true,
  default_branch: "main",
  permissions: { push: true },
  ...fields,
});

export const issue = (number, fields) => ({
  id: 1000 + number,
  node_id: `I_${number}`,
  url: `https://api.github.com${R}/issues/${number}`,
  number,
  state: "open",
  title: `Issue ${number}`,
  body: `Body of ${number}`,
  user: user("reporter"),
  labels: [],
  assignees: [],
  comments: 0,
  created_at: TIME,
  repository_url: "https://api.github.com/repos/octo/site",
  html_url: `https://github.com/octo/site/issues/${number}`,
  ...fields,
});

export const comment = (id, body, fields) => ({
  id,
  body,
  user: user("reviewer"),
  created_at: TIME,
  html_url: `https://github.com/octo/site/issues/1#issuecomment-${id}`,
  ...fields,
});

export const reviewComment = (id, body, fields) =>
  comment(id, body, {
    path: "src/a.ts",
    line: 11,
    original_line: 11,
    side: "RIGHT",
    diff_hunk: "@@ -10,2 +10,3 @@\n const a = 1;\n+const b = 2;",
    pull_request_url: "https://api.github.com/repos/octo/site/pulls/7",
    ...fields,
  });

export const review = (id, state, body, fields) => ({
  id,
  state,
  body,
  user: user("lead"),
  submitted_at: "2026-03-05T00:00:00Z",
  commit_id: HEAD,
  html_url: `https://github.com/octo/site/pull/7#pullrequestreview-${id}`,
  ...fields,
});

export const pull = (number, fields) => ({
  id: 2000 + number,
  number,
  state: "open",
  body: `Body of ${number}`,
  labels: [],
  assignees: [],
  created_at: TIME,
  title: `Pull ${number}`,
  user: user("me"),
  draft: false,
  auto_merge: null,
  mergeable: true,
  mergeable_state: "clean",
  commits: 1,
  changed_files: 1,
  additions: 2,
  deletions: 1,
  head: { ref: "topic", label: "octo:topic", sha: HEAD, repo: repository() },
  base: { ref: "main", sha: shaOf("base"), repo: repository() },
  html_url: `https://github.com/octo/site/pull/${number}`,
  ...fields,
});

/** A pull request as a list gives it. */
export const asListed = ({
  mergeable,
  mergeable_state,
  commits,
  changed_files,
  additions,
  deletions,
  ...listed
}) => listed;

export const changedFile = (filename, fields) => ({
  filename,
  sha: shaOf(filename),
  status: "modified",
  additions: 2,
  deletions: 1,
  changes: 3,
  contents_url: `https://api.github.com${R}/contents/a?ref=${HEAD}`,
  patch: "@@ -10,3 +10,4 @@ function f() {\n const a = 1;\n-old();\n+const b = 2;\n+fresh();\n }",
  ...fields,
});

export const commit = (id, message, fields) => ({
  sha: shaOf(id),
  node_id: `C_${id}`,
  author: user("dev"),
  commit: { message, tree: { sha: "root" }, author: { name: "Dev", date: TIME }, committer: { date: TIME } },
  ...fields,
});

export const checkRun = (id, name, conclusion, fields) => ({
  id,
  name,
  conclusion,
  status: conclusion ? "completed" : "in_progress",
  app: { slug: "github-actions" },
  check_suite: { id: 1 },
  output: { title: null, summary: null, annotations_count: 0 },
  ...fields,
});

export const run = (id, conclusion, fields) => ({
  id,
  name: "CI",
  path: ".github/workflows/ci.yml",
  workflow_id: 1,
  check_suite_id: 1,
  event: "pull_request",
  status: "completed",
  conclusion,
  head_branch: "topic",
  head_sha: HEAD,
  created_at: TIME,
  ...fields,
});

export const job = (id, name, conclusion, fields) => ({
  id,
  run_id: 40,
  name,
  conclusion,
  status: "completed",
  head_sha: HEAD,
  steps: [
    { number: 1, name: "Set up job", conclusion: "success", started_at: TIME },
    { number: 2, name: "Run npm test", conclusion, started_at: TIME },
  ],
  ...fields,
});

export const blob = (bytes) => ({
  size: Buffer.byteLength(bytes),
  encoding: "base64",
  content: Buffer.from(bytes).toString("base64").replace(/.{60}/g, "$&\n"),
});

export const content = (path, bytes) => ({
  type: "file",
  path,
  name: path.split("/").at(-1),
  ...blob(bytes),
});

export const logText = (lines, second = "05") =>
  lines.map((line) => `2026-03-04T10:00:${second}.1234567Z ${line}\n`).join("");

/** A failing job's log: `blocks` of 1,000 passing lines on each side of the error, then clean-up. */
export function failingLog(blocks) {
  const passing = Buffer.from(
    logText(
      times(
        1000,
        (n) => `\x1b[32m ✓\x1b[0m src/suite.test.ts > handles an error: case number ${n} of the suite`,
      ),
    ),
  );
  const pieces = [
    logText(["##[group]Run npm test", "npm test || echo error: no", "##[endgroup]"]),
    ...times(blocks, () => passing),
    logText([
      "\x1b[31m FAIL \x1b[0m src/cart.test.ts > totals",
      "AssertionError: expected 41 to be 42",
      "  at src/cart.test.ts:17:5",
    ]),
    ...times(blocks, () => passing),
    logText([
      "Tests  1 failed",
      "##[error]Process completed with exit code 1.",
      "Post job cleanup.",
      ...times(200, (n) => `git config --unset ${n}`),
    ]),
  ];
  return new Response(
    ReadableStream.from(pieces.map((piece) => (typeof piece === "string" ? Buffer.from(piece) : piece))),
  );
}

export const threadStates =
  (states) =>
  ({ body }) => {
    const start = Number(body.variables.after ?? 0);
    const all = Object.entries(states);
    const nodes = all.slice(start, start + 100).map(([id, isResolved]) => ({
      id: `T_${id}`,
      isResolved,
      comments: { nodes: [{ fullDatabaseId: id }] },
    }));
    const pageInfo = { hasNextPage: start + 100 < all.length, endCursor: String(start + 100) };
    return {
      repository: { nameWithOwner: "octo/site", pullRequest: { reviewThreads: { nodes, pageInfo } } },
    };
  };

export const mergeState = (fields) => ({
  repository: { nameWithOwner: "octo/site", pullRequest: { reviewThreads: { nodes: [] }, ...fields } },
});

export const account = (fields) => ({
  "GET /user": user("me"),
  "GET /meta": { installed_version: "3.17.0" },
  [`GET ${R}`]: repository(fields),
  [`GET ${R}/labels`]: ["bug", "codegen", "cursor", "auto-merge", "area: docs", "do-not-merge/hold"].map(
    (name) => ({ name }),
  ),
});

export const issueRoutes = (number, fields, comments = []) => ({
  [`GET ${R}/issues/${number}`]: issue(number, { comments: comments.length, ...fields }),
  [`GET ${R}/issues/${number}/comments`]: comments,
  [`GET ${R}/issues/${number}/timeline`]: [],
});

export const checkRoutes = (checkRuns = [], statuses = [], runs = []) => ({
  [`GET ${R}/commits/${HEAD}/check-runs`]: { check_runs: checkRuns },
  [`GET ${R}/commits/${HEAD}/status`]: { state: "pending", statuses },
  [`GET ${R}/actions/runs`]: { total_count: runs.length, workflow_runs: runs },
});

/** Pull request 7, with nothing said about it yet. */
export const pullRoutes = (fields) => ({
  ...issueRoutes(7, { pull_request: {} }),
  ...checkRoutes(),
  [`GET ${R}/pulls/7`]: pull(7, fields),
  [`GET ${R}/pulls/7/reviews`]: [],
  [`GET ${R}/pulls/7/comments`]: [],
  [`GET ${R}/pulls/7/files`]: [changedFile("src/a.ts")],
  "GRAPHQL isResolved comments": threadStates({}),
  "GRAPHQL mergeQueueEntry": mergeState(),
});

const blobId = (bytes) => shaOf(`blob ${Buffer.byteLength(bytes)}\0${bytes}`);

/** What a first commit needs, with these files on main. Writes are made at `home`. */
export function draftRoutes(files, home = R) {
  const tip = { sha: HEAD, tree: { sha: "root" }, message: "Start" };
  const reads = {};
  for (const [path, bytes] of Object.entries(files)) {
    reads[`GET ${R}/git/blobs/${blobId(bytes)}`] = blob(bytes);
    // Above 1 MB, the contents route leaves the content out.
    const inline = Buffer.byteLength(bytes) <= 2 ** 20;
    reads[`GET ${R}/contents/${path}`] = {
      ...content(path, bytes),
      ...(!inline && { content: "", encoding: "none" }),
    };
    let entry = { mode: "100644", type: "blob", sha: blobId(bytes), size: Buffer.byteLength(bytes) };
    for (const names = path.split("/"); names.length > 0; ) {
      const name = names.pop();
      const sha = names.length > 0 ? shaOf(names) : "root";
      const others = reads[`GET ${R}/git/trees/${sha}`]?.tree.filter((each) => each.path !== name) ?? [];
      const tree = { sha, tree: [...others, { ...entry, path: name }] };
      reads[`GET ${R}/git/trees/${sha}`] = reads[`GET ${R}/git/trees/${HEAD}:${names.join("/")}`] = tree;
      entry = { mode: "040000", type: "tree", sha };
    }
  }
  return {
    [`GET ${R}/pulls`]: [],
    [`GET ${R}/commits`]: [commit(1, "Start", { sha: HEAD })],
    [`GET ${R}/rules/branches/main`]: [],
    "GRAPHQL requiresSignatures": { repository: { nameWithOwner: "octo/site", ref: {} } },
    [`GET ${R}/git/ref/heads/main`]: { object: { sha: HEAD } },
    [`GET ${R}/git/commits/${HEAD}`]: tip,
    [`GET ${R}/git/trees/root`]: { tree: [] },
    ...reads,
    [`POST ${home}/git/trees`]: { sha: shaOf("tree") },
    [`POST ${home}/git/commits`]: { sha: shaOf("commit") },
    [`POST ${home}/git/refs`]: {},
    [`POST ${R}/pulls`]: pull(8, { draft: true }),
  };
}
