import { checkContract } from "@ferrule/core/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  asListed,
  comment,
  commit,
  content,
  draftRoutes,
  issue,
  issueRoutes,
  pull,
  pullRoutes,
  R,
  repository,
  times,
} from "../test/fixtures.js";
import { inboxRoutes, issueNode } from "../test/graph.js";
import { API, intercept, start, TOKEN } from "../test/session.ts";
import server from "./server.ts";

const routes = {
  ...draftRoutes({ a: "one" }),
  ...pullRoutes(),
  ...inboxRoutes({ mentions: times(40, issueNode) }),
  ...issueRoutes(
    1,
    {},
    times(60, (n) => comment(n, `Comment ${n}`)),
  ),
  [`GET ${R}/issues`]: [issue(1), issue(12), issue(7, { pull_request: {} })],
  [`GET ${R}/pulls`]: [asListed(pull(7))],
  [`GET ${R}/commits`]: times(50, (n) => commit(n, `Work (#${n})`)),
  [`GET ${R}/readme`]: content("README.md", "# Site\n"),
  [`GET ${R}/contents/src`]: [
    { path: "src/a.ts", name: "a.ts", type: "file", size: 2, download_url: "x" },
    { path: "src/lib", name: "lib", type: "dir" },
  ],
  [`GET ${R}/contents/src/a.ts`]: content("src/a.ts", "x\n".repeat(400)),
  "GET /search/issues": { total_count: 40, items: times(40, issue) },
  "GET /user/repos": [
    repository(),
    repository({ full_name: "octo/shop" }),
    repository({ full_name: "other/secret" }),
  ],
};
const repo = "octo/site";
const reads = {
  gh_inbox: {},
  gh_search: { kind: "issues", query: "x" },
  gh_list: { repo, kind: "issues" },
  gh_get_issue: { issues: ["octo/site#1"] },
  gh_get_pr: { pr: "octo/site#7" },
  gh_get_diff: { target: "octo/site#7" },
  gh_get_history: { repo },
  gh_get_ci: { target: "octo/site#7" },
  gh_read_files: { repo, paths: ["src/a.ts", "src"] },
};

test("the server keeps the contract", async () => {
  intercept(routes);
  expect(
    await checkContract(server, { env: { GITHUB_API_URL: API, GITHUB_TOKEN: TOKEN }, examples: reads }),
  ).toEqual([]);
});

test("listing tools asks nothing of GitHub, and --read-only leaves the reads", async () => {
  const { client, github } = await start(routes, { readOnly: true });
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(Object.keys(reads));
  expect(github.requests).toEqual([]);
});

const URIS = {
  "github://repo/octo/site/file/src/a.ts": /^x\nx\n/,
  "github://repo/octo/site/file/src/": /^a.ts 2 B\nlib\/$/,
  "github://repo/octo/site/readme": /^# Site\n$/,
  "github://repo/octo/site/pr/7": /^octo\/site#7 open: Pull 7/,
  "github://issue/octo/site/1": /^octo\/site#1 open.*Comment 60$/s,
};

test("resources are read whole, and named repositories are listed", async () => {
  const { read, client } = await start(routes, { settings: { repo: [repo] } });
  for (const [uri, expected] of Object.entries(URIS)) expect((await read(uri)).text).toMatch(expected);
  expect((await client.listResources()).resources).toMatchObject([
    { uri: "github://repo/octo/site/readme" },
    { uri: "github://repo/octo/site/pr/7", name: "octo/site#7", description: "Pull 7" },
    { uri: "github://issue/octo/site/1" },
    { uri: "github://issue/octo/site/12" },
  ]);
  await expect(read("github://repo/octo/site%2F..%2Fx/readme")).rejects.toThrow(/invalid/);
});

