import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { isFerruleError } from "@ferrule/core";
import type { ParsedDocument } from "../../formats/document.ts";
import type { LibraryFiles } from "../files.ts";
import { type ApiSymbol, merged, writeApi } from "../writer.ts";
import { type Block, type Item, OBVIOUS_TRAIT, readRustFile } from "./file.ts";
import {
  type CargoPlaces,
  type Crate,
  dependenciesOf,
  findCrate,
  type Locked,
  lockedIn,
  underscored,
} from "./locate.ts";

/** One module of a crate. */
export interface RustSource extends CargoPlaces {
  name: string;
  version: string;
  /** With `/` between its names. */
  path: string;
  /** The modules in it that have references of their own. */
  children: string[];
}

interface RustModule extends Block {
  crate: Crate;
  parent: RustModule | undefined;
  /** Where its file is, and where the files of its modules are. */
  file: string;
  folder: string;
  loaded: Map<unknown, RustModule | undefined>;
}

type Definition = Item & { module: RustModule };
/** One name can be a module, a type or function, and a macro at the same time. */
type Meaning = RustModule | Definition;

const MAX_NESTING = 3;
const isModule = (meaning: Meaning): meaning is RustModule => "crate" in meaning;
const isDefinition = (meaning: Meaning): meaning is Definition => !isModule(meaning);
const rootOf = (module: RustModule): RustModule => (module.parent ? rootOf(module.parent) : module);

/** Runs one after another, since the steps share what they load. */
async function collect<T, U>(items: Iterable<T>, step: (item: T) => Promise<U[]>): Promise<U[]> {
  const all: U[] = [];
  for (const item of items) all.push(...(await step(item)));
  return all;
}

/** Parses the modules that are needed, each once, and follows paths through them and into other crates. */
class Crates {
  unread = 0;
  #places: CargoPlaces = { project: "", cargoHome: "" };
  #locked: Locked[] = [];
  readonly #files: LibraryFiles;
  readonly #roots = new Map<Locked, RustModule | undefined>();
  readonly #texts = new Map<Crate, Map<string, string>>();
  readonly #completed = new Set<ApiSymbol>();

  constructor(files: LibraryFiles) {
    this.#files = files;
  }

