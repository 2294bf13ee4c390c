import { join } from "node:path";
import { type NamedPath, walk } from "@ferrule/core/files";
import { relativeInside, yieldToEventLoop } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { unlessRefused } from "../support/attempt.ts";
import { byFolder, visible } from "./entries.ts";
import { withAncestors } from "./tree.ts";

/**
 * Names the links that lead out of what was looked at. ripgrep lists no links, so the folders are read here. A folder
 * whose files are all ignored is not entered.
 */
export async function reportLinks(context: Context, top: NamedPath, all?: boolean): Promise<void> {
  const { whitelist, signal, leftOut } = context;
  const listed = withAncestors(byFolder(await walk(top.path, { all, signal })).keys());
  const inUse = new Set(["", ...listed].map((relative) => join(top.path, relative)));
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
