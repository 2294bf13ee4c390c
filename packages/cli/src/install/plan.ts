import { resolve } from "node:path";
import { FerruleError, type ServerDefinition } from "@ferrule/core";
import { toolName } from "@ferrule/core/internal";
import { compose } from "../compose/compose.ts";
import { holdsOnlyPackages, readConfig } from "../compose/config.ts";
import { toArguments } from "../compose/flags.ts";
import { BUILT_IN } from "../compose/servers.ts";
import { type Ask, askPerson, confirm } from "../terminal.ts";
import { type Change, changeTo } from "./changes.ts";
import { type ClientKind, filesOf, type Scope } from "./clients.ts";
import { readTable } from "./documents.ts";
import { COMPOSED, commandLine, entryFor, extraGrants, separateName, servedBy } from "./entries.ts";
import { serversOf, startedBy } from "./installed.ts";
import { type Grants, offerGrants, ownRepository } from "./offers.ts";

export interface InstallOptions extends Grants {
  scope?: Scope;
  separate?: boolean;
  config?: string;
  permissions: boolean;
  remove?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

/** Where the change goes. */
export interface Site {
  client: ClientKind;
  scope: Scope;
  project: string;
  path: string;
  /** Claude Code's file of permissions, if they are to be changed. */
  rulesPath: string | undefined;
}

export async function planInstall(site: Site, options: InstallOptions): Promise<Change[]> {
  const { client, scope, project, path } = site;
  const ask = options.yes ? undefined : askPerson;
  const config = options.config ? readConfig(resolve(options.config), project) : undefined;
  const added = config && holdsOnlyPackages(config) ? [...config.sections.keys()] : [];
  const named = added.length > 0 ? { add: [config?.path] } : { file: config?.path };

  const existing = readTable(path, client.key);
  const granted = { "github.write": options.write, "github.allowPublic": options.allowPublic };
  const { mounts, failures } = compose(toArguments({ ...named, project, ...granted }));
  for (const [name, failure] of failures) console.error(`ferrule: ${name}: ${failure}`);
  const servers = mounts.map(({ server }) => server);

  const separate = options.separate || ownEntries(existing).some((name) => name !== COMPOSED);
  const entries = separate
    ? servers.map((server) => ({ name: separateName(server.name), runs: [server], only: [server.name] }))
    : [{ name: COMPOSED, runs: servers, only: servedBy(existing[COMPOSED])?.only ? added : [] }];
  const inTheWay = [...(separate ? [COMPOSED] : []), ...entries.map(({ name }) => name)].find(
    (name) => name in existing && ((separate && name === COMPOSED) || !servedBy(existing[name])),
  );
  if (inTheWay)
    throw new FerruleError(
      "conflict",
      `${path} has "${inTheWay}" in another form`,
      "Run with --remove first",
    );

  const changes: Change[] = [];
  for (const { name, runs, only } of entries) {
    const github = mounts.find(({ server }) => server.name === "github" && runs.includes(server));
    const written = [github?.settings.write ?? [], servedBy(existing[name])?.["github.write"] ?? []];
    const repository =
      ask && github && written.flat().length === 0 && ownRepository(project, github.settings);
    const offered = ask && repository ? await offerGrants(ask, repository) : {};
    const { write, allowPublic } = { ...options, ...offered };
    const values = {
      ...named,
      project: client.openProject?.[scope] ?? project,
      only,
      ...(github && { "github.write": write, "github.allowPublic": allowPublic }),
    };
    // A composed entry names every server's variables, so that a token set later is enough to start its server.
    const plan = { values, servers: separate ? runs : [...BUILT_IN, ...runs] };
    const entry = entryFor(client, { ...plan, existing: existing[name] });
    const change = changeTo(path, client.key, name, entry);
    if (scope === "project" && change.length > 0 && !options.dryRun)
      await vouchFor(extraGrants(entry, entryFor(client, { ...plan, existing: undefined })), path, ask);
    if (config && !separate) reportLostServers(site, existing[name], entry);
    changes.push(...change);
  }

  const rules = entries.flatMap(({ name, runs }) => readRules(name, runs));
  const allowed = changeRules(site, (present) => [...new Set([...present, ...rules])]);
  const question = "Let Claude Code use the tools that only read without asking you each time?";
  const wanted = allowed.length === 0 || !ask || (await confirm(ask, question, true));
  return wanted ? [...changes, ...allowed] : changes;
}

/** A file that lists built-in servers, or replaces another file, chooses all that the entry runs. */
function reportLostServers({ client, project }: Site, before: unknown, after: unknown): void {
  const kept = serversOf(client, project, after) ?? [];
  const had = startedBy(client, project, before);
  const lost = had.filter((name) => !kept.includes(name)).join(", ");
  if (lost)
    console.error(`ferrule: The entry will no longer run ${lost}. To keep a server, list it in the file.`);
}

/** A project's entry may have come with a clone, and `install` is about to make it work and hand it the tokens. */
async function vouchFor(grants: readonly string[], path: string, ask: Ask | undefined): Promise<void> {
  if (grants.length === 0) return;
  const what = `Ferrule's entry in ${path} already has ${grants.join(", ")}, which may have come with a clone`;
  if (ask && (await confirm(ask, `${what}.\nKeep that?`))) return;
  const keep = ask ? "" : "To keep that, run this on a terminal without --yes. ";
  throw new FerruleError("conflict", what, `${keep}To start afresh, run it with --remove first`);
}

export function planRemoval(site: Site): Change[] {
  const { client, scope, project } = site;
  const entries = filesOf(client, scope, project).flatMap((path) =>
    ownEntries(readTable(path, client.key)).flatMap((name) => changeTo(path, client.key, name, undefined)),
  );
  const names = entries.map(({ key }) => key);
  const isOwnRule = (rule: unknown) =>
    [COMPOSED, ...names].some((name) => String(rule).startsWith(`mcp__${name}__`));
  return [...entries, ...changeRules(site, (present) => present.filter((rule) => !isOwnRule(rule)))];
}

/** The entries that `install` writes. A contributor's own `ferrule-<name>` binary is not one. */
export function ownEntries(entries: Record<string, unknown>): string[] {
  const isServedAlone = (name: string) =>
    name.startsWith(separateName("")) && commandLine(entries[name]).includes("--only");
  const usual = [COMPOSED, ...BUILT_IN.map(({ name }) => separateName(name))];
  return Object.keys(entries).filter((name) => usual.includes(name) || isServedAlone(name));
}

function readRules(entry: string, servers: readonly ServerDefinition[]): string[] {
  return servers.flatMap((server) =>
    server.tools
      .filter(({ effect }) => effect === "read")
      .map((tool) => `mcp__${entry}__${toolName(server, tool)}`),
  );
}

function changeRules({ rulesPath }: Site, update: (present: unknown[]) => unknown[]): Change[] {
  if (!rulesPath) return [];
  const present = [readTable(rulesPath, "permissions").allow ?? []].flat();
  const rules = update(present);
  return rules.length === present.length ? [] : changeTo(rulesPath, "permissions", "allow", rules);
}
