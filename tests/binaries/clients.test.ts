import { spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { binary } from "../support/binaries.js";
import { connectHttp, startService, TOKEN } from "../support/service.js";
import { worlds } from "./worlds.js";

async function overHttp(script, args, env, era) {
  const service = await startService(script, args, { ...env, FERRULE_HTTP_TOKEN: TOKEN });
  onTestFinished(() => service.stop());
  return (await connectHttp(service.url, { era })).client;
}

const clients = {
  "client 2 with the 2025 handshake": async (script, args, env) =>
    (await launch(script, args, { env })).client,
  "client 2 on 2026-07-28": async (script, args, env) =>
    (await launch(script, args, { env, era: "modern" })).client,
  "client 2 over HTTP": (script, args, env) => overHttp(script, args, env, "modern"),
  async "SDK 1"(script, args, env) {
    const home = mkdtempSync(join(tmpdir(), "ferrule-"));
    const client = new Client({ name: "old", version: "0" });
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [script, ...args],
        env: { ...env, XDG_STATE_HOME: home, XDG_CACHE_HOME: home },
      }),
    );
    return client;
  },
};

describe.each(Object.keys(worlds))("the %s binary", (name) => {
  test.each(Object.keys(clients))("does a job for %s", async (kind) => {
    const { args, env, job, resource, close } = await worlds[name]();
    onTestFinished(close);
    const client = await clients[kind](binary(name), args, env);
    onTestFinished(() => client.close());
    expect((await client.listTools()).tools.map((tool) => tool.name)).toContain(job[0]);
    expect((await client.callTool({ name: job[0], arguments: job[1] })).content).toEqual([
      { type: "text", text: expect.stringContaining(job[2]) },
    ]);
    expect((await client.readResource({ uri: resource[0] })).contents[0].text).toContain(resource[1]);
  });

  test("has help and a version", () => {
    const run = (flag) => spawnSync(process.execPath, [binary(name), flag], { encoding: "utf8" }).stdout;
    expect(run("--help")).toMatch(new RegExp(`^Usage: ferrule-${name} .*--read-only`, "s"));
    expect(run("--version")).toMatch(/^\d+\.\d+\.\d+\n$/);
  });
});
