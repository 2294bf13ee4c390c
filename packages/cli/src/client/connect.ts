import type { Readable } from "node:stream";
import { FerruleError } from "@ferrule/core";
import { readEnv } from "@ferrule/core/internal";
import {
  Client,
  type RequestOptions,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import manifest from "../../package.json" with { type: "json" };
import { explain } from "../exit.ts";
import { serveCommand } from "../self.ts";
import { askPerson, shellLine, status } from "../terminal.ts";
import { answerForm } from "./questions.ts";

/** A server on HTTP, a command that serves stdio, or `ferrule serve` with these arguments. */
export type Target = { url: string } | { command: readonly string[] } | { serve: readonly string[] };

const A_DAY_MS = 86_400_000;
const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;

/** The person can interrupt a slow call, and may take long over a question, so there is no real time limit. */
export const patiently: RequestOptions = {
  timeout: A_DAY_MS,
  onprogress: ({ message = "Working", progress, total }) =>
    status(total ? `${message} (${Math.round((100 * progress) / total)}%)` : message),
};

export async function withClient<T>(
  target: Target,
  work: (client: Client) => Promise<T>,
  { quiet = false } = {},
): Promise<T> {
  const client = new Client(
    { name: "ferrule", version: manifest.version },
    {
      capabilities: askPerson ? { elicitation: { form: {} } } : {},
      // Probing for the newer protocol starts a stdio server twice, and ours speaks both.
      versionNegotiation: { mode: "serve" in target ? "legacy" : "auto" },
    },
  );
  const ask = askPerson;
  if (ask) client.setRequestHandler("elicitation/create", ({ params }) => answerForm(params, ask));
  const transport = transportOf(target);
  // Our own server's stderr is held until it has started, so that it can be the reason if it does not.
  const log = transport instanceof StdioClientTransport ? (transport.stderr as Readable | null) : null;
  try {
    await client.connect(transport).catch((error) => {
      const reason = String(log?.read() ?? "")
        .match(/(?<=^ferrule: ).*/gm)
        ?.join(" ");
      throw reason
        ? new FerruleError("invalid", "The servers cannot start", reason)
        : unreachable(target, error);
    });
    if (quiet) log?.resume();
    else log?.pipe(process.stderr);
    return await work(client);
  } finally {
    status();
    if (transport instanceof StreamableHTTPClientTransport)
      await transport.terminateSession().catch(() => {});
    await client.close();
  }
}

function transportOf(target: Target): Transport {
  if ("url" in target) {
    if (!/^https?:\/\//i.test(target.url) || !URL.canParse(target.url))
      throw new FerruleError(
        "invalid",
        "--url is not an http(s) URL",
        "Give one such as http://127.0.0.1:8080/mcp",
      );
    const token = readEnv(process.env, "FERRULE_CLIENT_TOKEN");
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    return new StreamableHTTPClientTransport(new URL(target.url), { requestInit: { headers } });
  }
  const [command = "", ...args] = "command" in target ? target.command : serveCommand(target.serve);
  const env = process.env as Record<string, string>;
  const stderr = "serve" in target ? "pipe" : "inherit";
  return new StdioClientTransport({ command, args, env, stderr, maxBufferSize: MAX_MESSAGE_BYTES });
}

function unreachable(target: Target, error: Error & { status?: number }): FerruleError {
  const reason = explain(error.cause instanceof Error ? error.cause : error);
  if ("url" in target) {
    const refused = error.status === 401 || error.name === "UnauthorizedError" || /\b401\b/.test(reason);
    const fix = refused
      ? "Put its access token in FERRULE_CLIENT_TOKEN"
      : "Check the URL, and that it is running";
    return new FerruleError("unavailable", `${new URL(target.url).origin} did not connect (${reason})`, fix);
  }
  const name = "command" in target ? shellLine(target.command.slice(0, 1)) : "ferrule serve";
  return new FerruleError("unavailable", `${name} did not start (${reason})`, "Run it by itself to see why");
}
