import { sep } from "node:path";
import { FerruleError } from "@ferrule/core";
import type { Place } from "@ferrule/core/files";
import { withDeadline } from "@ferrule/core/internal";
import picomatch from "picomatch";

// Commas part globs, except in braces, brackets or after a backslash.
const ONE_GLOB = /(?:\\.|\{(?:[^{}]|\{[^{}]*\})*\}|\[[^[\]]*\]|(?!\s!)[^,])+/gs;
const NEGATED = /^!(?!\()/;

/**
 * The paths below `top` that match any of the globs and none of those that start with `!`. As in `.gitignore`, one
 * without a slash matches at any depth, and one that names a folder takes in all that it holds, unless `namesOnly`.
 * ripgrep's own `--glob` would bring ignored files back.
 */
export function matching(
  globs: string,
  top: Place,
  paths: readonly string[],
  { namesOnly = false } = {},
): string[] {
  const hasAccents = /[\u0080-\uffff]/.test(globs);
  return withDeadline("The glob", 1000 + paths.length / 100, () => {
    const all = (globs.normalize("NFC").match(ONE_GLOB) ?? []).map((glob) => glob.trim()).filter(Boolean);
    const unwanted = all
      .filter((glob) => NEGATED.test(glob))
      .map((glob) => matcher(glob.slice(1), top, true));
    const wanted = all
      .filter((glob) => !NEGATED.test(glob))
      // `src/*` and `*.js` must not reach into what they match, such as a folder named `next.js`.
      .map((glob) => matcher(glob, top, !namesOnly && !/[*?][^/]*$/.test(glob)));
    return paths.filter((path) => {
      const subject = hasAccents ? path.normalize("NFC") : path;
      const matches = (test: (path: string) => boolean) => test(subject);
      return (wanted.length === 0 || wanted.some(matches)) && !unwanted.some(matches);
    });
  });
}

function matcher(glob: string, top: Place, takesContents: boolean): (path: string) => boolean {
  const isFolder = glob.endsWith("/");
  const pattern = isFolder ? glob.slice(0, -1) : glob;
  const byName = !pattern.includes("/") && pattern !== ".";
  const expressions = (byName ? [pattern] : spellings(pattern, top)).map(compile);
  const isMatch = (path: string) => {
    const subject = byName ? path.slice(path.lastIndexOf("/") + 1) : path;
    return expressions.some((expression) => expression.test(subject));
  };
  if (!isFolder && !takesContents) return isMatch;
  return (path) => {
    for (let cut = path.indexOf("/"); cut >= 0; cut = path.indexOf("/", cut + 1))
      if (isMatch(path.slice(0, cut))) return true;
    return !isFolder && isMatch(path);
  };
}

/** People count a glob from the folder searched, from the project, or from the top of the disk. */
function spellings(pattern: string, top: Place): string[] {
  const plain = pattern === "." ? "*" : pattern.replace(/^\.\//, "");
  const starts = [top.path.replaceAll(sep, "/"), top.name].map((start) => `${start}/`);
  return [
    plain.replace(/^\//, ""),
    ...starts.filter((start) => plain.startsWith(start)).map((start) => plain.slice(start.length)),
  ];
}

function compile(pattern: string): RegExp {
  // picomatch reads a folder such as `(auth)` as a group, and keeps the space in `{ts, tsx}`.
  const meant = pattern.replace(/(?<![?*+@!\\])\(([^()|]*)\)/g, "\\($1\\)").replace(/(?<!\\), +/g, ",");
  try {
    return picomatch.makeRe(meant, { dot: true, debug: true, flags: "s" });
  } catch {
    throw new FerruleError("invalid", "The glob is not usable", "Write one like *.ts or src/**/*.{js,jsx}");
  }
}

/** Why a glob may have missed what was meant. */
export function globHint(globs: string | undefined): string | false {
  return /^[\w.-]+\/./.test(globs ?? "") && `**/${globs?.replace(/^\.\//, "")} would match at any depth`;
}
