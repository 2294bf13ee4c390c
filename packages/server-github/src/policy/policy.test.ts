import { markdownParser } from "@ferrule/core/text";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { failure } from "../../test/fake.js";
import {
  account,
  comment,
  draftRoutes,
  issue,
  issueRoutes,
  pullRoutes,
  R,
  review,
} from "../../test/fixtures.js";
import { start } from "../../test/session.ts";
import { resolveHost } from "../api/host.ts";
import { outgoing } from "./outgoing.ts";

const WRITES = {
  gh_create_issue: (body) => ({ repo: "octo/site", title: "t", body }),
  gh_update_issues: (body) => ({ issues: ["octo/site#1"], body }),
  gh_comment: (body) => ({ on: "octo/site#1", body }),
  gh_review_pr: (body) => ({
    pr: "octo/site#7",
    body: "b",
    comments: [{ path: "src/a.ts", line: 11, body }],
  }),
  gh_draft_pr: (body) => ({ repo: "octo/site", title: "t", body, files: [{ path: "a", content: "" }] }),
};
const routes = (fields) => ({
  ...account(fields),
  ...issueRoutes(1),
  ...pullRoutes(),
  ...draftRoutes({}),
  [`POST ${R}/git/blobs`]: { sha: "1" },
  [`POST ${R}/issues`]: issue(2),
  [`PATCH ${R}/issues/1`]: issue(1),
  [`POST ${R}/issues/1/comments`]: comment(1, ""),
  [`POST ${R}/pulls/7/reviews`]: review(1, "COMMENTED", ""),
});

describe.each(Object.entries(WRITES))("%s", (name, args) => {
  test.each([
    [true, { write: ["OCTO"] }, undefined],
    [true, { write: ["a/b,octo/site"] }, undefined],
    [true, { write: ["octo/sit"] }, "--write octo/site."],
    [false, { write: ["octo/*"] }, "--write octo/site --allow-public."],
    [undefined, { write: ["octo/*"] }, "--write octo/site --allow-public."],
    [false, { allowPublic: true }, "--write octo/site --allow-public."],
    [false, { write: ["octo/*"], allowPublic: true }, undefined],
    [true, { write: ["octo/*"], repo: ["octo/other"] }, "Stay within --repo octo/other."],
  ])("private=%s under %j", async (isPrivate, settings, refusal) => {
    const { call, github } = await start(routes({ private: isPrivate }), { settings });
    const { text, isError } = await call(name, args("Hello"));
    expect([isError, github.writes().length === 0], text).toEqual([!!refusal, !!refusal]);
    if (refusal) expect(text.endsWith(refusal), text).toBe(true);
  });

  test.each([true, false])("a public write shows the person its content, who says %s", async (approve) => {
    const { call, asked, github } = await start(routes({ private: false }), { approve });
    expect((await call(name, args("The private plan"))).isError).toBe(!approve);
    expect(asked).toEqual([expect.stringMatching(/octo\/site.*\(public\)\n\n.*The private plan/s)]);
    expect(github.writes().length > 0).toBe(approve);
  });

  test("refuses commands and its own token, and sends outside images as links", async () => {
    const { text, github } = await start(routes());
    expect(await text(name, args("Done.\n/merge"))).toMatch(/^denied: "\/merge"/);
    expect(await text(name, args("test-token-value"))).toMatch(/^denied: The text holds/);
    expect(github.writes()).toEqual([]);
    await text(name, args("See ![a](https://elsewhere.example/x)"));
    expect(JSON.stringify(github.writes().at(-1).body)).toContain("See [a](https://elsewhere.example/x)");
  });
});

const host = resolveHost({});

test.each([
  "/merge",
  "ok\r\n  /lgtm",
  "/APPROVE now",
  "/merge.",
  "/merge, please",
  "Thanks\n/ok-to-test",
  "/remove-hold now",
  "/gemini review",
  " /our-own-command\n",
  "@dependabot squash and merge",
  "@dependabot\nmerge",
  "bors r+",
  "@bors merge",
  "@Mergifyio queue",
  "@dependabot merge",
  "@pytorchbot merge -f",
  "cc @copilot",
  "@claude, fix it",
  "_@codex_",
  "@cursoragent go",
  "@devin-ai-integration",
  "@copilot-swe-agent[bot]",
  "<!--\n/merge\n-->",
  "```\nx\n```\n/merge",
  "` unclosed\n\n/merge `",
  "<div>\n```\n/merge\n```",
  '[a]: b "\n/merge\n"',
  "text\n    /merge",
])("%j is refused", (text) => {
  expect(() => outgoing(text, host)).toThrow(/^denied: .* could set off/);
});

test.each([
  "Type `/merge` or `@copilot`",
  "```\n/merge\n@dependabot merge\n![a](https://x.example/a)\n```",
  "- item\n\n  ~~~\n  /lgtm\n  ~~~",
  "    /merge",
  "/usr/bin/env is missing",
  "/api/users",
  "/tmp is full",
  "These give 500:\n/login\n/health?full=1\n/test/fixtures\n/release.json\n/testimonials",
  "* Bump vite by @dependabot[bot] in #12\n* Pin node by @renovate in #13",
  "me@claude.example and @cursor/sdk",
  "@claudette, ready to merge?",
  "#![allow(x)] and a[![b]]",
  "![shot](https://github.com/user-attachments/assets/1) ![rel](docs/a.png)",
  '<img width="9" src="https://github.com/user-attachments/assets/1" />',
])("%j is sent as it is", async (text) => {
  expect(outgoing(text, host)).toBe(text);
});

