import { expect, test } from "vitest";
import { failure } from "../../test/fake.js";
import {
  asListed,
  comment,
  issue,
  issueRoutes,
  pull,
  pullRoutes,
  R,
  repository,
  reviewComment,
  times,
  user,
} from "../../test/fixtures.js";
import { start } from "../../test/session.ts";

test("labels and assignees that GitHub drops silently are reported", async () => {
  const kept = issue(1, { assignees: [user("old")] });
  const { text } = await start({
    [`GET ${R}/issues/1`]: kept,
    [`PATCH ${R}/issues/1`]: kept,
    [`POST ${R}/issues`]: issue(2),
  });
  expect(await text("gh_update_issues", { issues: ["octo/site#1"], assignees: ["new"] })).toMatch(
    /^denied: GitHub ignored assigning @new, unassigning @old/,
  );
  expect(await text("gh_create_issue", { repo: "octo/site", title: "t", labels: ["bug"] })).toMatch(
    /^Opened octo\/site#2 .*\nGitHub ignored label bug/,
  );
});

test.each([
  [{ draft: true }, { add_labels: ["bug"] }, /^octo\/site#7 open \[bug\]/],
  [{ draft: true }, { add_labels: ["auto-merge"] }, /^denied: .* could set off a merge/],
  [{}, { add_labels: ["bug"] }, /^denied: .* is not a draft/],
  [{}, { remove_labels: ["do not merge"] }, /^denied: .* is not a draft/],
  [{ draft: true, user: user("other") }, { title: "No longer WIP" }, /^denied: .* is someone else's/],
])("a pull request %j, given %j", async (fields, change, expected) => {
  const { call, github } = await start({
    ...pullRoutes(fields),
    [`POST ${R}/issues/7/labels`]: [{ name: "bug" }],
  });
  const { text, isError } = await call("gh_update_issues", { issues: ["octo/site#7"], ...change });
  expect(text).toMatch(expected);
  expect(github.writes()).toHaveLength(isError ? 0 : 1);
});

test("a failure halfway says what was done", async () => {
  const { text } = await start({
    ...issueRoutes(1),
    [`POST ${R}/issues/1/labels`]: [{ name: "bug" }],
    [`PATCH ${R}/issues/1`]: failure(403, "No"),
  });
  expect(
    await text("gh_update_issues", { issues: ["octo/site#1"], add_labels: ["bug"], state: "closed" }),
  ).toMatch(/^denied: .* after adding labels/);
});

test("one body is not written over several issues", async () => {
  const { text } = await start();
  expect(await text("gh_update_issues", { issues: ["octo/site#1", "octo/site#2"], body: "" })).toMatch(
    /^invalid: .* several issues/,
  );
});

const one = { issues: ["octo/site#1"] };
const sent = (github) => github.writes().map(({ route, body }) => [route.replace(R, ""), body]);

test("a mistyped label is refused with the near names, since GitHub would create it", async () => {
  const { text, github } = await start(issueRoutes(1));
  const expected = /^not_found: octo\/site has no label "bgu". The nearest are: bug,/;
  expect(await text("gh_update_issues", { ...one, add_labels: ["bgu"] })).toMatch(expected);
  expect(await text("gh_create_issue", { repo: "octo/site", title: "t", labels: ["bgu"] })).toMatch(expected);
  expect(github.writes()).toEqual([]);
});

test("not_planned on a closed issue is not reported as done", async () => {
  const { text } = await start(issueRoutes(1, { state: "closed", state_reason: "completed" }));
  expect(await text("gh_update_issues", { ...one, state: "not_planned" })).toMatch(
    /^conflict: .* already closed.* Reopen it first/,
  );
});

test("50 issues are labelled and closed in 50 writes, and keep their other labels", async () => {
  const routesOf = (n) => ({
    ...issueRoutes(n, { labels: [{ name: "old" }] }),
    [`PATCH ${R}/issues/${n}`]: ({ body }) =>
      issue(n, { state: body.state, labels: body.labels.map((name) => ({ name })) }),
  });
  const { text, github } = await start(Object.assign({}, ...times(50, routesOf)));
  const issues = times(50, (n) => `octo/site#${n}`);
  expect(
    (await text("gh_update_issues", { issues, add_labels: ["BUG"], state: "closed" })).split("\n"),
  ).toEqual(issues.map((name) => `${name} closed [old, bug]`));
  expect(github.writes()).toHaveLength(50);
});

const milestones = { [`GET ${R}/milestones`]: [{ number: 4, title: "v2" }] };
const planned = { milestone: { number: 4, title: "v2" }, type: { name: "Bug" } };

test("a milestone, type, parent and blockers are set in one call", async () => {
  const { text, github } = await start({
    ...Object.assign({}, ...times(4, (n) => issueRoutes(n))),
    ...milestones,
    [`PATCH ${R}/issues/1`]: issue(1, planned),
    [`POST ${R}/issues/2/sub_issues`]: issue(2),
    [`GET ${R}/issues/1/dependencies/blocked_by`]: [issue(4)],
    [`POST ${R}/issues/1/dependencies/blocked_by`]: issue(3),
    [`DELETE ${R}/issues/1/dependencies/blocked_by/1004`]: issue(4),
  });
  expect(
    await text("gh_update_issues", {
      ...one,
      milestone: "V2",
      type: "bug",
      parent: "#2",
      add_blockers: ["3"],
      remove_blockers: ["octo/site#4"],
    }),
  ).toBe(
    "octo/site#1 open milestone v2 type Bug; parent octo/site#2; blocked by octo/site#3; not blocked by octo/site#4",
  );
  expect(sent(github)).toEqual([
    ["PATCH /issues/1", { milestone: 4, type: "bug" }],
    ["POST /issues/2/sub_issues", { sub_issue_id: 1001, replace_parent: true }],
    ["POST /issues/1/dependencies/blocked_by", { issue_id: 1003 }],
    ["DELETE /issues/1/dependencies/blocked_by/1004", undefined],
  ]);
});

test("they are cleared by an empty string, and a duplicate is closed as one", async () => {
  const { text, github } = await start({
    ...issueRoutes(1, { ...planned, parent_issue_url: issue(2).url }),
    ...issueRoutes(2),
    [`PATCH ${R}/issues/1`]: issue(1, { state: "closed", state_reason: "duplicate" }),
    [`DELETE ${R}/issues/2/sub_issue`]: issue(2),
  });
  expect(
    await text("gh_update_issues", { ...one, milestone: "", type: "", parent: "", duplicate_of: "#2" }),
  ).toBe("octo/site#1 closed (duplicate) of octo/site#2 milestone none type none; no parent");
  expect(sent(github)).toEqual([
    [
      "PATCH /issues/1",
      { state: "closed", state_reason: "duplicate", duplicate_issue_id: 1002, milestone: null, type: null },
    ],
    ["DELETE /issues/2/sub_issue", { sub_issue_id: 1001 }],
  ]);
});

test("a new issue takes them too, and what GitHub drops is named", async () => {
  const { text, github } = await start({
    ...issueRoutes(1),
    ...milestones,
    [`POST ${R}/issues`]: issue(2, { parent_issue_url: issue(1).url }),
  });
  expect(
    await text("gh_create_issue", {
      repo: "octo/site",
      title: "t",
      milestone: "v2",
      type: "Bug",
      parent: "#1",
    }),
  ).toMatch(/\nGitHub ignored the milestone, the type\./);
  expect(sent(github)).toEqual([
    ["POST /issues", { title: "t", milestone: 4, type: "Bug", parent_issue_id: 1001 }],
  ]);
});

test("a tie to an issue in a public repository counts as a public write", async () => {
  const { text, github } = await start({
    ...issueRoutes(1),
    "GET /repos/octo/open": repository({ full_name: "octo/open", private: false }),
    "GET /repos/octo/open/issues/2": issue(2, { repository_url: "https://api.github.com/repos/octo/open" }),
  });
  expect(await text("gh_update_issues", { ...one, parent: "octo/open#2" })).toMatch(/^denied: .*\(public\)/);
  expect(github.writes()).toEqual([]);
});

test.each([
  [{ reviewers: ["@ana", "octo/web"] }, [], /review asked of @ana @octo\/web$/],
  [{ reviewers: ["outsider"] }, [], /^denied: GitHub did not ask @outsider/],
  [{ assignees: ["ana"] }, [], /assigned @ana$/],
  [{ add_labels: ["area: docs"] }, ["area:*"], /\[area: docs\]$/],
  [{ add_labels: ["bug"] }, ["area:*"], /^denied: .* --pr-label/, 0],
  [{ add_labels: ["auto-merge"] }, ["*"], /^denied/, 0],
  [{ add_labels: ["ok-to-test"] }, ["*"], /^denied/, 0],
  [{ add_labels: ["claude"] }, ["*"], /^denied/, 0],
  [{ remove_labels: ["do-not-merge/hold"] }, ["*"], /^denied/, 0],
  [{ remove_labels: ["WIP"] }, ["*"], /^denied/, 0],
  [{ milestone: "v2" }, ["*"], /^denied: .* is someone else's/, 0],
  [{ reviewers: ["Copilot"] }, [], /^denied: .* coding agent/, 0],
  [{ reviewers: ["copilot-pull-request-reviewer"] }, [], /^denied: .* coding agent/, 0],
  [{ add_labels: ["autosubmit"] }, ["*"], /^denied: .* merge/, 0],
  [{ add_labels: ["request-ci"] }, ["*"], /^denied: .* merge/, 0],
  [{ add_labels: ["codex-review"] }, ["*"], /^denied: .* coding agent/, 0],
  [{ add_labels: ["ai: Claude"] }, ["*"], /^denied: .* coding agent/, 0],
  [{ assignees: ["bors"] }, [], /^denied: .* bot/, 0],
  [{ reviewers: ["other/web"] }, [], /^invalid: other\/web is not a team of octo/, 0],
  [{ reviewers: ["octo/claude/x"] }, [], /^invalid: .* not a team of octo/, 0],
  [{ reviewers: ["octo/claude"] }, [], /^denied: .* coding agent/, 0],
])(
  "someone else's pull request, given %j under --pr-label %j",
  async (change, prLabel, expected, writes = 1) => {
    const { text, github } = await start(
      {
        ...pullRoutes({ user: user("other") }),
        [`POST ${R}/issues/7/labels`]: [{ name: "area: docs" }],
        [`PATCH ${R}/issues/7`]: issue(7, { assignees: [user("ana")] }),
        [`POST ${R}/pulls/7/requested_reviewers`]: asListed(pull(7, { requested_reviewers: [user("ana")] })),
      },
      { settings: { write: ["octo/*"], prLabel } },
    );
    expect(await text("gh_update_issues", { issues: ["octo/site#7"], ...change })).toMatch(expected);
    expect(github.writes()).toHaveLength(writes);
  },
);

test("a comment's reference edits that comment, if it is the user's own, and never the issue", async () => {
  const own = { user: user("me"), issue_url: issue(1).url };
  const { text, github } = await start({
    ...issueRoutes(1, {}, [comment(5, "Tpyo", own)]),
    [`GET ${R}/issues/comments/5`]: comment(5, "Tpyo", own),
    [`GET ${R}/issues/comments/6`]: comment(6, "Theirs", { issue_url: issue(1).url }),
    [`GET ${R}/pulls/comments/8`]: reviewComment(8, "Tpyo", { user: user("me") }),
    [`PATCH ${R}/issues/comments/5`]: comment(5, "Typo"),
    [`PATCH ${R}/pulls/comments/8`]: reviewComment(8, "Typo"),
  });
  const edit = (reference, more = {}) =>
    text("gh_update_issues", { issues: [reference], body: "Typo", ...more });
  expect(await text("gh_get_issue", one)).toContain("@me 2026-03-04 octo/site#1:c5");
  expect(await edit("octo/site#1:c5")).toMatch(/^Edited/);
  expect(await edit("octo/site#7:r8")).toMatch(/^Edited/);
  expect(await edit("https://github.com/octo/site/issues/1#issuecomment-6")).toMatch(
    /^denied: .* is by @reviewer/,
  );
  expect(await edit("octo/site#2:c5")).toMatch(/^not_found/);
  expect(await edit("octo/site#1:c5", { body: "/merge" })).toMatch(/^denied/);
  expect(await edit("octo/site#1:c5", { state: "closed" })).toMatch(/^invalid: .* is a comment/);
  expect(sent(github).map(([route]) => route)).toEqual([
    "PATCH /issues/comments/5",
    "PATCH /pulls/comments/8",
  ]);
});

test("a review's link does not overwrite the description of its pull request", async () => {
  const { text, github } = await start(pullRoutes({ draft: true }));
  const issues = ["https://github.com/octo/site/pull/7#pullrequestreview-3"];
  expect(await text("gh_update_issues", { issues, body: "Typo" })).toMatch(/^invalid: .* is a review/);
  expect(github.writes()).toEqual([]);
});

test("a new parent takes the issue from its old one, which must be allowed too", async () => {
  const routes = (old) => ({
    ...issueRoutes(1, { parent_issue_url: `https://api.github.com/repos/${old}/issues/3` }),
    ...issueRoutes(2),
    ...issueRoutes(3),
    [`POST ${R}/issues/2/sub_issues`]: issue(2),
  });
  const settings = { repo: ["octo/*"], write: ["octo/*"] };
  const outside = await start(routes("other/plans"), { settings });
  expect(await outside.text("gh_update_issues", { ...one, parent: "#2" })).toMatch(
    /^denied: other\/plans is outside/,
  );
  expect(outside.github.writes()).toEqual([]);
  const { text, github } = await start(routes("octo/site"), { settings });
  expect(await text("gh_update_issues", { ...one, parent: "#2" })).toBe(
    "octo/site#1 open; parent octo/site#2 (was octo/site#3)",
  );
  expect(github.writes()).toHaveLength(1);
});
