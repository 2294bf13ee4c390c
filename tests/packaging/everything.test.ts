import { afterAll, expect, test } from "vitest";
import { binary } from "../support/binaries.js";
import { MINUTES, newMachine } from "./machine.js";

const machine = newMachine();
afterAll(machine.remove);

test("the client drives a server that is not ours", { timeout: 2 * MINUTES }, async () => {
  await machine.run(["npm", "install", "--prefix", ".", "@modelcontextprotocol/server-everything@2026.8.31"]);
  const server = "node_modules/.bin/mcp-server-everything";
  const ferrule = (...args) => machine.run([process.execPath, binary("cli"), ...args, "--", server]);

  expect(await ferrule("tools")).toMatch(/^get-sum \(a, b\)/m);
  expect(await ferrule("call", "get-sum", "a=2", "b=40")).toContain("42");
  expect(await ferrule("call", "get-tiny-image")).toMatch(/\(image\/png, [\d.]+ KB\)/);
  const slow = ["trigger-long-running-operation", "duration=1", "steps=2", "--json"];
  expect(JSON.parse(await ferrule("call", ...slow)).content[0].text).toContain("completed");
  expect(await ferrule("read")).toContain("demo://resource/dynamic/text/{resourceId}");
  expect(await ferrule("read", "demo://resource/dynamic/text/1")).toMatch(/^Resource 1: /);
  expect(await ferrule("prompt")).toContain("args-prompt (city, state?)");
  expect(await ferrule("prompt", "args-prompt", "city=Oslo")).toContain("Oslo");
  expect(await ferrule("expand", "Summarize @architecture.md")).toMatch(
    /^<document name="architecture.md">\n# .*<\/document>\n\nSummarize @architecture.md\n$/s,
  );
});
