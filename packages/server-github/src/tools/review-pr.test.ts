import { expect, test } from "vitest";
import { failure } from "../../test/fake.js";
import {
  changedFile,
  commit,
  HEAD,
  review as posted,
  pullRoutes,
  R,
  shaOf,
  user,
} from "../../test/fixtures.js";
import { start } from "../../test/session.ts";

const POST = `POST ${R}/pulls/7/reviews`;
const routes = { ...pullRoutes({ user: user("author") }), [POST]: posted(1, "COMMENTED", "") };
const review = { pr: "octo/site#7", body: "Two things" };
const on = (fields) => ({ path: "src/a.ts", body: "Why?", ...fields });

test("a whole review is one request, with an event, at the commit that was checked", async () => {
  const { text, github } = await start(routes);
  const comments = [
    on({ line: 11, start_line: 11 }),
    on({ line: 13, start_line: 10 }),
    on({ line: 11, side: "LEFT" }),
  ];
  expect(await text("gh_review_pr", { ...review, comments })).toMatch(
    /^Reviewed octo\/site#7 at a1b2c3d with 3 line comments/,
  );
  await text("gh_review_pr", { ...review, request_changes: true });
  expect(github.writes().map(({ body }) => body)).toEqual([
    {
      event: "COMMENT",
      commit_id: HEAD,
      body: "Two things",
      comments: [
        on({ line: 11, side: "RIGHT" }),
        on({ line: 13, side: "RIGHT", start_line: 10, start_side: "RIGHT" }),
        on({ line: 11, side: "LEFT" }),
      ],
    },
    expect.objectContaining({ event: "REQUEST_CHANGES" }),
  ]);
});

test("every comment outside the diff is named before anything is sent", async () => {
  const { text, github } = await start(routes);
  const comments = [
    on({ line: 11 }),
    on({ line: 14 }),
    on({ line: 11, start_line: 9 }),
    on({ line: 13, side: "LEFT" }),
    on({ path: "b", line: 1 }),
  ];
  expect((await text("gh_review_pr", { ...review, comments })).split("\n")).toEqual([
    expect.stringMatching(/^invalid: 4 comments would be outside the diff/),
    "src/a.ts:14: stay within one of 10-13",
    "src/a.ts:9-11: stay within one of 10-13",
    "src/a.ts:13 (old side): stay within one of 10-12",
    "b:1: the pull request does not change this file",
  ]);
  expect(await text("gh_review_pr", { ...review, event: "APPROVE" })).toMatch(/^invalid: Unknown argument/);
  expect(github.writes()).toEqual([]);
});

test("a review whose answer was lost is looked for, not sent again", async () => {
  const { text, github } = await start({
    ...routes,
    [POST]: failure(504, "Timeout"),
    [`GET ${R}/pulls/7/reviews`]: () => [
      posted(1, "COMMENTED", review.body, { user: user("me"), submitted_at: new Date().toISOString() }),
    ],
  });
  expect(await text("gh_review_pr", review)).toMatch(/^Reviewed/);
  expect(github.writes()).toHaveLength(1);
});

test("when the head has moved, the review lands on the commit that was read, with that commit's lines", async () => {
  const read = shaOf(1).slice(0, 7);
  const { text, github } = await start({
    ...routes,
    [`GET ${R}/commits/${read}`]: commit(1, "Earlier"),
    [`GET ${R}/compare/${shaOf("base")}...${read}`]: {
      files: [changedFile("src/a.ts", { patch: "@@ -0,0 +1 @@\n+a" })],
    },
  });
  expect(await text("gh_review_pr", { ...review, commit: read, comments: [on({ line: 1 })] })).toMatch(
    new RegExp(`at ${read} with 1 line comment .*\\n.* moved to a1b2c3d`),
  );
  await text("gh_review_pr", { ...review, commit: "a1b2c3d" });
  expect(github.writes().map(({ body }) => body.commit_id)).toEqual([shaOf(1), HEAD]);
});

test("without commit, a review does not land on a head that moved after the diff was read", async () => {
  const contents_url = `https://api.github.com${R}/contents/a?ref=${shaOf(1)}`;
  const { text, github } = await start({
    ...routes,
    [`GET ${R}/pulls/7/files`]: [changedFile("src/a.ts", { contents_url })],
  });
  await text("gh_get_diff", { target: review.pr });
  Object.assign(github.routes, routes);
  await text("gh_get_pr", { pr: review.pr });
  expect(await text("gh_review_pr", review)).toBe(
    `conflict: octo/site#7 was read at ${shaOf(1).slice(0, 7)} and is now at a1b2c3d, so nothing was sent. Give the one that you reviewed as commit.`,
  );
  await text("gh_get_diff", { target: review.pr });
  await text("gh_review_pr", review);
  expect(github.writes().map(({ body }) => body.commit_id)).toEqual([HEAD]);
});
