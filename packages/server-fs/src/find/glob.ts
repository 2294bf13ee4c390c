import { resolve, sep } from "node:path";
import type { NamedPath, Whitelist } from "@ferrule/core/files";
import { relativeInside } from "@ferrule/core/internal/files";
import { type GlobOptions, matchingPaths } from "@ferrule/core/text";
import { unlessRefused } from "../support/attempt.ts";

/** The plain folders at the start of each glob in a list. */
const LEADING_FOLDERS = /(?<=^!?|, *!?| !)[^*?[\]{},!\\ ][^*?[\]{},!\\]*\//g;

/** Filters paths that are relative to `top`. ripgrep's own `--glob` would bring ignored files back. */
export function matchingBelow(
  whitelist: Whitelist,
  top: NamedPath,
  globs: string,
  paths: readonly string[],
  options: GlobOptions = {},
): string[] {
  // A walk gives real paths, so a glob that goes through a link, such as macOS's `/tmp`, is rewritten to one.
  const real = withSlashes(globs).replace(LEADING_FOLDERS, (folders) => {
    const folder = unlessRefused(() => whitelist.locate(resolve(top.path, folders)));
    const relative = folder?.via && relativeInside(top.path, folder.path);
    return relative === undefined ? folders : `./${relative}${relative && "/"}`;
  });
  return matchingPaths(real, paths, { bases: [withSlashes(top.path), top.name], ...options });
}

/** On Windows, a backslash parts folders and escapes nothing. */
export function withSlashes(text: string, separator: string = sep): string {
  return text.replaceAll(separator, "/");
}

/** Why a glob may have missed what was meant. */
export function globHint(globs: string | undefined): string | false {
  return /^[\w.-]+\/./.test(globs ?? "") && `**/${globs?.replace(/^\.\//, "")} would match at any depth`;
}
