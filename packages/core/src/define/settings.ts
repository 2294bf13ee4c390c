import type * as z from "zod";

interface SettingOptions {
  help: string;
  /** The flag, without dashes. By default the key in kebab case; `false` for none. */
  flag?: string | false;
  /** What the value is called in the help, such as `dir`. */
  value?: string;
  /** Takes the command line's plain arguments instead of a flag. */
  positional?: boolean;
  /** Variables that supply it, the first one set winning. */
  env?: readonly string[];
  /** A path: made absolute, with `~` expanded. An http(s) URL is left as it is. */
  path?: boolean;
  /** A path that `ferrule serve` sets to the project's folder, if the server was given no folders. */
  project?: boolean;
  /** A path that adds a place to write. A found `ferrule.json` cannot set it once a flag has named any folder. */
  writable?: boolean;
  /** It only takes something away, so it counts in a `ferrule.json` that was found and not named. */
  narrows?: boolean;
  /** It grants something, so it never counts in a found `ferrule.json`, even as a path inside the project. */
  grants?: boolean;
  /** It has a use only over HTTP, so `ferrule install` does not pass its variables to a client. */
  httpOnly?: boolean;
  /** A list that also takes several values in one, as `a,b`. */
  commas?: boolean;
}

/** One description gives a flag, its help, a key in `ferrule.json` and a row in the docs. */
export interface Setting<Value = unknown> extends SettingOptions {
  type: "text" | "list" | "toggle" | "number" | "secret" | "json";
  fallback: Value;
  min?: number;
  schema?: z.ZodType;
}

export type Settings = Readonly<Record<string, Setting>>;
export type SettingValues<S extends Settings> = { [Key in keyof S]: S[Key]["fallback"] };

function text(options: SettingOptions & { default: string }): Setting<string>;
function text(options: SettingOptions): Setting<string | undefined>;
function text(options: SettingOptions & { default?: string }): Setting<string | undefined> {
  return { ...options, type: "text", fallback: options.default };
}

/**
 * Describes a setting once, for its flag, its help and its key in `ferrule.json`.
 * @example
 * settings: { url: setting.text({ help: "The API" }), token: setting.secret({ help: "A token", env: ["CRM_TOKEN"] }) }
 */
export const setting = {
  text,
  /** A flag that can be repeated. */
  list: (options: SettingOptions): Setting<readonly string[]> => ({ ...options, type: "list", fallback: [] }),
  toggle: (options: SettingOptions): Setting<boolean> => ({ ...options, type: "toggle", fallback: false }),
  /** A whole number. */
  number: (options: SettingOptions & { default: number; min?: number }): Setting<number> => ({
    ...options,
    type: "number",
    fallback: options.default,
  }),
  /** A structured value: an object in `ferrule.json`, or JSON text after its flag. */
  json: <Value>(options: SettingOptions & { schema: z.ZodType<Value>; default: Value }): Setting<Value> => ({
    value: "json",
    ...options,
    type: "json",
    fallback: options.default,
  }),
  /** Comes from the environment alone, is redacted from errors and logs, and is refused in outgoing text. */
  secret: (options: {
    help: string;
    env: readonly string[];
    httpOnly?: boolean;
  }): Setting<string | undefined> => ({
    ...options,
    flag: false,
    type: "secret",
    fallback: undefined,
  }),
};

export function flagOf(key: string, { flag, positional }: Setting): string | undefined {
  if (flag === false || positional) return undefined;
  return flag ?? key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/**
 * Adds `--write` and `--allow-public`. A write whose approval has `to` then asks only where they do not cover it.
 * @example
 * settings: { ...writeSettings("queues") }
 * confirm: ({ queue, text }) => ({ action: `Post to ${queue}`, content: text, to: queue })
 */
export function writeSettings(places: string, publicPlaces = `public ${places}`) {
  return {
    write: setting.list({ help: `Write to these ${places} without asking`, value: "pattern", commas: true }),
    allowPublic: setting.toggle({ help: `Let --write cover ${publicPlaces} too` }),
  };
}
