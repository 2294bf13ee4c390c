import { escapeRegExp } from "@ferrule/core";
import type { FileInfo } from "../index/provider.ts";
import type { Catalog } from "../sources/catalog.ts";
import { documentsIn, entryAt } from "../sources/selection.ts";
import type { Found, Reference } from "./excerpts.ts";
import { apiId, README } from "./provider.ts";
import { type OpenLibrary, selectEntry } from "./select.ts";
import { SymbolTable } from "./symbol.ts";

/** Entry points that one look-up reads, beside the main one. */
const MAX_ENTRIES_READ = 12;
const REFERENCES_KEPT = 32;
// A name stands for the package if the docs write it before so many exported names, and before few others.
const ALIAS_USES = { names: 5, share: 0.8 };

/** The references read last. A new listing makes new keys. */
const recent = new Map<FileInfo, Reference>();

const isExported = ({ section }: Found) => !section.hidden;

/** Looks one name up in one package. */
export class Lookup {
  /** What was searched. */
  readonly references = new Map<string, Reference>();
  /** Entry points that may have the name, and were not searched. */
  readonly skipped = new Set<string>();
  readonly #catalog: Catalog;
  readonly #open: OpenLibrary;
  readonly #entry: string | undefined;

  /** With `entry`, only that entry point is searched. */
  constructor(catalog: Catalog, open: OpenLibrary, entry: string | undefined) {
    this.#catalog = catalog;
    this.#open = open;
    this.#entry = entry;
  }

