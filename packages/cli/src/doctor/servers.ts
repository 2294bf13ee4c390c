import { count } from "@ferrule/core";
import { createApp, type Mount } from "@ferrule/core/internal";
import { estimateTokens } from "@ferrule/core/text";
import { withClient } from "../client/connect.ts";
import type { Composition } from "../compose/compose.ts";
import { BUILT_IN, runsByDefault, secretVariables } from "../compose/servers.ts";
import { explain } from "../exit.ts";
import type { Finding } from "./findings.ts";
import { checkNativeParts } from "./native-parts.ts";

const CHECK_SECONDS = 30;
const caller = { id: "local" };

/** What a client gives the model, at the start of every conversation. */
function listCost(tools: readonly { name: string; description?: string; inputSchema: unknown }[]): string {
  const seen = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  return `${count(tools.length, "tool")}, about ${count(estimateTokens(JSON.stringify(seen)), "token")}`;
}

/** `unused` are the composition's servers that no client's entry runs, and `inEntries` are all that some entry does. */
export async function checkServers(
  composition: Composition,
  unused: string[],
  inEntries: string[],
): Promise<Finding[]> {
  const { mounts, failures, warnings, configPath } = composition;
  const running = mounts.filter(({ server }) => !failures.has(server.name) && !unused.includes(server.name));
  const idle = BUILT_IN.filter(
    ({ name }) => !failures.has(name) && !mounts.some(({ server }) => server.name === name),
  );
  return [
    ...warnings.map((message): Finding => ({ state: "warning", subject: "ferrule.json", message })),
    ...[...failures].map(([subject, message]): Finding => ({ state: "failed", subject, message })),
    ...(await Promise.all(running.map((mount) => checkServer(mount, composition)))),
    ...(await checkNativeParts(running)),
    ...unused.map(
      (subject): Finding => ({
        state: "off",
        subject,
        message: "No client's entry runs it. To use it, add it to one.",
      }),
    ),
    ...idle.map((server): Finding => {
      if (inEntries.includes(server.name)) {
        const message = `An entry runs it, but it was not checked. To check it: ferrule doctor --only ${server.name}`;
        return { state: "warning", subject: server.name, message };
      }
      const variables = secretVariables(server).map(([usual]) => usual);
      const message = runsByDefault(server, process.env)
        ? `Not chosen. To use it, name it in ${configPath ?? "--only"}.`
        : `No credential. To use it, set ${variables.join(" or ")}.`;
      return { state: "off", subject: server.name, message };
    }),
  ];
}

/** Runs a server's own `check` through the pipeline, which keeps secrets out of its errors. */
async function checkServer(mount: Mount, { common, privatePaths }: Composition): Promise<Finding> {
  const { name: subject, check } = mount.server;
  const { runtime, tools } = createApp([mount], {
    readOnly: common.readOnly,
    deny: common.deny,
    privatePaths,
  });
  const stop = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    const message = `It gave no answer in ${CHECK_SECONDS} s. Check the network and its host setting.`;
    timer = setTimeout(() => reject(new Error(message)), CHECK_SECONDS * 1000);
  });
  try {
    const exchange = { caller, signal: stop.signal, canAsk: false, answers: {}, roots: [] };
    const checked = runtime.run({ mount, effect: "read" }, exchange, async ({ context }) => {
      const ready = await context();
      return (await check?.(ready)) ?? "Started";
    });
    const report = runtime.secrets.redact(await Promise.race([checked, late]));
    return { state: "ok", subject, message: `${report.trimEnd()}\n${listCost(tools.list(caller))}` };
  } catch (error) {
    return { state: "failed", subject, message: explain(error) };
  } finally {
    stop.abort();
    await Promise.race([runtime.close(), late]).catch(() => {});
    clearTimeout(timer);
  }
}

/** Starts `ferrule serve` as a client would. */
export async function checkStart(args: readonly string[]): Promise<Finding> {
  const subject = "ferrule serve";
  const started = performance.now();
  try {
    return await withClient(
      { serve: args },
      async (client) => {
        const { tools } = await client.listTools();
        const message = `Answers in ${Math.round(performance.now() - started)} ms with ${listCost(tools)}`;
        return { state: "ok", subject, message };
      },
      { quiet: true },
    );
  } catch (error) {
    return { state: "failed", subject, message: explain(error) };
  }
}
