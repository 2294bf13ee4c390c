import { expect, test } from "vitest";
import { resolveHost } from "../api/host.ts";
import { parseTarget } from "./parse.ts";

const parse = (given) => parseTarget(given, resolveHost({}))?.target;
const SITE = "https://github.com/octo/site.js";

test.each([
  ["octo/site.js", {}],
  ["git@github.com:octo/site.js.git", {}],
  ["www.github.com/octo/site.js/?tab=readme", {}],
  ["octo/site.js#12", { number: 12 }],
  [`${SITE}/issues/12#issuecomment-5`, { number: 12, comment: 5 }],
  [`${SITE}/pull/12/files?w=1`, { number: 12 }],
  ["github://issue/octo/site.js/12", { number: 12 }],
  [`${SITE}/pull/12/files#r345`, { number: 12, thread: 345 }],
  [`${SITE}/pull/12/commits/abc1234`, { ref: "abc1234" }],
  ["octo/site.js@pkg@1.0/100%", { ref: "pkg@1.0/100%" }],
  [`${SITE}/compare/v1...fix%2Fx?expand=1`, { ref: "v1...fix/x" }],
  [`${SITE}/compare/topic?expand=1`, { ref: "HEAD...topic" }],
  [`${SITE}/commit/abc1234.patch`, { ref: "abc1234" }],
  [`${SITE}/issues`, {}],
  [`${SITE}/actions/runs/40/attempts/2`, { run: 40, attempt: 2 }],
  [`${SITE}/pull/12/files/abc1234..def5678`, { number: 12, ref: "abc1234..def5678" }],
  [`${SITE}/pull/12/files/abc1234`, { number: 12, upTo: "abc1234" }],
  [`${SITE}/pull/12/checks?check_run_id=51`, { number: 12, job: 51 }],
  ["https://raw.githubusercontent.com/octo/site.js/main/a%20b.md?token=x", { blob: "main/a b.md" }],
  [`${SITE}/releases/latest`, { release: "latest" }],
  [`${SITE}/issues?q=is%3Aopen+label%3Abug`, { query: "is:open label:bug" }],
  [`${SITE}/actions/workflows/ci.yml`, { workflow: "ci.yml" }],
  [`${SITE}/discussions/5#discussioncomment-9`, { discussion: 5, comment: 9 }],
  [`${SITE}#readme`, {}],
  [`${SITE}/actions/runs/40/job/51?pr=7#step:4:1`, { job: 51 }],
])("%s", (given, expected) => {
  expect(parse(given)).toEqual({ repo: { owner: "octo", repo: "site.js" }, ...expected });
});

test.each([
  "site",
  "#12",
  "octo/site#0",
  "octo/site/src",
  "octo/..",
  `${SITE}/pull/12/conflicts`,
  `${SITE}/actions/runs/40/usage`,
])("%s is refused", (given) => {
  expect(parse(given)).toBeUndefined();
});
