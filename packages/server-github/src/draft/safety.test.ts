import { expect, test, vi } from "vitest";
import { failure } from "../../test/fake.js";
import {
  account,
  content,
  draftRoutes,
  HEAD,
  issue,
  pull,
  R,
  repository,
  times,
  user,
} from "../../test/fixtures.js";
import { start } from "../../test/session.ts";

const change = { repo: "octo/site", title: "Fix", edits: [{ path: "a", old: "one", new: "two" }] };
const base = () => draftRoutes({ a: "one\n" });
const MOVE = `PATCH ${R}/git/refs/heads/ferrule/x`;
const head = { ref: "ferrule/x", label: "octo:ferrule/x", sha: HEAD, repo: repository() };
const ours = (fields, number = 8) => pull(number, { draft: true, head, ...fields });

const extending = (draft, from = () => [draft], into = []) => ({
  ...base(),
  [`GET ${R}/pulls/8`]: draft,
  [`GET ${R}/pulls`]: ({ query }) =>
    query.head === "octo:ferrule/x" ? from() : query.base === "ferrule/x" ? into : [],
  [`GET ${R}/git/ref/heads/ferrule/x`]: { object: { sha: HEAD } },
  [MOVE]: {},
});

test("our draft gets a commit with one parent, never forced", async () => {
  const { text, github } = await start(extending(ours()));
  expect(await text("gh_draft_pr", { ...change, pr: "#8" })).toMatch(/^Added/);
  expect(github.writes().map(({ body }) => body)).toMatchObject([
    { base_tree: "root" },
    { parents: [HEAD] },
    { force: false },
  ]);
  expect(await text("gh_draft_pr", { ...change, pr: "#8", base: "next" })).toMatch(
    /^invalid: A draft's base cannot be changed/,
  );
});

test.each([
  ["is not a draft", extending(ours({ draft: false }))],
  ["has auto-merge on", extending(ours({ auto_merge: {} }))],
  ["is someone else's", extending(ours({ user: user("other") }))],
  ["is closed", extending(ours({ state: "closed" }))],
  ["only to its own ferrule/ branches", extending(ours({ head: { ...head, ref: "main" } }))],
  [
    "only to its own ferrule/ branches",
    extending(ours({ head: { ...head, repo: repository({ full_name: "other/site" }) } })),
  ],
  ["#9 is not a draft", extending(ours(), () => [ours(), ours({ draft: false }, 9)])],
  ["is the base of octo/site#9", extending(ours(), undefined, [pull(9)])],
])("no push: %s", async (reason, routes) => {
  const { text, github } = await start(routes);
  expect(await text("gh_draft_pr", { ...change, pr: "8" })).toMatch(new RegExp(`^denied: .*${reason}`));
  expect(github.writes()).toEqual([]);
});

test("a draft that is marked ready during the upload is not pushed to", async () => {
  const states = [true, false];
  const { text, github } = await start(extending(ours(), () => [ours({ draft: states.shift() })]));
  expect(await text("gh_draft_pr", { ...change, pr: "8" })).toMatch(/^denied: .* is not a draft/);
  expect(github.sent(MOVE)).toEqual([]);
});

test("someone's push in between is kept", async () => {
  const { text, github } = await start({
    ...extending(ours()),
    [MOVE]: failure(422, "Update is not a fast forward"),
  });
  expect(await text("gh_draft_pr", { ...change, pr: "8" })).toMatch(/^conflict: Someone pushed/);
  expect(github.sent(MOVE)).toHaveLength(1);
});

test("a plan without drafts gets no ready pull request instead", async () => {
  const refusal = failure(422, "Validation Failed", {
    errors: [{ message: "Draft pull requests are not supported in this repository." }],
  });
  const { text, github } = await start({ ...base(), [`POST ${R}/pulls`]: refusal });
  expect(await text("gh_draft_pr", change)).toMatch(
    /^denied: octo\/site does not allow drafts.* The commit is on ferrule\/fix-/,
  );
  expect(github.sent(`POST ${R}/pulls`).map(({ body }) => body.draft)).toEqual([true]);
});

test("a pull request that comes back as ready is closed", async () => {
  const { text, github } = await start({
    ...base(),
    [`POST ${R}/pulls`]: pull(8),
    [`PATCH ${R}/issues/8`]: issue(8),
  });
  expect(await text("gh_draft_pr", change)).toMatch(
    /^conflict: GitHub opened octo\/site#8 as ready, not as a draft, so it was closed/,
  );
  expect(github.writes().at(-1).body).toEqual({ state: "closed" });
});

