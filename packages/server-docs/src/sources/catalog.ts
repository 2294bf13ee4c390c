import { isAbsolute, posix } from "node:path";
import { type Call, clip, exactName, FerruleError, isFerruleError, parseName } from "@ferrule/core";
import { Whitelist } from "@ferrule/core/files";
import { relativeInside } from "@ferrule/core/internal/files";
import { isCorruption } from "../index/database.ts";
import type { Outline } from "../index/layout.ts";
import { errorOf, type Summary } from "../index/store.ts";
import type { IndexRegistry } from "./registry.ts";
import {
  type DocumentEntry,
  documentsIn,
  entryAt,
  narrow,
  pathsIn,
  type Selection,
  type Source,
  startingWith,
} from "./selection.ts";

export interface Document extends DocumentEntry, Outline {
  summary: Summary;
  text: string;
}

/** Resolves a name such as `npm:zod`. Returns nothing for a name that is not a library's. */
export type LibrarySelector = (catalog: Catalog, name: string) => Promise<Selection[]> | undefined;

const WAIT_MS = 10_000;

/** Finds documents by name for one call. */
export class Catalog {
  readonly registry: IndexRegistry;
  /** Sources that could not be listed, while others could. */
  readonly failures: FerruleError[] = [];
  readonly call: Call;
  readonly #selectLibrary: LibrarySelector;
  readonly #deadline = Date.now() + WAIT_MS;
  #listed: Promise<Source[]> | undefined;

  constructor(registry: IndexRegistry, call: Call, selectLibrary: LibrarySelector) {
    this.registry = registry;
    this.call = call;
    this.#selectLibrary = selectLibrary;
  }

  /** Lists the sources, each brought up to date with the disk. */
  sources(): Promise<Source[]> {
    this.#listed ??= this.#list();
    return this.#listed;
  }

  /** Resolves an `in` argument: a folder, a prefix or globs, then any `!glob` to leave out. */
  async select(given = ""): Promise<Selection[]> {
    const [name = "", ...excluded] = given.split(/(?:^|[\s,])!(?=\S)/);
    const selections = await this.#selectIncluded(excluded.length > 0 ? name.replace(/[\s,]+$/, "") : name);
    // `!changelog` means the file of that name too, whatever its extension.
    const globs = excluded.map((glob) => glob.replace(/[\s,]+$/, "")).map((glob) => `!${glob},!${glob}.*`);
    const kept = globs.length > 0 ? narrow(selections, globs.join()) : selections;
    if (kept.length > 0) return kept;
    const typed = name.replace(/^\.\//, "").toLowerCase();
    const near = (globs.length > 0 || !typed ? [] : await this.#candidates(name))
      .flatMap(({ source }) => documentsIn({ source, within: "" }))
      .find(({ id }) => id.toLowerCase().startsWith(typed));
    throw new FerruleError(
      "not_found",
      `No document is in ${exactName(clip(given, 200))}`,
      near
        ? `Letter case counts: try ${exactName(near.id.slice(0, typed.length))}`
        : "Use a source, the start of an id from docs_list, a glob, or a library such as npm:<package>",
    );
  }

  async #selectIncluded(name: string): Promise<Selection[]> {
    const candidates = await this.#candidates(name);
    for (const ending of ["$1/", "$1"]) {
      const selections = candidates
        .map(({ source, within }) => {
          // An entry point's reference is selected with those below it.
          const isEntry = source.collection.files.get(within)?.api;
          return startingWith(source, isEntry ? within : within.replace(/([^/])$/, ending));
        })
        .filter((selection) => !selection.within || pathsIn(selection).length > 0);
      if (selections.length > 0) return selections;
    }
    if (candidates.some(({ source }) => source.isLibrary)) return [];
    if (/[*?,{]/.test(name)) return narrow(await this.#candidates(""), name);
    if (name.includes("\\")) return this.#selectIncluded(name.replaceAll("\\", "/"));
    for (const { source, within } of candidates) source.collection.provider.explainUnlisted?.(within);
    return [];
  }

  async find(name: string): Promise<DocumentEntry | undefined> {
    const matches = (await this.#candidates(name)).flatMap(({ source, within }) => {
      const { files } = source.collection;
      const path = files.has(within)
        ? within
        : pathsIn(startingWith(source, within)).find((other) => other.normalize() === within.normalize());
      return path === undefined ? [] : [entryAt(source, path)];
    });
    if (matches.length === 0 && name.includes("\\")) return this.find(name.replaceAll("\\", "/"));
    const exact = matches.find(({ source }) => !source.prefix);
    if (exact || matches.length <= 1) return exact ?? matches[0];
    const fix = `Use one of ${matches.map(({ id }) => exactName(id)).join(", ")}`;
    throw new FerruleError("invalid", `${exactName(name)} is in several sources`, fix);
  }

  async require(name: string): Promise<DocumentEntry> {
    const found = await this.find(name);
    if (found) return found;
    const stem = posix.parse(name.toLowerCase()).name;
    const candidates = await this.#candidates(name);
    for (const { source, within } of candidates) source.collection.provider.explainUnlisted?.(within);
    const near = candidates
      .flatMap(({ source }) => documentsIn({ source, within: "" }))
      .filter(({ id }) => posix.parse(id.toLowerCase()).name === stem)
      .slice(0, 5)
      .map(({ id }) => exactName(id));
    const fix = near.length > 0 ? `Try ${near.join(", ")}` : "Find its id with docs_search or docs_list";
    throw new FerruleError("not_found", `${exactName(clip(name, 200))} is not a document`, fix);
  }

  read(found: DocumentEntry): Promise<Document> {
    const { source, path, id } = found;
    const { collection } = source;
    return this.#withRepair([source], async () => {
      collection.retry(path);
      const ready = await collection.indexed(this.call, this.#deadline, path);
      const summary = ready && collection.store.summary(path);
      if (!summary)
        throw new FerruleError("unavailable", `${exactName(id)} is still being read`, "Try again shortly");
      if (summary.problem) throw errorOf(summary.problem);
      return { ...found, ...collection.store.outline(path), summary, text: collection.store.text(path) };
    });
  }

  /** Runs `work` once the index reflects these selections, or once the wait has been long enough. */
  whenIndexed<T>(selections: readonly Selection[], work: () => T | Promise<T>): Promise<T> {
    const sources = selections.map(({ source }) => source);
    return this.#withRepair(sources, async () => {
      for (const { collection } of sources) collection.retryFailures();
      for (const { collection } of sources) await collection.indexed(this.call, this.#deadline);
      return work();
    });
  }

