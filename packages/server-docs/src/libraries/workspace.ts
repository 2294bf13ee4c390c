// Says where installed packages are looked for.
import { existsSync, readdirSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { realPath } from "@ferrule/core/internal/files";
import type { Catalog } from "../sources/catalog.ts";
import type { Ecosystem, Workspace } from "./ecosystem.ts";
import { accessRules, LibraryFiles } from "./files.ts";

const MAX_DEPTH = 3;
const MAX_FOLDERS = 2000;
const HOLDS_NO_PROJECT =
  /^(?:\..*|node_modules|vendor|target|dist|build|venv|env|testdata|(?:__)?fixtures(?:__)?)$/;

/** The folders that the person named, or that the client works in. */
function namedFolders({ registry: { settings, host }, call }: Catalog): string[] {
  if (settings.project) return [settings.project];
  return [
    ...call.projectDirs(),
    ...(host.remote ? [] : settings.sources.filter((source) => isAbsolute(source))),
  ];
}

export function workspaceOf(catalog: Catalog): Workspace {
  const { settings, host } = catalog.registry;
  const given = [...namedFolders(catalog), ...(settings.project || host.remote ? [] : [process.cwd()])];
  const projects = [...new Set(given.map((folder) => realPath(folder)))];
  return { projects, env: host.env, files: new LibraryFiles(accessRules(host, projects)) };
}

function foldersIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !HOLDS_NO_PROJECT.test(entry.name))
      .map(({ name }) => join(folder, name))
      .sort();
  } catch {
    return [];
  }
}

function foldersBelow(top: string): string[] {
  const below: string[] = [];
  for (let level = [top], depth = 0; depth < MAX_DEPTH && below.length < MAX_FOLDERS; depth++) {
    level = level.flatMap(foldersIn).slice(0, MAX_FOLDERS);
    below.push(...level);
  }
  return below;
}

/** One call may ask for each of a project's dependencies. */
const foundInCall = new WeakMap<Catalog["call"], Map<Ecosystem, string[]>>();

/** The projects of a monorepo, such as `apps/web`. The working directory is not searched, as it may be any folder. */
export function subprojectsOf(catalog: Catalog, ecosystem: Ecosystem, { files }: Workspace): string[] {
  const known = foundInCall.get(catalog.call) ?? new Map<Ecosystem, string[]>();
  const found =
    known.get(ecosystem) ??
    [...new Set(namedFolders(catalog).map((named) => realPath(named)))].flatMap((top) => {
      const isReadable = (file: string) => existsSync(file) && files.whitelist(top).permits(file);
      return foldersBelow(top).filter((folder) =>
        ecosystem.projectFiles.some((name) => isReadable(join(folder, name))),
      );
    });
  foundInCall.set(catalog.call, known.set(ecosystem, found));
  return found;
}

/** The names of the direct dependencies of the projects, and of those below them. */
export function dependenciesOf(catalog: Catalog, ecosystem: Ecosystem): string[] {
  const workspace = workspaceOf(catalog);
  const projects = [...workspace.projects, ...subprojectsOf(catalog, ecosystem, workspace)];
  return ecosystem.dependencies({ ...workspace, projects });
}
