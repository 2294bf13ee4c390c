import { existsSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { count, escapeRegExp, FerruleError, z } from "@ferrule/core";
import { firstFew } from "../../sources/selection.ts";
import {
  type Contents,
  checkVersion,
  type Ecosystem,
  type EntryPoint,
  namesIn,
  notAName,
  notInstalled,
  type Workspace,
} from "../ecosystem.ts";
import type { LibraryFiles } from "../files.ts";
import { readToml } from "../toml.ts";
import type { PythonSource } from "./reference.ts";

const PREFIX = "pypi:";
const NOT_API = /(?:^|\/)(?:_[^/]*|tests?|conftest|setup|test_[^/]*)(?:\/|$)/;

/** One installed distribution. */
interface Distribution {
  name: string;
  version: string;
  /** The real path of `site-packages`. */
  site: string;
  /** Its `.dist-info` or `.egg-info` folder. */
  info: string;
}

const normalized = (name: string) => name.toLowerCase().replace(/[-_.]+/g, "-");

/** The `site-packages` folders of the projects' own environments, then of the active one. */
function sitesOf({ projects, env, files }: Workspace): string[] {
  const own = projects
    .flatMap((project) => [".venv", "venv", "env", ".env", ".conda"].map((name) => join(project, name)))
    // A link may lead to an environment, but not to any other folder.
    .filter((folder) => files.confine(folder) || existsSync(join(folder, "pyvenv.cfg")));
  const sites = [...own, env.VIRTUAL_ENV, env.CONDA_PREFIX].flatMap((folder) => {
    if (!folder) return [];
    const versions = namesIn(join(folder, "lib")).filter((name) => /^(?:python|pypy)\d/.test(name));
    return [...versions.map((name) => join("lib", name)), "Lib"]
      .map((lib) => join(folder, lib, "site-packages"))
      .flatMap((site) => (existsSync(site) && files.confine(site, folder)) || []);
  });
  return [...new Set(sites)];
}

function distributionsIn(site: string): Distribution[] {
  return namesIn(site).flatMap((info) => {
    const [, name, version = ""] = /^([^-]+)(?:-([^-]+))?(?:-.*)?\.(?:dist|egg)-info$/.exec(info) ?? [];
    return name ? [{ name: normalized(name), version, site, info }] : [];
  });
}

/** The first column of `RECORD`, which names what the distribution installed. */
function recordOf({ site, info }: Distribution, files: LibraryFiles): string[] {
  return (files.readIfPresent(site, `${info}/RECORD`) ?? "")
    .split("\n")
    .map((row) => row.split(",")[0] as string);
}

/** The names that a distribution is imported by. */
function topLevelOf(distribution: Distribution, files: LibraryFiles): string[] {
  const { site, info, name } = distribution;
  const recorded = recordOf(distribution, files).flatMap(
    (path) => /^(\w+)(?:\/.*)?\.pyi?$/.exec(path)?.[1] ?? [],
  );
  const listed = files.readIfPresent(site, `${info}/top_level.txt`)?.match(/^\w+$/gm) ?? [];
  const names = [...new Set([...recorded, ...listed])].filter((one) => !one.startsWith("__editable__"));
  return names.length > 0 ? names : [name.replaceAll("-", "_")];
}

/** Of the distributions that share a folder such as `google`, the one that installed most of a dotted name. */
function ownerOf(names: readonly string[], sharing: readonly Distribution[], files: LibraryFiles) {
  const records = sharing.length > 1 ? sharing.map((one) => recordOf(one, files)) : [];
  for (let length = names.length; length > 0; length--) {
    const start = new RegExp(`^${escapeRegExp(names.slice(0, length).join("/"))}[/.]`);
    const owners = sharing.filter((_, at) => records[at]?.some((path) => start.test(path)));
    if (owners.length === 1) return owners[0];
    if (owners.length > 1) {
      const what = `${count(owners.length, "package")} share ${names.slice(0, length).join(".")}`;
      throw new FerruleError(
        "invalid",
        what,
        `Name one: ${firstFew(
          owners.map(({ name }) => name),
          10,
        )}`,
      );
    }
  }
  return sharing[0];
}

/** The folders that an editable install points to. One outside the project and the environment is refused. */
function editableFolders(distribution: Distribution, files: LibraryFiles): string[] {
  const { site, info, name } = distribution;
  const origin = files.readIfPresent(site, `${info}/direct_url.json`) ?? "";
  const url = /"editable"\s*:\s*true/.test(origin) && /"(file:\/\/\/[^"]+)"/.exec(origin)?.[1];
  const named = recordOf(distribution, files)
    .filter((path) => /^[^/]+\.pth$/.test(path))
    .flatMap((path) => files.readIfPresent(site, path)?.match(/^(?!import\s|#).+$/gm) ?? [])
    .map((line) => resolve(site, line.trim()));
  if (url) named.push(join(fileURLToPath(url), "src"), fileURLToPath(url));
  const inside = named.flatMap((folder) => (existsSync(folder) && files.confine(folder, site)) || []);
  if (named.length === 0 || inside.length > 0) return inside;
  const what = `${name} is installed from a folder outside the project and its environment`;
  throw new FerruleError("denied", what, "Start the server with a --project that holds both");
}

async function contentsOf(
  distribution: Distribution,
  roots: string[],
  topLevel: string[],
  files: LibraryFiles,
): Promise<Contents<PythonSource>> {
  const { site, info, name } = distribution;
  // Several distributions may share a folder such as `google`.
  const recorded = new Set(recordOf(distribution, files).filter((path) => /\.pyi?$/.test(path)));
  const sources: { root: string; file: string }[] = [];
  for (const top of topLevel) {
    const paths = [top, `${top}.py`, `${top}.pyi`];
    const root = roots.find((folder) => paths.some((path) => existsSync(join(folder, path))));
    if (!root) continue;
    const inFolder = existsSync(join(root, top))
      ? (await files.list(root, top)).map((file) => `${top}/${file}`)
      : [];
    for (const file of [...inFolder, ...paths.slice(1).filter((path) => existsSync(join(root, path)))])
      if (/\.pyi?$/.test(file) && (root !== site || recorded.size === 0 || recorded.has(file)))
        sources.push({ root, file });
  }
  const moduleOf = (file: string) => file.replace(/(?:\/__init__)?\.pyi?$/, "");
  const modules = sources.map(({ file }) => moduleOf(file)).filter((module) => !NOT_API.test(module));
  const tops = modules.filter((module) => !module.includes("/"));
  const shallowest = modules.toSorted((a, b) => a.split("/").length - b.split("/").length)[0];
  const main = tops.find((top) => normalized(top) === name) ?? shallowest ?? "";
  const entries = new Map<string, EntryPoint<PythonSource>>();
  for (const { root, file } of sources) {
    const module = moduleOf(file);
    const path = `${module}/`.startsWith(`${main}/`) ? posix.relative(main, module) : module;
    const source = { roots, module: module.replaceAll("/", ".") };
    const paths = [...(entries.get(path)?.files ?? []), file];
    entries.set(path, {
      root,
      files: paths,
      isUnlisted: NOT_API.test(module),
      importName: source.module,
      source,
    });
  }
  const metadata = [`${info}/METADATA`, `${info}/PKG-INFO`, info].find((path) =>
    existsSync(join(site, path)),
  ) as string;
  return {
    files: [],
    readme: { root: site, files: [metadata], source: { roots: [site], metadata } },
    entries,
    inputs: [
      join(site, metadata),
      ...sources.map(({ root, file }) => join(root, file)),
      // A class may inherit from any other distribution.
      ...distributionsIn(site).flatMap((other) => [
        join(site, other.info, "METADATA"),
        join(site, other.info, "PKG-INFO"),
      ]),
    ],
  };
}

const pyprojectSchema = () =>
  z.object({
    project: z.object({ dependencies: z.array(z.string()).catch([]) }).optional(),
    "dependency-groups": z.record(z.string(), z.array(z.unknown())).catch({}),
    tool: z
      .object({ poetry: z.object({ dependencies: z.record(z.string(), z.unknown()).catch({}) }).optional() })
      .optional(),
  });

function dependencies(workspace: Workspace): string[] {
  const { projects, files } = workspace;
  const declared = projects.flatMap((project) => {
    const manifest = readToml(files, project, "pyproject.toml", pyprojectSchema);
    return [
      ...(manifest?.project?.dependencies ?? []),
      ...Object.values(manifest?.["dependency-groups"] ?? {}).flat(),
      ...Object.keys(manifest?.tool?.poetry?.dependencies ?? {}).filter((name) => name !== "python"),
      ...(files.readIfPresent(project, "requirements.txt")?.split("\n") ?? []),
    ].flatMap(
      (line) => (typeof line === "string" && /^\s*(\w[\w.-]*)(?![\w.-]*[:+/])/.exec(line)?.[1]) || [],
    );
  });
  const names =
    declared.length > 0
      ? declared
      : sitesOf(workspace)
          .flatMap(distributionsIn)
          .map(({ name }) => name);
  return [...new Set(names.map(normalized))].sort();
}

export const pypi: Ecosystem<PythonSource> = {
  prefix: PREFIX,
  mimeType: "text/x-python",
  comment: "#",
  projectFiles: ["pyproject.toml", "requirements.txt", ".venv", "venv"],
  unseen: "names that are made at run time or compiled",
  reexportsAll: /import \*/,
  dependencies,

  async locate(specifier, workspace) {
    const { files, projects } = workspace;
    const [, given, wanted, rest = ""] =
      /^(\w[\w.-]{0,200})(?:(?:@|==)([^/]+))?(?:\/(.*))?$/s.exec(specifier) ?? [];
    if (!given) throw notAName(specifier, PREFIX, "httpx");
    const sites = sitesOf(workspace);
    const all = sites.flatMap(distributionsIn);
    const named = (name: string) => all.find((one) => one.name === normalized(name));
    // Also takes a name as code imports it, such as `yaml` or `rich.console`.
    const [top = "", ...inner] = named(given) ? [given] : given.split(".");
    const isPresent = ({ site }: Distribution) =>
      existsSync(join(site, top)) || existsSync(join(site, `${top}.py`));
    const owners = named(top)
      ? []
      : all.filter((one) => isPresent(one) && topLevelOf(one, files).includes(top));
    const found = named(top) ?? ownerOf([top, ...inner], owners, files);
    if (!found)
      throw notInstalled(
        given,
        sites.length > 0 ? sites : projects,
        "The standard library is not covered. Install any other package in .venv or the active environment",
      );
    const { name, site, info } = found;
    const metadata = () => files.tryRead(site, `${info}/PKG-INFO`) ?? "";
    const version = found.version || (/^Version: (.+)/m.exec(metadata())?.[1] ?? "");
    checkVersion(name, version, wanted);
    const editable = editableFolders(found, files);
    const importNames = topLevelOf(found, files);
    const library = {
      name,
      version,
      root: site,
      manifests: [join(site, info, "RECORD"), join(site, info, "PKG-INFO")],
      isLinked: editable.length > 0,
      importNames,
      contents: () => contentsOf(found, [...editable, site], importNames, files),
    };
    const isImported = importNames.includes(top) && inner.length > 0 && !rest;
    return { library, path: isImported ? given : [...inner, rest].filter(Boolean).join("/") };
  },

  loadApi: async (source, files) => (await import("./reference.ts")).loadReference(source, files),
};
