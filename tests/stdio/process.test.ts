import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { launch } from "@ferrule/core/testing";
import { expect, test } from "vitest";
import { demoServer } from "../support/binaries.js";
import { rawRequest } from "../support/service.js";

const env = { XDG_STATE_HOME: mkdtempSync(join(tmpdir(), "stdio-")) };
const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
const call = (id, name, args = {}) => request(id, "tools/call", { name, arguments: args });
const initialize = request(0, "initialize", {
  protocolVersion: "2025-06-18",
  capabilities: {},
  clientInfo: { name: "test", version: "0" },
});

/** Writes the lines, closes stdin, and returns the replies by id. Anything else on stdout fails to parse. */
async function exchange(lines) {
  const child = spawn(process.execPath, [demoServer], { env, stdio: ["pipe", "pipe", "ignore"] });
  child.stdin.end(`${[initialize, ...lines].join("\n")}\n`);
  const [output, [status]] = await Promise.all([text(child.stdout), once(child, "exit")]);
  const replies = output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return {
    status,
    replies: Object.fromEntries(
      replies.map((reply) => [reply.id, reply.result?.content?.[0].text ?? reply.error?.message]),
    ),
  };
}

test("bad messages and a misbehaving handler do not end the process", async () => {
  const deep = `{"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"demo_echo","arguments":{"text":${"[".repeat(50_000)}${"]".repeat(50_000)}}}}`;
  const bad = [
    "{",
    "null",
    "\u0000\u00ff",
    '{"id":9}',
    request(1, "no/such"),
    request(2, "tools/call", {}),
    call(3, "demo_misbehave"),
    deep,
  ];
  const { status, replies } = await exchange([...bad, call(5, "demo_sleep", { ms: 100 })]);
  expect(status).toBe(0);
  expect(replies).toMatchObject({
    1: "Method not found",
    2: expect.stringContaining("name"),
    3: expect.stringMatching(/^internal: /),
    4: expect.stringMatching(/^invalid: text/),
    5: "Slept",
  });
});

test("an oversized message gets an error, and the next one an answer", async () => {
  const huge = "x".repeat(33 * 1024 * 1024);
  const { replies } = await exchange([
    call(1, "demo_echo", { text: huge }),
    call(2, "demo_echo", { text: "hi" }),
  ]);
  expect(replies).toMatchObject({ 1: expect.stringMatching(/^too_large: /), 2: "hi" });
  const { call: clientCall, close } = await launch(demoServer, [], { stderr: "ignore" });
  await expect(clientCall("demo_echo", { text: huge })).rejects.toThrow("too_large");
  await close();
});

test("closing stdin cancels long work and exits cleanly", async () => {
  expect(await exchange([call(1, "demo_sleep", { ms: 600_000 })])).toEqual({
    status: 0,
    replies: { 0: undefined },
  });
});

test.each([
  [["--nope"], "Unknown option '--nope'"],
  [["--max-tokens", "many"], '(--max-tokens) cannot be "many"'],
  [["--tools", "demo_echo,nope"], 'no tool "nope". Use: demo_echo'],
  [["--http", "99999"], "Give a port"],
  [["--http-token", "x"], "Unknown option"],
])("%j is a usage error", (args, message) => {
  const { status, stdout, stderr } = spawnSync(process.execPath, [demoServer, ...args], {
    env,
    encoding: "utf8",
  });
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
});

test("a later round that carries an approval cannot be sent twice", async () => {
  const child = spawn(process.execPath, [demoServer], { env, stdio: ["pipe", "pipe", "ignore"] });
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function shred(previous, answer) {
    const round = previous && {
      requestState: previous.requestState,
      inputResponses: { [Object.keys(previous.inputRequests)[0]]: answer },
    };
    const message = JSON.parse(
      rawRequest("tools/call", { name: "demo_shred", arguments: { name: "a" }, ...round }).body,
    );
    message.params._meta["io.modelcontextprotocol/clientCapabilities"].roots = {};
    child.stdin.write(`${JSON.stringify(message)}\n`);
    const { result, error } = JSON.parse((await replies.next()).value);
    return result ?? error;
  }
  const approved = await shred(await shred(), { action: "accept" });
  expect((await shred(approved, { roots: [] })).content[0].text).toBe("Shredded a");
  expect((await shred(approved, { roots: [] })).message).toContain("was used");
  child.stdin.end();
});

test("a malformed request is answered, and a malformed response is not", async () => {
  const { replies } = await exchange([
    request(1, "tools/list", []),
    '{"id":2}',
    call(3, "demo_echo", { text: "hi" }),
  ]);
  expect(replies).toEqual({ 0: undefined, 1: expect.stringMatching(/^invalid: /), 3: "hi" });
});
