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
}

/** One description gives a flag, its help, a key in `ferrule.json` and a row in the docs. */
export interface Setting<Value = unknown> extends SettingOptions {
  type: "text" | "list" | "toggle" | "number" | "secret";
  fallback: Value;
  min?: number;
}

export type Settings = Readonly<Record<string, Setting>>;
export type SettingValues<S extends Settings> = { [Key in keyof S]: S[Key]["fallback"] };

function text(options: SettingOptions & { default: string }): Setting<string>;
function text(options: SettingOptions): Setting<string | undefined>;
function text(options: SettingOptions & { default?: string }): Setting<string | undefined> {
  return { ...options, type: "text", fallback: options.default };
}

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
  /** Comes from the environment alone, is redacted from errors and logs, and is refused in outgoing text. */
  secret: (options: { help: string; env: readonly string[] }): Setting<string | undefined> => ({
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
