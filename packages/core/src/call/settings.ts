import { homedir } from "node:os";
import { resolve } from "node:path";
import type { ZodType } from "zod";
import type { Environment } from "../define/context.ts";
import { flagOf, type Setting, type Settings, type SettingValues } from "../define/settings.ts";
import { FerruleError } from "../errors/error.ts";
import { parseJson } from "./arguments.ts";

/** A variable's trimmed value. Some clients pass an unset `${NAME}` through as that very text. */
export function readEnv(env: Environment, name: string): string | undefined {
  const value = env[name]?.trim();
  return value && !/^\$\{[^}]*\}$/.test(value) ? value : undefined;
}

/** Checks values from flags or a file, and fills in the rest from the environment and the defaults. */
export function resolveSettings<S extends Settings>(
  settings: S,
  given: Readonly<Record<string, unknown>>,
  env: Environment,
  baseDir = process.cwd(),
): SettingValues<S> {
  const known = Object.keys(settings).filter((key) => settings[key]?.type !== "secret");
  for (const key of Object.keys(given)) {
    if (known.includes(key)) continue;
    const variable = Object.hasOwn(settings, key) && settings[key]?.env?.[0];
    const fix = variable ? `Set ${variable} in the environment` : `Use: ${known.join(", ") || "no settings"}`;
    throw new FerruleError("invalid", `"${key}" is not a setting that can be given here`, fix);
  }
  const entries = Object.entries(settings).map(([key, setting]) => {
    const value = given[key] ?? setting.env?.map((name) => readEnv(env, name)).find(Boolean);
    return [key, value === undefined ? setting.fallback : parseValue(key, setting, value, baseDir)];
  });
  return Object.fromEntries(entries);
}

function parseValue(key: string, setting: Setting, value: unknown, baseDir: string): unknown {
  const refuse = (expected: string) => {
    const flag = flagOf(key, setting);
    const name = flag ? `${key} (--${flag})` : key;
    return new FerruleError("invalid", `${name} cannot be ${JSON.stringify(value)}`, `Give ${expected}`);
  };
  const text = (item: unknown) => {
    // An empty path would resolve to the working directory.
    if (typeof item !== "string" || !item.trim()) throw refuse("text that is not empty");
    return setting.path ? absolutePath(item, baseDir) : item;
  };
  switch (setting.type) {
    case "list":
      return (Array.isArray(value) ? value : [value])
        .flatMap((item) => (setting.commas && typeof item === "string" ? item.trim().split(/\s*,\s*/) : item))
        .map(text);
    case "toggle":
      if (!/^(?:true|false|1|0)$/.test(String(value))) throw refuse("true or false");
      return /true|1/.test(String(value));
    case "number": {
      const min = setting.min ?? 0;
      if (!/^\d+$/.test(String(value)) || Number(value) < min) throw refuse(`a whole number, ${min} or more`);
      return Number(value);
    }
    case "json": {
      const { success, data, error } = (setting.schema as ZodType).safeParse(
        typeof value === "string" ? parseJson(value) : value,
      );
      if (success) return data;
      const { path = [], message } = error.issues[0] ?? {};
      throw new FerruleError("invalid", `${[key, ...path].join(".")}: ${message}`, "Correct that setting");
    }
    default:
      return text(value);
  }
}

function absolutePath(path: string, baseDir: string): string {
  if (/^https?:\/\//i.test(path)) return path;
  return resolve(baseDir, path.replace(/^~(?=$|[/\\])/, homedir));
}
