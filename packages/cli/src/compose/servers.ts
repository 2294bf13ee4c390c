import type { Environment, ServerDefinition } from "@ferrule/core";
import { readEnv } from "@ferrule/core/internal";
import db from "@ferrule/server-db";
import docs from "@ferrule/server-docs";
import fs from "@ferrule/server-fs";
import github from "@ferrule/server-github";
import slack from "@ferrule/server-slack";

// Imported outright, so that they are in the one script whose compiled code is kept between starts.
export const BUILT_IN: readonly ServerDefinition[] = [fs, docs, db, github, slack];

export function builtIn(name: string): ServerDefinition | undefined {
  return BUILT_IN.find((server) => server.name === name);
}

/** For each of a server's secrets, the variables that can supply it. */
export function secretVariables({ settings }: ServerDefinition): (readonly string[])[] {
  return Object.values(settings).flatMap(({ type, env, httpOnly }) =>
    type === "secret" && env && !httpOnly ? [env] : [],
  );
}

/** Whether a server runs when no file says which do: it needs no credential, or has one. */
export function runsByDefault(server: ServerDefinition, env: Environment): boolean {
  const variables = secretVariables(server).flat();
  if (server.companionOf || variables.length === 0 || variables.some((name) => readEnv(env, name)))
    return true;
  return server.signedIn?.(env) ?? false;
}

/** Whether the environment gives a server an OAuth client, for callers to connect their own accounts. */
export function hasOAuthClient({ settings }: ServerDefinition, env: Environment): boolean {
  return Object.values(settings).some((own) => own.httpOnly && own.env?.some((name) => readEnv(env, name)));
}
