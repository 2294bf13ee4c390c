import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { FerruleError } from "@ferrule/core";
import {
  type Contents,
  checkVersion,
  type Ecosystem,
  type EntryPoint,
  inStandardLibrary,
  matchesVersion,
  notAName,
  notInstalled,
  type Workspace,
  withParents,
} from "../ecosystem.ts";
import type { LibraryFiles } from "../files.ts";
import {
  type CargoPlaces,
  type Crate,
  cargoHomeOf,
  dependenciesOf,
  findCrate,
  lockedIn,
  underscored,
} from "./locate.ts";
import type { RustSource } from "./reference.ts";

const PREFIX = "crate:";

/** Every locked crate of the projects, those that they depend on directly first. */
function cratesOf({ projects, files }: Workspace) {
  // A member of a workspace has its lockfile further up.
  const holdsLock = (folder: string) => existsSync(join(folder, "Cargo.lock"));
  const folders = projects.flatMap(
    (project) =>
      (existsSync(join(project, "Cargo.toml")) ? withParents(project) : [project]).find(holdsLock) ?? [],
  );
  return [...new Set(folders)].flatMap((project) => {
    const all = lockedIn(project, files);
    const direct = new Set(all.filter(({ source }) => !source).flatMap((own) => dependenciesOf(own, all)));
    return [...new Set([...direct, ...all.toReversed()])].map((locked) => ({
      locked,
      project,
      isDirect: direct.has(locked),
    }));
  });
}

/** Finds the public modules that have files of their own. The text is enough for that, and far quicker than parsing. */
async function contentsOf(
  crate: Crate,
  places: CargoPlaces,
  files: LibraryFiles,
): Promise<Contents<RustSource>> {
  const { root, name, version, lib, source: origin } = crate;
  const all = await files.list(root, ".", origin !== undefined);
  const present = new Set(all);
  const modules = new Map(present.has(lib) ? [["", lib]] : []);
  for (const [path, file] of modules) {
    const declared = (files.tryRead(root, file) ?? "").matchAll(
      /(#\[doc\(hidden\)\]\s*)?^[ \t]*pub mod (\w+);/gm,
    );
    for (const [, hidden, child = ""] of declared) {
      const stem = posix.join(posix.dirname(lib), path, child);
      const childFile = [`${stem}.rs`, `${stem}/mod.rs`].find((one) => present.has(one));
      if (childFile && !hidden) modules.set(posix.join(path, child), childFile);
    }
  }
  const paths = [...modules.keys()];
  const entries = [...modules].map(([path, file]): [string, EntryPoint<RustSource>] => {
    const children = paths
      .filter((other) => other && posix.join(path, posix.basename(other)) === other)
      .map((other) => posix.basename(other));
    return [path, { root, files: [file], source: { ...places, name, version, path, children } }];
  });
  const inputs = all.filter((file) => /\.rs$|^Cargo\.toml$/.test(file)).map((file) => join(root, file));
  return { files: all, entries: new Map(entries), inputs: [...inputs, join(places.project, "Cargo.lock")] };
}

export const crates: Ecosystem<RustSource> = {
  prefix: PREFIX,
  mimeType: "text/x-rust",
  comment: "//",
  projectFiles: ["Cargo.lock"],
  unseen: "items that macros make",
  reexportsAll: /pub use [^;]*\*/,
  nearestBaseWins: true,
  dependencies: (workspace) =>
    [...new Set(cratesOf(workspace).flatMap(({ locked, isDirect }) => (isDirect ? locked.name : [])))].sort(),

  async locate(specifier, workspace) {
    const { files, env, projects } = workspace;
    const [, name, wanted, path = ""] =
      /^([\w-]{1,200})(?:@([^/]+))?(?:(?:\/|::)(.*))?$/s.exec(specifier) ?? [];
    if (!name) throw notAName(specifier, PREFIX, "serde_json");
    const versions = cratesOf(workspace).filter(
      ({ locked }) => underscored(locked.name) === underscored(name),
    );
    const found = versions.find(({ locked }) => matchesVersion(locked.version, wanted)) ?? versions[0];
    if (!found && /^(?:std|core|alloc)$/.test(name)) throw inStandardLibrary(name);
    if (!found) throw notInstalled(name, projects, "Add it with cargo add");
    const { locked, project } = found;
    checkVersion(locked.name, locked.version, wanted);
    const places = { project, cargoHome: cargoHomeOf(env) };
    const crate = await findCrate(locked, places, files);
    if (!crate && locked.source)
      throw notInstalled(`${locked.name} ${locked.version}`, [places.cargoHome], "Run cargo fetch");
    if (!crate) {
      const what = `${locked.name} is in a folder outside the project`;
      throw new FerruleError("denied", what, "Start the server with a --project that holds both");
    }
    const library = {
      // An id must lead back to this version, which is not the one that the name alone means.
      name: found === versions[0] ? locked.name : `${locked.name}@${locked.version}`,
      version: found === versions[0] ? locked.version : "",
      root: crate.root,
      manifests: [join(project, "Cargo.lock"), join(crate.root, "Cargo.toml")],
      isLinked: !locked.source,
      importNames: [crate.libName],
      contents: () => contentsOf(crate, places, files),
    };
    return { library, path };
  },

  loadApi: async (source, files) => (await import("./reference.ts")).loadReference(source, files),
};
