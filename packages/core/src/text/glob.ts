import picomatch from "picomatch";
import { withDeadline } from "../errors/deadline.ts";
import { FerruleError } from "../errors/error.ts";
import { escapeRegExp } from "./pattern.ts";

export interface GlobOptions {
  /** Paths of the folder searched. A glob that starts with one of them also matches without it. */
  bases?: readonly string[];
  /** A glob without a slash matches at the top only. For a glob that grants something. */
  anchored?: boolean;
  /** A glob that names a folder does not take in what the folder holds. */
  namesOnly?: boolean;
  ignoreCase?: boolean;
  /** Whether a file or folder has this very name, such as `[id]`. It is then not read as a pattern. */
  exists?(name: string): boolean;
}

type Filter = (path: string) => boolean;

// Commas separate globs, except in braces, brackets or after a backslash.
const ONE_GLOB = /(?:\\.|\{(?:[^{}]|\{[^{}]*\})*\}|\[[^[\]]*\]|(?!\s!)[^,])+/gs;
const NEGATED = /^!(?!\()/;

/**
 * Compiles globs, with commas between them, to a test for paths with `/` separators. A path passes if it
 * matches any glob and none that starts with `!`. As in `.gitignore`, a glob without a slash matches at any
 * depth, and one that names a folder takes in all that it holds.
 */
export function globFilter(globs: string, options: GlobOptions = {}): Filter {
  const all = (globs.normalize("NFC").match(ONE_GLOB) ?? []).map((glob) => glob.trim()).filter(Boolean);
  const unwanted = all
    .filter((glob) => NEGATED.test(glob))
    .map((glob) => filterOf(glob.slice(1), true, options));
  const wanted = all
    .filter((glob) => !NEGATED.test(glob))
    // `src/*` and `*.js` must not reach into what they match, such as a folder named `next.js`.
    .map((glob) => filterOf(glob, !options.namesOnly && !/[*?][^/]*$/.test(glob), options));
  const hasAccents = /[\u0080-\uffff]/.test(globs);
  return (path) => {
    const subject = hasAccents ? path.normalize("NFC") : path;
    const matches = (test: Filter) => test(subject);
    return (wanted.length === 0 || wanted.some(matches)) && !unwanted.some(matches);
  };
}

/** Filters paths by a caller's globs, and stops one that takes too long. See `globFilter` for the rules. */
export function matchingPaths(globs: string, paths: readonly string[], options: GlobOptions = {}): string[] {
  const exists = (name: string) => paths.some((path) => `/${path}/`.includes(`/${name}/`));
  return withDeadline("The glob", 1000 + paths.length / 100, () =>
    paths.filter(globFilter(globs, { exists, ...options })),
  );
}

/** Tests a name against a pattern in which `*` stands for anything. Letter case does not count. */
export function matchesWildcard(pattern: string, name: string): boolean {
  const source = pattern.normalize().split(/\*+/).map(escapeRegExp).join(".*");
  return new RegExp(`^${source}$`, "i").test(name.normalize());
}

function filterOf(glob: string, takesContents: boolean, options: GlobOptions): Filter {
  const isFolder = glob.endsWith("/");
  const pattern = isFolder ? glob.slice(0, -1) : glob;
  const byName = !options.anchored && !pattern.includes("/") && pattern !== ".";
  const expressions = (byName ? [pattern] : spellings(pattern, options)).map((one) => compile(one, options));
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
function spellings(pattern: string, { bases = [] }: GlobOptions): string[] {
  const plain = pattern === "." ? "*" : pattern.replace(/^\.\//, "");
  const starts = bases.map((base) => `${base}/`).filter((start) => plain.startsWith(start));
  return [plain.replace(/^\//, ""), ...starts.map((start) => plain.slice(start.length))];
}

function compile(pattern: string, { exists, ignoreCase }: GlobOptions): RegExp {
  const meant = pattern
    .replace(/[^/]+/g, (name) => (/[[{]/.test(name) && exists?.(name) ? escapeRegExp(name) : name))
    // picomatch reads a folder such as `(auth)` as a group, and keeps the space in `{ts, tsx}`.
    .replace(/(?<![?*+@!\\])\(([^()|]*)\)/g, "\\($1\\)")
    .replace(/(?<!\\), +/g, ",");
  try {
    return picomatch.makeRe(meant, { dot: true, debug: true, flags: ignoreCase ? "is" : "s" });
  } catch {
    throw new FerruleError("invalid", "The glob is not usable", "Write one like *.ts or src/**/*.{js,jsx}");
  }
}
