import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { openSession } from "@ferrule/core/testing";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

export const TOKEN = "a-token-for-tests-only";

/** Starts a binary with `--http` on a free loopback port. `env` replaces the default token. */
export async function startService(script, args = [], env = { FERRULE_HTTP_TOKEN: TOKEN }) {
  const home = mkdtempSync(join(tmpdir(), "ferrule-http-"));
  const child = spawn(process.execPath, [script, ...args, "--http", "0"], {
    env: { HOME: home, XDG_STATE_HOME: home, XDG_CACHE_HOME: join(home, "cache"), ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "close").finally(() => rmSync(home, { recursive: true, force: true }));
  const log = [];
  const listening = await new Promise((resolve, reject) => {
    createInterface(child.stderr).on("line", (line) => {
      log.push(line);
      if (line.includes('"listening"')) resolve(JSON.parse(line));
    });
    exited.then(() => reject(new Error(log.join("\n"))));
  });
  return {
    url: listening.url,
    madeToken: listening.token,
    pid: child.pid,
    log,
    auditPath: join(home, "ferrule", "audit.jsonl"),
    kill() {
      child.kill("SIGKILL");
      return exited;
    },
    /** Resolves with the exit code. */
    async stop() {
      child.kill("SIGTERM");
      return (await exited)[0];
    },
  };
}

export function connectHttp(url, { token = TOKEN, ...options } = {}) {
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  return openSession(new StreamableHTTPClientTransport(new URL(url), { requestInit }), options);
}

/** A 2026-07-28 request, for what a client would not send or would hide. */
export function rawRequest(method, params = {}, token = TOKEN) {
  const name = params.name ?? params.uri;
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": { name: "test", version: "0" },
    "io.modelcontextprotocol/clientCapabilities": { elicitation: { form: {} } },
  };
  return {
    method: "POST",
    headers: {
      authorization: `Bearer ${token}`,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      "mcp-protocol-version": "2026-07-28",
      "mcp-method": method,
      ...(name && { "mcp-name": name }),
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { ...params, _meta } }),
  };
}
