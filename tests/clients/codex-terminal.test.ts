import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { codex } from "./codex.js";
import { openTerminal } from "./terminal.js";
import { newWorld } from "./world.js";

test("in Codex, the person sees a comment and can allow it", async () => {
  const world = await newWorld("codex");
  const input = { on: "octo/site#1", body: "First line\n\nSecond\nThird\nFourth\nThe last line" };
  const config = world.at(".codex/config.toml");
  const header = "[mcp_servers.ferrule]\n";
  world.write(
    config,
    readFileSync(config, "utf8").replace(header, `${header}default_tools_approval_mode = "approve"\n`),
  );
  const terminal = await openTerminal(world, codex, ["--no-daemon", "Go"], function* () {
    expect(yield codex.call("gh_comment", input)).toContain("Commented");
  });
  onTestFinished(terminal.close);
  const screen = await terminal.shows(/Decline/);
  expect(screen).toMatch(/Comment on octo\/site#1 \(private\).*First line.*The last line/s);
  expect(world.github.writes()).toEqual([]);
  await terminal.submit();
  expect(world.github.writes()).toHaveLength(1);
});
