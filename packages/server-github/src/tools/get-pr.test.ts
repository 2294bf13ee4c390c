import { expect, test, vi } from "vitest";
import { failure } from "../../test/fake.js";
import {
  checkRoutes,
  checkRun,
  comment,
  HEAD,
  job,
  mergeState,
  pull,
  pullRoutes,
  R,
  reviewComment,
  run,
  threadStates,
  times,
  user,
} from "../../test/fixtures.js";
import { start } from "../../test/session.ts";

const pr = "octo/site#7";
const busy = () => ({
  ...pullRoutes({ mergeable: null }),
  ...checkRoutes(
    [checkRun(51, "test", "failure"), checkRun(52, "lint", "success")],
    [{ context: "deploy", state: "pending" }],
  ),
  [`GET ${R}/issues/7/comments`]: [comment(1, "Any news?")],
  [`GET ${R}/pulls/7/reviews`]: [
    {
      id: 1,
      user: user("lead"),
      state: "CHANGES_REQUESTED",
      body: "Not yet",
      submitted_at: "2026-03-05T00:00:00Z",
      commit_id: HEAD,
    },
    { id: 2, user: user("me"), state: "COMMENTED", body: "" },
  ],
  [`GET ${R}/pulls/7/comments`]: [
    reviewComment(30, "Why b?"),
    reviewComment(31, "Typo", { line: null }),
    reviewComment(32, "Because", { in_reply_to_id: 30, user: user("me") }),
  ],
  "GRAPHQL isResolved comments": threadStates({ 30: false, 31: true }),
});

test("one call gives the state, checks, all three kinds of comment, and the ids for the next call", async () => {
  const { text } = await start(busy());
  expect(await text("gh_get_pr", { pr })).toBe(`octo/site#7 open: Pull 7
@me 2026-03-04; topic at a1b2c3d into main; 1 commit, 1 file +2 -1; conflicts not computed yet
checks: 1 failure, 1 success, 1 pending
failure: test octo/site/job/51
> Body of 7
reviews:
@lead changes_requested 2026-03-05 at a1b2c3d
> Not yet
threads: 1 unresolved, 1 resolved
thread octo/site#7:r30 src/a.ts:11
>  const a = 1;
> +const b = 2;
@reviewer 2026-03-04
> Why b?
@me 2026-03-04 octo/site#7:r32
> Because
conversation:
@reviewer 2026-03-04
> Any news?
files:
M src/a.ts +2 -1
Left out: 1 thread, resolved. Pass resolved=true.`);
  expect(await text("gh_get_pr", { pr, resolved: true })).toContain("r31 src/a.ts:11 (outdated) (resolved)");
  expect(await text("gh_get_pr", { pr: "https://github.com/octo/site/pull/7#discussion_r32" })).toMatch(
    /^thread octo\/site#7:r30 .*Because$/s,
  );
});

test("only the checks wait for another request", async () => {
  const { text, github } = await start(busy());
  github.routes[`GET ${R}/pulls/7`] = () =>
    vi.waitUntil(() => github.requests.length === 7, 10_000).then(() => pull(7));
  expect(await text("gh_get_pr", { pr })).toContain("checks: 1 failure");
  expect(github.requests).toHaveLength(11);
});

test("no statuses is not pending", async () => {
  expect(await (await start(pullRoutes())).text("gh_get_pr", { pr })).toContain("checks: none\n");
});

test("a token that cannot read check runs gets the jobs of Actions, and other failed parts are named", async () => {
  const { text } = await start({
    ...busy(),
    ...checkRoutes([], [], [run(40, "failure")]),
    [`GET ${R}/commits/${HEAD}/check-runs`]: failure(403, "Resource not accessible"),
    [`GET ${R}/actions/runs/40/jobs`]: { jobs: [job(51, "test", "timed_out")] },
    [`GET ${R}/pulls/7/reviews`]: failure(403, "No"),
    "GRAPHQL isResolved comments": Response.json({ errors: [{ type: "FORBIDDEN", message: "No" }] }),
  });
  const reply = await text("gh_get_pr", { pr });
  for (const fact of [
    "timed_out: test octo/site/job/51",
    "Left out: checks from outside Actions, GitHub answered 403",
    "Left out: reviews, ",
    "Left out: which threads are resolved, ",
    "> Typo",
    "> Any news?",
  ]) {
    expect(reply).toContain(fact);
  }
});

