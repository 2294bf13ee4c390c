import { isAbsolute, posix } from "node:path";
import { type Call, clip, exactName, FerruleError, isFerruleError, parseName } from "@ferrule/core";
import { Whitelist } from "@ferrule/core/files";
import { relativeInside } from "@ferrule/core/internal/files";
import { isDamage } from "../index/database.ts";
import type { Outline } from "../index/layout.ts";
import { errorOf, type Summary } from "../index/store.ts";
import { NPM, packageScope } from "../npm/source.ts";
import { documentsIn, type Found, foundAt, pathsIn, type Scope } from "./scope.ts";
import type { Shelf, Source } from "./shelf.ts";

export interface Document extends Found, Outline {
  summary: Summary;
  text: string;
}

const WAIT_MS = 10_000;

/** What one call may see, and how it names things. */
export class Library {
  readonly shelf: Shelf;
  /** Sources that could not be listed, while others could. */
  readonly failures: FerruleError[] = [];
  readonly #call: Call;
  readonly #deadline = Date.now() + WAIT_MS;
  #listed: Promise<Source[]> | undefined;

  constructor(shelf: Shelf, call: Call) {
    this.shelf = shelf;
    this.#call = call;
  }

  /** The sources as the disk has them now. */
  sources(): Promise<Source[]> {
    this.#listed ??= this.#list();
    return this.#listed;
  }

  /** Where installed packages are looked for. */
  projects(): readonly string[] {
    const { settings, host } = this.shelf;
    if (settings.project) return [settings.project];
    const folders = settings.sources.filter((source) => isAbsolute(source));
    return [...new Set([...this.#call.projectDirs(), ...(host.remote ? [] : [...folders, process.cwd()])])];
  }

  /** Lines that name the sources that failed. */
  leftOut(): string[] {
    return this.failures.map(({ message }) => `(A source is left out. ${message})`);
  }

  /** What an `in` argument names: a folder if there is one of that name, else a prefix. */
  async scopes(name = ""): Promise<Scope[]> {
    const readings = await this.#readings(name);
    for (const ending of ["$1/", "$1"]) {
      const scopes = readings
        .map(({ source, within }) => ({ source, within: within.replace(/([^/])$/, ending) }))
        .filter((scope) => !scope.within || pathsIn(scope).length > 0);
      if (scopes.length > 0) return scopes;
    }
    throw this.#missing(
      `No document is in ${exactName(clip(name, 200))}`,
      "Use a source, the start of an id from docs_list, or npm:<package>",
    );
  }

  async find(name: string): Promise<Found | undefined> {
    const matches = (await this.#readings(name)).flatMap(({ source, within }) => {
      const forms = [within, within.normalize("NFC"), within.normalize("NFD")];
      const path = forms.find((form) => source.collection.files.has(form));
      return path === undefined ? [] : [foundAt(source, path)];
    });
    const exact = matches.find(({ source }) => !source.prefix);
    if (exact || matches.length <= 1) return exact ?? matches[0];
    const fix = `Use one of ${matches.map(({ id }) => exactName(id)).join(", ")}`;
    throw new FerruleError("invalid", `${exactName(name)} is in several sources`, fix);
  }

  async require(name: string): Promise<Found> {
    const found = await this.find(name);
    if (found) return found;
    const stem = posix.parse(name.toLowerCase()).name;
    const near = (await this.#readings(name))
      .flatMap(({ source }) => documentsIn({ source, within: "" }))
      .filter(({ id }) => posix.parse(id.toLowerCase()).name === stem)
      .slice(0, 5)
      .map(({ id }) => exactName(id));
    const fix = near.length > 0 ? `Try ${near.join(", ")}` : "Find its id with docs_search or docs_list";
    throw this.#missing(`${exactName(clip(name, 200))} is not a document`, fix);
  }

  read(found: Found): Promise<Document> {
    const { source, path, id } = found;
    const { collection } = source;
    return this.#mending([source], async () => {
      const ready = await collection.indexed(this.#call, this.#deadline, path);
      const summary = ready && collection.store.summary(path);
      if (!summary)
        throw new FerruleError("unavailable", `${exactName(id)} is still being read`, "Try again shortly");
      if (summary.problem) throw errorOf(summary.problem);
      const { text, outline } = collection.store.content(path);
      return { ...found, ...outline, summary, text };
    });
  }

  /** Runs `work` once the index reflects these scopes, or once the wait has been long enough. */
  consult<T>(scopes: readonly Scope[], work: () => T | Promise<T>): Promise<T> {
    const sources = scopes.map(({ source }) => source);
    return this.#mending(sources, async () => {
      for (const { collection } of sources) await collection.indexed(this.#call, this.#deadline);
      return work();
    });
  }

  #missing(what: string, fix: string): FerruleError {
    return new FerruleError("not_found", what, fix, { details: this.leftOut().join("\n") });
  }

  async #mending<T>(sources: readonly Source[], work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (isFerruleError(error) || !isDamage(error)) throw error;
      this.shelf.host.log(`rebuilding a damaged index (${(error as Error).message})`);
      for (const { collection } of sources) collection.rebuild();
      for (const { collection } of sources) await collection.list();
      return work();
    }
  }

  async #list(): Promise<Source[]> {
    const { sources: named } = this.shelf.settings;
    const sources = this.shelf.sourcesAt(named.length > 0 ? named : this.#call.projectDirs());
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
    return working.flat();
  }

  /** The sources and paths that a name may mean: an id, a path without its source's name, or a path on disk. */
  async #readings(given: string): Promise<Scope[]> {
    const name = parseName(given.trim());
    if (name.startsWith(NPM))
      return [await packageScope(this.shelf, this.projects(), name.slice(NPM.length))];
    const sources = await this.sources();
    if (isAbsolute(name) || /^(?:~\/|file:\/\/)/.test(name)) return this.#onDisk(name, sources);
    const path = posix.normalize(name).replace(/^\.\/?$/, "");
    const inside = sources.map((source) => ({ source, within: path }));
    const source = sources.find((owner) => `${path}/`.startsWith(`${owner.name}/`));
    if (!source) return inside;
    // A lone source's ids do not start with its name, so a folder of that name inside it comes first.
    if (!source.prefix && pathsIn({ source, within: path.replace(/^[^/]*$/, "$&/") }).length > 0)
      return inside;
    return [{ source, within: path.slice(source.name.length + 1) }];
  }

  #onDisk(name: string, sources: readonly Source[]): Scope[] {
    const dirs = sources.map(({ collection }) => collection.origin.root);
    const { path } = new Whitelist({ dirs, privatePaths: this.shelf.host.privatePaths }).locate(name);
    const scopes = sources.flatMap((source) => {
      const within = relativeInside(source.collection.origin.root, path);
      return within === undefined ? [] : [{ source, within }];
    });
    return scopes.sort((a, b) => a.within.length - b.within.length).slice(0, 1);
  }
}
