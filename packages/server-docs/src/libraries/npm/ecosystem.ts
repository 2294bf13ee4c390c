import { isBuiltin } from "node:module";
import { join } from "node:path";
import {
  type Contents,
  checkVersion,
  type Ecosystem,
  notAName,
  notInstalled,
  type Workspace,
} from "../ecosystem.ts";
import type { LibraryFiles } from "../files.ts";
import { entriesOf } from "./entries.ts";
import {
  installed,
  isLinked,
  type Package,
  packageAt,
  splitSpecifier,
  tryInstalled,
  typesPackageOf,
} from "./locate.ts";
import type { NpmSource } from "./reference.ts";

const PREFIX = "npm:";

function dependencies({ projects, files }: Workspace): string[] {
  const manifests = projects.map((project) => packageAt(project, files)?.manifest);
  const names = new Set(
    manifests.flatMap((one) => Object.keys({ ...one?.dependencies, ...one?.devDependencies })),
  );
  // A package's types are read with the package.
  for (const name of names) names.delete(typesPackageOf(name));
  return [...names].sort();
}

async function contentsOf(
  name: string,
  library: Package,
  types: Package | undefined,
  files: LibraryFiles,
): Promise<Contents<NpmSource>> {
  const filesOf = async ({ root }: Package) =>
    (await files.list(root)).filter((file) => !/(?:^|\/)node_modules\//.test(file));
  const own = await filesOf(library);
  const ownEntries = entriesOf(library, own);
  // Some packages have types only for their smaller entry points.
  const typed = types && !ownEntries.has("") ? types : library;
  const typedFiles = typed === library ? own : await filesOf(typed);
  const entries = [
    ...[...ownEntries].map(([path, entry]) => ({ path, root: library.root, ...entry })),
    ...(typed === library
      ? []
      : [...entriesOf(typed, typedFiles)].map(([path, entry]) => ({ path, root: typed.root, ...entry }))),
  ];
  // A package may export the types of its dependencies as its own.
  const manifests = Object.keys(typed.manifest.dependencies).flatMap((dependency) => {
    const found = tryInstalled(dependency, typed.root, files);
    return found ? [join(found.root, "package.json")] : [];
  });
  return {
    // A working folder ignores its built types, which are wanted, and its private notes, which are not.
    files: isLinked(library) ? await files.list(library.root, ".", false) : own,
    inputs: [
      ...typedFiles.filter((file) => /ts$|^package\.json$/.test(file)).map((file) => join(typed.root, file)),
      ...manifests,
    ],
    entries: new Map(
      entries.map(({ path, root, file, isUnlisted }) => {
        const source = { root, file, specifier: path ? `${name}/${path}` : name };
        return [path, { root, files: [file], isUnlisted, source }];
      }),
    ),
  };
}

export const npm: Ecosystem<NpmSource> = {
  prefix: PREFIX,
  mimeType: "text/x-typescript",
  comment: "//",
  projectFiles: ["package.json"],
  unseen: "members of computed types",
  reexportsAll: /^export (?:type )?(?:\* from|=)|^\/\/\/ *<reference path/m,
  dependencies,

  async locate(specifier, workspace) {
    const { projects, files } = workspace;
    const { name, version: wanted, path } = splitSpecifier(specifier.replace(/^node:[\w/]+$/, "node")) ?? {};
    if (!name || path === undefined || name.length > 214)
      throw notAName(specifier, PREFIX, "zod or npm:@scope/name");
    const find = (one: string) => projects.map((project) => installed(one, project, files)).find(Boolean);
    const types = find(typesPackageOf(name));
    const found = find(name) ?? types;
    if (!found) {
      const near = dependencies(workspace).filter((one) => one.split("/").includes(name));
      const others = isBuiltin(name) ? [`node:${specifier}`] : near;
      throw notInstalled(name, projects, others.length > 0 ? `Try ${PREFIX}${others[0]}` : undefined);
    }
    const { version = "" } = found.manifest;
    checkVersion(name, version, wanted);
    const library = {
      name,
      version,
      root: found.root,
      manifests: [found, types].flatMap((one) => (one ? join(one.root, "package.json") : [])),
      isLinked: isLinked(found),
      importNames: [name.replace(/^@.*\//, ""), name.replace(/^@.*\/|^(?:node|js)-|[-.]?js$/g, "")],
      contents: () => contentsOf(name, found, types, files),
    };
    return { library, path };
  },

  loadApi: async (source, files) => (await import("./reference.ts")).loadReference(source, files),
};
