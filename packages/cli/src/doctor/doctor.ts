import { count } from "@ferrule/core";
import { compose } from "../compose/compose.ts";
import { readFlags } from "../compose/flags.ts";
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
  const findings: Finding[] = [];
  let project = process.cwd();
  try {
    const composition = compose(args);
    project = composition.project;
    // A server on HTTP has no stdio to answer on, and its port may be in use by the real one.
    if (!composition.common.http) findings.push(await checkStart(args));
    status("Checking folders, tokens and connections");
    findings.push(...(await checkServers(composition)));
  } catch (error) {
    findings.push({ state: "failed", subject: "ferrule serve", message: explain(error) });
  }
  return [...findings, ...checkClients(project)];
}