  async find(parts: readonly string[]): Promise<Found[]> {
    const [owner = "", ...rest] = parts;
    const isPrefixed = rest.length > 0 && (await this.#isImportName(owner, rest));
    const home = this.#entry ?? "";
    const names = isPrefixed ? rest : parts;
    const steps = [
      // With a prefix, the whole name can only be a member of something that the home entry point exports.
      () => this.#search(isPrefixed ? [home] : [], (table) => table.find(parts)),
      () => this.#atHome(names),
      // In `client.chat.create`, the first name is the caller's variable, and the others are enough to go by.
      () => this.#search([home], (table) => table.memberChain(parts)),
      () => this.#elsewhere(names),
      () => this.#members(parts),
    ];
    for (const step of steps) {
      const found = await step();
      if (found.length > 0) return found;
    }
    return [];
  }

  /** Whether a name stands for the package itself. Dropping any other owner could give a different symbol. */
  async #isImportName(name: string, rest: readonly string[]): Promise<boolean> {
    const { provider, source } = this.#open;
    const { importNames } = provider.library;
    const home = this.#entry ?? "";
    const reference = provider.entries.has(home) ? await this.#read(home) : undefined;
    const plain = (text: string) => text.toLowerCase().replace(/[-_.]/g, "") || text;
    const defaults = reference?.table.sections.flatMap(({ alias }) => alias ?? []) ?? [];
    if (defaults.includes(name) || importNames.includes(name) || home.split("/").at(-1) === name) return true;
    // `Queue.add` in a package called `queue` means the class, and so does any other name that the package has.
    if (reference?.table.hasName(name) || provider.entries.has(name)) return false;
    if (importNames.some((known) => plain(known) === plain(name))) return true;
    // In `x.Type.member`, an unknown `x` can only be the name that the package was imported under.
    if (rest.length > 1 && /^[A-Z]/.test(rest[0] as string) && /^[a-z]{1,2}$/.test(name)) return true;
    // The package's own examples may import it under a short name, as in `import numpy as np`.
    const [alias, own] = [
      escapeRegExp(name),
      `(?:${[provider.library.name, ...importNames].map(escapeRegExp).join("|")})`,
    ];
    const binding = new RegExp(
      `import ${own} as ${alias}\\b|(?:import|as|const|var|let) ${alias} (?:from |= require\\()?["']${own}["']`,
    );
    const text = reference?.document.text ?? "";
    // pandas writes `pd.` all through its examples, and never imports it.
    const used = [...new Set(text.match(new RegExp(`(?<=[^\\w.]${alias}\\.)\\w+`, "g")))];
    const exported = used.filter((one) => reference?.table.hasName(one)).length;
    if (binding.test(text) || exported >= Math.max(ALIAS_USES.names, ALIAS_USES.share * used.length))
      return true;
    const readme = documentsIn({ source, within: "" }).find(({ path }) => README.test(path));
    return !!readme && binding.test((await this.#catalog.read(readme)).text);
  }

  /** What the home entry point exports, or a module that the name starts with, as in `sync::Mutex`. */
  async #atHome(parts: readonly string[]): Promise<Found[]> {
    const home = this.#entry ?? "";
    const own = await this.#named([home], parts);
    if (own.some(isExported)) return own;
    for (let length = parts.length - 1; length > 0; length--) {
      const entry = [home, ...parts.slice(0, length)].filter(Boolean).join("/");
      const found = await this.#named([entry], parts.slice(length));
      if (found.length > 0) return found;
    }
    return [];
  }

  /** What another entry point exports, or else a type that is not exported. */
  async #elsewhere(parts: readonly string[]): Promise<Found[]> {
    const { provider } = this.#open;
    const home = this.#entry ?? "";
    const [owner = "", ...rest] = parts;
    const own = await this.#named([home], parts);
    // A member that the main entry point's type lacks must not come from another type of that name.
    const hasOwner = rest.length > 0 && this.references.get(home)?.table.hasName(owner);
    if (this.#entry !== undefined || hasOwner) return own;
    // Code names a module by its last word, as in `from django.db import models`.
    const modules = [...provider.entries].filter(
      ([path, { isUnlisted }]) => rest.length > 0 && !isUnlisted && path.endsWith(`/${owner}`),
    );
    for (const [path] of modules.slice(0, MAX_ENTRIES_READ)) {
      const found = (await this.#named([path], rest)).filter(isExported);
      if (found.length > 0) return found;
    }
    const { declaring, using } = this.#mentioning(owner);
    const named = await this.#named([...declaring, ...using], parts);
    if (named.some(isExported)) {
      // What they use is most likely what was found.
      for (const entry of using) this.skipped.delete(entry);
      return named.filter(isExported);
    }
    if (own.length + named.length > 0) return own.length > 0 ? own : named;
    const { reexportsAll } = provider.ecosystem;
    const passing = reexportsAll ? provider.entriesMatching(reexportsAll) : [];
    return this.#named(
      passing.filter((entry) => !this.references.has(entry)),
      parts,
    );
  }

  /** A member without its owner, or without its owner's namespace. */
  async #members(parts: readonly string[]): Promise<Found[]> {
    const inEntries = (entries: readonly string[]) =>
      this.#search(entries, (table) => table.endingWith(parts));
    const own = await inEntries([this.#entry ?? ""]);
    return own.length > 0 || this.#entry !== undefined ? own : inEntries([...this.references.keys()]);
  }

  /** The entry points whose files seem to declare a name, and the others that have it. */
  #mentioning(name: string): { declaring: string[]; using: string[] } {
    const word = `${escapeRegExp(name)}(?![\\w$])`;
    const matching = (pattern: string) => this.#open.provider.entriesMatching(new RegExp(pattern, "m"));
    const declaring = matching(`^(?:(?!from |import |use )(?:\\w+ ){1,4}${word}|${word} = )`);
    return { declaring, using: matching(`(?<![\\w$])${word}`).filter((entry) => !declaring.includes(entry)) };
  }

  #named(entries: readonly string[], parts: readonly string[]): Promise<Found[]> {
    return this.#search(entries, (table) => table.find(parts));
  }

  async #search(
    entries: readonly string[],
    find: (table: SymbolTable) => Found["section"][],
  ): Promise<Found[]> {
    const found: Found[] = [];
    const known = entries.filter((entry) => this.#open.provider.entries.has(entry));
    for (const [index, entry] of known.entries()) {
      if (index >= MAX_ENTRIES_READ && !this.references.has(entry)) {
        this.skipped.add(entry);
        continue;
      }
      const reference = await this.#read(entry);
      for (const section of find(reference.table)) found.push({ ...reference, section });
    }
    return found;
  }

  async #read(entry: string): Promise<Reference> {
    const { source } = await selectEntry(this.#catalog, this.#open, entry);
    const listed = entryAt(source, apiId(entry));
    let reference = recent.get(listed.info);
    if (!reference) {
      const document = await this.#catalog.read(listed);
      const table = new SymbolTable(document.sections, this.#open.provider.ecosystem.nearestBaseWins);
      reference = { document, table };
    }
    recent.delete(listed.info);
    recent.set(listed.info, reference);
    if (recent.size > REFERENCES_KEPT) recent.delete(recent.keys().next().value as FileInfo);
    this.references.set(entry, reference);
    this.skipped.delete(entry);
    return reference;
  }
}
