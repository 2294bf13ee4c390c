import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { toArguments } from "../compose/flags.ts";
import { builtIn } from "../compose/servers.ts";
import { explain } from "../exit.ts";
import { CLIENT_NAMES, CLIENTS, type ClientName, claudeSettingsFiles } from "../install/clients.ts";
import { notPlainJson, readTable } from "../install/documents.ts";
import { COMPOSED, commandLine } from "../install/entries.ts";
import {
  describeInstalled,
  duplicates,
  findInstalled,
  type Installed,
  servedIn,
  serversOf,
} from "../install/installed.ts";
import { shellLine } from "../terminal.ts";
import type { Finding } from "./findings.ts";

/** Each client's entries. Their commands are read, never run. */
export function checkClients(project: string): Finding[] {
  const findings = CLIENT_NAMES.flatMap((name): Finding[] => {
    const client = CLIENTS[name];
    const subject = client.title;
    const unreadable = new Map<string, string>();
    const installed = findInstalled(client, project, (path, error) => unreadable.set(path, explain(error)));
    return [
      ...[...unreadable.values()].map((message): Finding => ({ state: "failed", subject, message })),
      ...installed.map((one) => ({ subject, ...checkEntry(name, project, one) })),
      ...duplicates(client, project, installed).map(
        (message): Finding => ({ state: "warning", subject, message }),
      ),
    ];
  });
  const none: Finding = {
    state: "off",
    subject: "clients",
    message: "No client has Ferrule here. To add it, run `ferrule install`.",
  };
  return [...(findings.length > 0 ? findings : [none]), ...misplaced(project)];
}

function checkEntry(name: ClientName, project: string, installed: Installed): Omit<Finding, "subject"> {
  const { path, entry } = installed;
  const where = describeInstalled(installed);
  const failed = (message: string) => ({ state: "failed", message }) as const;
  const unreadable = notPlainJson(path, CLIENTS[name]);
  if (unreadable && !installed.isPlugin) return failed(unreadable);
  try {
    const [command = "", script = ""] = commandLine(entry);
    const program = [command, script].find((word) => isAbsolute(word) && !existsSync(word));
    if (program) return failed(`${where} needs ${program}, which is gone. ${howToUpdate(name, installed)}.`);
    if (/^ferrule[\w-]*$/.test(command) && !isOnPath(command))
      return failed(`${where} runs ${command}, which is not on your PATH. Install the command globally.`);

    const { file, add = [], project: folder } = servedIn(project, entry) ?? {};
    const files = [file ?? [], add].flat() as string[];
    const missing = [...files, folder].find((one) => typeof one === "string" && !existsSync(one));
    if (missing) return failed(`${where} needs ${missing}, which is gone. Correct the entry.`);

    const servers = serversOf(CLIENTS[name], project, entry);
    const unknown = files.length === 0 && servers?.find((server) => !builtIn(server));
    if (unknown) return failed(`${where} names ${unknown}, and there is no such server. Correct the entry.`);
    const runs = servers ? ` runs ${servers.join(", ")}` : "";
    const hint =
      files.length > 0
        ? `\nIf you trust what it names, check that with: ferrule doctor ${shellLine(toArguments({ file, add }))}`
        : "";
    return { state: "ok", message: where + runs + hint, servers };
  } catch (error) {
    return failed(`${where}: ${explain(error)}`);
  }
}

/** Installing again brings the paths of its own entries up to date, and keeps their arguments. */
function howToUpdate(client: ClientName, { name, scope }: Installed): string {
  if (scope === "local" || !name.startsWith(COMPOSED))
    return "Correct the entry, or remove it and run `ferrule install`";
  return `Run \`ferrule install ${client}${scope === "user" ? " --scope user" : ""}\``;
}

/** npm writes a file with no extension on Windows too. */
function isOnPath(command: string): boolean {
  return (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, command)));
}

function misplaced(project: string): Finding[] {
  const subject = CLIENTS["claude-code"].title;
  return [...new Set(Object.values(claudeSettingsFiles(project)))].flatMap((path) => {
    try {
      return Object.keys(readTable(path, "mcpServers")).map((key): Finding => {
        const isOurs = key.startsWith(COMPOSED);
        const fix = isOurs ? "Remove it there, and run `ferrule install`" : "Move it to .mcp.json";
        const message = `"${key}" is in ${path}, where servers are never read. ${fix}.`;
        return { state: isOurs ? "failed" : "warning", subject, message };
      });
    } catch {
      // The search for the plugin has reported this file.
      return [];
    }
  });
}
