import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { InMemoryTransport } from "@modelcontextprotocol/server";
import { createApp } from "../call/app.ts";
import type { Mount } from "../call/mount.ts";
import type { RuntimeOptions } from "../call/runtime.ts";
import { resolveSettings } from "../call/settings.ts";
import type { ServerDefinition } from "../define/server.ts";
import { serveConnection } from "../serve/connection.ts";
import { type ClientOptions, openSession, type Session } from "./session.ts";

export interface ConnectOptions extends ClientOptions, Partial<Omit<RuntimeOptions, "env">> {
  /** As in `ferrule.json`. */
  settings?: Record<string, unknown>;
  /** Names flags as `ferrule serve` takes them. */
  composed?: Mount["composed"];
  /** The server's whole environment. State and cache go to a scratch folder unless this names others. */
  env?: Record<string, string>;
}

function scratchEnvironment(env: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "ferrule-"));
  // The deny rules of whoever runs the tests must not count.
  const claude = env.HOME ? {} : { CLAUDE_CONFIG_DIR: join(folder, "claude") };
  return {
    env: {
      XDG_STATE_HOME: join(folder, "state"),
      XDG_CACHE_HOME: join(folder, "cache"),
      ...claude,
      ...env,
    } as Record<string, string>,
    remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }),
  };
}

/** Connects a real client to a definition, in this process. */
export async function connect(server: ServerDefinition, options: ConnectOptions = {}): Promise<Session> {
  const { env, remove } = scratchEnvironment(options.env);
  const settings = resolveSettings(server.settings, options.settings ?? {}, env);
  const [clientSide, serverSide] = InMemoryTransport.createLinkedPair();
  const closed = serveConnection(
    createApp([{ server, settings, composed: options.composed }], { ...options, env }),
    serverSide,
  );
  return openSession(clientSide, options, () => closed.then(remove));
}

export interface LaunchOptions extends ClientOptions {
  env?: Record<string, string>;
  cwd?: string;
  stderr?: "inherit" | "ignore";
}

/** Starts a binary and connects a real client to its stdio. A `.js` file runs on this Node. */
export async function launch(command: string, args: readonly string[] = [], options: LaunchOptions = {}) {
  const { env, remove } = scratchEnvironment(options.env);
  const [program, ...rest] = /\.[cm]?js$/.test(command)
    ? [process.execPath, command, ...args]
    : [command, ...args];
  const transport = new StdioClientTransport({
    command: program,
    args: rest,
    env,
    cwd: options.cwd,
    stderr: options.stderr,
  });
  return { ...(await openSession(transport, options, remove)), pid: transport.pid as number };
}
