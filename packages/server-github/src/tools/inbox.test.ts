import { expect, test } from "vitest";
import { times } from "../../test/fixtures.js";
import { inboxRoutes, issueNode, pullNode } from "../../test/graph.js";
import { start } from "../../test/session.ts";

test("one request gives what needs the user, most urgent first, each item once", async () => {
  const { text, github } = await start(
    inboxRoutes({
      reviews: [
        pullNode(1),
        pullNode(2, { updatedAt: "2026-02-01T00:00:00Z" }),
        pullNode(3, { isDraft: true }),
      ],
      authored: [
        pullNode(4, { statusCheckRollup: { state: "PENDING" }, reviewDecision: "REVIEW_REQUIRED" }),
        pullNode(5, { statusCheckRollup: { state: "SUCCESS" }, reviewDecision: "APPROVED" }),
        pullNode(6, {
          statusCheckRollup: { state: "FAILURE" },
          reviewDecision: "APPROVED",
          mergeable: "CONFLICTING",
        }),
      ],
      assigned: [issueNode(7), pullNode(4)],
      mentions: [issueNode(7), issueNode(8, { title: "Two\nlines" })],
    }),
  );
  expect(await text("gh_inbox", {})).toBe(`reviews asked of you:
octo/site#2 Item 2 @ana 2026-02-01
octo/site#1 Item 1 @ana 2026-03-04
your pull requests that need work:
octo/site#6 Item 6 (checks failure, approved, conflicts) 2026-03-04
your approved pull requests:
octo/site#5 Item 5 (checks success, approved) 2026-03-04
assigned to you:
octo/site#7 Item 7 @ana 2026-03-04
mentions:
octo/site#8 Two lines @ana 2026-03-04
drafts that ask for your review:
octo/site#3 Item 3 @ana 2026-03-04
your other pull requests:
octo/site#4 Item 4 (checks pending, review required) 2026-03-04`);
  expect(github.requests).toHaveLength(1);
});

test("it stays within --repo, takes a time, and says what it did not read", async () => {
  const mentions = [issueNode(99, { repo: "other/secret" }), ...times(60, issueNode)];
  const { text, github } = await start(inboxRoutes({ mentions }), { settings: { repo: ["octo/*"] } });
  const reply = await text("gh_inbox", { since: "2026-03-01" });
  expect(reply).not.toContain("secret");
  expect(reply).toContain("Left out: 11 older mentions in user:octo");
  expect(github.requests[0].body.variables.mentions).toContain("user:octo updated:>=2026-03-01T00:00:00Z");
  expect(await text("gh_inbox", { repo: "other/secret" })).toMatch(/^denied/);
  expect(await text("gh_inbox", { since: "x repo:other/secret" })).toMatch(/^invalid/);
});

test("a token that cannot read checks gets the rest, and one line", async () => {
  const data = inboxRoutes({ authored: times(2, pullNode) })["GRAPHQL search("];
  const errors = [0, 1].map((index) => ({
    type: "FORBIDDEN",
    message: "Resource not accessible",
    path: ["authored", "nodes", index, "statusCheckRollup"],
  }));
  const { text } = await start({ "GRAPHQL search(": Response.json({ data, errors }) });
  expect(await text("gh_inbox", {})).toMatch(/#1 Item 1 .*\n.*#2 Item 2 .*\nLeft out: some checks, [^\n]*$/);
});

test("each search names issues or pull requests, since some tokens cannot ask for both", async () => {
  const { text, github } = await start(inboxRoutes({ assigned: [pullNode(1)], mentions: [pullNode(2)] }));
  expect(await text("gh_inbox", {})).toMatch(/^assigned to you:\n.*#1 .*\nmentions:\n.*#2 /);
  for (const query of Object.values(github.requests[0].body.variables))
    expect(query).toMatch(/\bis:(?:issue|pr) /);
});

test("an empty inbox says how far it looked", async () => {
  const { text } = await start(inboxRoutes({}));
  expect(await text("gh_inbox", { repo: "octo/site", since: "2026-03-01" })).toBe(
    "Nothing open in octo/site that changed since 2026-03-01T00:00:00Z needs you.",
  );
});