test("a truncated tree is not taken to mean that a file is new", async () => {
  const { text } = await start({ ...base(), [`GET ${R}/git/trees/root`]: { tree: [], truncated: true } });
  expect(await text("gh_draft_pr", { ...change, edits: [], files: [{ path: "a", content: "x" }] })).toMatch(
    /^too_large/,
  );
});

test("without push access it waits for a fork, commits there and opens the draft here", async () => {
  const FORK = "/repos/me/site-1";
  const readiness = [failure(409, "Git Repository is empty."), { object: { sha: HEAD } }];
  const { text, github, asked } = await start(
    {
      ...account({ private: false, permissions: { push: false } }),
      ...draftRoutes({ a: "one\n" }, FORK),
      [`POST ${R}/forks`]: Response.json(repository({ full_name: "me/site-1" }), { status: 202 }),
      [`GET ${FORK}/git/ref/heads/main`]: () => readiness.shift(),
    },
    { settings: { repo: ["octo/site"] }, approve: true },
  );
  expect(await text("gh_draft_pr", change)).toMatch(
    /^Opened draft octo\/site#8 .*\n\w{7} on me:ferrule\/fix-/,
  );
  expect(asked[0]).toContain("through a fork owned by me");
  expect(readiness).toEqual([]);
  expect(github.writes().map(({ route }) => route.slice(5))).toEqual([
    `${R}/forks`,
    `${FORK}/git/trees`,
    `${FORK}/git/commits`,
    `${FORK}/git/refs`,
    `${R}/pulls`,
  ]);
  expect(await text("gh_read_files", { repo: "me/site-1", paths: ["a"] })).toMatch(/^denied/);
});

test("a draft in our fork gets its next commit there", async () => {
  const fork = repository({ full_name: "me/site", parent: repository() });
  const inFork = Object.entries(extending(ours())).map(([route, answer]) => [
    route.replace("octo/", "me/"),
    answer,
  ]);
  const { text, github } = await start({
    ...Object.fromEntries(inFork),
    "GET /repos/me/site": fork,
    [`GET ${R}/pulls`]: [],
    [`GET ${R}/pulls/8`]: ours({ head: { ...head, repo: fork } }),
  });
  expect(await text("gh_draft_pr", { ...change, pr: "8" })).toMatch(/^Added/);
  expect(github.writes().at(-1).route).toBe("PATCH /repos/me/site/git/refs/heads/ferrule/x");
});

test("an edit at any depth is read in two round trips", async () => {
  const path = "src/deep/a";
  const routes = { ...account(), ...draftRoutes({ [path]: "one\n" }) };
  const { text, github } = await start(routes);
  // No request is answered until all of its round have arrived.
  for (const [route, answer] of Object.entries(routes).filter(([route]) => route.startsWith("GET"))) {
    github.routes[route] = async () => {
      const round = github.requests.length <= 3 ? 3 : 9;
      await vi.waitUntil(() => github.requests.length >= round, 10_000);
      return answer;
    };
  }
  expect(await text("gh_draft_pr", { ...change, edits: [{ ...change.edits[0], path }] })).toMatch(/^Opened/);
  expect(github.requests).toHaveLength(9 + 4);
});

test("a folder or file fetched by path is used only if its hash is right", async () => {
  const { text, github } = await start({
    ...draftRoutes({ "src/a": "one\nkept\n" }),
    [`GET ${R}/git/trees/${HEAD}:src`]: { sha: "other", tree: [] },
    [`GET ${R}/contents/src/a`]: content("src/a", "one\n"),
  });
  await text("gh_draft_pr", { ...change, edits: [{ ...change.edits[0], path: "src/a" }] });
  expect(github.writes()[0].body.tree).toMatchObject([{ content: "two\nkept\n" }]);
});

test("a draft cannot show a fork outside --repo, unless it is the user's own", async () => {
  const { text } = await start(base(), { settings: { repo: ["octo/site"], write: ["octo/site"] } });
  const from = (head) => text("gh_draft_pr", { repo: "octo/site", title: "Theirs", head });
  expect(await from("other:secret")).toMatch(/^denied: other\/site is outside the allowed/);
  expect(await from("me:topic")).toMatch(/^Opened draft/);
});

test("a hundred empty files stay within the writes allowed in a minute", async () => {
  const { text, github } = await start({ ...base(), [`POST ${R}/git/blobs`]: { sha: "empty" } });
  const files = times(100, (n) => ({ path: `p${n}.py`, content: "" }));
  expect(await text("gh_draft_pr", { repo: "octo/site", title: "Packages", files })).toMatch(/^Opened/);
  expect(github.sent(`POST ${R}/git/blobs`)).toHaveLength(1);
});
