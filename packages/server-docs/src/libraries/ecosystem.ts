import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { clip, exactName, FerruleError, type Host, oneLine } from "@ferrule/core";
import type { ParsedDocument } from "../formats/document.ts";
import type { LibraryFiles } from "./files.ts";

/** Where installed packages are looked for. */
export interface Workspace {
  /** Real paths. */
  projects: readonly string[];
  env: Host["env"];
  files: LibraryFiles;
}

/** Something that code can import: a package's own name, or a module in it. */
export interface EntryPoint<Source = unknown> {
  /** The real folder of `files`. */
  root: string;
  /** The files that declare or pass on its names. */
  files: string[];
  /** It is read only when it is named, as it adds nothing to the others. */
  isUnlisted?: boolean;
  /** What code imports it as, where that does not follow from its path. */
  importName?: string;
  /** What `loadApi` needs. It must be JSON. */
  source: Source;
}

export interface Contents<Source = unknown> {
  /** The package's files, relative to its root. Its prose is picked from these. */
  files: readonly string[];
  /** A README that is not a file of its own. */
  readme?: EntryPoint<Source> | undefined;
  /** By the path after the package's name. The main one has an empty path. */
  entries: Map<string, EntryPoint<Source>>;
  /** The files that its API references are built from. A change to one of them rebuilds the references. */
  inputs: readonly string[];
}

/** One installed package. */
export interface Library<Source = unknown> {
  name: string;
  version: string;
  /** A real path. */
  root: string;
  /** Files that an install writes anew. */
  manifests: readonly string[];
  /** It is a working folder, which changes without an install. */
  isLinked: boolean;
  /** What code may write before one of its names, as in `lodash.map`. */
  importNames: readonly string[];
  contents(): Promise<Contents<Source>>;
}

/** One language's package manager. */
export interface Ecosystem<Source = unknown> {
  /** What its references start with, such as `npm:`. */
  prefix: string;
  /** The MIME type of a symbol's declaration. */
  mimeType: string;
  /** What starts a comment in a declaration. */
  comment: string;
  /** A folder that holds one of these is a project. */
  projectFiles: readonly string[];
  /** The symbols that cannot be found by reading the source. */
  unseen: string;
  /** Matches a file that passes on names without spelling them out. */
  reexportsAll?: RegExp;
  /** Of two inherited members with one name, the one fewer steps away wins. By default, the first base's does. */
  nearestBaseWins?: boolean;
  /** Lists the names of the projects' direct dependencies. */
  dependencies(workspace: Workspace): string[];
  /** Finds the package that a reference starts with, and gives the path that follows its name. */
  locate(specifier: string, workspace: Workspace): Promise<{ library: Library<Source>; path: string }>;
  /** Builds an API reference. Runs in the indexer's process. */
  loadApi(source: Source, files: LibraryFiles): Promise<ParsedDocument>;
}

export function notAName(specifier: string, prefix: string, example: string): FerruleError {
  const what = `${exactName(clip(specifier, 100))} is not a package's name`;
  return new FerruleError(
    "invalid",
    what,
    `Write ${prefix}${example}; docs_list with in: "${prefix}" lists them`,
  );
}

export function notInstalled(name: string, places: readonly string[], fix = "Install it"): FerruleError {
  const where = places.join(", ") || "any project that this server knows";
  const what = `${exactName(clip(name, 200))} is not installed in ${where}`;
  return new FerruleError("not_found", what, `${fix}, or start the server with --project <dir>`);
}

/** For a name that is the language's own. */
export function inStandardLibrary(name: string): FerruleError {
  const what = `${exactName(clip(name, 200))} is no dependency of the project, and the standard library is not covered`;
  return new FerruleError("not_found", what, "For a dependency, write its full import path");
}

export function matchesVersion(version: string, wanted: string | undefined): boolean {
  return !wanted || `${version.replace(/^v/, "")}.`.startsWith(`${wanted.replace(/^[v^~]/, "")}.`);
}

/** Refuses a reference that names another version than the installed one. */
export function checkVersion(name: string, version: string, wanted: string | undefined): void {
  if (!wanted || matchesVersion(version, wanted)) return;
  const what = `${name} is installed at ${oneLine(version)}, not ${oneLine(clip(wanted, 50))}`;
  throw new FerruleError("not_found", what, "Leave out the version, or install that one");
}

/** The names in a folder, or none if it cannot be listed. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** A folder and those above it, nearest first. */
export function withParents(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...withParents(parent)];
}
