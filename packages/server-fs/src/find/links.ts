import { dirname, join } from "node:path";
import type { NamedPath } from "@ferrule/core/files";
import { relativeInside, yieldToEventLoop } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { unlessRefused } from "../support/attempt.ts";
import { visible } from "./entries.ts";

/**
 * Names the links that lead out of what was looked at, for a reply that found nothing. ripgrep lists no links, so
 * the folders are read here. `files` are those that were looked at: a folder with only other files is not entered.
 */
export async function reportLinks(context: Context, top: NamedPath, files: readonly string[]): Promise<void> {
  const { whitelist, signal, leftOut } = context;
  const inUse = new Set([top.path]);
  for (const file of files) for (let up = dirname(file); !inUse.has(up); up = dirname(up)) inUse.add(up);
  const pending = [top];
  for (const folder of pending) {
    await yieldToEventLoop(signal);
    const entries = unlessRefused(() => whitelist.entries(folder)) ?? [];
    const others = entries.filter((entry) => !entry.isFile());
    const isEntered = inUse.has(folder.path) || others.length === entries.length;
    for (const entry of visible(whitelist, folder, others)) {
      const place = whitelist.placeOf(join(folder.path, entry.name));
      if (entry.isDirectory() && isEntered && entry.name !== "node_modules") pending.push(place);
      if (!entry.isSymbolicLink()) continue;
      const target = unlessRefused(() => whitelist.locate(place.path));
      if (!target || relativeInside(top.path, target.path) === undefined)
        leftOut(place.name, "as links are not followed", "Give one as path");
    }
  }
}
