import { parseArgs } from "node:util";
import { flagOf, type Setting, type Settings } from "../define/settings.ts";
import { FerruleError } from "../errors/error.ts";

/** The values that a command line gives, by setting, for `resolveSettings` to check. */
export function parseFlags(settings: Settings, args: readonly string[]): Record<string, unknown> {
  const flags = Object.entries(settings).flatMap(([key, setting]) => {
    const flag = flagOf(key, setting);
    return flag ? [{ key, flag, type: setting.type }] : [];
  });
  const positional = Object.keys(settings).find((key) => settings[key]?.positional);
  const options = Object.fromEntries(
    flags.map(
      ({ flag, type }) =>
        [flag, { type: type === "toggle" ? "boolean" : "string", multiple: type === "list" }] as const,
    ),
  );
  try {
    const { values, positionals } = parseArgs({
      args: [...args],
      options,
      allowPositionals: positional !== undefined,
    });
    const given = Object.fromEntries(
      flags.filter(({ flag }) => flag in values).map(({ key, flag }) => [key, values[flag]]),
    );
    if (!positional || positionals.length === 0) return given;
    return { ...given, [positional]: positionals.length === 1 ? positionals[0] : positionals };
  } catch (error) {
    const [what = ""] = (error as Error).message.split(/\.\s/, 1);
    throw new FerruleError("invalid", what, "Run with --help for the options");
  }
}

/** How a setting is written on the command line, such as `--allow <glob>...`. */
export function usageOf(key: string, setting: Setting): string | undefined {
  const flag = flagOf(key, setting);
  const value = `<${setting.value ?? (setting.type === "number" ? "n" : "value")}>${setting.type === "list" ? "..." : ""}`;
  if (setting.positional) return value;
  return flag && (setting.type === "toggle" ? `--${flag}` : `--${flag} ${value}`);
}

export function helpText(command: string, summary: string, settings: Settings): string {
  const entries = Object.entries(settings);
  const explain = ({ help, type, fallback }: Setting) =>
    (type === "number" || type === "text") && fallback ? `${help} (default: ${fallback})` : help;
  const section = (title: string, rows: (readonly [string | undefined, string])[]) => {
    const shown = rows.filter(([name]) => name).map(([name = "", help]) => `  ${name.padEnd(28)}  ${help}`);
    return shown.length > 0 ? [`${title}:\n${shown.join("\n")}`] : [];
  };
  const positional = entries.find(([, setting]) => setting.positional);
  return [
    `Usage: ${command} [options]${positional ? ` [${usageOf(...positional)}]` : ""}`,
    summary,
    ...section("Options", [
      ...entries.map(([key, setting]) => [usageOf(key, setting), explain(setting)] as const),
      ["--help, --version", "Show this help, or the version"],
    ]),
    ...section(
      "Environment",
      entries.map(([, setting]) => [setting.env?.join(", "), explain(setting)] as const),
    ),
  ].join("\n\n");
}
