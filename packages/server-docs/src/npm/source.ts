import { join } from "node:path";
import { clip, exactName, FerruleError, oneLine } from "@ferrule/core";
import { infoOf } from "../sources/origin.ts";
import type { Scope } from "../sources/scope.ts";
import type { Shelf } from "../sources/shelf.ts";
import { installed, packageAt, splitSpecifier, typesPackageOf } from "./locate.ts";
import { API, packageOrigin } from "./origin.ts";

export const NPM = "npm:";

/** The names in the projects' manifests. */
export function dependenciesOf(projects: readonly string[]): string[] {
  const manifests = projects.map((project) => packageAt(project)?.manifest);
  return [
    ...new Set(manifests.flatMap((one) => Object.keys({ ...one?.dependencies, ...one?.devDependencies }))),
  ].sort();
}

/** What `zod`, `zod/README.md` or `zod/mini` names among the packages that the projects have installed. */
export async function packageScope(
  shelf: Shelf,
  projects: readonly string[],
  specifier: string,
): Promise<Scope> {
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
  const collection = shelf.open(`${NPM}${name} ${library.root} ${stamps}`, () =>
    packageOrigin(name, library, types, shelf.host.privatePaths),
  );
  await collection.list();
  const within = collection.files.has(`${API}/${path}`) ? `${API}/${path}` : path;
  return { source: { name: NPM + name, prefix: `${NPM}${name}/`, collection }, within };
}