test.each([
  ["![](//x.example/a) `![b](c)`", "[image](//x.example/a) `![b](c)`"],
  ["![a][r]\n\n[r]: https://x.example", "\\![a][r]\n\n[r]: https://x.example"],
  ["vec![1][0] in [a](b)", "vec\\![1][0] in [a](b)"],
  ["Look!![a](https://x.example)", "Look!\\![a](https://x.example)"],
  [
    "a[^1]\n\n[^1]: ![a](//x.example)\n\n    ![b](//x.example)",
    "a[^1]\n\n[^1]: [a](//x.example)\n\n    [b](//x.example)",
  ],
  [`${">".repeat(150)} ![a](//x.example)`, `${">".repeat(150)} [a](//x.example)`],
  ["![a](https://github.com@x.example/) ![b](b.png)", "[a](https://github.com@x.example/) ![b](b.png)"],
  ["![a](https://camo.githubusercontent.com/1)", "[a](https://camo.githubusercontent.com/1)"],
  ["<IMG src=https://x.example/a>", "&lt;IMG src=https://x.example/a>"],
  [
    '<img src="a.png" srcset="b.png 1x,//x.example 2x">',
    '&lt;img src="a.png" srcset="b.png 1x,//x.example 2x">',
  ],
])("%j loads nothing from outside", async (text, sent) => {
  expect(outgoing(text, host)).toBe(sent);
});

test("no mix of Markdown gets an outside image through", async () => {
  const pieces = [
    "![a](//x.example)",
    '<img src="//x.example">',
    "![r]",
    "\n\n[r]: //x.example\n",
    "`",
    "```",
    "\n",
    "\n\n",
    "!",
    "\\",
    "[",
    "]",
    "    ",
    "> ",
    "<div>",
  ];
  const render = markdownParser();
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 10 }), async (chosen) => {
      const sent = await (async () => outgoing(chosen.join(""), host))().catch((error) =>
        error.kind === "denied" ? "" : Promise.reject(error),
      );
      expect(render.render(sent)).not.toMatch(/<img src="\/\/x/);
    }),
    { seed: 4, numRuns: 500, endOnFailure: true },
  );
});

test("a coding agent cannot be assigned, or called by label or title", async () => {
  const { text, github } = await start(routes());
  for (const args of [
    { assignees: ["Copilot"] },
    { assignees: ["some-agent[bot]"] },
    { labels: ["jules"] },
    { title: "@claude do it" },
  ]) {
    expect(await text("gh_create_issue", { repo: "octo/site", title: "t", ...args })).toMatch(/^denied/);
  }
  expect(await text("gh_update_issues", { issues: ["octo/site#1"], assignees: ["@copilot"] })).toMatch(
    /^denied/,
  );
  expect(github.writes()).toEqual([]);
  const everyday = { repo: "octo/site", title: "/login hangs", labels: ["codegen", "cursor"] };
  expect(await text("gh_create_issue", everyday)).toMatch(/^Opened/);
});

test("CI and merge settings are refused unless --allow matches", async () => {
  const { text } = await start(routes(), {
    settings: { write: ["octo/*"], allow: [".github/workflows/docs-*.yml", "OWNERS", ","] },
  });
  const commit = (path) =>
    text("gh_draft_pr", { repo: "octo/site", title: "t", files: [{ path, content: "x" }] });
  for (const path of [
    ".github/workflows/ci.yml",
    "/./.GitHub//workflows/ci.yml",
    ".github/actions/a/index.js",
    ".github/mergify.yml",
    ".github",
    "docs/CODEOWNERS",
    "pkg/OWNERS",
    ".circleci/config.yml",
    "Jenkinsfile",
    ".mergify.yml",
    "bors.toml",
    ".kodiak.toml",
    "renovate.json",
    ".mcp.json",
  ]) {
    expect(await commit(path), path).toMatch(/^denied: .* --allow/);
  }
  expect(await text("gh_draft_pr", { repo: "octo/site", title: "t", delete: ["CODEOWNERS"] })).toMatch(
    /^denied/,
  );
  for (const path of [
    ".github/workflows/docs-site.yml",
    "OWNERS",
    ".github/CONTRIBUTING.md",
    "src/owners.ts",
    "src/owners/list.ts",
  ]) {
    expect(await commit(path), path).toMatch(/^Opened draft/);
  }
});

test("an app's token, which GET /user refuses, can write without a fork", async () => {
  const { text } = await start({
    ...routes({ permissions: { push: false } }),
    "GET /user": failure(403, "Resource not accessible by integration"),
    "GRAPHQL viewer": { viewer: { login: "helper[bot]" } },
  });
  expect(await text("gh_draft_pr", WRITES.gh_draft_pr("b"))).toMatch(/^Opened draft/);
});
