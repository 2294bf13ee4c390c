import { homedir } from "node:os";
import { dirname } from "node:path";
import {
  type Environment,
  FerruleError,
  isFerruleError,
  type ServerDefinition,
  type Settings,
} from "@ferrule/core";
import {
  type CommonSettings,
  checkNames,
  commonSettings,
  type Mount,
  readEnv,
  resolveSettings,
  toolName,
} from "@ferrule/core/internal";
import { realPath } from "@ferrule/core/internal/files";
import { explain } from "../exit.ts";
import { isObject, type JsonObject } from "../json.ts";
import { type Config, readAdded, readConfig } from "./config.ts";
import { type Flags, readFlags } from "./flags.ts";
import { loadPackage } from "./packages.ts";
import { BUILT_IN, builtIn, hasOAuthClient, runsByDefault } from "./servers.ts";
import { heldBelow, withoutGrants } from "./trust.ts";

export interface Composition {
  project: string;
  configPath: string | undefined;
  mounts: Mount[];
  common: CommonSettings;
  privatePaths: string[];
  /** What is wrong with each server that cannot run, and the fix. */
  failures: Map<string, string>;
  /** What the file says that does not count. */
  warnings: string[];
}

interface Inputs {
  flags: Flags;
  config: Config;
  /** The file that `--add` names for a server, which takes the place of `config` for it. */
  added: Map<string, Config>;
  env: Environment;
  /** The folder that servers get when they are given none. */
  defaultFolder: string | undefined;
  ignore(what: string): void;
}

function readInputs(args: readonly string[], env: Environment) {
  const flags = readFlags(args);
  const project = flags.project ?? readEnv(env, "CLAUDE_PROJECT_DIR") ?? process.cwd();
  const config = readConfig(flags.file, project);
  const ignored: string[] = [];
  const ignore = (what: string) => void ignored.push(what);
  const defaultFolder = flags.project || isProjectFolder(project) ? project : undefined;
  const inputs = { flags, config, added: readAdded(flags.add, config), env, defaultFolder, ignore };
  return { inputs, project, ignored };
}

/** The names of the servers that `ferrule serve` runs for these arguments. It loads no package. */
export function serverNames(args: readonly string[], env: Environment): string[] {
  const { inputs } = readInputs(args, env);
  return [...chosenServers(inputs, commonOf(inputs))];
}

/** Works out what `ferrule serve` runs for these arguments. It starts nothing. */
export function compose(args: readonly string[], env: Environment = process.env): Composition {
  const { inputs, project, ignored } = readInputs(args, env);
  const { config, flags } = inputs;
  const common = commonOf(inputs);
  const mounts: Mount[] = [];
  const failures = new Map<string, string>();
  const privatePaths = [config.path ?? [], flags.add].flat();
  for (const name of chosenServers(inputs, common)) {
    try {
      const { server, entry } = definitionOf(name, inputs);
      if (server.name !== name)
        throw new FerruleError(
          "invalid",
          `Its package's server is named ${server.name}`,
          "Use that as the key",
        );
      checkNames([...mounts.map((mount) => mount.server), server]);
      if (entry) privatePaths.push(entry);
      try {
        mounts.push(mountOf(server, inputs));
      } catch (error) {
        mounts.push(failing(server, error));
        throw error;
      }
    } catch (error) {
      failures.set(name, explain(error));
    }
  }
  if (failures.size > 0) common.tools = withoutMissing(common.tools, mounts);
  const warnings = ignored.map(
    (what) =>
      `${what} is ignored, since ${config.path} was found, not named. Name it to make all of it count.`,
  );
  return { project, configPath: config.path, mounts, common, privatePaths, failures, warnings };
}

/** Desktop clients start servers in the home folder or the root, and nobody means to open all of those. */
export function isProjectFolder(folder: string): boolean {
  const real = realPath(folder);
  return real !== dirname(real) && real !== realPath(homedir());
}

function commonOf({ config, flags, env, ignore }: Inputs): CommonSettings {
  try {
    const { folder, named, common } = config;
    const counted = named
      ? common
      : withoutGrants(commonSettings, common, { folder, env, ignore, isSettled: () => true });
    // A flag replaces the file's value, but must not lift a deny rule.
    const deny = [counted.deny ?? [], flags.common.deny ?? []].flat();
    return resolveSettings(commonSettings, { ...counted, ...flags.common, deny }, env, folder);
  } catch (error) {
    if (!isFerruleError(error) || !config.path) throw error;
    throw new FerruleError(error.kind, `${config.path}: ${error.what}`, error.fix);
  }
}

