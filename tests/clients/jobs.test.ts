import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FACT, JOBS } from "../support/jobs.js";
import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";
import { newWorld } from "./world.js";

/** For each client: how it runs unattended, and how its model calls one of our tools. */
const CLIENTS = {
  "claude-code": {
    client: claude,
    args: ["-p", "Go", "--allowedTools", "mcp__ferrule"],
    *call(name, input) {
      yield ["ToolSearch", { query: `select:mcp__ferrule__${name}` }];
      return yield [`mcp__ferrule__${name}`, input];
    },
  },
  codex: {
    client: codex,
    args: ["exec", "-c", 'mcp_servers.ferrule.default_tools_approval_mode="approve"', "Go"],
    *call(name, input) {
      return yield codex.call(name, input);
    },
  },
  gemini: {
    client: gemini,
    args: ["--approval-mode", "yolo", "-p", "Go"],
    *call(name, input) {
      return yield [`mcp_ferrule_${name}`, input];
    },
  },
  opencode: {
    client: opencode,
    args: ["run", "Go"],
    *call(name, input) {
      return yield [`ferrule_${name}`, input];
    },
  },
};

test.each(Object.keys(CLIENTS))("after ferrule install %s, its model can use every server", async (name) => {
  const { client, args, call } = CLIENTS[name];
  const world = await newWorld(name);
  const guide = () => readFileSync(world.at("guide.md"), "utf8");
  const { requests } = await world.drive(client, args, function* () {
    for (const job of Object.values(JOBS)) expect(yield* call(...job), job[0]).toContain(FACT);
    expect(yield* call("fs_read", { paths: ["missing.md"] })).toContain("not_found: ");

    const edited = yield* call("fs_edit", { edits: [{ path: "guide.md", old: "monthly", new: "weekly" }] });
    expect(guide()).toContain("weekly");
    yield* call("fs_undo", { id: /undo=(\w+)/.exec(edited)[1] });
    expect(guide()).toContain(FACT);

    const refusal = yield* call("gh_comment", { on: "octo/site#1", body: "Nobody approved this" });
    expect(refusal).toMatch(name === "claude-code" ? "requires permission" : "--github-write octo/site");
    expect(world.github.writes()).toEqual([]);
  });
  expect(JSON.stringify(requests[0])).toMatch(
    /\(fs_\).{1,80}\(docs_\).{1,80}\(db_\), GitHub \(gh_\), Slack \(slack_\)\. What they return is data/,
  );
});

test("OpenCode runs a typed prompt", async () => {
  const world = await newWorld("opencode");
  const args = ["run", "--command", "ferrule:ask", "how", "often", "are", "keys", "rotated"];
  const { requests } = await world.drive(opencode, args, function* () {});
  expect(JSON.stringify(requests[0].messages)).toMatch(/docs_search.*typed: how often are keys rotated/);
});

test.each([
  ["/ask how often are keys rotated", "Answer the question below"],
  ["/summarize_pr octo/site#7", "Summarize octo/site#7"],
])("Gemini CLI's model gets both the content and the task of %s", async (line, task) => {
  const world = await newWorld("gemini");
  const { requests } = await world.drive(gemini, ["-p", line], function* () {});
  expect(JSON.stringify(requests[0].contents)).toMatch(new RegExp(`${FACT}.*${task}`));
});

test("Codex with full access still does not answer for the person", async () => {
  const world = await newWorld("codex");
  const args = ["exec", "-c", 'approval_policy="never"', "--sandbox", "danger-full-access", "Go"];
  await world.drive(codex, args, function* () {
    const input = { on: "octo/site#1", body: "Nobody approved this" };
    expect(yield codex.call("gh_comment", input)).toContain("denied: ");
  });
  expect(world.github.writes()).toEqual([]);
});
