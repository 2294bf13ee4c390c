import { expect, test } from "vitest";
import { failure } from "../../test/fake.js";
import {
  comment,
  issue,
  pullRoutes,
  R,
  repository,
  reviewComment,
  threadStates,
  user,
} from "../../test/fixtures.js";
import { API, start } from "../../test/session.ts";

const REPLY = `POST ${R}/pulls/7/comments/30/replies`;
const thread = (fields) => ({
  ...pullRoutes(fields),
  [`GET ${R}/pulls/comments/32`]: reviewComment(32, "Because", { in_reply_to_id: 30 }),
  "GRAPHQL isResolved comments": threadStates({ 30: false }),
  "GRAPHQL resolveReviewThread": { resolveReviewThread: { thread: { isResolved: true } } },
  [REPLY]: comment(33, "Done"),
});
const args = { on: "octo/site#7:r32", body: "Done" };

test("a reply goes to the thread's first comment, and resolves it on a draft", async () => {
  const { text, github } = await start(thread({ draft: true }));
  expect(await text("gh_comment", { ...args, resolve: true })).toMatch(/^Replied and resolved/);
  expect(github.writes()).toMatchObject([
    { route: REPLY, body: { body: "Done" } },
    { body: { variables: { id: "T_30" } } },
  ]);
  expect(await text("gh_comment", { ...args, on: "octo/site#8:r32" })).toMatch(
    /^not_found: octo\/site#8 has no thread/,
  );
});

test("a thread of a ready pull request can be answered and not resolved", async () => {
  const { text, github } = await start(thread());
  expect(await text("gh_comment", { ...args, resolve: true })).toMatch(
    /^denied: octo\/site#7 is not a draft/,
  );
  expect(github.writes()).toEqual([]);
  expect(await text("gh_comment", args)).toMatch(/^Replied http/);
});

test("a lost reply is found, and a failure to resolve does not invite a second one", async () => {
  const { text, github } = await start({
    ...thread({ draft: true }),
    [REPLY]: failure(502, "Bad"),
    [`GET ${R}/pulls/7/comments`]: () => [
      reviewComment(33, "Done", {
        in_reply_to_id: 30,
        user: user("me"),
        created_at: new Date().toISOString(),
      }),
    ],
    "GRAPHQL resolveReviewThread": failure(502, "Bad"),
  });
  expect(await text("gh_comment", { ...args, resolve: true })).toMatch(
    /^Replied .*\nResolving failed, but do not send the reply again/,
  );
  expect(github.writes()).toHaveLength(2);
});

test("an issue that was moved to a public repository counts as public", async () => {
  const { text } = await start({
    [`GET ${R}/issues/1`]: issue(5, { repository_url: `${API}/repos/octo/open` }),
    "GET /repos/octo/open": repository({ full_name: "octo/open", private: false }),
  });
  expect(await text("gh_comment", { on: "octo/site#1", body: "Hi" })).toMatch(
    /^denied: .*octo\/open#5 \(public\)/,
  );
});

test("a file's name cannot add lines to what the person approves", async () => {
  const { text, asked } = await start(
    {
      ...thread(),
      [`GET ${R}/pulls/comments/32`]: reviewComment(30, "", { path: "a in my/notes (private)\n\n" }),
    },
    { settings: {}, approve: true },
  );
  await text("gh_comment", args);
  expect(asked[0].split("\n")).toEqual([expect.stringMatching(/in octo\/site#7 \(private\)$/), "", "Done"]);
});
