import { existsSync } from "node:fs";
import { join } from "node:path";
import { withSyntaxTree } from "@ferrule/core/internal/code";
import type { ParsedDocument } from "../../formats/document.ts";
import { loadDocument } from "../../formats/load.ts";
import { type LibraryFiles, NO_MASKS } from "../files.ts";
import { type ApiSymbol, writeApi } from "../writer.ts";
import { isPublic, type PythonModule, readModule } from "./module.ts";

/** One module, or the metadata file that holds the README. `roots` are the folders that imports start from. */
export type PythonSource = { roots: string[] } & ({ module: string } | { metadata: string });

type Meaning = ApiSymbol | PythonModule;
const isModule = (meaning: Meaning): meaning is PythonModule => "definitions" in meaning;

/** Parses modules, each once, and follows names from one to another. */
class Modules {
  roots: readonly string[] = [];
  unread = 0;
  readonly #files: LibraryFiles;
  readonly #loaded = new Map<string, PythonModule | undefined>();

  constructor(files: LibraryFiles) {
    this.#files = files;
  }

  async load(name: string): Promise<PythonModule | undefined> {
    if (this.#loaded.has(name)) return this.#loaded.get(name);
    const stem = name.replaceAll(".", "/");
    const paths = [`${stem}/__init__.py`, `${stem}/__init__.pyi`, `${stem}.py`, `${stem}.pyi`];
    const root = this.roots.find((folder) => paths.some((path) => existsSync(join(folder, path))));
    let module: PythonModule | undefined;
    for (const path of paths.filter((one) => root && existsSync(join(root, one)))) {
      const text = this.#files.tryRead(root as string, path);
      const findClasses = (names: string[]) => this.#classes(module as PythonModule, names);
      const read =
        text !== undefined &&
        (await withSyntaxTree(path, text, (tree) =>
          readModule(tree, name, path.includes("__init__"), findClasses),
        ));
      if (!read || "unparsed" in read) this.unread++;
      // The source has the docstrings. Its stub adds what is compiled or made at run time.
      else module = module ? withStub(module, read) : read;
    }
    this.#loaded.set(name, module);
    return module;
  }

  /** What a name means in a module. `seen` stops a circle of imports. */
  async meaningOf(
    module: PythonModule,
    name: string,
    seen = new Set<string>(),
  ): Promise<Meaning | undefined> {
    const key = `${module.name} ${name}`;
    if (seen.has(key)) return this.load(`${module.name}.${name}`);
    const onPath = new Set(seen).add(key);
    const own = module.definitions.get(name);
    const alias = module.aliases.get(name);
    const target = alias && alias !== name && (await this.#follow(module, alias, onPath));
    if (target && !isModule(target)) return target;
    // A plain value beside an import of the same name is its fallback, as in `except ImportError: a = None`.
    if (own && !(module.imports.has(name) && own.text.includes(`${name} = `))) return own;
    for (const imported of module.imports.get(name) ?? []) {
      const from = await this.load(imported.module);
      if (!imported.name) return from;
      const found = from
        ? await this.meaningOf(from, imported.name, onPath)
        : await this.load(`${imported.module}.${imported.name}`);
      if (found) return found;
    }
    for (const star of own ? [] : module.stars.toReversed()) {
      const from = await this.load(star);
      const isPassed =
        from && (from.all?.includes(name) ?? !name.startsWith("_")) && !onPath.has(`${star} ${name}`);
      const found =
        isPassed && (await this.#names(from, true)).has(name) && (await this.meaningOf(from, name, onPath));
      if (found) return found;
    }
    return (
      own ??
      module.fromStub?.get(name) ??
      (module.isPackage ? this.load(`${module.name}.${name}`) : undefined)
    );
  }

  async exportsOf(module: PythonModule): Promise<[string, ApiSymbol][]> {
    const exports: [string, ApiSymbol][] = [];
    const modules: [string, PythonModule][] = [];
    for (const name of await this.#names(module, false)) {
      const meaning = await this.meaningOf(module, name);
      if (meaning && !isModule(meaning)) exports.push([name, meaning]);
      // A module under its own name is an entry point of its own.
      else if (meaning && meaning.name !== `${module.name}.${name}` && module.isPackage) {
        if (module.all?.includes(name) || module.imports.get(name)?.some((one) => one.name))
          modules.push([name, meaning]);
      }
    }
    for (const [prefix, inner] of modules) {
      for (const name of await this.#names(inner, false)) {
        const meaning = await this.meaningOf(inner, name);
        if (meaning && !isModule(meaning)) exports.push([`${prefix}.${name}`, meaning]);
      }
    }
    return exports;
  }

  /** The names that a module offers. `import *` also takes what it merely imports. */
  async #names(module: PythonModule, isStar: boolean, seen = new Set([module])): Promise<Set<string>> {
    if (isStar && module.all) return new Set(module.all);
    const imported = [...module.imports].filter(
      ([, [first]]) => isStar || module.isPackage || first?.isMarked,
    );
    const own = [
      ...module.definitions.keys(),
      ...(module.fromStub?.keys() ?? []),
      ...imported.map(([name]) => name),
    ];
    const names = new Set([
      ...(module.all ?? []),
      ...own.filter((name) => isPublic(name) && name !== "__all__"),
    ]);
    for (const star of isStar || module.isPackage ? module.stars : []) {
      const from = await this.load(star);
      if (from && !seen.has(from))
        for (const name of await this.#names(from, true, seen.add(from))) names.add(name);
    }
    return names;
  }

  async #follow(module: PythonModule, dotted: string, seen?: Set<string>): Promise<Meaning | undefined> {
    let meaning: Meaning | undefined = module;
    for (const name of dotted.split(".")) {
      if (!meaning) break;
      meaning = isModule(meaning)
        ? await this.meaningOf(meaning, name, seen)
        : meaning.members.find((one) => one.name === name);
    }
    return meaning;
  }

  async #classes(module: PythonModule, names: readonly string[]): Promise<ApiSymbol[]> {
    const classes: ApiSymbol[] = [];
    for (const name of names) {
      const meaning = await this.#follow(module, name);
      if (meaning && !isModule(meaning) && /^class /m.test(meaning.text)) classes.push(meaning);
    }
    return classes;
  }
}

function withStub(module: PythonModule, stub: PythonModule): PythonModule {
  for (const [name, list] of stub.imports)
    module.imports.set(name, [...(module.imports.get(name) ?? []), ...list]);
  return {
    ...module,
    fromStub: stub.definitions,
    stars: [...stub.stars, ...module.stars],
    all: module.all ?? stub.all,
  };
}

/** The description in a distribution's metadata, which is its README. */
function loadReadme(metadata: string): Promise<ParsedDocument> {
  const [headers = "", ...body] = metadata.split("\n\n");
  const header = (name: string) => new RegExp(`^${name}: (.*(?:\\n[ \\t].*)*)`, "m").exec(headers)?.[1] ?? "";
  const text =
    body.join("\n\n").trim() || header("Description").replace(/^(?: {8}| {7}\|)/gm, "") || header("Summary");
  const isMarkdown = header("Description-Content-Type").includes("markdown");
  return loadDocument(
    Buffer.from(text),
    isMarkdown ? "README.md" : "README.rst",
    isMarkdown ? "markdown" : "text",
    NO_MASKS,
  );
}

export async function loadReference(source: PythonSource, files: LibraryFiles): Promise<ParsedDocument> {
  if ("metadata" in source) return loadReadme(files.read(source.roots[0] as string, source.metadata));
  const modules = files.keep(Modules);
  modules.roots = source.roots;
  const module = await modules.load(source.module);
  const exports = module ? await modules.exportsOf(module) : [];
  return writeApi({
    title: source.module,
    doc: module?.doc ?? "",
    exports,
    comment: "#",
    unread: () => modules.unread,
  });
}
