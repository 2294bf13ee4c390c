import { join } from "node:path";
import { clip, exactName, FerruleError, oneLine } from "@ferrule/core";
import { infoOf } from "../../index/provider.ts";
import type { IndexRegistry } from "../../sources/registry.ts";
import type { Selection } from "../../sources/selection.ts";
import type { Ecosystem } from "../ecosystem.ts";
import { installed, packageAt, splitSpecifier, typesPackageOf } from "./locate.ts";
import { API, type EntryPoint, NPM, packageProvider } from "./provider.ts";

export const npm: Ecosystem = {
  prefix: NPM,
  mimeType: "text/x-typescript",
  dependencies: dependenciesOf,
  select: selectPackage,
  loadApi: async (source) => (await import("./reference.ts")).loadReference(source as EntryPoint),
};

/** The names in the projects' manifests. */
function dependenciesOf(projects: readonly string[]): string[] {
  const manifests = projects.map((project) => packageAt(project)?.manifest);
  return [
    ...new Set(manifests.flatMap((one) => Object.keys({ ...one?.dependencies, ...one?.devDependencies }))),
  ].sort();
}

/** What `zod`, `zod/README.md` or `zod/mini` names among the packages that the projects have installed. */
async function selectPackage(
  registry: IndexRegistry,
  projects: readonly string[],
  specifier: string,
): Promise<Selection> {
  const { name, version, path } = splitSpecifier(specifier.replace(/^node:[\w/]+$/, "node")) ?? {};
  if (!name || path === undefined || name.length > 214) {
    const what = `${exactName(clip(specifier, 100))} is not a package's name`;
    throw new FerruleError(
      "invalid",
      what,
      'Write npm:zod or npm:@scope/name; docs_list with in: "npm:" lists them',
    );
  }
  const find = (wanted: string) => projects.map((project) => installed(wanted, project)).find(Boolean);
  const types = find(typesPackageOf(name));
  const library = find(name) ?? types;
  if (!library) {
    const what = `${name} is not installed in ${projects.join(", ") || "any project that this server knows"}`;
    throw new FerruleError("not_found", what, "Install it, or start the server with --project <dir>");
  }
  const have = library.manifest.version ?? "";
  if (version && !`${have}.`.startsWith(`${version.replace(/^[v^~]/, "")}.`)) {
    const what = `${name} is installed at ${oneLine(have)}, not ${oneLine(clip(version, 50))}`;
    throw new FerruleError("not_found", what, `Ask for ${NPM}${name}, or install that version`);
  }
  // An install writes the manifest anew, and so opens the package anew.
  const stamps = [library, types].map((one) => one && infoOf(join(one.root, "package.json"))?.stamp);
  const collection = registry.open(`${NPM}${name} ${library.root} ${stamps}`, () =>
    packageProvider(name, library, types, registry.host.privatePaths),
  );
  await collection.list();
  const within = collection.files.has(`${API}/${path}`) ? `${API}/${path}` : path;
  return { source: { name: NPM + name, prefix: `${NPM}${name}/`, collection, isLibrary: true }, within };
}
