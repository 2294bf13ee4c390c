import { flagOf, type Settings } from "../define/settings.ts";

/** Rewrites a server's own flags in its advice, for a command that takes `--write` as `--github-write`. */
export function prefixFlags(advice: string, settings: Settings, prefix: string | undefined): string {
  if (!prefix) return advice;
  const own = Object.entries(settings).map(([key, setting]) => flagOf(key, setting));
  return advice.replace(/(?<![^\s(])--([a-z][a-z0-9-]*)/g, (text, flag: string) =>
    own.includes(flag) ? `--${prefix}${flag}` : text,
  );
}
