import { expect, test } from "vitest";
import { resolveHost } from "./api/host.ts";
import { RepoScope } from "./api/scope.ts";
import { References } from "./references.ts";

const refs = new References(resolveHost({}), new RepoScope({ repo: [], write: [], allow: [] }));
const SITE = "https://github.com/octo/site.js";

test.each([
  [" octo/site.js ", {}],
  ["git@github.com:octo/site.js.git", {}],
  ["www.github.com/octo/site.js/?tab=readme", {}],
  ["octo/site.js#12", { number: 12 }],
  [`${SITE}/issues/12#issuecomment-5`, { number: 12 }],
  [`${SITE}/pull/12/files?w=1`, { number: 12 }],
  ["github://issue/octo/site.js/12", { number: 12 }],
  [`${SITE}/pull/12/files#r345`, { number: 12, thread: 345 }],
  [`${SITE}/pull/12/commits/abc1234`, { ref: "abc1234" }],
  ["octo/site.js@pkg@1.0/100%", { ref: "pkg@1.0/100%" }],
  [`${SITE}/compare/v1...fix%2Fx?expand=1`, { ref: "v1...fix/x" }],
  [`${SITE}/compare/topic?expand=1`, { ref: "HEAD...topic" }],
  [`${SITE}/commit/abc1234.patch`, { ref: "abc1234" }],
  [`${SITE}/issues`, {}],
  [`${SITE}/actions/runs/40/attempts/2`, { run: 40 }],
  [`${SITE}/actions/runs/40/job/51?pr=7#step:4:1`, { job: 51 }],
])("%s", (given, expected) => {
  expect(refs.target(given)).toEqual({ repo: { owner: "octo", repo: "site.js" }, ...expected });
});

test.each(["site", "#12", "octo/site#0", "octo/site/src", "octo/..", "https://github.com.example/octo/site"])(
  "%s is refused",
  (given) => {
    expect(() => refs.target(given)).toThrow(/^invalid/);
  },
);
