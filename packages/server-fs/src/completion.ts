import { sep } from "node:path";
import type { Whitelist } from "@ferrule/core/files";
import { visibleEntries } from "./find/entries.ts";
import { unlessRefused } from "./support/attempt.ts";

/** Paths that go on from what has been typed, one name at a time, as a shell's do. */
export function completePath(whitelist: Whitelist, typed: string): string[] {
  const folder = typed.slice(0, typed.lastIndexOf("/") + 1);
  const start = typed.slice(folder.length).toLowerCase();
  const entries = unlessRefused(() => visibleEntries(whitelist, whitelist.locate(folder || "."))) ?? [];
  const roots = whitelist.roots.map(({ path }) => `${path.replaceAll(sep, "/").replace(/\/$/, "")}/`);
  const below = entries
    .filter(({ name }) => name.toLowerCase().startsWith(start))
    .map((entry) => folder + entry.name + (entry.isDirectory() ? "/" : ""));
  return [
    ...new Set([...below, ...roots.filter((root) => typed && root !== typed && root.startsWith(typed))]),
  ];
}
