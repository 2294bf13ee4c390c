import { createApp } from "../call/app.ts";
import type { Mount } from "../call/mount.ts";
import { resolveSettings } from "../call/settings.ts";
import type { ServerDefinition } from "../define/server.ts";
import type { Settings, SettingValues } from "../define/settings.ts";
import { toFerruleError } from "../errors/error.ts";
import { helpText, parseFlags } from "./flags.ts";
import { type CommonSettings, commonSettings } from "./options.ts";
import { serveOnStdio } from "./stdio.ts";

const USAGE_ERROR = 2;

/**
 * Runs a server's binary: its flags, help and transport. It ends the process itself.
 * @example
 * await main(server({ version: "1.0.0", instructions: "Use for orders.", tools: [search] }));
 */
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

/**
 * Runs several servers in this process, under their namespaces, until the client or a signal ends it.
 * @example
 * await serve([{ server: crm }, { server: orders, settings: { database: "/srv/orders.db" } }], { readOnly: true });
 */
export async function serve(
  servers: readonly (Omit<Mount, "settings"> & Partial<Mount>)[],
  options: Partial<CommonSettings> = {},
  privatePaths: readonly string[] = [],
) {
  const mounts = servers.map((mount) => ({
    ...mount,
    settings: withDefaults(mount.server.settings, mount.settings),
  }));
  const common = withDefaults(commonSettings, options);
  // Stdout is the protocol's channel, and libraries log to it.
  console.log = console.info = console.debug = console.error;
  const { readOnly, maxTokens, tools, deny, unmask, http } = common;
  const log = http ? (message: string) => logEvent("message", { message }) : undefined;
  const app = createApp(mounts, {
    readOnly,
    maxTokens,
    tools,
    deny,
    unmask,
    privatePaths,
    remote: Boolean(http),
    hasTeam: Boolean(http && common.oauthIssuer),
    log,
  });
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

/** Takes the settings that are not given from the environment and the defaults. */
function withDefaults<S extends Settings>(settings: S, given: object = {}): SettingValues<S> {
  const missing = Object.entries(settings).filter(([key]) => !(key in given));
  return { ...resolveSettings(Object.fromEntries(missing), {}, process.env), ...given } as SettingValues<S>;
}

function logEvent(event: string, fields?: Record<string, unknown>): void {
  console.error(JSON.stringify({ time: new Date().toISOString(), event, ...fields }));
}
