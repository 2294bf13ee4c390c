import { type Settings, setting } from "@ferrule/core";
import { commonSettings, flagOf, parseFlags, resolveSettings } from "@ferrule/core/internal";
import type { JsonObject } from "../json.ts";
import { BUILT_IN } from "./servers.ts";

const ownSettings = {
  file: setting.text({
    help: "Which servers to run, and their settings",
    value: "ferrule.json",
    positional: true,
    path: true,
  }),
  add: setting.list({ help: "Also run the contributors' servers in this file", value: "file", path: true }),
  project: setting.text({ help: "The project folder (default: the current one)", value: "dir", path: true }),
  only: setting.list({ help: "Run only these servers", value: "a,b", commas: true, narrows: true }),
};

const prefixed = BUILT_IN.flatMap(({ name, settings }) =>
  Object.entries(settings).flatMap(([key, own]) => {
    const flag = flagOf(key, { ...own, positional: false });
    const renamed = { ...own, flag: `${name}-${flag}`, positional: false, env: undefined };
    return flag ? [[`${name}.${key}`, renamed]] : [];
  }),
);

/** All that `ferrule serve` takes. A server's `--write` is `--github-write` here, under the key `github.write`. */
export const serveSettings: Settings = { ...ownSettings, ...commonSettings, ...Object.fromEntries(prefixed) };

export interface Flags {
  file: string | undefined;
  add: string[];
  project: string | undefined;
  only: string[];
  common: JsonObject;
  /** By server. */
  sections: Map<string, JsonObject>;
}

/** The values that the command line gives, checked, and with absolute paths. */
export function readFlags(args: readonly string[]): Flags {
  const given = parseFlags(serveSettings, args);
  const values = resolveSettings(serveSettings, given, {});
  const common: JsonObject = {};
  const sections = new Map<string, JsonObject>();
  for (const key of Object.keys(given)) {
    const [name = "", inner] = key.split(".");
    if (inner) sections.set(name, { ...sections.get(name), [inner]: values[key] });
    else if (key in commonSettings) common[key] = values[key];
  }
  const { file, add, project, only } = values as Pick<Flags, "file" | "add" | "project" | "only">;
  return { file, add, project, only, common, sections };
}

/** The inverse of `parseFlags`. */
export function toArguments(values: JsonObject): string[] {
  return Object.entries(serveSettings).flatMap(([key, own]) => {
    const flag = flagOf(key, own);
    return [values[key] ?? []].flat().flatMap((value) => {
      if (own.type === "toggle") return value ? [`--${flag}`] : [];
      if (!flag) return [String(value)];
      return String(value).startsWith("-") ? [`--${flag}=${value}`] : [`--${flag}`, String(value)];
    });
  });
}
