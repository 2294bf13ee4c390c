import { expect, test } from "vitest";
import { emulated } from "../../test/emulator.ts";
import { failure } from "../../test/fake.js";
import { times } from "../../test/fixtures.js";

const repo = "me/site";

test("an issue is opened, commented on, read and closed with its text unchanged", async () => {
  const { text, rest } = await emulated();
  const title = "don't A & B <c>";
  const body = "```cpp\nvector<int> v; // <!-- kept -->\n```";
  expect(await text("gh_create_issue", { repo, title, body, labels: ["bug"], assignees: ["@me"] })).toMatch(
    /^Opened me\/site#1 \S+$/,
  );
  expect(await rest("GET", "/issues/1")).toMatchObject({ title, body });
  expect(await text("gh_comment", { on: "me/site#1", body: "Costs 123n or $&" })).toMatch(/^Commented /);
  const read = await text("gh_get_issue", { issues: "me/site#1" });
  for (const fact of [
    `open: ${title}`,
    "[bug]; assigned @me",
    "> vector<int> v; // <!-- kept -->",
    "> Costs 123n or $&",
  ]) {
    expect(read).toContain(fact);
  }
  expect(await text("gh_update_issues", { issues: "me/site#1", state: "not_planned" })).toContain(
    "closed (not_planned)",
  );
});

test("ten issues are labelled in one call, and assignees: [] clears", async () => {
  const { text, rest } = await emulated();
  for (const n of times(10, String))
    await rest("POST", "/issues", { title: n, labels: ["needs triage", "keep"], assignees: ["me"] });
  const issues = [...times(10, (n) => `me/site#${n}`), "me/site#99"];
  const reply = await text("gh_update_issues", {
    issues,
    add_labels: ["bug"],
    remove_labels: ["Needs Triage", "absent"],
    assignees: [],
  });
  expect(reply.split("\n")).toEqual([
    ...times(10, (n) => `me/site#${n} open [keep, bug] unassigned`),
    expect.stringMatching(/^not_found: me\/site#99/),
  ]);
  for (const issue of await rest("GET", "/issues")) {
    expect(issue).toMatchObject({ labels: [{ name: "keep" }, { name: "bug" }], assignees: [] });
  }
});

test.each([
  ["gh_create_issue", { repo, title: "Second" }, /^Opened me\/site#2/],
  ["gh_comment", { on: "me/site#1", body: "Hello" }, /^Commented/],
  ["gh_update_issues", { issues: "me/site#1", add_labels: ["bug"] }, /open \[bug\]$/],
  ["gh_update_issues", { issues: "me/site#1", state: "closed" }, /closed$/],
])("%s is sent once when its answer is lost, and then looked for", async (name, args, success) => {
  const { text, rest, faults } = await emulated();
  await rest("POST", "/issues", { title: "First" });
  for (const [arrives, expected] of [
    [false, /^unknown_outcome/],
    [true, success],
  ]) {
    let attempts = 0;
    faults.next = async (route, forward) => {
      if (route.startsWith("GET")) return forward();
      attempts++;
      if (arrives) await forward();
      return failure(502, "Bad Gateway");
    };
    expect(await text(name, args)).toMatch(expected);
    expect(attempts).toBe(1);
  }
});

test("files, history and diffs of a real commit are read", async () => {
  const { text, main } = await emulated({ "src/a.ts": "one\ntwo\n" });
  expect(await text("gh_read_files", { repo, paths: ["src", "src/a.ts:2"] })).toBe(
    "== src\na.ts 8 B\n== src/a.ts:2\n2\ttwo",
  );
  expect(await text("gh_get_history", { repo })).toContain(`${main.slice(0, 7)} Add files`);
  expect(await text("gh_get_diff", { target: `${repo}@${main}` })).toContain("A src/a.ts +2");
});