  async #withRepair<T>(sources: readonly Source[], work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (isFerruleError(error) || !isCorruption(error)) throw error;
      this.registry.host.log(`rebuilding a damaged index (${(error as Error).message})`);
      for (const { collection } of sources) collection.rebuild();
      for (const { collection } of sources) await collection.list();
      return work();
    }
  }

  async #list(): Promise<Source[]> {
    const { sources: named } = this.registry.settings;
    const sources = this.registry.sourcesAt(
      named.length > 0 ? named : this.call.projectDirs(),
      this.call.addedDirs(),
    );
    if (sources.length === 0) {
      const fix = 'Start it with folders as arguments, or search a library with in: "npm:<package>"';
      throw new FerruleError("denied", "No folder is open to this server", fix);
    }
    const working = await Promise.all(
      sources.map(async (source) => {
        try {
          await source.collection.list();
          return [source];
        } catch (error) {
          if (!isFerruleError(error)) throw error;
          this.failures.push(error);
          return [];
        }
      }),
    );
    if (this.failures.length === sources.length) throw this.failures[0];
    for (const { what, fix } of this.failures) this.call.leftOut("a source", `since ${what}`, fix);
    return working.flat();
  }

  /** Lists the sources and paths that a name may mean: an id, a path without its source's name, or a path on disk. */
  async #candidates(given: string): Promise<Selection[]> {
    const name = parseName(given.trim());
    const libraries = this.#selectLibrary(this, name);
    if (libraries) return libraries;
    const sources = await this.sources();
    if (isAbsolute(name) || /^(?:~\/|file:\/\/)/.test(name)) return this.#onDisk(name, sources);
    const path = posix.normalize(name).replace(/^\.\/?$/, "");
    const inside = sources.map((source) => ({ source, within: path }));
    const source = sources.find((owner) => `${path}/`.normalize().startsWith(`${owner.name.normalize()}/`));
    if (!source) return inside;
    // A lone source's ids do not start with its name, so a folder of that name inside it comes first.
    if (!source.prefix && pathsIn({ source, within: path.replace(/^[^/]*$/, "$&/") }).length > 0)
      return inside;
    return [{ source, within: path.replace(/^[^/]*\/?/, "") }];
  }

  #onDisk(name: string, sources: readonly Source[]): Selection[] {
    const dirs = sources.map(({ collection }) => collection.provider.root);
    const { path } = new Whitelist({ dirs, host: this.registry.host }).locate(name);
    const selections = sources.flatMap((source) => {
      const within = relativeInside(source.collection.provider.root, path);
      return within === undefined ? [] : [{ source, within }];
    });
    return selections.sort((a, b) => a.within.length - b.within.length).slice(0, 1);
  }
}
