import { randomUUID } from "node:crypto";
import { join, resolve } from "node:path";
import { count, oneLine } from "@ferrule/core";
import { fingerprint } from "@ferrule/core/internal";
import { formatOf } from "../formats/names.ts";
import { type ApiSource, type FileInfo, infoOf, type LeftOutLine, type Provider } from "../index/provider.ts";
import type { Contents, Ecosystem, EntryPoint, Library } from "./ecosystem.ts";
import type { AccessRules, LibraryFiles } from "./files.ts";

/** What the indexer gets, to build one API reference. */
export interface ApiTask extends ApiSource {
  rules: AccessRules;
  /** The same for all of a package's entry points, until one of its files or a deny rule changes. */
  stamp: string;
  source: unknown;
}

/** The id, inside a package, of its main entry point's reference. */
export const API = "api";

export const README = /^readme(?:\.\w+)?$/i;

const PROSE = /\.(?:md|mdx|markdown|rst|adoc)$|^docs?\/|^[^/]*$/i;
const NOT_PROSE =
  /(?:^|\/)(?:(?:licen[cs]e|notice|third-?party)[^/]*$|(?:node_modules|testdata|vendor|target)\/)/i;
const RELIST_MS = 60_000;
/** A package with more entry points has only its first few indexed, and the others when they are named. */
const MAX_ENTRIES = 150;
const FEW_ENTRIES = 20;

export const apiId = (entry: string) => (entry ? `${API}/${entry}` : API);

/** Most code imports a package by its own name. A path such as `zod/v3` is for code that has not moved on. */
function weightOf(entry: string): number {
  if (!entry) return 1;
  return /^(?:v\d+|legacy|compat|deprecated)(?:\/|$)/.test(entry) ? 0.4 : 0.75;
}

/** An installed package's prose, and one API reference for each entry point. */
export class LibraryProvider implements Provider {
  readonly root: string;
  readonly privatePaths: readonly string[];
  readonly key: string;
  readonly label: string;
  /** Tells this instance from one that was opened before an upgrade. */
  readonly id = randomUUID();
  readonly ecosystem: Ecosystem;
  readonly library: Library;
  omissions: LeftOutLine[] = [];
  /** Every entry point, the shallowest first, whether or not it is listed. */
  entries = new Map<string, EntryPoint>();
  readonly #files: LibraryFiles;
  readonly #texts = new Map<string, string>();
  #listedAt = 0;
  #denyState = "";
  #stamp = "";

  constructor(ecosystem: Ecosystem, library: Library, files: LibraryFiles) {
    this.ecosystem = ecosystem;
    this.library = library;
    this.#files = files;
    this.root = library.root;
    this.privatePaths = files.rules.privatePaths;
    // Servers with different rules see different files, so they do not share an index.
    this.key = `${ecosystem.prefix}${library.name} ${library.root} ${JSON.stringify(files.rules)}`;
    this.label = oneLine(`${library.name} ${library.version}`);
  }

  mayHaveChanged(): boolean {
    const isOld = Date.now() - this.#listedAt > RELIST_MS;
    return (
      this.library.isLinked || isOld || this.#denyState !== this.#files.whitelist(this.root).rulesVersion()
    );
  }

  async list(): Promise<Map<string, FileInfo>> {
    this.#denyState = this.#files.whitelist(this.root).rulesVersion();
    const contents: Contents = await this.library.contents();
    this.#listedAt = Date.now();
    this.#texts.clear();
    this.#stamp = fingerprint(
      [this.#denyState, ...contents.inputs.map((file) => infoOf(file)?.stamp)].join(),
    );
    const depthOf = ([path]: [string, EntryPoint]) => (path ? path.split("/").length : 0);
    this.entries = new Map([...contents.entries].sort((a, b) => depthOf(a) - depthOf(b)));

    const documents = new Map<string, FileInfo>();
    for (const file of contents.files) {
      const info =
        formatOf(file) && PROSE.test(file) && !NOT_PROSE.test(file) && infoOf(join(this.root, file));
      if (info) documents.set(file, info);
    }
    if (contents.readme) documents.set("README", this.#infoFor(contents.readme, 1));
    const wanted = [...this.entries].filter(([, { isUnlisted }]) => !isUnlisted);
    const listed = wanted.length > MAX_ENTRIES ? wanted.slice(0, FEW_ENTRIES) : wanted;
    for (const [path, entry] of listed) documents.set(apiId(path), this.#infoFor(entry, weightOf(path)));

    const [example] = wanted[listed.length] ?? [];
    const { prefix } = this.ecosystem;
    const { name } = this.library;
    const unlisted = `${count(wanted.length - listed.length, "entry point")} of ${name}`;
    this.omissions = example
      ? [[unlisted, "too many to index", `Name one, as in ${prefix}${name}/${example}`]]
      : [];
    return documents;
  }

  /** A provider of one entry point that this one does not list. */
  providerFor(path: string): Provider {
    const { root, privatePaths, label } = this;
    let listed: string | undefined;
    return {
      root,
      privatePaths,
      label,
      key: `${this.key} ${path}`,
      mayHaveChanged: () => listed !== this.#stamp,
      list: async () => {
        listed = this.#stamp;
        const entry = this.entries.get(path);
        return new Map(entry && [[apiId(path), this.#infoFor(entry, 1)]]);
      },
    };
  }

  /** The entry points whose own files match. Only those can export a name, so the others need not be parsed. */
  entriesMatching(pattern: RegExp): string[] {
    const textOf = ({ root, files }: EntryPoint) =>
      files.map((file) => this.#files.tryRead(root, file)).join("\n");
    return [...this.entries].flatMap(([path, entry]) => {
      if (entry.isUnlisted) return [];
      const text = this.#texts.get(path) ?? textOf(entry);
      this.#texts.set(path, text);
      return pattern.test(text) ? [path] : [];
    });
  }

  #infoFor({ root, files: [file = ""], source }: EntryPoint, weight: number): FileInfo {
    const stamp = this.#stamp;
    const api: ApiTask = { ecosystem: this.ecosystem.prefix, rules: this.#files.rules, stamp, source };
    return { size: 0, modifiedMs: 0, ...infoOf(resolve(root, file)), stamp, api, weight };
  }
}
