// Finds Ferrule in a client's files. An entry is read and never run, since it may have come with a cloned repository.
import { resolve } from "node:path";
import { serverNames } from "../compose/compose.ts";
import { toArguments } from "../compose/flags.ts";
import { builtIn } from "../compose/servers.ts";
import { isObject, type JsonObject } from "../json.ts";
import { CLIENTS, type ClientKind, claudeSettingsFiles, filesOf } from "./clients.ts";
import { readTable } from "./documents.ts";
import { COMPOSED, commandLine, servedBy } from "./entries.ts";

export interface Installed {
  /** The client's name for it. Of two with one name, the client runs only the first. */
  name: string;
  path: string;
  /** `local` is Claude Code's scope for one person in one project. */
  scope: "local" | "project" | "user";
  entry: unknown;
  isPlugin?: boolean;
}

/** Matches `ferrule`, `ferrule-fs`, their packages and their scripts, and captures a server's name. */
const PROGRAM =
  /(?:^|[/\\])(?:ferrule(?:-(\w+))?(?:\.cmd)?|(?:@ferrule|packages)[/\\](?:cli|server-(\w+))(?:@[^/\\]+|[/\\]dist[/\\]bin[/\\]start\.js)?)$/;
const PLUGIN_ENTRY = { command: COMPOSED, args: ["serve"] };

/** The built-in server that an entry runs by itself, as `ferrule-fs` and `ferrule fs` do. */
function singleServer(entry: unknown): string | undefined {
  const words = commandLine(entry);
  // The program comes first, or after `node`, `npx -y` or `cmd /c npx -y`. Later words may be folders.
  const names = words.slice(0, 5).flatMap((word, at) => {
    const found = PROGRAM.exec(word);
    return found ? [found[1] ?? found[2] ?? words[at + 1] ?? ""] : [];
  });
  return builtIn(names[0] ?? "")?.name;
}

function isFerrule(name: string, entry: unknown): boolean {
  const words = commandLine(entry);
  const program = words[words.indexOf("serve") - 1] ?? "";
  return name.startsWith(COMPOSED) || PROGRAM.test(program) || singleServer(entry) !== undefined;
}

/** Ferrule's entries for this project, the nearest scope first. `unreadable` gets the error of each bad file. */
export function findInstalled(
  client: ClientKind,
  project: string,
  unreadable: (path: string, error: unknown) => void = () => {},
): Installed[] {
  const read = (path: string, table: string): JsonObject => {
    try {
      return readTable(path, table);
    } catch (error) {
      unreadable(path, error);
      return {};
    }
  };
  const among = (entries: unknown, path: string, scope: Installed["scope"]) =>
    Object.entries(isObject(entries) ? entries : {}).flatMap(([name, entry]) =>
      isFerrule(name, entry) ? [{ name, path, scope, entry }] : [],
    );
  const inFiles = (["project", "user"] as const).flatMap((scope) =>
    filesOf(client, scope, project).flatMap((path) => among(read(path, client.key), path, scope)),
  );
  if (client !== CLIENTS["claude-code"]) return inFiles;

  // `claude mcp add` keeps a project's servers in the user's file, under its path. On Windows that has forward slashes.
  const local = filesOf(client, "user", project).flatMap((path) =>
    Object.entries(read(path, "projects")).flatMap(([folder, own]) =>
      resolve(folder) === project && isObject(own) ? among(own.mcpServers, path, "local") : [],
    ),
  );
  const [plugin] = Object.entries(claudeSettingsFiles(project)).flatMap(([scope, path]) =>
    Object.entries(read(path, "enabledPlugins"))
      .filter(([name]) => name.startsWith(`${COMPOSED}@`))
      .map(([name, isOn]) => isOn && { name, path, scope, entry: PLUGIN_ENTRY, isPlugin: true }),
  );
  return [...local, ...inFiles, ...(plugin ? [plugin as Installed] : [])];
}

/** What an entry gives to `ferrule serve`, with its paths as they are in this project. */
export function servedIn(project: string, entry: unknown): JsonObject | undefined {
  const values = singleServer(entry) ? undefined : servedBy(entry);
  if (!values) return undefined;
  const locate = (path: unknown) => resolve(project, String(path).replace(/\$\{workspaceFolder\}/, project));
  const add = [values.add ?? []].flat().map(locate);
  return { ...values, project: locate(values.project ?? "."), file: values.file && locate(values.file), add };
}

/** The servers that an entry runs, or nothing if its command is not one of Ferrule's. */
export function serversOf(client: ClientKind, project: string, entry: unknown): string[] | undefined {
  const single = singleServer(entry);
  const values = servedIn(project, entry);
  if (!values) return single ? [single] : undefined;
  const { env, environment } = entry as JsonObject;
  const written = Object.entries({ ...(env as object), ...(environment as object) }).filter(
    ([, value]) => typeof value === "string" && !/^\$|^\{\w+:/.test(value),
  );
  const inherited = client.variables ? process.env : { HOME: process.env.HOME, APPDATA: process.env.APPDATA };
  return serverNames(toArguments(values), {
    ...inherited,
    ...Object.fromEntries(written),
  } as NodeJS.ProcessEnv);
}

/** Like `serversOf`, but a broken entry starts nothing. `doctor` reports such an entry by itself. */
export function startedBy(client: ClientKind, project: string, entry: unknown): string[] {
  try {
    return serversOf(client, project, entry) ?? [];
  } catch {
    return [];
  }
}

export function describeInstalled({ name, path, scope, isPlugin }: Installed): string {
  return `${isPlugin ? `the plugin ${name}` : `"${name}"`}${scope === "local" ? " for this project" : ""} in ${path}`;
}

export function uninstallPlugin({ name, scope }: Installed): string {
  return `claude plugin uninstall ${name} --scope ${scope}`;
}

/** A warning for each two entries that run the same server. */
export function duplicates(client: ClientKind, project: string, installed: readonly Installed[]): string[] {
  const running = installed.flatMap((one, at) => {
    const { enabled } = isObject(one.entry) ? one.entry : {};
    // Claude Code also skips a plugin's server if an entry has the very same command.
    const isHidden = installed
      .slice(0, at)
      .some(
        ({ name, entry }) =>
          name === one.name || (one.isPlugin && `${commandLine(entry)}` === `${commandLine(one.entry)}`),
      );
    return isHidden || enabled === false ? [] : [{ one, servers: startedBy(client, project, one.entry) }];
  });
  return running.flatMap(({ one, servers }, at) =>
    running.slice(0, at).flatMap((earlier) => {
      const shared = servers.filter((server) => earlier.servers.includes(server));
      if (shared.length === 0) return [];
      const fix = one.isPlugin ? `Run \`${uninstallPlugin(one)}\`` : "Remove one";
      return `The tools of ${shared.join(", ")} come twice: from ${describeInstalled(earlier.one)}, and from ${describeInstalled(one)}. ${fix}.`;
    }),
  );
}
