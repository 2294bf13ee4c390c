import { createApp } from "../call/app.ts";
import type { Mount } from "../call/runtime.ts";
import { resolveSettings } from "../call/settings.ts";
import type { ServerDefinition } from "../define/server.ts";
import { toFerruleError } from "../reply/error.ts";
import { helpText, parseFlags } from "./flags.ts";
import { type CommonSettings, commonSettings } from "./options.ts";
import { serveOnStdio } from "./stdio.ts";

const USAGE_ERROR = 2;

/** The whole of a server's binary: flags, help, and the transport. It ends the process itself. */
export async function main(
  server: ServerDefinition,
  args = process.argv.slice(2),
  command = `ferrule-${server.name}`,
) {
  const settings = { ...server.settings, ...commonSettings };
  if (args.includes("--help") || args.includes("-h"))
    return console.log(helpText(command, server.instructions, settings));
  if (args.includes("--version")) return console.log(server.version);
  try {
    const values = resolveSettings(settings, parseFlags(settings, args), process.env);
    await serve([{ server, settings: values }], values);
  } catch (thrown) {
    const { what, fix } = toFerruleError(thrown);
    console.error(`${command}: ${what}. ${fix}.`);
    process.exit(USAGE_ERROR);
  }
}

/** Runs servers in this process, under their namespaces, until the client or a signal ends it. */
export async function serve(
  mounts: readonly Mount[],
  common: CommonSettings,
  privatePaths: readonly string[] = [],
) {
  // Stdout is the protocol's channel, and libraries log to it.
  console.log = console.info = console.debug = console.error;
  const tools = common.tools.flatMap((names) => names.split(",")).map((name) => name.trim());
  const { readOnly, maxTokens, http } = common;
  const log = http ? (message: string) => logEvent("message", { message }) : undefined;
  const app = createApp(mounts, { readOnly, maxTokens, tools, privatePaths, remote: Boolean(http), log });
  // Clients do not restart a server, so a stray error in one handler must not end the others.
  process.on("uncaughtException", (error) => app.runtime.log(String(error?.stack ?? error)));
  process.stderr.on("error", () => {});
  if (!http) return serveOnStdio(app);

  const { listenOnHttp } = await import("./http/server.ts");
  const stopped = new Promise((stop) => process.once("SIGTERM", stop).once("SIGINT", stop));
  const { close } = await listenOnHttp(app, { ...common, http }, logEvent);
  await stopped;
  await close();
  process.exit(0);
}

function logEvent(event: string, fields?: Record<string, unknown>): void {
  console.error(JSON.stringify({ time: new Date().toISOString(), event, ...fields }));
}
