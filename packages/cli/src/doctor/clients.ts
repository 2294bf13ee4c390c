// Clients' entries are read and never run: a project's own files may have come with a cloned repository.
import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { explain } from "../exit.ts";
import { CLIENT_NAMES, CLIENTS, type ClientKind, claudeSettingsFile, filesOf } from "../install/clients.ts";
import { notPlainJson, readTable } from "../install/documents.ts";
import { COMPOSED, commandLine, servedBy } from "../install/entries.ts";
import { isObject } from "../json.ts";
import { shellLine } from "../terminal.ts";
import type { Finding } from "./findings.ts";

export function checkClients(project: string): Finding[] {
  const installed = CLIENT_NAMES.flatMap((name) => {
    const client: ClientKind = CLIENTS[name];
    const inFile = (path: string, fix: string) =>
      eachEntry(client.title, path, client.key, (key, entry) => {
        if (!key.startsWith(COMPOSED)) return [];
        const message = notPlainJson(path, client);
        if (message) return [{ state: "failed", subject: client.title, message }];
        return [checkEntry(client.title, `"${key}" in ${path}`, entry, fix)];
      });
    return [
      ...filesOf(client, "project", project).flatMap((path) => inFile(path, `ferrule install ${name}`)),
      ...filesOf(client, "user", project).flatMap((path) =>
        inFile(path, `ferrule install ${name} --scope user`),
      ),
      ...(name === "claude-code" ? localEntries(project) : []),
    ];
  });
  const none: Finding = {
    state: "off",
    subject: "clients",
    message: "No client has Ferrule here. To add it, run `ferrule install`.",
  };
  return [...(installed.length > 0 ? installed : [none]), ...misplaced(project)];
}

function eachEntry(
  subject: string,
  path: string,
  table: string,
  check: (key: string, entry: unknown) => Finding[],
): Finding[] {
  try {
    return Object.entries(readTable(path, table)).flatMap(([key, entry]) => check(key, entry));
  } catch (error) {
    return [{ state: "failed", subject, message: explain(error) }];
  }
}

/** `claude mcp add` keeps a project's servers in the user's file, under the project's path. */
function localEntries(project: string): Finding[] {
  const { title, userFiles } = CLIENTS["claude-code"];
  const [path = ""] = userFiles(process.env);
  const found = eachEntry(title, path, "projects", (folder, own) => {
    const entry = folder === project && isObject(own) && isObject(own.mcpServers) && own.mcpServers[COMPOSED];
    const fix = `claude mcp remove ${COMPOSED} --scope local && ferrule install`;
    return entry ? [checkEntry(title, `"${COMPOSED}" for this project in ${path}`, entry, fix)] : [];
  });
  // A file that cannot be read is reported once, with the user's own entries.
  return found.filter(({ message }) => message.startsWith('"'));
}

function checkEntry(subject: string, where: string, entry: unknown, fix: string): Finding {
  try {
    const { file, project } = servedBy(entry) ?? {};
    const missing = [...commandLine(entry).slice(0, 2), file, project].find(
      (path) => typeof path === "string" && isAbsolute(path) && !existsSync(path),
    );
    const hint = file
      ? `. If you trust the file that it names, check that with: ferrule doctor ${shellLine([String(file)])}`
      : "";
    if (!missing) return { state: "ok", subject, message: where + hint };
    // Installing again brings the program's paths up to date, and keeps the arguments.
    const step = missing === file || missing === project ? "Correct the entry" : `Run \`${fix}\``;
    return { state: "failed", subject, message: `${where} needs ${missing}, which is gone. ${step}.` };
  } catch (error) {
    return { state: "failed", subject, message: `${where}: ${explain(error)}` };
  }
}

function misplaced(project: string): Finding[] {
  const subject = CLIENTS["claude-code"].title;
  const files = [
    claudeSettingsFile("project", project, process.env),
    join(project, ".claude/settings.local.json"),
    claudeSettingsFile("user", project, process.env),
  ];
  return [...new Set(files)].flatMap((path) =>
    eachEntry(subject, path, "mcpServers", (key) => {
      const isOurs = key.startsWith(COMPOSED);
      const fix = isOurs ? "Remove it there, and run `ferrule install`" : "Move it to .mcp.json";
      const message = `"${key}" is in ${path}, where servers are never read. ${fix}.`;
      return [{ state: isOurs ? "failed" : "warning", subject, message }];
    }),
  );
}
