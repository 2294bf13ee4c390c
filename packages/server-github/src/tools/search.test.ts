import { expect, test } from "vitest";
import { issue, times } from "../../test/fixtures.js";
import { API, start } from "../../test/session.ts";
import { RepoScope } from "../api/scope.ts";
import { confine } from "../policy/query.ts";

const ISSUES = "GET /search/issues";
const found = (items, fields) => ({ total_count: items.length, incomplete_results: false, items, ...fields });

test.each([
  ["issues", "c++ & a=b #1", [], "c++ & a=b #1 is:issue"],
  ["prs", 'fix "is:issue"', [], 'fix "is:issue" is:pull-request'],
  ["prs", "is:pr fix", ["octo/site"], "is:pr fix repo:octo/site"],
  ["issues", "fix", ["octo/site", "acme/*"], "fix is:issue repo:octo/site user:acme"],
  ["issues", "fix repo:acme/a", ["octo/site", "acme/*"], "fix is:issue repo:acme/a"],
  ["issues", "org:octo fix", ["octo/site", "acme/*"], "fix is:issue repo:octo/site"],
  ["issues", 'user:@me "repo:a/b" -repo:c/d', [], '"repo:a/b" -repo:c/d is:issue user:@me'],
  ["issues", "org:acme fix", ["*/site"], "fix is:issue repo:acme/site"],
])("%s: %j under --repo %j", async (kind, query, repo, q) => {
  const { text, github } = await start({ [ISSUES]: found([]) }, { settings: { repo } });
  expect(await text("gh_search", { kind, query })).toBe("(no results)");
  expect(github.sent(ISSUES)[0].query.q).toBe(q);
});

test("on github.com, several places are joined by OR", () => {
  const scope = { patterns: ["octo/site", "acme/*"] };
  expect(confine("a OR b", "issues", scope, true)).toMatchObject({
    q: "(a OR b) is:issue (repo:octo/site OR user:acme)",
    advanced_search: "true",
  });
});

test("on github.com, two repositories in a query mean either, and an OR cannot leave --repo", () => {
  const q = (query, repo) => confine(query, "prs", new RepoScope({ repo, write: [], allow: [] }), true).q;
  expect(q("repo:a/b repo:c/d x", [])).toBe("x is:pull-request (repo:a/b OR repo:c/d)");
  expect(q("repo:a/b x OR y", ["a/b"])).toBe("(repo:a/b x OR y) is:pull-request (repo:a/b)");
  expect(q("fails (sometimes", [])).toBe("fails (sometimes is:pull-request");
  expect(q("repo:a/b x OR y", [])).toBe("(repo:a/b x OR y) is:pull-request");
});

test("a count is not shown if the search could match outside --repo, even when its first page does not", async () => {
  const { text } = await start({ [ISSUES]: found(times(77, issue)) }, { settings: { repo: ["octo/si*"] } });
  expect(await text("gh_search", { kind: "issues", query: "x" })).toContain("More: more results");
  expect(await text("gh_search", { kind: "issues", query: "x repo:octo/site" })).toContain(
    "More: 47 results",
  );
  expect(await text("gh_search", { kind: "issues", query: "x org:acme" })).toMatch(/^denied: acme/);
});

test("results outside --repo are neither shown nor counted", async () => {
  const items = [issue(1), issue(2, { repository_url: `${API}/repos/octo/secret` })];
  const { text } = await start(
    { [ISSUES]: found(items, { total_count: 5000 }) },
    { settings: { repo: ["octo/site"] } },
  );
  expect(await text("gh_search", { kind: "issues", query: "org:octo" })).toBe(
    "octo/site:\n#1 open Issue 1 @reporter",
  );
  expect(await text("gh_search", { kind: "issues", query: "repo:octo/secret" })).toMatch(/^denied/);
});

test("paging stops at GitHub's 1,000, and says so, as it does of a timed-out search", async () => {
  const { pages } = await start({ [ISSUES]: found(times(1200, issue), { incomplete_results: true }) });
  const replies = await pages("gh_search", { kind: "issues", query: "x" });
  expect(replies[0].text).toMatch(
    /Left out: .*timed out.*\nLeft out: 200 results, GitHub gives only 1,000.*More: 970 results/s,
  );
  expect(replies).toHaveLength(34);
});

test("a code result shows the matching line", async () => {
  const text_matches = [
    { property: "content", fragment: "above\n  parse<T>(x)\nbelow", matches: [{ text: "parse" }] },
  ];
  const { text, github } = await start({
    "GET /search/code": found([{ path: "a.ts", repository: { full_name: "octo/site" }, text_matches }]),
  });
  expect(await text("gh_search", { kind: "code", query: "parse" })).toBe("octo/site:\na.ts\n> parse<T>(x)");
  expect(github.requests[0].headers.accept).toContain("text-match");
});

test.each([
  ["3.17.4", undefined],
  ["3.18.0", "true"],
  ["4.0.0", "true"],
])("Enterprise Server %s gets advanced_search=%s", async (installed_version, expected) => {
  const { text, github } = await start({ [ISSUES]: found([]), "GET /meta": { installed_version } });
  await text("gh_search", { kind: "issues", query: "a OR b" });
  expect(github.sent(ISSUES)[0].query.advanced_search).toBe(expected);
});
