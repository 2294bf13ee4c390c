import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { account, asListed, issue, pull, pullRoutes, R, repository } from "../../test/fixtures.js";
import { start } from "../../test/session.ts";
import { resolveHost } from "../api/host.ts";
import { readCheckout } from "./checkout.ts";

const remote = (name, url) => `[remote "${name}"]\n\turl = ${url}\n`;
const ORIGIN = remote("origin", "https://me:hunter2@github.com/octo/site.git");
const FORK =
  remote("origin", "git@github.com:me/site.git") + remote("upstream", "https://github.com/octo/site");
const site = { owner: "octo", repo: "site" };

function clone(config, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "ferrule-clone-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries({
    ".git/config": config,
    ".git/HEAD": "ref: refs/heads/topic\n",
    ...files,
  })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}
const read = (folder) => readCheckout(folder, resolveHost({}), () => true);
const from = (owner, branch = "topic") => ({ repo: site, head: { owner, branch } });
const tracking = (name, merge) => `[branch "topic"]\n\tremote = ${name}\n\tmerge = ${merge}\n`;

test.each([
  [ORIGIN, from("octo")],
  [
    `\ufeff${ORIGIN.replaceAll("\n", "\r\n").replace("remote", "Remote").replace("url", "URL")}`,
    from("octo"),
  ],
  [remote("origin", '"ssh://git@ssh.github.com:443/octo/site.git" # work'), from("octo")],
  [FORK, from("me")],
  [FORK + tracking("upstream", "refs/heads/main"), from("me")],
  [FORK + tracking("upstream", "refs/heads/topic"), from("octo")],
  [`${ORIGIN + tracking("origin", "refs/heads/other")}[push]\ndefault = upstream`, from("octo", "other")],
  [ORIGIN + tracking("origin", "refs/pull/7/head"), { repo: site, number: 7 }],
  [remote("origin", "https://gitlab.example/octo/site"), undefined],
  [remote("origin", "https://github.com@gitlab.example/octo/site"), undefined],
  [remote("origin", "../octo/site"), undefined],
])("the config %j", (config, expected) => {
  expect(read(join(clone(config), "src", "deep"))).toEqual(expected);
});

test("a worktree has its own branch, and a detached HEAD has none", () => {
  const folder = clone(ORIGIN, {
    ".git/HEAD": "a".repeat(40),
    "tree/.git": "gitdir: ../.git/worktrees/tree\n",
    ".git/worktrees/tree/HEAD": "ref: refs/heads/fix/x\n",
    ".git/worktrees/tree/commondir": "../..\n",
  });
  expect(read(join(folder, "tree"))).toEqual(from("octo", "fix/x"));
  expect(read(folder)).toEqual({ repo: site });
});

const routes = (head) => ({
  ...pullRoutes(),
  [`GET ${R}/issues`]: [issue(1)],
  [`GET ${R}/pulls`]: ({ query }) => (query.head === head ? [asListed(pull(7))] : []),
});
const inProject = (config, options = {}, more = {}) =>
  start({ ...routes("me:topic"), ...more }, { env: { CLAUDE_PROJECT_DIR: clone(config) }, ...options });

test("the project's repository and pull request need no argument, and are named", async () => {
  const { text } = await inProject(FORK);
  expect(await text("gh_list", { kind: "issues" })).toMatch(/^octo\/site:\n#1 open/);
  for (const tool of ["gh_get_pr", "gh_get_diff", "gh_get_ci"])
    expect(await text(tool, {})).toMatch(/^octo\/site#7 /);
  expect(await text("gh_get_issue", { issues: ["7"] })).toMatch(/^octo\/site#7 /);
});

test("a clone of a fork finds its pull request in the parent", async () => {
  const fork = {
    "GET /repos/me/site/pulls": [],
    "GET /repos/me/site": repository({ full_name: "me/site", parent: repository() }),
  };
  const { text } = await inProject(remote("origin", "git@github.com:me/site"), {}, fork);
  expect(await text("gh_get_pr", {})).toMatch(/^octo\/site#7 /);
});

test("a branch with no pull request is named, and the remote's password is not", async () => {
  const { text } = await inProject(ORIGIN, {}, account());
  expect(await text("gh_get_pr", {})).toMatch(
    /^not_found: octo\/site has no pull request from the branch topic\. [^@]*$/,
  );
});

test("an inferred repository grants nothing", async () => {
  const { text, asked, github } = await inProject(ORIGIN, { settings: {}, approve: false });
  expect(await text("gh_create_issue", { title: "t" })).toMatch(/^denied/);
  expect(asked).toEqual([expect.stringContaining("Open an issue in octo/site")]);
  expect(github.writes()).toEqual([]);
  const confined = await inProject(ORIGIN, { settings: { repo: ["acme/*"] } });
  expect(await confined.text("gh_get_pr", {})).toMatch(/^invalid: No repository is given/);
  expect(confined.github.requests).toEqual([]);
});

test("over HTTP only a single --repo is a default", async () => {
  const list = async (settings) =>
    (await inProject(ORIGIN, { remote: true, settings })).text("gh_list", { kind: "issues" });
  expect(await list({})).toMatch(/^invalid: No repository is given/);
  expect(await list({ repo: ["octo/site"] })).toMatch(/^octo\/site:\n#1/);
});

test("on the default branch, an old pull request from it is not the current one", async () => {
  const old = pull(7, { state: "closed" });
  old.head.repo.default_branch = "topic";
  const { text } = await inProject(ORIGIN, {}, { [`GET ${R}/pulls`]: [asListed(old)] });
  expect(await text("gh_get_pr", {})).toMatch(/^not_found: octo\/site has no pull request/);
});

test("the checks of a branch's closed pull request are not taken for the branch's", async () => {
  const { text } = await inProject(FORK, {}, { [`GET ${R}/pulls/7`]: pull(7, { state: "closed" }) });
  expect(await text("gh_get_ci", {})).toMatch(/^octo\/site#7 \(closed\) at /);
});

test("a link's anchor that is not understood is named", async () => {
  const { text } = await inProject(ORIGIN);
  const link = "https://github.com/octo/site/pull/7";
  expect(await text("gh_get_diff", { target: `${link}/files#diff-0a1bR11` })).toMatch(
    /\nLeft out: the link's #diff-0a1bR11, not understood/,
  );
  expect(await text("gh_get_pr", { pr: `${link}#issue-2007` })).not.toContain("the link's");
});

test("the audit line names an inferred repository", async () => {
  const folder = clone(ORIGIN);
  const { text } = await start(account(), { env: { CLAUDE_PROJECT_DIR: folder, XDG_STATE_HOME: folder } });
  await text("gh_create_issue", { title: "Broken" });
  const line = JSON.parse(readFileSync(join(folder, "ferrule", "audit.jsonl"), "utf8"));
  expect(line).toMatchObject({ tool: "gh_create_issue", target: "octo/site" });
});