test("paging a busy pull request gives each unresolved thread once", async () => {
  const { whole } = await start(
    {
      ...pullRoutes(),
      [`GET ${R}/pulls/7/comments`]: times(240, (n) => reviewComment(n, `note-${n}`)),
      "GRAPHQL isResolved comments": threadStates(Object.fromEntries(times(240, (n) => [n, n % 2 === 1]))),
    },
    { maxTokens: 2000 },
  );
  expect((await whole("gh_get_pr", { pr })).match(/note-\d+/g)).toEqual(times(120, (n) => `note-${2 * n}`));
});

test("an issue's number is named as a likely mistake", async () => {
  expect(await (await start()).text("gh_get_pr", { pr })).toMatch(/^not_found: .* may be an issue's/);
});

test("a pull request whose author's account is deleted is shown", async () => {
  const { text } = await start(
    pullRoutes({ user: null, head: { ref: "topic", label: null, repo: null, sha: HEAD } }),
  );
  expect(await text("gh_get_pr", { pr })).toContain(
    "@ghost 2026-03-04; topic (its fork is deleted) at a1b2c3d",
  );
});

test("a blocked pull request says why, from protection and rulesets alike", async () => {
  const contexts = {
    nodes: ["test", "lint"].map((name) => ({ __typename: "CheckRun", name, isRequired: true })),
  };
  const { text } = await start({
    ...busy(),
    [`GET ${R}/pulls/7`]: pull(7, { mergeable_state: "blocked" }),
    "GRAPHQL mergeQueueEntry": mergeState({
      reviewDecision: "REVIEW_REQUIRED",
      reviewThreads: { nodes: [{ isResolved: false }] },
      baseRef: { refUpdateRule: { requiredApprovingReviewCount: 2, requiresConversationResolution: true } },
      statusCheckRollup: { contexts },
    }),
    [`GET ${R}/rules/branches/main`]: [
      { type: "required_status_checks", parameters: { required_status_checks: [{ context: "e2e" }] } },
    ],
  });
  expect(await text("gh_get_pr", { pr })).toContain(
    "\nblocked by: required check test (failure); required check e2e (no result seen); required review (2 approvals in all); unresolved threads\n",
  );
});

test.each([
  [{ mergeable: false, mergeable_state: "dirty" }, {}, "blocked by: conflicts"],
  [{ mergeable_state: "behind", draft: true }, {}, "blocked by: being a draft; being behind its base"],
  [{ mergeable_state: "blocked" }, {}, "blocked by: a rule that GitHub does not name here"],
  [
    {},
    { mergeQueueEntry: { position: 2, state: "AWAITING_CHECKS" } },
    "in the merge queue at position 2 (awaiting_checks)",
  ],
])("%j with %j", async (fields, state, line) => {
  const { text } = await start({ ...pullRoutes(fields), "GRAPHQL mergeQueueEntry": mergeState(state) });
  expect((await text("gh_get_pr", { pr })).split("\n")[2]).toBe(line);
});

test.each(["clean", "unstable", "has_hooks"])(
  "a pull request that is %s is not called blocked",
  async (state) => {
    const pullRequest = {
      reviewDecision: "CHANGES_REQUESTED",
      reviewThreads: { nodes: [] },
      baseRef: {
        refUpdateRule: { requiredStatusCheckContexts: ["unseen"], requiresConversationResolution: false },
      },
    };
    const { text } = await start({
      ...pullRoutes({ mergeable_state: state }),
      "GRAPHQL mergeQueueEntry": { repository: { nameWithOwner: "octo/site", pullRequest } },
    });
    expect(await text("gh_get_pr", { pr: "octo/site#7" })).not.toMatch(/blocked by|Left out: required/);
  },
);
