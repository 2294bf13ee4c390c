// Finds the crates in a `Cargo.lock` on the disk.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { z } from "@ferrule/core";
import { homeFolder } from "@ferrule/core/internal/files";
import { namesIn } from "../ecosystem.ts";
import type { LibraryFiles } from "../files.ts";
import { readToml } from "../toml.ts";

export interface Locked {
  name: string;
  version: string;
  /** Missing for a crate of the project's own, or one that it names by a path. */
  source?: string | undefined;
  dependencies: string[];
}

function lockfileSchema() {
  const locked = z.object({
    name: z.string().regex(/^[\w-]+$/),
    version: z.string().regex(/^[\w.+-]+$/),
    source: z.string().optional(),
    dependencies: z.array(z.string()).catch([]),
  });
  return z.object({ package: z.array(locked).default([]) });
}

const manifestSchema = () =>
  z.object({
    package: z.object({ name: z.string(), version: z.unknown().optional() }).optional(),
    lib: z.object({ name: z.string().optional(), path: z.string().optional() }).optional(),
    dependencies: z.record(z.string(), z.object({ package: z.string().optional() }).catch({})).catch({}),
  });

/** Where crates are looked for. It is JSON, so that the indexer's process can have it too. */
export interface CargoPlaces {
  /** The folder of `Cargo.lock`. */
  project: string;
  cargoHome: string;
}

export interface Crate extends Locked {
  /** A real path. */
  root: string;
  /** What code calls it. */
  libName: string;
  /** Its first file, relative to `root`. */
  lib: string;
  /** The packages that it depends on under another name. */
  renamed: Map<string, string>;
}

export const underscored = (name: string) => name.replaceAll("-", "_");

export const cargoHomeOf = (env: Readonly<Record<string, string | undefined>>) =>
  env.CARGO_HOME || join(homeFolder(env), ".cargo");

export function lockedIn(project: string, files: LibraryFiles): Locked[] {
  return readToml(files, project, "Cargo.lock", lockfileSchema)?.package ?? [];
}

/** The crates that one depends on. A lockfile adds the version only where it has several. */
export function dependenciesOf({ dependencies }: Locked, all: readonly Locked[]): Locked[] {
  return dependencies.flatMap((dependency) => {
    const [name, version] = dependency.split(" ");
    return all.find((one) => one.name === name && (!version || one.version === version)) ?? [];
  });
}

async function foldersOf(
  { name, version, source }: Locked,
  { project, cargoHome }: CargoPlaces,
  files: LibraryFiles,
): Promise<string[]> {
  const withManifests = async (folder: string) =>
    (await files.list(folder, ".", false))
      .filter((file) => posix.basename(file) === "Cargo.toml")
      .map((file) => join(folder, posix.dirname(file)));
  if (!source) return withManifests(project);
  const vendored = [`${name}-${version}`, name].map((folder) => join(project, "vendor", folder));
  const inside = (folder: string) => namesIn(folder).map((one) => join(folder, one));
  const commit = /^git\+.*#(\w+)$/.exec(source)?.[1];
  if (!commit)
    return [
      ...inside(join(cargoHome, "registry", "src")).map((index) => join(index, `${name}-${version}`)),
      ...vendored,
    ];
  const checkouts = inside(join(cargoHome, "git", "checkouts")).flatMap((repository) =>
    namesIn(repository).flatMap(
      (short) =>
        (commit.startsWith(short) && files.confine(join(repository, short), join(cargoHome, "git"))) || [],
    ),
  );
  return [...(await Promise.all(checkouts.map(withManifests))).flat(), ...vendored];
}

/** Finds a crate's source, in the project or in cargo's own folders and nowhere else. */
export async function findCrate(
  locked: Locked,
  places: CargoPlaces,
  files: LibraryFiles,
): Promise<Crate | undefined> {
  const caches = ["registry", "git"].map((name) => join(places.cargoHome, name));
  for (const folder of await foldersOf(locked, places, files)) {
    const root = existsSync(folder) && files.confine(folder, ...caches);
    const manifest = root && readToml(files, root, "Cargo.toml", manifestSchema);
    if (!manifest || manifest.package?.name !== locked.name) continue;
    // `vendor/name` may hold another version. A workspace's crate may take its version from the workspace.
    const { version } = manifest.package;
    if (typeof version === "string" && version !== locked.version && locked.source) continue;
    const renamed = Object.entries(manifest.dependencies).flatMap(([name, { package: real }]) =>
      real ? [[underscored(name), real] as const] : [],
    );
    const lib = posix.normalize(manifest.lib?.path ?? "src/lib.rs");
    return {
      ...locked,
      root,
      lib,
      libName: manifest.lib?.name ?? underscored(locked.name),
      renamed: new Map(renamed),
    };
  }
  return undefined;
}
