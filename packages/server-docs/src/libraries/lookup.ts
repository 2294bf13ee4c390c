import { escapeRegExp } from "@ferrule/core";
import type { FileInfo } from "../index/provider.ts";
import type { Catalog } from "../sources/catalog.ts";
import { entryAt } from "../sources/selection.ts";
import type { Found, Reference } from "./excerpts.ts";
import { apiId } from "./provider.ts";
import { type OpenLibrary, selectEntry } from "./select.ts";
import { SymbolTable } from "./symbol.ts";

/** Entry points that one look-up reads, beside the main one. */
const MAX_ENTRIES_READ = 12;
const REFERENCES_KEPT = 32;

/** The references read last. A new listing makes new keys. */
const recent = new Map<FileInfo, Reference>();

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
    let found = await this.#exported(parts);
    if (found.length === 0 && rest.length > 0 && this.#isImportName(owner, rest))
      found = await this.#exported(rest);
    return found.length > 0 ? found : this.#members(parts);
  }

  /** Whether a name stands for the package itself. Dropping any other owner could give a different symbol. */
  #isImportName(name: string, rest: readonly string[]): boolean {
    const plain = (text: string) => text.toLowerCase().replace(/[-_.]/g, "") || text;
    const references = [...this.references.values()];
    const aliases = references.flatMap(({ table }) => table.sections.flatMap(({ alias }) => alias ?? []));
    const names = [
      ...this.#open.provider.library.importNames,
      ...aliases,
      this.#entry?.split("/").at(-1) ?? "",
    ];
    if (names.some((known) => plain(known) === plain(name))) return true;
    // In `x.Type.member`, an `x` that the package does not have can only be the name it was imported under.
    const namesType = rest.length > 1 && /^[A-Z]/.test(rest[0] as string) && /^[a-z]{1,2}$/.test(name);
    return namesType && !references.some(({ table }) => table.hasName(name));
  }

  async #exported(parts: readonly string[]): Promise<Found[]> {
    const { provider } = this.#open;
    const home = this.#entry ?? "";
    const inEntries = (entries: readonly string[], names = parts) =>
      this.#search(entries, (table) => table.find(names));
    const isExported = ({ section }: Found) => !section.hidden;
    const own = await inEntries([home]);
    if (own.some(isExported)) return own;
    // The name may start with a module's, as in `sync::Mutex`.
    for (let length = parts.length - 1; length > 0; length--) {
      const entry = [home, ...parts.slice(0, length)].filter(Boolean).join("/");
      const found = await inEntries([entry], parts.slice(length));
      if (found.length > 0) return found;
    }
    // A member that the main entry point's type lacks must not come from another type of that name.
    // Nor may `axios.get` come from another entry point's `axios`, before the main one is asked for `get`.
    const isPackage = provider.library.importNames.includes(parts[0] as string);
    const hasOwner =
      parts.length > 1 && (isPackage || this.references.get(home)?.table.hasName(parts[0] as string));
    if (this.#entry !== undefined || hasOwner) return own;
    const named = await inEntries(this.#mentioning(parts[0] as string));
    if (named.some(isExported)) return named.filter(isExported);
    if (own.length + named.length > 0) return own.length > 0 ? own : named;
    const { reexportsAll } = provider.ecosystem;
    const passing = reexportsAll ? provider.entriesMatching(reexportsAll) : [];
    return inEntries(passing.filter((entry) => !this.references.has(entry)));
  }

  /** A member without its owner, or without its owner's namespace. */
  async #members(parts: readonly string[]): Promise<Found[]> {
    const inEntries = (entries: readonly string[]) =>
      this.#search(entries, (table) => table.endingWith(parts));
    const own = await inEntries([this.#entry ?? ""]);
    return own.length > 0 || this.#entry !== undefined ? own : inEntries([...this.references.keys()]);
  }

  /** The entry points whose files have a name, those that seem to declare it first. */
  #mentioning(name: string): string[] {
    const word = `${escapeRegExp(name)}(?![\\w$])`;
    const patterns = [`^(?!from |import |use )(?:\\w+ ){1,4}${word}`, `(?<![\\w$])${word}`].map(
      (source) => new RegExp(source, "m"),
    );
    return [...new Set(patterns.flatMap((pattern) => this.#open.provider.entriesMatching(pattern)))];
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