  async open({ project, cargoHome, name, version, path }: RustSource): Promise<RustModule | undefined> {
    if (this.#locked.length === 0) this.#locked = lockedIn(project, this.#files);
    this.#places = { project, cargoHome };
    const root = await this.#root(this.#locked.find((one) => one.name === name && one.version === version));
    return root && this.#descend(root, path.split("/").filter(Boolean));
  }

  /** The public names of a module. Those of the modules in it follow with a prefix, except for `skipped`. */
  async exportsOf(
    module: RustModule,
    skipped: readonly string[],
    above: RustModule[] = [],
  ): Promise<[string, ApiSymbol][]> {
    const own: [string, ApiSymbol][] = [];
    const nested: [string, ApiSymbol][] = [];
    const macros = module.parent ? [] : await this.#macros(module);
    for (const name of new Set([...(await this.#publicNames(module)), ...macros.map((one) => one.name)])) {
      const meanings = await this.#meanings(module, name, [], true);
      const all = meanings.filter(isDefinition);
      // Others are stand-ins for when a feature is off.
      const sameName = all.filter(({ symbol }) => symbol.name === name);
      const definitions = sameName.length > 0 ? sameName : all;
      for (const definition of definitions) await this.#complete(definition);
      const symbols = [
        ...new Set([
          ...definitions.map(({ symbol }) => symbol),
          ...macros.filter((one) => one.name === name),
        ]),
      ];
      const [first] = symbols;
      if (first) own.push([name, symbols.length > 1 ? combined(first, symbols) : first]);
      const inner = meanings.find(isModule);
      // A whole other crate is read under its own name.
      if (!inner?.parent || skipped.includes(name) || above.includes(inner) || above.length >= MAX_NESTING)
        continue;
      for (const [innerName, symbol] of await this.exportsOf(inner, [], [...above, module]))
        nested.push([`${name}.${innerName}`, symbol]);
    }
    return [...own, ...nested];
  }

  async #root(locked: Locked | undefined): Promise<RustModule | undefined> {
    if (!locked || this.#roots.has(locked)) return locked && this.#roots.get(locked);
    const crate = await findCrate(locked, this.#places, this.#files).catch((error) => {
      if (!isFerruleError(error)) throw error;
    });
    if (!crate) this.unread++;
    const root = crate ? await this.#read(crate, crate.lib, posix.dirname(crate.lib), undefined) : undefined;
    this.#roots.set(locked, root);
    return root;
  }

  async #read(
    crate: Crate,
    file: string,
    folder: string,
    parent: RustModule | undefined,
  ): Promise<RustModule | undefined> {
    const text = this.#files.tryRead(crate.root, file);
    const block = text === undefined ? undefined : await readRustFile(text);
    if (!block) this.unread++;
    return block && { ...block, crate, parent, file, folder, loaded: new Map() };
  }

  async #child(parent: RustModule, declared: Block["modules"][number]): Promise<RustModule | undefined> {
    const { crate, loaded } = parent;
    if (loaded.has(declared)) return loaded.get(declared);
    const folder = posix.join(parent.folder, declared.name);
    const named = declared.file && posix.join(posix.dirname(parent.file), declared.file);
    const file =
      named || [`${folder}.rs`, `${folder}/mod.rs`].find((one) => existsSync(join(crate.root, one)));
    let child: RustModule | undefined = declared.inline && {
      ...declared.inline,
      crate,
      parent,
      file: parent.file,
      folder,
      loaded: new Map(),
    };
    // A `#[path]` can lead back to a file above.
    const isAbove = (module?: RustModule): boolean =>
      !!module && (module.file === file || isAbove(module.parent));
    if (!child && file && !isAbove(parent))
      child = await this.#read(crate, file, named ? posix.dirname(file) : folder, parent);
    loaded.set(declared, child);
    return child;
  }

  async #descend(start: RustModule, names: readonly string[]): Promise<RustModule | undefined> {
    const [name, ...rest] = names;
    if (!name) return start;
    const declared = start.modules.find((one) => one.name === name);
    const child = declared && (await this.#child(start, declared));
    return child && this.#descend(child, rest);
  }

  async #publicNames(module: RustModule, seen = new Set([module])): Promise<string[]> {
    const named = [
      ...module.items.map(({ symbol, isPublic }) => ({ name: symbol.name, isPublic })),
      ...module.modules,
      ...module.uses,
    ];
    const globs = module.uses.filter(({ name, isPublic }) => isPublic && name === "*");
    const passed = await collect(globs, async ({ path }) =>
      collect((await this.#follow(module, path, [])).filter(isModule), async (from) =>
        seen.has(from) ? [] : this.#publicNames(from, seen.add(from)),
      ),
    );
    return [
      ...named.flatMap(({ name, isPublic }) => (isPublic && name !== "*" && name !== "_" ? name : [])),
      ...passed,
    ];
  }

  /** What a name means in a module. `active` holds the imports being followed, which may form a circle. */
  async #meanings(
    module: RustModule,
    name: string,
    active: readonly unknown[],
    publicOnly = false,
  ): Promise<Meaning[]> {
    const isVisible = ({ isPublic }: { isPublic: boolean }) => isPublic || !publicOnly;
    const uses = module.uses.filter((use) => isVisible(use) && !active.includes(use));
    const found: Meaning[] = [
      ...module.items
        .filter((item) => item.symbol.name === name && isVisible(item))
        .map((item) => ({ ...item, module })),
      ...(await collect(
        module.modules.filter((one) => one.name === name && isVisible(one)),
        async (one) => [(await this.#child(module, one)) ?? []].flat(),
      )),
      ...(await collect(
        uses.filter((use) => use.name === name),
        (use) => this.#follow(module, use.path, [...active, use]),
      )),
    ];
    if (found.length > 0) return found;
    const globs = uses.filter((use) => use.name === "*");
    for (const use of globs) {
      // None of these globs is asked again further down, or the search would try them in every order.
      const sources = (await this.#follow(module, use.path, [...active, ...globs])).filter(isModule);
      const passed = await collect(sources, (from) =>
        this.#meanings(from, name, [...active, ...globs], publicOnly),
      );
      if (passed.length > 0) return passed;
    }
    return [];
  }

  async #follow(
    module: RustModule,
    [first = "", ...rest]: readonly string[],
    active: readonly unknown[],
  ): Promise<Meaning[]> {
    const special = (from: RustModule, name: string) =>
      name === "super" ? from.parent : name === "self" ? from : name === "crate" ? rootOf(from) : undefined;
    const start = special(module, first);
    let found = start ? [start] : await this.#meanings(module, first, active);
    if (!found.some(isModule) && (rest.length > 0 || found.length === 0)) {
      const { crate } = module;
      const wanted = underscored(crate.renamed.get(first) ?? first);
      const other = await this.#root(
        dependenciesOf(crate, this.#locked).find(({ name }) => underscored(name) === wanted),
      );
      // In the 2015 edition, a path in `use` starts at the root.
      found = other
        ? [other]
        : rest.length > 0 && module.parent
          ? await this.#meanings(rootOf(module), first, active)
          : [];
    }
    for (const name of rest) {
      found = await collect(found.filter(isModule), async (from) => {
        const next = special(from, name);
        if (next) return [next];
        const meanings = await this.#meanings(from, name, active);
        const macros =
          meanings.length > 0 || from.parent
            ? []
            : (await this.#macros(from)).filter((one) => one.name === name);
        return [
          ...meanings,
          ...macros.map((symbol) => ({ symbol, isPublic: true, kind: "macro" as const, module: from })),
        ];
      });
    }
    return found;
  }

  /** The modules of a crate whose text matches, which spares parsing all the others. */
  async #modulesMatching(root: RustModule, pattern: RegExp): Promise<RustModule[]> {
    const { crate, folder } = root;
    let texts = this.#texts.get(crate);
    if (!texts) {
      const files = (await this.#files.list(crate.root, folder)).filter((file) => file.endsWith(".rs"));
      const codeOf = (file: string) =>
        (this.#files.tryRead(crate.root, posix.join(folder, file)) ?? "").replace(/^\s*\/\/.*\n/gm, "");
      texts = new Map(files.map((file) => [file, codeOf(file)]));
      this.#texts.set(crate, texts);
    }
    const withInline = async (module: RustModule | undefined): Promise<RustModule[]> =>
      module
        ? [
            module,
            ...(await collect(
              module.modules.filter(({ inline }) => inline),
              async (one) => withInline(await this.#child(module, one)),
            )),
          ]
        : [];
    return collect(texts, async ([file, text]) => {
      if (!pattern.test(text)) return [];
      const names =
        posix.join(folder, file) === crate.lib ? [] : file.replace(/(?:\/mod)?\.rs$/, "").split("/");
      return withInline(await this.#descend(root, names));
    });
  }

  async #macros(root: RustModule): Promise<ApiSymbol[]> {
    return (await this.#modulesMatching(root, /#\[macro_export/)).flatMap(({ macros }) => macros);
  }

  /** Gives a type the methods of its `impl` blocks, wherever in its crate they stand. */
  async #complete({ symbol, kind, target, module }: Definition): Promise<void> {
    if (this.#completed.has(symbol) || !/^(?:struct|enum|type|interface)$/.test(kind)) return;
    this.#completed.add(symbol);
    const pattern = new RegExp(`^\\s*(?:unsafe )?impl\\b[^{;]*\\b${symbol.name}\\b`, "m");
    const related: [RustModule, string[]][] = target ? [[module, target]] : [];
    const traits = new Set<string>();
    const fromTraits: ApiSymbol[] = [];
    for (const home of new Set([module, ...(await this.#modulesMatching(rootOf(module), pattern))])) {
      for (const { type, trait, members } of home.impls.filter((impl) => impl.type.at(-1) === symbol.name)) {
        if (!(await this.#follow(home, type, [])).some((one) => isDefinition(one) && one.symbol === symbol))
          continue;
        (trait ? fromTraits : symbol.members).push(...members);
        if (!trait) continue;
        traits.add(trait.at(-1) as string);
        if (!OBVIOUS_TRAIT.test(trait.at(-1) as string)) related.push([home, trait]);
      }
    }
    // A type's own method hides a trait's of the same name.
    const own = new Set(symbol.members.map(({ name }) => name));
    symbol.members.push(...fromTraits.filter(({ name }) => !own.has(name)));
    if (traits.size > 0) symbol.text += `\n// Implements ${[...traits].join(", ")}`;
    symbol.bases = () =>
      collect(related, async ([home, path]) => {
        const found = (await this.#follow(home, path, []))
          .filter(isDefinition)
          .filter((one) => one.kind !== "function" && one.kind !== "macro");
        for (const one of found) await this.#complete(one);
        return found.map((one) => one.symbol);
      });
  }
}

/** Joins what shares a name, such as a trait and its derive macro, and leaves the originals as they are. */
function combined(first: ApiSymbol, symbols: readonly ApiSymbol[]): ApiSymbol {
  const copies = symbols.map((symbol) => ({ ...symbol, name: first.name, members: [...symbol.members] }));
  return merged(copies).get(first.name) as ApiSymbol;
}

export async function loadReference(source: RustSource, files: LibraryFiles): Promise<ParsedDocument> {
  const crates = files.keep(Crates);
  const module = await crates.open(source);
  const title = [underscored(source.name), ...source.path.split("/").filter(Boolean)].join("::");
  if (!module)
    return writeApi({ title, doc: "", exports: [], comment: "//", unread: () => Math.max(1, crates.unread) });
  const exports = await crates.exportsOf(module, source.children);
  return writeApi({ title, doc: module.doc, exports, comment: "//", unread: () => crates.unread });
}
