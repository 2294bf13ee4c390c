import { validate } from "@octokit/graphql-schema";
import { Octokit } from "@octokit/rest";
import { expect, test } from "vitest";
import { R } from "../../test/fixtures.js";
import { API, intercept, TOKEN } from "../../test/session.ts";
import { Api } from "./client.ts";
import { Connection } from "./connection.ts";
import { MUTATIONS, QUERIES } from "./documents.ts";
import { guard } from "./guard.ts";
import { resolveHost } from "./host.ts";
import { RepoScope } from "./scope.ts";

const host = resolveHost({ apiUrl: API });

const scope = new RepoScope({ repo: ["octo/*"], write: [] });

function passes(method, path, body, writable = ["octo/site"]) {
  const rules = {
    host,
    writable: new Set(writable),
    writableNodes: new Set(["T_1"]),
    checkRead: (name) => scope.check(name),
    checkOwner: (name) => scope.checkOwner(name),
  };
  return guard(new URL(path, API), { method, body: JSON.stringify(body) }, rules).then(
    () => true,
    (error) => (error.kind === "denied" ? false : Promise.reject(error)),
  );
}

const ALLOWED = {
  "DELETE /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by/{issue_id}": {},
  "DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}": {},
  "DELETE /repos/{owner}/{repo}/issues/{issue_number}/sub_issue": { sub_issue_id: 1 },
  "PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}": { body: "b" },
  "PATCH /repos/{owner}/{repo}/pulls/comments/{comment_id}": { body: "b" },
  "POST /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by": { issue_id: 1 },
  "POST /repos/{owner}/{repo}/issues/{issue_number}/sub_issues": { sub_issue_id: 1, replace_parent: true },
  "POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers": { reviewers: [], team_reviewers: [] },
  "PATCH /repos/{owner}/{repo}/git/refs/{ref}": { sha: "1", force: false },
  "PATCH /repos/{owner}/{repo}/issues/{issue_number}": { title: "t" },
  "POST /repos/{owner}/{repo}/forks": {},
  "POST /repos/{owner}/{repo}/git/blobs": { content: "", encoding: "base64" },
  "POST /repos/{owner}/{repo}/git/commits": { message: "m", tree: "1", parents: ["1"] },
  "POST /repos/{owner}/{repo}/git/refs": { ref: "refs/heads/ferrule/x", sha: "1" },
  "POST /repos/{owner}/{repo}/git/trees": { base_tree: "1", tree: [] },
  "POST /repos/{owner}/{repo}/issues": { title: "t" },
  "POST /repos/{owner}/{repo}/issues/{issue_number}/comments": { body: "b" },
  "POST /repos/{owner}/{repo}/issues/{issue_number}/labels": { labels: [] },
  "POST /repos/{owner}/{repo}/pulls": { draft: true, title: "t", head: "h", base: "b" },
  "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies": { body: "b" },
  "POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews": {
    event: "COMMENT",
    commit_id: "1",
    body: "b",
    comments: [],
  },
};