test("--repo confines every read, resource and prompt", async () => {
  const { read, client, text, github } = await start(routes, { settings: { repo: ["octo/shop"] } });
  for (const uri of Object.keys(URIS)) await expect(read(uri)).rejects.toThrow(/outside the allowed/);
  for (const [name, args] of Object.entries(reads).slice(2))
    expect(await text(name, args)).toMatch(/^denied: octo\/site is outside the allowed/);
  await expect(client.getPrompt({ name: "review_pr", arguments: { pr: "octo/site#7" } })).rejects.toThrow(
    /outside the allowed/,
  );
  expect(github.requests).toEqual([]);
});

test("owners, names, paths and numbers are completed within --repo", async () => {
  const { client } = await start(routes, { settings: { repo: ["octo/*"] } });
  const complete = async (ref, name, value) =>
    (
      await client.complete({
        ref,
        argument: { name, value },
        context: { arguments: { owner: "octo", name: "site" } },
      })
    ).completion.values;
  const file = { type: "ref/resource", uri: "github://repo/{owner}/{name}/file/{+path}" };
  expect(await complete(file, "owner", "O")).toEqual(["octo"]);
  expect(await complete(file, "name", "s")).toEqual(["site", "shop"]);
  expect(await complete(file, "path", "src/l")).toEqual(["src/lib/"]);
  expect(
    await complete({ type: "ref/resource", uri: "github://issue/{owner}/{name}/{number}" }, "number", ""),
  ).toEqual(["1", "12"]);
  expect(await complete({ type: "ref/prompt", name: "review_pr" }, "pr", "octo/site#")).toEqual([
    "octo/site#7",
  ]);
});

test.each([
  ["review_pr", { pr: "octo/site#7" }, /Pull 7.*11\+const b.*gh_review_pr/s],
  ["summarize_pr", { pr: "octo/site#7" }, /Pull 7.*11\+const b.*Summarize octo\/site#7/s],
  ["fix_issue", { issue: "octo/site#1" }, /Body of 1.*gh_draft_pr/s],
])("the prompt %s brings what it is about", async (name, args, expected) => {
  const { messages } = await (await start(routes)).client.getPrompt({ name, arguments: args });
  expect(messages.map(({ content }) => content.text ?? content.resource.text).join("\n")).toMatch(expected);
});

test("no argument, however odd, is an internal error", async () => {
  const { text } = await start({ ...routes, [`GET ${R}/pulls`]: [] });
  const pieces = [
    repo,
    "https://github.com/",
    "#7",
    "#",
    "@",
    "/",
    ".",
    "..",
    "...",
    "%",
    "%2F",
    ":",
    ":r1",
    ":0",
    "/job/1",
    "/blob/",
    "*",
    "{a,",
    "[",
    "(",
    "!",
    "\\",
    '"',
    "\0",
    "\n",
    "\ud800",
    "é",
    "a",
    " ",
    "9".repeat(30),
  ];
  const odd = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((chosen) => chosen.join(""));
  await fc.assert(
    fc.asyncProperty(odd, async (x) => {
      for (const [name, args] of [
        ["gh_search", { kind: "issues", query: x }],
        ["gh_list", { repo, kind: "runs", branch: x, author: x }],
        ["gh_get_issue", { issues: [x, repo + x] }],
        ["gh_get_diff", { target: `${repo}@${x}` }],
        ["gh_get_diff", { target: "octo/site#7", paths: [x] }],
        ["gh_get_history", { repo, range: x, path: x }],
        ["gh_get_ci", { target: repo + x, pattern: x }],
        ["gh_read_files", { repo, paths: [x, "src/a.ts"], pattern: x }],
        ["gh_update_issues", { issues: ["octo/site#1"], add_labels: [x] }],
        ["gh_draft_pr", { repo, title: `t${x}`, files: [{ path: x, content: x }] }],
        ["gh_draft_pr", { repo, title: "t", head: x }],
      ]) {
        expect(await text(name, args), name).not.toMatch(/^internal:/m);
      }
    }),
    { seed: 4, numRuns: 60, endOnFailure: true },
  );
});
