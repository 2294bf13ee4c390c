import { expect, test, vi } from "vitest";
import { failure } from "../../test/fake.js";
import {
  account,
  asListed,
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
    query.head === "octo:ferrule/x"
      ? from().map(asListed)
      : query.base === "ferrule/x"
        ? into.map(asListed)
        : [],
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
    [`GET ${R}/pulls/8`]: ours({ head: { ...head, repo: repository({ full_name: "me/site" }) } }),
  });
  expect(await text("gh_draft_pr", { ...change, pr: "8" })).toMatch(/^Added/);
  expect(github.writes().at(-1).route).toBe("PATCH /repos/me/site/git/refs/heads/ferrule/x");
});

test("an edit at any depth is read in two round trips", async () => {
  const path = "src/deep/a";
  const routes = { ...account(), ...draftRoutes({ [path]: "one\n" }) };
  const { text, github } = await start(routes);
  // No request is answered until all of its round have arrived.
  for (const [route, answer] of Object.entries(routes).filter(([route]) => /^(?:GET|GRAPHQL)/.test(route))) {
    github.routes[route] = async () => {
      const round = github.requests.length <= 3 ? 3 : 11;
      await vi.waitUntil(() => github.requests.length >= round, 10_000);
      return answer;
    };
  }
  expect(await text("gh_draft_pr", { ...change, edits: [{ ...change.edits[0], path }] })).toMatch(/^Opened/);
  expect(github.requests).toHaveLength(11 + 4);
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

const REFS = `POST ${R}/git/refs`;
const SIGN = "GRAPHQL createCommitOnBranch";
const signing = { [SIGN]: { createCommitOnBranch: { commit: { oid: "5".repeat(40) } } } };
const ruleset = { [`GET ${R}/rules/branches/main`]: [{ type: "required_signatures" }] };
const protection = {
  "GRAPHQL requiresSignatures": {
    repository: { nameWithOwner: "octo/site", ref: { refUpdateRule: { requiresSignatures: true } } },
  },
};
const refusedPush = {
  [REFS]: ({ body }) =>
    body.sha === HEAD
      ? {}
      : failure(422, "Repository rule violations found\n\nCommits must have verified signatures."),
};

test.each([ruleset, protection, refusedPush])(
  "where signatures are required, GitHub makes the commit: %#",
  async (rule) => {
    const { text, github } = await start({ ...draftRoutes({ a: "one\n", b: "" }), ...signing, ...rule });
    expect(await text("gh_draft_pr", { ...change, delete: ["b"] })).toMatch(
      /^Opened draft .*\n5555555 on ferrule\/fix-/,
    );
    expect(github.sent(REFS).at(-1).body.sha).toBe(HEAD);
    expect(github.sent(SIGN).map(({ body }) => body.variables)).toMatchObject([
      {
        nameWithOwner: "octo/site",
        parent: HEAD,
        additions: [{ path: "a", contents: btoa("two\n") }],
        deletions: [{ path: "b" }],
      },
    ]);
  },
);

test("a signed commit is added to our draft, and is not used where no rule asks for it", async () => {
  const { text, github } = await start({ ...extending(ours()), ...signing });
  await text("gh_draft_pr", { ...change, pr: "8" });
  expect(github.sent(SIGN)).toEqual([]);
  Object.assign(github.routes, ruleset);
  expect(await text("gh_draft_pr", { ...change, pr: "8" })).toMatch(/^Added 5555555/);
  expect(github.sent(MOVE)).toHaveLength(1);
});

test("a signed commit that broke off after its branch was made is finished by the same call", async () => {
  const { text, github } = await start({ ...base(), ...ruleset, [SIGN]: failure(502, "Bad") });
  expect(await text("gh_draft_pr", change)).toMatch(/^unknown_outcome/);
  const ref = github.sent(REFS)[0].body.ref.replace("refs/", "");
  Object.assign(github.routes, signing, { [`GET ${R}/git/ref/${ref}`]: { object: { sha: HEAD } } });
  expect(await text("gh_draft_pr", change)).toMatch(/^Opened draft/);
  expect(github.sent(REFS)).toHaveLength(1);
});

test("an executable bit is never dropped for a signature's sake", async () => {
  const script = { repo: "octo/site", title: "t", files: [{ path: "x.sh", content: "x", executable: true }] };
  const { text, github } = await start({ ...base(), ...signing, ...ruleset });
  expect(await text("gh_draft_pr", script)).toMatch(/^Opened.*Left out: the signature/s);
  Object.assign(github.routes, refusedPush);
  expect(await text("gh_draft_pr", script)).toMatch(/^denied: octo\/site takes only signed commits.*x\.sh/);
  expect(github.sent(SIGN)).toEqual([]);
});

test("a sign-off is a trailer of the first commit, and is asked for where it is required", async () => {
  const { text, github } = await start({ ...base(), ...account({ web_commit_signoff_required: true }) });
  expect(await text("gh_draft_pr", change)).toMatch(/^invalid: octo\/site requires a sign-off/);
  expect(github.writes()).toEqual([]);
  await text("gh_draft_pr", { ...change, body: "Why\r\n\r\nSigned-off-by: Me <me@example.com>\r\n" });
  expect(github.sent(`POST ${R}/git/commits`)[0].body.message).toMatch(
    /^Fix\n\nSigned-off-by: Me <me@example.com>\nFerrule-Change: \w+$/,
  );
});

test("a fork that is too far behind is for the person to sync", async () => {
  const FORK = "/repos/me/site";
  const { text } = await start({
    ...account({ permissions: { push: false } }),
    ...draftRoutes({ a: "one\n" }, FORK),
    [`POST ${R}/forks`]: Response.json(repository({ full_name: "me/site" }), { status: 202 }),
    [`GET ${FORK}/git/ref/heads/main`]: { object: { sha: HEAD } },
    [`POST ${FORK}/git/refs`]: failure(404, "Not Found"),
  });
  expect(await text("gh_draft_pr", change)).toMatch(
    /^conflict: The fork me\/site .*Sync fork.*workflow scope/,
  );
});

test("a draft that adds a syntax error says so, and goes ahead", async () => {
  const { text } = await start(draftRoutes({ "a.ts": "const a = f(1);\n" }));
  const edit = (replacement) =>
    text("gh_draft_pr", { ...change, edits: [{ path: "a.ts", old: "(1)", new: replacement }] });
  expect(await edit("(1")).toMatch(/^Opened draft.*add a syntax error to a\.ts, near line 1\.$/s);
  expect(await edit("(2)")).not.toContain("syntax");
});

test("an edit can replace a symbol, which the person sees, and cannot hide a protected path", async () => {
  const source = "function f() {\n  return 1;\n}\nconst b = 1;\n";
  const { text, github, asked } = await start(draftRoutes({ "a.ts": source }), {
    settings: {},
    approve: true,
  });
  const replace = (path) => text("gh_draft_pr", { ...change, edits: [{ path, new: "function f() {}" }] });
  expect(await replace(".github/actions/x.js#f")).toMatch(/^denied/);
  expect(await replace("a.ts#f")).toMatch(/^Opened draft/);
  expect(asked).toEqual([expect.stringContaining("M a.ts\n(in place of f)\n+ function f() {}")]);
  expect(github.writes()[0].body.tree).toMatchObject([
    { path: "a.ts", content: "function f() {}\nconst b = 1;\n" },
  ]);
});
