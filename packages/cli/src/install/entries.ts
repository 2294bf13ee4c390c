import {
  type Environment,
  FerruleError,
  parseFlags,
  readEnv,
  type ServerDefinition,
  toFerruleError,
} from "@ferrule/core";
import { serveSettings, toArguments } from "../compose/flags.ts";
import { secretVariables } from "../compose/servers.ts";
import { isObject, type JsonObject } from "../json.ts";
import { serveCommand } from "../self.ts";
import type { ClientKind } from "./clients.ts";

export const COMPOSED = "ferrule";

export function separateName(server: string): string {
  return `${COMPOSED}-${server}`;
}

/** The values that an entry already gives to `ferrule serve`, or nothing if it runs something else. */
export function servedBy(entry: unknown): JsonObject | undefined {
  const args = isObject(entry) && Array.isArray(entry.args) ? entry.args.map(String) : [];
  if (!args.includes("serve")) return undefined;
  try {
    return parseFlags(serveSettings, args.slice(args.indexOf("serve") + 1));
  } catch (error) {
    const what = `The client's entry for Ferrule has a bad argument (${toFerruleError(error).what})`;
    throw new FerruleError("invalid", what, "Correct it there, or run `ferrule install` with --remove");
  }
}

/** The names to pass on: each secret's usual variable, and whichever others are set now. */
export function variablesOf(servers: readonly ServerDefinition[], env: Environment): string[] {
  const usual = servers.flatMap(secretVariables).flatMap((names) => names.slice(0, 1));
  const all = servers.flatMap(({ settings }) => Object.values(settings).flatMap((own) => own.env ?? []));
  return [...new Set([...usual, ...all.filter((name) => readEnv(env, name))])];
}

export interface EntryPlan {
  /** What is there now. Whatever the person added to it stays. */
  existing: unknown;

  values: JsonObject;
  variables: readonly string[];
}

/** A client's entry that starts `ferrule serve`. It names variables and never holds their values. */
export function entryFor(client: ClientKind, { existing, values, variables }: EntryPlan): JsonObject {
  const old = isObject(existing) ? existing : {};
  const merged = { ...servedBy(existing) };
  for (const [key, value] of Object.entries(values)) {
    if (Array.isArray(value)) merged[key] = [...new Set([merged[key] ?? [], value].flat())];
    else if (value) merged[key] = value;
  }
  const [command, ...args] = serveCommand(toArguments(merged));
  const entry = { ...client.fixed, ...old, command, args };
  const refer = client.variables;
  if (!refer || variables.length === 0) return entry;
  if (refer === "env_vars")
    return { ...entry, env_vars: [...new Set([old.env_vars ?? [], variables].flat())] };
  const references = Object.fromEntries(variables.map((name) => [name, refer(name)]));
  return { ...entry, env: { ...references, ...(old.env as object) } };
}
