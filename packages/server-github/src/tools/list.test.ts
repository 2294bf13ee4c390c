import { expect, test } from "vitest";
import { failure } from "../../test/fake.js";
import { asListed, issue, pull, R, run, times, user } from "../../test/fixtures.js";
import { API, start } from "../../test/session.ts";

const repo = "octo/site";

test("issues leave pull requests out, and paging gives each once", async () => {
  const all = times(150, (n) => issue(n, n % 3 === 0 ? { pull_request: {} } : {}));
  const { whole, github } = await start({ [`GET ${R}/issues`]: all });
  const listed = await whole("gh_list", { repo, kind: "issues", labels: ["bug", "p 1"], author: "@me" });
  expect(listed.match(/^#\d+/gm)).toEqual(
    all.filter((each) => !each.pull_request).map(({ number }) => `#${number}`),
  );
  expect(github.requests.at(-1).query).toMatchObject({ labels: "bug,p 1", creator: "me" });
});

test("pull requests take the filters that their route lacks", async () => {
  const merged = { state: "closed", merged_at: "2026-03-05", labels: [{ name: "Bug" }] };
  const pulls = [
    pull(1, merged),
    pull(2, { ...merged, merged_at: null }),
    pull(3, { ...merged, user: user("other") }),
    pull(4, { ...merged, labels: [] }),
  ];
  const { text } = await start({ [`GET ${R}/pulls`]: pulls.map(asListed) });
  expect(
    await text("gh_list", {
      repo,
      kind: "prs",
      state: "merged",
      labels: "bug",
      author: "me",
      branch: "main",
    }),
  ).toMatch(/^#1 merged Pull 1 \[Bug\] @me topic 2026-03-04\nLeft out: .* a fork's branch/);
  expect(await text("gh_list", { repo, kind: "tags", author: "me" })).toMatch(
    /^invalid: tags cannot be filtered by author/,
  );
});

test.each([
  [
    "branches",
    "branches",
    [{ name: "main", commit: { sha: "abcdef012" }, protected: true }],
    "main abcdef0 protected",
  ],
  ["labels", "labels", [{ name: "bug", description: "Broken\nMore: x" }], "bug - Broken More: x"],
  [
    "releases",
    "releases",
    [{ tag_name: "v1", name: "One", published_at: "2026-01-02T", body: "Notes" }],
    "v1 2026-01-02 One\n> Notes",
  ],
  [
    "milestones",
    "milestones",
    [{ title: "v2", due_on: "2026-05-01T00:00:00Z", open_issues: 3, closed_issues: 9 }],
    "v2 open due 2026-05-01 (3 open, 9 closed)",
  ],
  [
    "runs",
    "actions/runs",
    { workflow_runs: [run(40, "failure")] },
    "octo/site/run/40 failure CI (pull_request) topic@a1b2c3d 2026-03-04",
  ],
])("%s", async (kind, path, answer, expected) => {
  expect(
    await (await start({ [`GET ${R}/${path}`]: answer })).text("gh_list", { repo, kind, limit: 1 }),
  ).toBe(expected);
});

test("alerts of three kinds come together, past a kind that is off, and never with the secret", async () => {
  const alert = (number) => ({
    number,
    dependency: { package: { name: "left-pad" }, manifest_path: "package.json" },
    security_advisory: { severity: "high", summary: "Pads wrongly", cve_id: "CVE-1" },
    security_vulnerability: { vulnerable_version_range: "< 2", first_patched_version: { identifier: "2.0" } },
  });
  const link = `<${API}/repositories/1/dependabot/alerts?after=abc>; rel="next"`;
  const { text, github } = await start({
    [`GET ${R}/dependabot/alerts`]: ({ query }) =>
      query.after === "abc" ? [alert(2)] : Response.json([alert(1)], { headers: { link } }),
    [`GET ${R}/code-scanning/alerts`]: failure(403, "Code scanning is not enabled"),
    [`GET ${R}/secret-scanning/alerts`]: [{ number: 3, secret_type: "key", secret: "hunter2" }],
  });
  expect((await text("gh_list", { repo, kind: "alerts" })).split("\n")).toEqual([
    "Dependabot:",
    ...times(2, (n) => `${n} high left-pad < 2 in package.json, fixed in 2.0: Pads wrongly CVE-1`),
    expect.stringMatching(/^denied: .*Code scanning is not enabled/),
    "secret scanning:",
    "3 key",
  ]);
  expect(github.sent(`GET ${R}/secret-scanning/alerts`)[0].query).toMatchObject({
    hide_secret: "true",
    state: "open",
  });
});

test("a ref in the reference is not ignored: it names a release, or the branch of runs", async () => {
  const { text, github } = await start({
    [`GET ${R}/releases/tags/web/v1`]: { tag_name: "web/v1", published_at: "2026-01-02T", body: "Old notes" },
    [`GET ${R}/actions/runs`]: { workflow_runs: [] },
  });
  const link = "https://github.com/octo/site/releases/tag/web%2Fv1";
  expect(await text("gh_list", { repo: link, kind: "releases" })).toBe("web/v1 2026-01-02\n> Old notes");
  await text("gh_list", { repo: "octo/site@next", kind: "runs" });
  expect(github.requests.at(-1).query.branch).toBe("next");
});

test("a branch's pull request is found among 3,000 without paging", async () => {
  const wanted = asListed(pull(1, { head: { ref: "old", label: "octo:old" } }));
  const { text, github } = await start({
    [`GET ${R}/pulls`]: ({ query }) =>
      query.head === "octo:old"
        ? [wanted]
        : query.head || query.base
          ? []
          : times(3000, (n) => asListed(pull(n))),
  });
  expect(await text("gh_list", { repo, kind: "prs", branch: "octo:old" })).toBe(
    "#1 open Pull 1 @me old 2026-03-04",
  );
  expect(github.requests).toHaveLength(1);
  expect(await text("gh_list", { repo, kind: "prs", branch: "old" })).toMatch(/^#1 open/);
});

test.each([
  ["releases", "releases/latest", /^v2 .*\n> New$/],
  ["runs", "actions/workflows/ci.yml", /^octo\/site\/run\/40 failure/],
  ["issues", "issues?q=is%3Aclosed+label%3Abug", /#3 open/],
])("%s of the link %s", async (kind, tail, expected) => {
  const { text } = await start({
    [`GET ${R}/releases/latest`]: { tag_name: "v2", body: "New", published_at: "2026-01-02T00:00:00Z" },
    [`GET ${R}/actions/workflows/ci.yml/runs`]: { workflow_runs: [run(40, "failure")] },
    "GET /search/issues": ({ query }) => ({
      items: query.q === "is:closed label:bug is:issue repo:octo/site" ? [issue(3)] : [],
    }),
  });
  expect(await text("gh_list", { repo: `https://github.com/octo/site/${tail}`, kind })).toMatch(expected);
});
