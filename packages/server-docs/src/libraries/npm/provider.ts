import { join } from "node:path";
import { oneLine } from "@ferrule/core";
import { Whitelist, walk } from "@ferrule/core/files";
import { fingerprint } from "@ferrule/core/internal";
import { formatOf } from "../../formats/names.ts";
import { type ApiSource, type FileInfo, infoOf, type Provider } from "../../index/provider.ts";
import { entriesOf } from "./entries.ts";
import { installed, isLinked, type Package } from "./locate.ts";

export const NPM = "npm:";

/** The entry point that a package's API reference is made from. */
export interface EntryPoint extends ApiSource {
  root: string;
  file: string;
  /** What code imports it as. */
  specifier: string;
  /** The files of the package's other entry points. */
  others: string[];
}

/** The id, inside a package, of the reference made from its type declarations. */
export const API = "api";

const PROSE = /\.(?:md|mdx|markdown|rst)$|^docs?\/|^[^/]*$/i;
const LEGAL = /(?:^|\/)(?:licen[cs]e|notice|third-?party)[^/]*$/i;
// Most code imports a package by its own name.
const SUBPATH_WEIGHT = 0.8;
const RELIST_MS = 60_000;

async function filesOf({ root }: Package): Promise<string[]> {
  return (await walk(root, { all: true })).filter((file) => !/(?:^|\/)node_modules\//.test(file));
}

/** Differs after an upgrade of a dependency, whose types the package may export as its own. */
function dependencyStamps({ root, manifest }: Package): (string | undefined)[] {
  return Object.keys(manifest.dependencies).map((name) => {
    const dependency = installed(name, root);
    return dependency && infoOf(join(dependency.root, "package.json"))?.stamp;
  });
}

/** An installed package's prose, and one reference for each path that it exports. */
export function packageProvider(
  name: string,
  library: Package,
  types: Package | undefined,
  privatePaths: readonly string[],
): Provider {
  const { root, manifest } = library;
  const label = oneLine(`${name} ${manifest.version ?? ""}`);
  let listedAt = 0;
  return {
    root,
    privatePaths,
    key: `npm:${name} ${root}`,
    label,

    // A package that is linked in from the workspace changes without an install.
    mayHaveChanged: () => isLinked(library) || Date.now() - listedAt > RELIST_MS,
    async list() {
      const whitelist = new Whitelist({ dirs: [root], privatePaths });
      const documents = new Map<string, FileInfo>();
      const own = await filesOf(library);
      listedAt = Date.now();
      // A working folder ignores its built types, which are wanted, and its private notes, which are not.
      const shared = isLinked(library) ? await walk(root) : own;
      for (const file of shared.filter((path) => formatOf(path) && PROSE.test(path) && !LEGAL.test(path))) {
        const info = whitelist.permits(join(root, file)) && infoOf(join(root, file));
        if (info) documents.set(file, info);
      }
      const typed = types && entriesOf(library, own).size === 0 ? types : library;
      const files = typed === library ? own : await filesOf(typed);
      const stamps = files
        .filter((file) => /ts$|^package\.json$/.test(file))
        .map((file) => infoOf(join(typed.root, file))?.stamp);
      const stamp = fingerprint([...stamps, ...dependencyStamps(typed)].join());
      const entries = entriesOf(typed, files);
      for (const [path, file] of entries) {
        const others = [...entries.values()].filter((other) => other !== file);
        const info = infoOf(file);
        const api: EntryPoint = {
          ecosystem: NPM,
          root: typed.root,
          file,
          others,
          specifier: path ? `${name}/${path}` : name,
        };
        if (info)
          documents.set(path ? `${API}/${path}` : API, {
            ...info,
            stamp,
            api,
            weight: path ? SUBPATH_WEIGHT : 1,
          });
      }
      return documents;
    },
  };
}
