import { Whitelist, type WhitelistOptions } from "@ferrule/core/files";

/** Making a whitelist costs as much as a small read, so the last one serves until the folders change. */
export function whitelists(
  options: Omit<Extract<WhitelistOptions, { host: object }>, "dirs">,
): (dirs: readonly string[]) => Whitelist {
  const pinned = new Map<string, string>();
  let last: { key: string; whitelist: Whitelist } | undefined;
  return (dirs) => {
    const key = dirs.join("\0");
    if (last?.key !== key || last.whitelist.isStale)
      last = { key, whitelist: new Whitelist({ ...options, dirs, pinned }) };
    last.whitelist.refresh();
    return last.whitelist;
  };
}
