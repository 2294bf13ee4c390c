import { existsSync } from "node:fs";
import { delimiter, join, posix, resolve } from "node:path";
import { FerruleError } from "@ferrule/core";
import { homeFolder } from "@ferrule/core/internal/files";
import {
  type Contents,
  checkVersion,
  type Ecosystem,
  type EntryPoint,
  inStandardLibrary,
  notAName,
  notInstalled,
  type Workspace,
} from "../ecosystem.ts";
import type { LibraryFiles } from "../files.ts";
import type { GoSource } from "./reference.ts";

const PREFIX = "go:";

interface Requirement {
  module: string;
  version: string;
  isDirect: boolean;
  project: string;
  /** What a `replace` puts in its place: another module and version, or a folder. */
  replacement: string[] | undefined;
}

/** The words of each line of a directive, whether it stands alone or in a block. */
function directives(goMod: string, name: string): string[][] {
  const found = [...goMod.matchAll(new RegExp(`^${name}\\s*(?:\\(([^]*?)^\\s*\\)|(.+))`, "gm"))];
  return found
    .flatMap(([, block, line]) => (block ?? line ?? "").split("\n"))
    .map((line) =>
      line
        .replace(/\/\/\s*(indirect)?.*/, " $1")
        .replaceAll('"', "")
        .trim()
        .split(/\s+/),
    )
    .filter(({ length }) => length > 1);
}

function requirementsOf({ projects, files }: Workspace): Requirement[] {
  return projects.flatMap((project) => {
    const goMod = files.readIfPresent(project, "go.mod") ?? "";
    const replaces = directives(goMod, "replace");
    return directives(goMod, "require").map(([module = "", version = "", note]) => {
      const replace = replaces.find(([name, next]) => name === module && (next === "=>" || next === version));
      return {
        module,
        version,
        isDirect: !note,
        project,
        replacement: replace?.slice(replace.indexOf("=>") + 1),
      };
    });
  });
}

function moduleCache(env: Workspace["env"]): string {
  const { GOMODCACHE, GOPATH } = env;
  return GOMODCACHE || join(GOPATH?.split(delimiter)[0] || join(homeFolder(env), "go"), "pkg", "mod");
}

/** The real folder of a module, which must be in the project or the module cache. */
function folderOf(
  { module, version, project, replacement = [module, version] }: Requirement,
  { env, files }: Workspace,
): string {
  const cache = moduleCache(env);
  const [target = "", targetVersion] = replacement;
  // The cache writes a capital letter as `!` and the small one, for disks that ignore case.
  const cached = join(
    cache,
    `${target}@${targetVersion}`.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`),
  );
  const named = [join(project, "vendor", module), targetVersion ? cached : resolve(project, target)];
  const [vendored, other] = named.map((folder) => files.confine(folder, cache));
  const root = [vendored, other].find((folder) => folder && existsSync(folder));
  if (root) return root;
  if (other) throw notInstalled(`${module} ${version}`, [cache], "Run go mod download");
  const what = `${module} is in a folder outside the project and the module cache`;
  throw new FerruleError("denied", what, "Start the server with a --project that holds both");
}

const withoutMajor = (module: string) => module.replace(/[/.]v\d+$/, "");

/** The name that code calls a module's main package by, which is its last word. */
const shortName = (module: string) => posix.basename(withoutMajor(module)).replace(/^go-|[-.]go$/g, "");

async function contentsOf(
  module: string,
  root: string,
  isLinked: boolean,
  files: LibraryFiles,
): Promise<Contents<GoSource>> {
  const all = await files.list(root, ".", !isLinked);
  const otherModules = all
    .filter((file) => file.endsWith("/go.mod"))
    .map((file) => file.slice(0, -"go.mod".length));
  const own = all.filter((file) => !otherModules.some((folder) => file.startsWith(folder)));
  const sources = own.filter(
    (file) => /(?<!_test)\.go$/.test(file) && !/(?:^|\/)(?:[_.]|(?:testdata|vendor)\/)/.test(file),
  );
  const entries = new Map<string, EntryPoint<GoSource>>();
  for (const file of sources) {
    const folder = posix.dirname(file).replace(/^\.$/, "");
    if (/(?:^|\/)internal(?:\/|$)/.test(folder)) continue;
    const isUnlisted = /(?:^|\/)(?:examples?|cmd)(?:\/|$)/.test(folder);
    const entry = entries.get(folder) ?? { root, files: [], isUnlisted, source: { root, module, folder } };
    entry.files.push(file);
    entries.set(folder, entry);
  }
  return { files: own, entries, inputs: sources.map((file) => join(root, file)) };
}

export const go: Ecosystem<GoSource> = {
  prefix: PREFIX,
  mimeType: "text/x-go",
  comment: "//",
  projectFiles: ["go.mod"],
  unseen: "members that come from other modules",
  nearestBaseWins: true,
  dependencies: (workspace) =>
    [
      ...new Set(requirementsOf(workspace).flatMap(({ module, isDirect }) => (isDirect ? module : []))),
    ].sort(),

  async locate(specifier, workspace) {
    const [, before, wanted, after = ""] = /^(\w[^@]{0,400})(?:@([^/]+)(.*))?$/s.exec(specifier) ?? [];
    if (!before) throw notAName(specifier, PREFIX, "github.com/spf13/cobra");
    // In `cobra.Command`, a symbol follows the package's name.
    const given = (before + after).replace(/\.(?=[A-Z][\w.]*$)/, "/");
    const all = requirementsOf(workspace).sort((a, b) => b.module.length - a.module.length);
    const startsWith = (name: string) => `${given}/`.startsWith(`${name}/`);
    const namedBy = (nameOf: (module: string) => string) =>
      all.flatMap((one) => (startsWith(nameOf(one.module)) ? { ...one, typed: nameOf(one.module) } : []));
    const [exact] = namedBy(String);
    // A path that names another major version must not find this one.
    const loose = /\/v\d+(?:\/|$)/.test(given) ? [] : namedBy(withoutMajor);
    const [found, other] = exact ? [exact] : [...loose, ...namedBy(shortName)];
    if (!found && !/^[^/]*\./.test(given)) throw inStandardLibrary(given);
    if (!found) throw notInstalled(given, workspace.projects, "Add it to go.mod");
    if (other) throw notInstalled(given, workspace.projects, `Write ${found.module} or ${other.module}`);
    const { module, project, replacement } = found;
    const isLinked = replacement?.length === 1;
    const version = isLinked ? "(local)" : (replacement?.[1] ?? found.version);
    checkVersion(module, version, wanted);
    const root = folderOf(found, workspace);
    const library = {
      name: module,
      version,
      root,
      manifests: [join(project, "go.mod"), join(project, "vendor", "modules.txt")],
      isLinked,
      importNames: [shortName(module)],
      contents: () => contentsOf(module, root, isLinked, workspace.files),
    };
    return { library, path: given.slice(found.typed.length + 1) };
  },

  loadApi: async (source, files) => (await import("./reference.ts")).loadReference(source, files),
};