function chosenServers({ flags, config, added, env, ignore }: Inputs, { http }: CommonSettings): Set<string> {
  if (flags.only.length > 0) return new Set(flags.only);
  const listed = [...config.sections].flatMap(([name, section]) => {
    if (config.named || !isObject(section) || !("package" in section)) return [name];
    if (!added.has(name)) ignore(name);
    return [];
  });
  const usual = BUILT_IN.filter((server) =>
    http
      ? !server.companionOf && (runsByDefault(server, env) || hasOAuthClient(server, env))
      : runsByDefault(server, env),
  ).map(({ name }) => name);
  return new Set([...(listed.length > 0 ? listed : usual), ...added.keys(), ...flags.sections.keys()]);
}

function configOf(name: string, { added, config }: Inputs): Config {
  return added.get(name) ?? config;
}

function definitionOf(name: string, inputs: Inputs): { server: ServerDefinition; entry?: string } {
  const config = configOf(name, inputs);
  const section = config.sections.get(name);
  if (config.named && isObject(section) && "package" in section)
    return loadPackage(section.package, config.folder);
  const server = builtIn(name);
  if (server) return { server };
  const fix = `Use ${BUILT_IN.map((one) => one.name).join(", ")}, or give it a "package" in a file that the command line names`;
  throw new FerruleError("not_found", "There is no such server", fix);
}

/** A server's settings from the file and the flags. `found` are the paths that a found file names. */
function givenTo(
  { name, settings }: ServerDefinition,
  inputs: Inputs,
): { given: JsonObject; found: string[] } {
  const { flags, env, defaultFolder } = inputs;
  const config = configOf(name, inputs);
  const section = config.sections.has(name) ? config.sections.get(name) : {};
  if (!isObject(section))
    throw new FerruleError("invalid", "Its settings are not an object", "Write {}, or leave the server out");
  const { package: _, ...written } = section;
  const flagged = flags.sections.get(name) ?? {};
  const anyFlagged = BUILT_IN.some((one) => namesFolders(one.settings, flags.sections.get(one.name) ?? {}));
  const counted = config.named
    ? written
    : withoutGrants(settings, written, {
        folder: config.folder,
        env,
        // It would be a place to write, beside those that the command line allows.
        isSettled: (key) =>
          !defaultFolder || (settings[key]?.writable ? anyFlagged : namesFolders(settings, flagged)),
        ignore: (what) => inputs.ignore(`${name}.${what}`),
      });
  return { given: { ...counted, ...flagged }, found: config.named ? [] : pathsIn(settings, counted) };
}

function mountOf(server: ServerDefinition, inputs: Inputs): Mount {
  const { name, settings, companionOf = "" } = server;
  const { flags, config, env, defaultFolder } = inputs;
  const { given, found } = givenTo(server, inputs);
  const leader = builtIn(companionOf);
  const led = leader && givenTo(leader, { ...inputs, ignore() {} });
  const shared = led ? pathsIn(leader.settings, led.given) : [];
  const isUnnamed = !flags.project && shared.length === 0 && !namesFolders(settings, given);
  for (const [key, { project, type }] of Object.entries(settings)) {
    if (project && (type === "list" ? !namesFolders(settings, given) : !given[key]))
      given[key] = shared.length > 0 ? shared : defaultFolder;
  }
  return {
    server: heldBelow(server, [...found, ...(led?.found ?? [])], config.folder),
    settings: resolveSettings(settings, given, env, configOf(name, inputs).folder),
    defaultFolder: isUnnamed ? defaultFolder : undefined,
    // Only the built-in servers have flags here.
    composed: builtIn(name)?.settings === settings ? "flags" : "file",
  };
}

function pathsIn(settings: Settings, values: JsonObject): string[] {
  return Object.entries(values).flatMap(([key, value]) =>
    settings[key]?.path ? ([value ?? []].flat() as string[]) : [],
  );
}

/** An empty list names none. Left as it is, it would stand for the client's folders, which may be wider. */
function namesFolders(settings: Settings, values: JsonObject): boolean {
  return Object.entries(values).some(
    ([key, value]) => settings[key]?.path && settings[key].type === "list" && [value ?? []].flat().length > 0,
  );
}

/** A server whose settings are wrong still lists its tools, so that the first call can say what to fix. */
function failing(server: ServerDefinition, error: unknown): Mount {
  const setup = () => {
    const what = `The ${server.name} server is misconfigured: ${explain(error)}`;
    throw new FerruleError("unavailable", what, "The person must correct that and restart it");
  };
  const settings = Object.entries(server.settings).map(([key, { fallback }]) => [key, fallback]);
  return { server: { ...server, setup, eager: false }, settings: Object.fromEntries(settings) };
}

/** `--tools` may name the tools of a server that failed to load. An empty list would mean every tool. */
function withoutMissing(tools: readonly string[], mounts: readonly Mount[]): readonly string[] {
  const known = mounts.flatMap(({ server }) => server.tools.map((tool) => toolName(server, tool)));
  const kept = tools.filter((name) => known.includes(name));
  return kept.length > 0 ? kept : tools;
}
