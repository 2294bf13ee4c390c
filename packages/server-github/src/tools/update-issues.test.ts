import { expect, test } from "vitest";
import { failure } from "../../test/fake.js";
import { issue, issueRoutes, pullRoutes, R, user } from "../../test/fixtures.js";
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
