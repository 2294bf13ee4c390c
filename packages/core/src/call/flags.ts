import type { ServerDefinition } from "../define/server.ts";
import { flagOf } from "../define/settings.ts";

/** How a composing command takes a server's `--write`: as the flag `--github-write`, or in `ferrule.json` alone. */
export type Composed = "flags" | "file";

/** Rewrites a server's own flags in its advice, so that following the advice works. */
export function renameFlags(
  advice: string,
  { name, settings }: ServerDefinition,
  composed?: Composed,
): string {
  if (!composed) return advice;
  const keys = new Map(Object.entries(settings).map(([key, setting]) => [flagOf(key, setting), key]));
  const renamed = advice.replace(/(?<![^\s(])--([a-z][a-z0-9-]*)/g, (text, flag: string) => {
    if (!keys.has(flag)) return text;
    return composed === "flags" ? `--${name}-${flag}` : `${name}.${keys.get(flag)}`;
  });
  return composed === "file" && renamed !== advice ? `${renamed} (in ferrule.json)` : renamed;
}
