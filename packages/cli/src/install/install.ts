import { existsSync } from "node:fs";
import { FerruleError } from "@ferrule/core";
import { isProjectFolder } from "../compose/compose.ts";
import { ownScript } from "../self.ts";
import { askPerson, confirm, printable } from "../terminal.ts";
import { applyChanges, describeChanges, editedTexts, refuseLinkOut } from "./changes.ts";
import { CLIENTS, type ClientKind, type ClientName, claudeSettingsFiles, filesOf } from "./clients.ts";
import { notPlainJson, readTable } from "./documents.ts";
import { describeInstalled, duplicates, findInstalled, uninstallPlugin } from "./installed.ts";
import { type InstallOptions, ownEntries, planInstall, planRemoval, type Site } from "./plan.ts";

export async function install(name: ClientName, options: InstallOptions): Promise<void> {
  const site = siteOf(name, options);
  if (!options.remove) refuseBesidePlugin(site);
  const changes = await (options.remove ? planRemoval(site) : planInstall(site, options));
  if (site.scope === "project") for (const { path } of changes) refuseLinkOut(path, site.project);
  if (changes.length === 0) {
    console.log(`${options.remove ? "Ferrule is not" : "Ferrule is already"} in ${site.path}.`);
    return reportOthers(site, options);
  }
  editedTexts(changes);
  console.log(`${describeChanges(changes)}\n`);
  if (options.dryRun) return console.log("Nothing was written (--dry-run).");
  if (!options.yes) {
    if (!askPerson) throw new FerruleError("invalid", "Nothing was written", "Run it again with --yes");
    if (!(await confirm(askPerson, "Make this change?", true))) return console.log("Nothing was written.");
  }
  // A user's file comes to hold tokens, so a new one is theirs alone.
  if (site.scope === "user") process.umask(0o077);
  applyChanges(changes);
  reportOthers(site, options);
  if (options.remove) return console.log(`Ferrule is out of ${site.path}.`);
  for (const path of new Set(changes.map((change) => change.path))) {
    const problem = notPlainJson(path, site.client);
    if (problem) console.error(`ferrule: ${printable(problem)}`);
  }
  console.log(`Done. ${site.client.next}\n\`ferrule doctor\` checks the set-up.`);
  if (/[/\\]_npx[/\\]/.test(ownScript()))
    console.log("This copy is in npx's cache. If that is cleared, install Ferrule and run this again.");
}

function refuseBesidePlugin({ client, project }: Site): void {
  const [first] = findInstalled(client, project);
  // The plugin comes last. An entry that is there already may need its paths brought up to date.
  if (!first?.isPlugin) return;
  const what = `${client.title} already has ${describeInstalled(first)}, so an entry would give it every tool twice`;
  const fix = `Keep the plugin, or run \`${uninstallPlugin(first)}\` and then this again`;
  throw new FerruleError("conflict", what, fix);
}

/** Names what remains after a removal, or what runs twice after an install. */
function reportOthers({ client, project }: Site, { remove }: InstallOptions): void {
  const installed = findInstalled(client, project);
  const lines = remove
    ? installed.map((one) => `${client.title} still has ${describeInstalled(one)}.`)
    : duplicates(client, project, installed);
  for (const line of lines) console.error(`ferrule: ${printable(line)}`);
}

function siteOf(name: ClientName, { scope: chosen, permissions, remove }: InstallOptions): Site {
  const client: ClientKind = CLIENTS[name];
  const project = process.cwd();
  const scope = chosen ?? (client.projectFiles ? "project" : "user");
  if (scope === "project" && !client.projectFiles)
    throw new FerruleError("invalid", `${client.title} has no settings for one project`, "Leave out --scope");
  if (!remove && !isProjectFolder(project) && (scope === "project" || client.openProject === undefined)) {
    const fix = `Run this in the folder that it should work on${client.projectFiles ? ", or use --scope user" : ""}`;
    throw new FerruleError("invalid", `${project} is too wide to be a project folder`, fix);
  }
  const files = filesOf(client, scope, project);
  const hasFerrule = (file: string) => ownEntries(readTable(file, client.key)).length > 0;
  const path = files.find(hasFerrule) ?? files.find(existsSync) ?? (files[0] as string);
  const hasRules = name === "claude-code" && permissions;
  const rulesPath = hasRules ? claudeSettingsFiles(project)[scope] : undefined;
  return { client, scope, project, path, rulesPath };
}
