import { exactName, isFerruleError } from "@ferrule/core";
import { infoOf } from "../index/provider.ts";
import type { Catalog } from "../sources/catalog.ts";
import type { Selection, Source } from "../sources/selection.ts";
import type { Ecosystem, Workspace } from "./ecosystem.ts";
import { API, apiId, LibraryProvider } from "./provider.ts";
import { dependenciesOf, subprojectsOf, workspaceOf } from "./workspace.ts";

export interface OpenLibrary {
  source: Source;
  provider: LibraryProvider;
  /** What follows the package's name in the reference. */
  path: string;
}

/** Finds a package in the projects, or else in those below them. */
async function locate(catalog: Catalog, ecosystem: Ecosystem, specifier: string, workspace: Workspace) {
  const tryIn = (projects: readonly string[]) =>
    ecosystem.locate(specifier, { ...workspace, projects }).catch((error: unknown) => {
      if (isFerruleError(error, "not_found")) return error;
      throw error;
    });
  const own = await tryIn(workspace.projects);
  if (!(own instanceof Error)) return { ...own, version: "" };
  const below = await Promise.all(subprojectsOf(catalog, ecosystem, workspace).map((one) => tryIn([one])));
  const [first, ...others] = below.flatMap((one) => (one instanceof Error ? [] : one));
  if (!first) throw own;
  for (const {
    library: { name, version },
  } of others)
    if (version !== first.library.version)
      catalog.call.leftOut(
        `${ecosystem.prefix}${name}@${version}`,
        "which another project here has",
        "Name that version",
      );
  // An id must lead back to this version.
  return {
    ...first,
    version: /.@/.test(specifier) && !first.library.name.includes("@", 1) ? `@${first.library.version}` : "",
  };
}

export async function openLibrary(
  catalog: Catalog,
  ecosystem: Ecosystem,
  specifier: string,
): Promise<OpenLibrary> {
  const workspace = workspaceOf(catalog);
  const { library, path, version } = await locate(catalog, ecosystem, specifier, workspace);
  const fresh = new LibraryProvider(ecosystem, library, workspace.files);
  // An install writes the manifests anew, and so opens the package anew.
  const stamps = library.manifests.map((file) => infoOf(file)?.stamp);
  const collection = catalog.registry.open(`${fresh.key} ${library.version} ${stamps}`, () => fresh);
  await collection.list();
  const name = ecosystem.prefix + library.name + version;
  const source = { name, prefix: `${name}/`, collection, isLibrary: true };
  return { source, provider: collection.provider as LibraryProvider, path };
}

/** The entry point that a path names, written as an import or as a document's id. */
export function entryNamed({ source, provider: { entries } }: OpenLibrary, path: string): string | undefined {
  if (source.collection.files.has(path) && !source.collection.files.get(path)?.api) return undefined;
  const bare = path.replace(new RegExp(`^${API}(?:/|$)`), "");
  const forms = [bare, path, `${bare}.js`, bare.replace(/\.js$/, ""), bare.replaceAll(/::|\./g, "/")];
  return (
    [...entries].find(([, { importName }]) => importName === path)?.[0] ??
    forms.find((form) => entries.has(form))
  );
}

/** Selects one entry point's reference, and has it indexed if its package does not list it. */
export async function selectEntry(
  catalog: Catalog,
  { source, provider }: OpenLibrary,
  entry: string,
): Promise<Selection> {
  const within = apiId(entry);
  if (source.collection.files.has(within)) return { source, within };
  const single = provider.providerFor(entry);
  const collection = catalog.registry.open(`${single.key} ${provider.id}`, () => single);
  await collection.list();
  return { source: { ...source, collection }, within };
}

/** Selects what `zod`, `zod/README.md` or `zod/mini` names. */
export async function selectInLibrary(
  catalog: Catalog,
  ecosystem: Ecosystem,
  specifier: string,
): Promise<Selection> {
  const open = await openLibrary(catalog, ecosystem, specifier);
  const entry = open.path ? entryNamed(open, open.path) : undefined;
  // The main entry point stands for the whole package.
  if (entry === "" && open.path !== API) return { source: open.source, within: "" };
  return entry ? selectEntry(catalog, open, entry) : { source: open.source, within: open.path };
}

/** Selects all of the projects' direct dependencies, and reports those that cannot be opened. */
export async function selectDependencies(catalog: Catalog, ecosystem: Ecosystem): Promise<Selection[]> {
  const selections: Selection[] = [];
  for (const name of dependenciesOf(catalog, ecosystem)) {
    try {
      selections.push(await selectInLibrary(catalog, ecosystem, name));
    } catch (error) {
      if (!isFerruleError(error)) throw error;
      const why = error.kind === "not_found" ? "not installed" : "not readable";
      catalog.call.leftOut(exactName(ecosystem.prefix + name), why, "Search it alone for the details");
    }
  }
  return selections;
}
