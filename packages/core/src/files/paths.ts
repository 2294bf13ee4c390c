import { readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import nodePath, { type PlatformPath } from "node:path";
import { fileURLToPath } from "node:url";
import { FerruleError } from "../reply/error.ts";
import { parseName } from "../reply/untrusted.ts";

const MAX_PATH_LENGTH = 4096;
const MAX_LINKS = 40;

/** An absolute path from one as people paste it: relative, `~/x`, `file://`, or quoted as a listing shows it. */
export function absolutePath(input: string, base: string): string {
  const text = parseName(input);
  try {
    const path = /^file:\/\//i.test(text) ? fileURLToPath(text) : text.replace(/^~(?=$|[/\\])/, homedir);
    if (path.length <= MAX_PATH_LENGTH && !path.includes("\0")) return nodePath.resolve(base, path);
  } catch {
    // A file URL with another host, or an encoded separator.
  }
  throw new FerruleError(
    "invalid",
    "That is not a usable path",
    "Give a local path of at most 4,096 characters",
  );
}

/** `path` from inside `folder`, with `/` separators; empty for the folder itself; nothing if it is outside. */
export function relativeInside(
  folder: string,
  path: string,
  rules: PlatformPath = nodePath,
): string | undefined {
  const relative = rules.relative(folder, path);
  if (relative === ".." || relative.startsWith(`..${rules.sep}`) || rules.isAbsolute(relative))
    return undefined;
  return relative.replaceAll(rules.sep, "/");
}

/** Where a path leads through every link, even if its end does not exist yet. */
export function realPath(path: string, followed = { links: 0 }): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = nodePath.dirname(path);
    if (parent === path) return path;
    const folder = realPath(parent, followed);
    const candidate = nodePath.join(folder, nodePath.basename(path));
    const target = linkTarget(candidate);
    if (target === undefined) return candidate;
    if (++followed.links > MAX_LINKS)
      throw new FerruleError("invalid", "The path has a link that loops", "Check the link");
    return realPath(nodePath.resolve(folder, target), followed);
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}
