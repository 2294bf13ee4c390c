import { chmodSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { binary, repository } from "../support/binaries.js";
import { FACT, JOBS } from "../support/jobs.js";
import { claude } from "./claude.js";
import { textOf } from "./formats/anthropic.js";
import { newWorld } from "./world.js";

/** All that the model is sent for a line that the person types. */
async function sentFor(world, line) {
  const { requests } = await world.drive(claude, ["-p", line], function* () {});
  return requests[0].messages.map(({ content }) => textOf(content)).join("\n");
}

test("the tools that read files need no search, and the others cost nothing until they are found", async () => {
  const world = await newWorld("claude-code");
  const { requests } = await world.drive(claude, ["-p", "Go"], function* () {
    expect(yield ["mcp__ferrule__fs_read", { paths: ["guide.md"] }]).toContain(FACT);
  });
  const ours = requests[0].tools.flatMap(({ name }) => /^mcp__ferrule__(.*)/.exec(name)?.[1] ?? []);
  expect(ours).toEqual(expect.arrayContaining(["fs_list", "fs_read", "fs_search"]));
  expect(ours.filter((name) => !name.startsWith("fs_"))).toEqual([]);
});

test("a file that Claude Code's settings deny never reaches the model", async () => {
  const world = await newWorld("claude-code");
  world.write(world.at("private/plan.md"), "# Signing\n\nThe signing takeover is in March.\n");
  world.write(world.at(".claude/settings.local.json"), { permissions: { deny: ["Read(./private/**)"] } });
  const { requests } = await world.drive(claude, ["-p", "Go"], function* () {
    yield ["ToolSearch", { query: "select:mcp__ferrule__docs_search" }];
    expect(yield ["mcp__ferrule__fs_read", { paths: ["private/plan.md"] }]).toContain("denied: ");
    expect(yield ["mcp__ferrule__fs_search", { pattern: "signing" }]).toContain(FACT);
    expect(yield ["mcp__ferrule__docs_search", { query: "signing" }]).toContain(FACT);
  });
  expect(JSON.stringify(requests)).not.toContain("takeover");
});

test.each([
  ["ask how often are keys rotated", /how often are keys rotated.*Give all of it to docs_search/s],
  ['ask "how often are keys rotated"', FACT],
  [
    "explain_error TypeError: key is undefined",
    /TypeError: key is undefined.*Explain the error that I typed/s,
  ],
  ["summarize guide.md in one line", FACT],
  ["summarize the guide about keys", /the guide about keys.*Summarize a document/s],
  ["fix_issue octo/site#1", FACT],
  ["catch_up #keys 7d", FACT],
])("the typed prompt /%s works", async (line, expected) => {
  expect(await sentFor(await newWorld("claude-code"), `/mcp__ferrule__${line}`)).toMatch(expected);
});

test("an added folder is open to the servers, and no other", async () => {
  const world = await newWorld("claude-code");
  const [extra, other] = [join(world.root, "extra"), join(world.root, "other")];
  world.write(join(extra, "backups.md"), "# Backups\n\nSnapshots last a week.\n");
  world.write(join(extra, "sizes.csv"), "size\n20\n22\n");
  world.write(join(other, "a.md"), "Closed");
  await world.drive(claude, ["-p", "Go", "--add-dir", "../extra"], function* () {
    yield ["ToolSearch", { query: "select:mcp__ferrule__docs_search,mcp__ferrule__db_query" }];
    const read = (path) => ["mcp__ferrule__fs_read", { paths: [path] }];
    expect(yield read("../extra/backups.md")).toContain("last a week");
    expect(yield read("guide.md")).toContain(FACT);
    expect(yield read("../other/a.md")).toContain("denied: ");
    expect(yield ["mcp__ferrule__docs_search", { query: "snapshots" }]).toContain("last a week");
    expect(yield ["mcp__ferrule__db_query", { sql: `SELECT sum(size) FROM "${extra}/sizes.csv"` }]).toContain(
      "42",
    );
  });
});

test("the plugin is small and valid, and brings every server", async () => {
  const world = await newWorld();
  const bin = join(world.root, "bin");
  world.write(join(bin, "ferrule"), `#!/bin/sh\nexec node "${binary("cli")}" "$@"\n`);
  chmodSync(join(bin, "ferrule"), 0o755);
  world.env.PATH += `:${bin}`;
  const plugin = async (...args) => (await world.drive(claude, ["plugin", ...args])).output;
  expect(await plugin("validate", repository)).not.toMatch(/warning/i);
  await plugin("marketplace", "add", repository);
  await plugin("install", "ferrule@ferrule");
  expect(readdirSync(join(world.home, ".claude/plugins"), { recursive: true }).length).toBeLessThan(50);

  await world.drive(claude, ["-p", "Go", "--allowedTools", "mcp__plugin_ferrule_ferrule"], function* () {
    for (const [name, input] of Object.values(JOBS)) {
      yield ["ToolSearch", { query: `select:mcp__plugin_ferrule_ferrule__${name}` }];
      expect(yield [`mcp__plugin_ferrule_ferrule__${name}`, input], name).toContain(FACT);
    }
  });
  await expect(world.ferrule("install", "claude-code", "--yes")).rejects.toThrow(
    /Claude Code.*plugin|plugin.*Claude Code/,
  );
});
