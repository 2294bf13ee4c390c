import { count } from "@ferrule/core";
import { type Composition, compose } from "../compose/compose.ts";
import { readFlags, toArguments } from "../compose/flags.ts";
import { explain, FAILED } from "../exit.ts";
import { paint, printable, printJson, status } from "../terminal.ts";
import { checkClients } from "./clients.ts";
import type { Finding } from "./findings.ts";
import { checkServers, checkStart } from "./servers.ts";

const COLOURS = { ok: "green", off: "dim", warning: "yellow", failed: "red" } as const;

export async function doctor(args: readonly string[], json = false): Promise<void> {
  // Wrong flags are wrong usage, and no finding about the set-up.
  readFlags(args);
  const findings = await examine(args);
  status();
  const failed = findings.filter(({ state }) => state === "failed").length;
  if (failed > 0) process.exitCode = FAILED;
  if (json) return printJson({ findings });
  const width = Math.max(...findings.map(({ subject }) => subject.length));
  for (const { state, subject, message } of findings) {
    const text = printable(`${subject.padEnd(width)}  ${message}`).replaceAll("\n", "\n".padEnd(width + 12));
    console.log(`${paint(COLOURS[state], state.padEnd(7))}  ${text}`);
  }
  console.log(failed > 0 ? `\n${count(failed, "check")} failed.` : "\nNo check failed.");
}

async function examine(args: readonly string[]): Promise<Finding[]> {
  let composition: Composition;
  try {
    composition = compose(args);
  } catch (error) {
    return [
      { state: "failed", subject: "ferrule serve", message: explain(error) },
      ...checkClients(process.cwd()),
    ];
  }
  const clients = checkClients(composition.project);
  const usual = composition.mounts.map(({ server }) => server.name);
  // Without arguments the question is what the clients get, so a server that no entry runs is not called ok.
  const inEntries = args.length > 0 ? [] : clients.flatMap(({ servers = [] }) => servers);
  const unused = inEntries.length > 0 ? usual.filter((name) => !inEntries.includes(name)) : [];
  const used = usual.filter((name) => !unused.includes(name));
  // A server on HTTP has no stdio to answer on, and its port may be in use by the real one.
  const canStart = !composition.common.http && (used.length > 0 || unused.length === 0);
  const start = canStart ? [await checkStart(unused.length > 0 ? toArguments({ only: used }) : args)] : [];
  status("Checking folders, tokens and connections");
  return [...start, ...(await checkServers(composition, unused, inEntries)), ...clients];
}
