import { expect, test } from "vitest";
import { account, times } from "../test/fixtures.js";
import { discussionRoutes, remark } from "../test/graph.js";
import { start } from "../test/session.ts";

const name = "octo/site/discussions/5";

test("discussions are listed, and read with their replies and answer", async () => {
  const { text } = await start(
    discussionRoutes([remark(1, "Last", [remark(2, "Thanks")], { isAnswer: true })]),
  );
  expect(await text("gh_list", { repo: "octo/site", kind: "discussions" })).toBe(
    `${name} open answered How to round? (@ana 2026-03-04; Q&A; 1 comment)`,
  );
  expect(await text("gh_get_issue", { issues: [name] })).toBe(`${name} open answered: How to round?
@ana 2026-03-04; Q&A; 1 comment
> Up or down?
comments on ${name}:
#discussioncomment-1 @ana 2026-03-04 (the answer)
> Last
reply @ana 2026-03-04
> Thanks`);
});

test("every comment comes once, and a reply goes below the top of its thread", async () => {
  const comments = times(120, (n) => remark(n, `note-${n}`, n === 110 ? [remark(500, "Deep")] : []));
  const { whole, text, github } = await start(discussionRoutes(comments), { maxTokens: 800 });
  expect((await whole("gh_get_issue", { issues: [name] })).match(/note-\d+/g)).toEqual(
    times(120, (n) => `note-${n}`),
  );
  expect(await text("gh_comment", { on: `${name}#discussioncomment-500`, body: "Hi" })).toMatch(
    /^Commented https/,
  );
  expect(github.writes().map(({ body }) => body.variables)).toEqual([
    { id: "D_5", body: "Hi", replyTo: "DC_110" },
  ]);
});

test("a comment passes the filter for commands, and the write policy", async () => {
  const { text, github } = await start({ ...discussionRoutes([]), ...account({ private: false }) });
  expect(await text("gh_comment", { on: name, body: "/merge" })).toMatch(/^denied: "\/merge"/);
  expect(await text("gh_comment", { on: name, body: "Hi" })).toMatch(/^denied: .*\(public\)/);
  expect(github.writes()).toEqual([]);
});

test("a repository that has moved out of --repo is not read under its old name", async () => {
  const { text } = await start(discussionRoutes([]), { settings: { repo: ["old/*"] } });
  expect(await text("gh_list", { repo: "old/site", kind: "discussions" })).toMatch(
    /^denied: octo\/site is outside/,
  );
});
