import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Environment, readEnv, type ServerDefinition } from "@ferrule/core";
import docs from "@ferrule/server-docs";
import fs from "@ferrule/server-fs";
import github from "@ferrule/server-github";
import slack from "@ferrule/server-slack";

// Imported outright, so that they are in the one script whose compiled code is kept between starts.
export const BUILT_IN: readonly ServerDefinition[] = [fs, docs, github, slack];

export function builtIn(name: string): ServerDefinition | undefined {
  return BUILT_IN.find((server) => server.name === name);
}

/** For each of a server's secrets, the variables that can supply it. */
export function secretVariables({ settings }: ServerDefinition): (readonly string[])[] {
  return Object.values(settings).flatMap(({ type, env }) => (type === "secret" && env ? [env] : []));
}

/** Whether a server runs when no file says which do: it needs no credential, or has one. */
export function runsByDefault(server: ServerDefinition, env: Environment): boolean {
  const variables = secretVariables(server).flat();
  if (variables.length === 0 || variables.some((name) => readEnv(env, name))) return true;
  return server.name === "github" && existsSync(join(ghFolder(env), "hosts.yml"));
}

/** Where `gh auth login` records its hosts. Looking there is far quicker than running `gh`. */
function ghFolder({ GH_CONFIG_DIR, XDG_CONFIG_HOME, APPDATA }: Environment): string {
  if (GH_CONFIG_DIR) return GH_CONFIG_DIR;
  if (XDG_CONFIG_HOME) return join(XDG_CONFIG_HOME, "gh");
  return process.platform === "win32" && APPDATA
    ? join(APPDATA, "GitHub CLI")
    : join(homedir(), ".config/gh");
}
