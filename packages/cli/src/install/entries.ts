import { FerruleError, type ServerDefinition } from "@ferrule/core";
import { parseFlags, readEnv, toFerruleError } from "@ferrule/core/internal";
import { serveSettings, toArguments } from "../compose/flags.ts";
import { BUILT_IN, secretVariables } from "../compose/servers.ts";
import { isObject, type JsonObject } from "../json.ts";
import { serveCommand } from "../self.ts";
import { shellLine } from "../terminal.ts";
import type { ClientKind } from "./clients.ts";

export const COMPOSED = "ferrule";

export function separateName(server: string): string {
  return `${COMPOSED}-${server}`;
}

/** An entry's program, then its arguments. */
export function commandLine(entry: unknown): string[] {
  return isObject(entry) ? [entry.command ?? "", entry.args ?? []].flat().map(String) : [];
}

/** What follows `serve` in an entry's arguments. */
function serveArguments(entry: unknown): string[] | undefined {
  const args = commandLine(entry);
  return args.includes("serve") ? args.slice(args.indexOf("serve") + 1) : undefined;
}

/** Whether an entry has the form that `install` writes: a script, then `serve`. */
export function runsServe(entry: unknown): boolean {
  return commandLine(entry).slice(1, 3).includes("serve");
}

/** The values that an entry already gives to `ferrule serve`, or nothing if it runs something else. */
export function servedBy(entry: unknown): JsonObject | undefined {
  const args = serveArguments(entry);
  try {
    return args && parseFlags(serveSettings, args);
  } catch (error) {
    const what = `The client's entry for Ferrule has a bad argument (${toFerruleError(error).what})`;
    throw new FerruleError("invalid", what, "Correct it there, or run `ferrule install` with --remove");
  }
}

function variablesOf(servers: readonly ServerDefinition[]): string[] {
  return [
    ...new Set(
      servers.flatMap(({ settings }) =>
        Object.values(settings).flatMap((own) => (!own.httpOnly && own.env) || []),
      ),
    ),
  ];
}

export interface EntryPlan {
  /** What is there now. Whatever the person added to it stays. */
  existing: unknown;
  values: JsonObject;
  servers: readonly ServerDefinition[];
}

/** A client's entry that starts `ferrule serve`. It names variables and never holds their values. */
export function entryFor(client: ClientKind, { existing, values, servers }: EntryPlan): JsonObject {
  const old = isObject(existing) ? existing : {};
  const merged = { ...servedBy(existing) };
  for (const [key, value] of Object.entries(values)) {
    if (Array.isArray(value)) merged[key] = [...new Set([merged[key] ?? [], value].flat())];
    else if (value) merged[key] = value;
  }
  // A file that has changed since the last install may now belong in the other place.
  if (values.file) merged.add = [merged.add ?? []].flat().filter((file) => file !== values.file);
  else if ([values.add].flat().includes(merged.file)) merged.file = undefined;
  const [command, ...args] = serveCommand(toArguments(merged));
  const start = client.commandIsList ? { command: [command, ...args] } : { command, args };
  const entry = { ...client.fixed, ...old, ...start };
  const refer = client.variables;
  if (refer === "inherited") return entry;
  // All of them, set or not: a token that was passed on without its host would go to the wrong one.
  const variables = variablesOf(servers);
  if (refer === "env_vars" && variables.length > 0)
    return { ...entry, env_vars: [...new Set([old.env_vars ?? [], variables].flat())] };
  const secrets = servers.flatMap(secretVariables).flat();
  const passed = variables.flatMap((name) => {
    // A client that cannot refer to a variable gets the value of each that is no secret.
    const value =
      typeof refer === "function" ? refer(name) : !secrets.includes(name) && readEnv(process.env, name);
    return value ? [[name, value]] : [];
  });
  return passed.length > 0
    ? { ...entry, env: { ...Object.fromEntries(passed), ...(old.env as object) } }
    : entry;
}

/** What an entry grants, or makes Node do, beyond the one that `install` would write afresh. */
export function extraGrants(entry: JsonObject, fresh: JsonObject): string[] {
  const [has, usual] = [servedBy(entry) ?? {}, servedBy(fresh) ?? {}];
  const flags = Object.entries(has).flatMap(([key, value]) => {
    if (serveSettings[key]?.narrows) return [];
    const extra = [value].flat().filter((item) => ![usual[key]].flat().includes(item));
    return extra.length > 0 ? [shellLine(toArguments({ [key]: extra }))] : [];
  });
  const secrets = BUILT_IN.flatMap(secretVariables).flat();
  const variables = ["env", "environment"].flatMap((key) =>
    Object.entries(isObject(entry[key]) ? entry[key] : {})
      .filter(
        ([name, value]) =>
          !secrets.includes(name) && value !== (fresh[key] as JsonObject | undefined)?.[name],
      )
      .map(([name]) => `${key}.${name}`),
  );
  // Gemini CLI's `trust` skips its prompt for every tool.
  const others = ["cwd", "envFile", "trust"].filter((key) => entry[key]);
  return [...flags, ...variables, ...others];
}
