import { type Dirent, existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import nodePath, { type PlatformPath } from "node:path";
import { fileURLToPath } from "node:url";
import { FerruleError, isFerruleError } from "../errors/error.ts";
import { exactName, parseName } from "../text/quote.ts";

const MAX_PATH_LENGTH = 4096;
const MAX_LINKS = 40;
export const MAY_HAVE_TWIN = /[ \u0080-\uffff]/;

/** An absolute path from one as people paste it: relative, `~/x`, `file://`, or quoted as a listing shows it. */
export function absolutePath(input: string, base: string): string {
  const text = parseName(input);
  try {
    const path = /^file:\/\//i.test(text)
      ? fileURLToPath(text)
      : withDrive(text.replace(/^~(?=$|[/\\])/, homedir));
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

/** On Windows, Git Bash writes `C:\Users` as `/c/Users`, and a URL's path has `/C:/Users`. */
export function withDrive(path: string): string {
  return process.platform === "win32" ? path.replace(/^\/([a-z]):?\//i, "$1:/") : path;
}

/** The user's home, as other programs find it. On Windows they ignore `HOME`, which is often set for git. */
export function homeFolder(env: Readonly<Record<string, string | undefined>>): string {
  return (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
}

/** `path` from inside `folder`, with `/` separators; empty for the folder itself; nothing if it is outside. */
export function relativeInside(
  folder: string,
  path: string,
  rules: PlatformPath = nodePath,
): string | undefined {
  // `relative` resolves both paths first, which costs more than the read that a name is for.
  const isPlainlyInside = path.startsWith(folder + rules.sep) && !/[\\/](?:\.\.?)?(?:[\\/]|$)/.test(path);
  const relative = isPlainlyInside ? path.slice(folder.length + 1) : rules.relative(folder, path);
  if (relative === ".." || relative.startsWith(`..${rules.sep}`) || rules.isAbsolute(relative))
    return undefined;
  return relative.replaceAll(rules.sep, "/");
}

/** Where a path leads through every link, even if its end does not exist yet. */
export function realPath(path: string, followed = { links: 0 }): string {
  const whole = quietly(() => existsSync(path) && realpathSync.native(path));
  const parent = nodePath.dirname(path);
  if (whole || parent === path) return whole || path;
  const folder = realPath(parent, followed);
  const candidate = nodePath.join(folder, nodePath.basename(path));
  const target = quietly(
    () => lstatSync(candidate, { throwIfNoEntry: false })?.isSymbolicLink() && readlinkSync(candidate),
  );
  if (!target) return candidate;
  if (++followed.links > MAX_LINKS)
    throw new FerruleError("invalid", "The path has a link that loops", "Check the link");
  return realPath(nodePath.resolve(folder, target), followed);
}

/**
 * Gives an entry of a real folder the name that the disk has for it. Windows and macOS also find it in another
 * letter case, and Windows by a short name such as `ENV~1`. A link keeps the name that was given.
 */
export function storedPath(path: string): string {
  if (process.platform === "linux") return path;
  const stats = quietly(() => lstatSync(path, { throwIfNoEntry: false }));
  return stats && !stats.isSymbolicLink() ? realPath(path) : path;
}

/** For what can still fail after a check. The checks come first because an exception costs more than a read. */
export function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/**
 * Respells the missing names in a path as the entries that look the same: macOS puts U+202F in the names of
 * screenshots, and some disks store an accent apart from its letter.
 */
export function lookalike(path: string, entriesOf: (folder: string) => Dirent[]): string {
  const parent = nodePath.dirname(path);
  if (!MAY_HAVE_TWIN.test(path) || parent === path || existsSync(path)) return path;
  const folder = lookalike(parent, entriesOf);
  const typed = nodePath.basename(path);
  if (!existsSync(folder)) return nodePath.join(folder, typed);
  const plainly = (name: string) => name.normalize("NFC").replace(/\p{Zs}/gu, " ");
  let twins: string[] = [];
  try {
    twins = entriesOf(folder).flatMap(({ name }) => (plainly(name) === plainly(typed) ? [name] : []));
  } catch (error) {
    if (!isFerruleError(error)) throw error;
  }
  if (twins.includes(typed) || twins.length === 0) return nodePath.join(folder, typed);
  if (twins.length === 1) return nodePath.join(folder, twins[0] as string);
  const spelled = twins.map((name) =>
    JSON.stringify(name).replace(
      /[^ -~]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
    ),
  );
  throw new FerruleError(
    "invalid",
    `${exactName(typed)} could be ${spelled.join(" or ")}`,
    "Give the path in quotes, with those escapes",
  );
}