test("of every route that Octokit knows, only the listed writes get through", async () => {
  const { rest } = new Octokit({ baseUrl: API });
  const routes = new Set(
    Object.keys(rest).flatMap((group) =>
      Object.keys(rest[group]).flatMap((name) => {
        const { method, url } = rest[group][name].endpoint?.DEFAULTS ?? {};
        return method && method !== "GET" ? [`${method} ${url}`] : [];
      }),
    ),
  );
  expect(routes.size).toBeGreaterThan(400);
  expect(routes).toContain("PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge");
  const values = { owner: "octo", repo: "site", ref: "heads/ferrule/x" };
  const through = new Set();
  for (const route of routes) {
    const [method, template] = route.split(" ");
    const path = template.replace(/\{\?.*/, "").replace(/\{\+?(\w+)\}/g, (_, name) => values[name] ?? "1");
    for (const body of Object.values(ALLOWED)) if (await passes(method, path, body)) through.add(route);
  }
  expect([...through].sort()).toEqual(Object.keys(ALLOWED).sort());
});

const draft = ALLOWED["POST /repos/{owner}/{repo}/pulls"];
const review = ALLOWED["POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews"];
const move = { sha: "1", force: false };

test.each([
  ["merge", "PUT", "/pulls/1/merge", {}],
  ["merge later", "PUT", "/pulls/1/merge-async", {}],
  ["merge branches", "POST", "/merges", {}],
  ["merge upstream", "POST", "/merge-upstream", {}],
  ["update a branch", "PUT", "/pulls/1/update-branch", {}],
  ["move main", "PATCH", "/git/refs/heads/main", move],
  ["move a look-alike branch", "PATCH", "/git/refs/heads/ferrule-x", move],
  ["climb out of the prefix", "PATCH", "/git/refs/heads%2Fferrule%2F..%2Fmain", move],
  ["force", "PATCH", "/git/refs/heads/ferrule/x", { sha: "1", force: true }],
  ["force in the query", "PATCH", "/git/refs/heads/ferrule/x?force=true", move],
  ["delete a branch", "DELETE", "/git/refs/heads/ferrule/x", {}],
  ["rename a branch", "POST", "/branches/ferrule%2Fx/rename", {}],
  ["create another branch", "POST", "/git/refs", { ref: "refs/heads/release", sha: "1" }],
  ["tag", "POST", "/git/refs", { ref: "refs/tags/ferrule/v1", sha: "1" }],
  ["commit through contents", "PUT", "/contents/a", {}],
  ["make a merge commit", "POST", "/git/commits", { message: "m", tree: "1", parents: ["1", "2"] }],
  ["make a tree without its base", "POST", "/git/trees", { tree: [] }],
  ["open as ready", "POST", "/pulls", { ...draft, draft: false }],
  ["open without saying draft", "POST", "/pulls", { ...draft, draft: undefined }],
  ["change the base", "PATCH", "/pulls/1", { base: "main" }],
  ["approve", "POST", "/pulls/1/reviews", { ...review, event: "APPROVE" }],
  ["leave a review pending", "POST", "/pulls/1/reviews", { ...review, event: undefined }],
  ["set a status", "POST", "/statuses/1", {}],
  ["re-run", "POST", "/actions/runs/1/rerun", {}],
  ["read what is not listed", "GET", "/actions/secrets", undefined],
])("cannot %s", async (_, method, path, body) => {
  expect(await passes(method, R + path, body)).toBe(false);
});

test("a listed write needs the policy's clearance for that very repository", async () => {
  expect(await passes("POST", `${R}/pulls`, draft, ["octo/other"])).toBe(false);
  expect(await passes("POST", "/repositories/1/pulls", draft)).toBe(false);
  expect(await passes("POST", `http://127.0.0.1:10${R}/pulls`, draft)).toBe(false);
});

test("only the fixed GraphQL documents leave, and they fit GitHub's schema", async () => {
  for (const { query } of Object.values({ ...QUERIES, ...MUTATIONS })) {
    expect(validate(query)).toEqual([]);
  }
  for (const field of [
    "mergePullRequest",
    "enablePullRequestAutoMerge",
    "enqueuePullRequest",
    "markPullRequestReadyForReview",
  ]) {
    const query = `mutation { ${field}(input: { pullRequestId: "1" }) { clientMutationId } }`;
    expect(await passes("POST", "/graphql", { query })).toBe(false);
  }
});

test("the guard lies under Octokit, so method and url keys in parameters get nowhere", async () => {
  const github = intercept({});
  const connection = new Connection(Octokit, host, TOKEN);
  const api = new Api(connection, scope, { signal: new AbortController().signal });
  const at = { owner: "octo", repo: "site" };
  api.allowWrites(at);
  const smuggled = { ...at, method: "PUT", url: `${R}/pulls/1/merge` };
  await expect(api.get("GET /repos/{owner}/{repo}", smuggled)).rejects.toThrow(
    /^denied: This server cannot send PUT/,
  );
  await expect(connection.octokit.rest.pulls.merge({ ...at, pull_number: 1 })).rejects.toThrow("Unguarded");
  expect(github.requests).toEqual([]);
});

const signed = {
  nameWithOwner: "octo/site",
  branch: "ferrule/x",
  parent: "1",
  message: { headline: "m", body: "" },
  additions: [],
  deletions: [],
};

test.each([
  ["threads", { owner: "octo", repo: "site", number: 1 }, true],
  ["threads", { owner: "other", repo: "site", number: 1 }, false],
  ["threads", { owner: "octo", repo: "site", number: 1, extra: 1 }, false],
  ["projects", { owner: "octo" }, true],
  ["projects", { owner: "other" }, false],
  ["addProjectItem", { id: "P_1", content: "T_1" }, false],
  ["resolveThread", { id: "T_1" }, true],
  ["resolveThread", { id: "T_2" }, false],
  ["signedCommit", signed, true],
  ["signedCommit", { ...signed, branch: "main" }, false],
  ["signedCommit", { ...signed, branch: "ferrule/../main" }, false],
  ["signedCommit", { ...signed, nameWithOwner: "octo/other" }, false],
  ["signedCommit", { ...signed, nameWithOwner: "octo/other", id: "T_1" }, false],
])("the variables of %s are checked: %j", async (name, variables, expected) => {
  expect(
    await passes("POST", "/graphql", { query: { ...QUERIES, ...MUTATIONS }[name].query, variables }),
  ).toBe(expected);
});
