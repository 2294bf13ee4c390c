import { join } from "node:path";
import { infoOf } from "../../index/provider.ts";
import type { Package } from "./locate.ts";

const CONDITIONS = ["types", "node", "import", "default", "require"];

/** The declarations for a path as an import or a manifest spells it. */
export function declarationsFor(path: string): string | undefined {
  const [, stem = path, flavour = ""] = /^(.*?)(?:\.d)?\.([cm]?)[jt]sx?$/.exec(path) ?? [];
  const endings = [
    `.d.${flavour}ts`,
    ".d.ts",
    ".d.mts",
    ".d.cts",
    `.${flavour}ts`,
    "/index.d.ts",
    "/index.ts",
  ];
  return endings.map((ending) => stem + ending).find(infoOf);
}

/** The files that an `exports` value may stand for, likeliest first. */
function targetsOf(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (Array.isArray(value)) return value.flatMap(targetsOf);
  if (!value || typeof value !== "object") return [];
  return CONDITIONS.flatMap((condition) => targetsOf((value as Record<string, unknown>)[condition]));
}

/** Each subpath of a package, such as `.` or `./server/*`, and its targets. */
function exportsOf({ manifest: { exports, types, typings, main } }: Package): Map<string, string[]> {
  const subpaths = Object.entries(exports && typeof exports === "object" ? exports : {}).filter(([key]) =>
    key.startsWith("./"),
  );
  const own = (exports as Record<string, unknown> | undefined)?.["."] ?? exports;
  return new Map([
    [".", targetsOf([own, types, typings, main, "index"])],
    ...subpaths.map(([subpath, value]) => [subpath, targetsOf(value)] as const),
  ]);
}

/** What stands in `text` where `pattern` has its star. */
function starOf(pattern: string, text: string): string | undefined {
  const [before = "", after] = pattern.split("*");
  if (after === undefined || !text.startsWith(before) || !text.endsWith(after)) return undefined;
  return text.slice(before.length, text.length - after.length);
}

/** The declarations behind `import "package/path"`. */
export function entryOf(library: Package, path: string, exported = exportsOf(library)): string | undefined {
  const subpath = path ? `./${path}` : ".";
  const starred = (exported.has(subpath) ? [] : [...exported]).flatMap(([pattern, targets]) => {
    const star = starOf(pattern, subpath);
    return star ? targets.map((target) => target.replaceAll("*", () => star)) : [];
  });
  for (const target of [...(exported.get(subpath) ?? []), ...starred, subpath]) {
    const file = declarationsFor(join(library.root, target));
    if (file) return file;
  }
  return undefined;
}

export interface Declarations {
  file: string;
  /** The manifest does not name it, or another path leads to the same file. */
  isUnlisted: boolean;
}

/** The declarations of each path that can be imported, the package's own first. `files` are those in the package. */
export function entriesOf(library: Package, files: readonly string[]): Map<string, Declarations> {
  const subpaths = exportsOf(library);
  const exported = [...subpaths];
  const named = exported.flatMap(([subpath]) => (subpath.includes("*") ? [] : [subpath.slice(2)]));
  const patterns = exported.filter(([pattern]) => pattern.includes("*"));
  // Where a target ends in its star, an import spells out the extension.
  const spelled = patterns.map(
    ([pattern, targets]) => [pattern, targets.find((one) => one.endsWith("*")) ?? targets[0] ?? ""] as const,
  );
  const starred = spelled.flatMap(([pattern, target]) =>
    files.flatMap((file) => {
      const star = starOf(target, `./${file}`) ?? starOf(target, `./${file.replace(/\.d\.ts$/, ".js")}`);
      return star && /\.d\.m?ts$/.test(file)
        ? [pattern.slice(2).replace("*", () => star.replace(/\.d\.ts$/, ".js"))]
        : [];
    }),
  );
  // Without `exports`, any declaration file can be imported by its path.
  const isOpen = library.manifest.exports === undefined;
  const byPath = isOpen
    ? files.filter((file) => /\.d\.ts$/.test(file)).map((file) => file.replace(/(?:\/index)?\.d\.ts$/, ""))
    : [];
  const paths = [...named, ...starred];
  const entries = new Map<string, Declarations>();
  const seen = new Set<string>();
  for (const [index, path] of [...paths, ...byPath].entries()) {
    const file = entryOf(library, path, subpaths);
    if (!file || entries.has(path)) continue;
    // A folder that can be imported itself already exports what is in it.
    const isInFolder =
      index >= named.length && named.some((folder) => folder && path.startsWith(`${folder}/`));
    entries.set(path, { file, isUnlisted: seen.has(file) || isInFolder || index >= paths.length });
    seen.add(file);
  }
  return entries;
}
