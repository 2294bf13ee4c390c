import { expect, test } from "vitest";
import { commit, HEAD, pull, R, shaOf, times } from "../../test/fixtures.js";
import { blameRoutes } from "../../test/graph.js";
import { start } from "../../test/session.ts";

const repo = "octo/site";
const compare = (commits) => ({ total_commits: commits.length, behind_by: 0, commits });
const merged = (number, nameWithOwner) => ({ number, merged: true, repository: { nameWithOwner } });

test("a range gives commits with their pull requests, however each was merged", async () => {
  const { text, github } = await start({
    [`GET ${R}/compare/v1.0.0...v1.1.0`]: compare([
      commit(1, "Squashed (#5)\n\nDetails"),
      commit(2, "Merge pull request #6 from a/b\n\nMerged"),
      commit(3, "Rebased", { author: null }),
    ]),
    "GRAPHQL associated": {
      nodes: [
        {
          __typename: "Commit",
          oid: shaOf(3),
          associatedPullRequests: { nodes: [merged(99, "other/site"), merged(7, repo)] },
        },
      ],
    },
  });
  expect(
    (await text("gh_get_history", { repo, range: "v1.0.0..v1.1.0" }))
      .replace(/^[\da-f]{7} /gm, "")
      .split("\n"),
  ).toEqual([
    "v1.0.0...v1.1.0: 3 commits, oldest first",
    "2026-03-04:",
    "Squashed (#5) @dev",
    "Merged (#6) merged by @dev",
    "Rebased (Dev) (#7)",
  ]);
  expect(github.requests.at(-1).body.variables).toEqual({ ids: ["C_3"] });
});

test("more than 250 commits are all listed, of a range or a pull request", async () => {
  const commits = compare(times(283, (n) => commit(n, `Work (#${n})`)));
  const { whole } = await start(
    { [`GET ${R}/pulls/7`]: pull(7), [`GET ${R}/compare/${shaOf("base")}...${HEAD}`]: commits },
    { maxTokens: 1500 },
  );
  expect((await whole("gh_get_history", { repo: "octo/site#7" })).match(/#\d+/g)).toEqual(
    times(283, (n) => `#${n}`),
  );
});

test("a path narrows a range, and the commits come even without GraphQL", async () => {
  const { text } = await start(
    {
      [`GET ${R}/compare/a...b`]: compare(times(3, (n) => commit(n, `Work ${n}`))),
      [`GET ${R}/commits`]: ({ query }) =>
        query.path === "src" && query.sha === "b" ? [commit(2, "Work 2"), commit(0, "Work 0")] : [],
    },
    { env: { GITHUB_TOKEN: "" } },
  );
  const reply = await text("gh_get_history", { repo, range: "a...b", path: "src/" });
  expect(reply.match(/Work \d/g)).toEqual(["Work 2"]);
  expect(reply).toContain("Left out: pull requests that messages do not name");
  expect(await text("gh_get_history", { repo })).toBe("(no commits)");
});

test("a range of lines gives blame", async () => {
  const { text, github } = await start(blameRoutes());
  expect(await text("gh_get_history", { repo, range: "v1", path: "a.ts:3-9" })).toBe(`blame of a.ts at v1:
5-8: 2222222 Round last (#7) @ana 2026-03-04
3-4,9: 1111111 Start (#1) @ana 2025-01-01`);
  expect(github.requests.map(({ body }) => body.variables)).toMatchObject([{ ref: "v1", path: "a.ts" }]);
  expect(await text("gh_get_history", { repo, path: "a.ts:13" })).toMatch(
    /^invalid: Line 13 is past the end/,
  );
});
