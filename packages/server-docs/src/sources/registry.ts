import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Host } from "@ferrule/core";
import { Masker } from "@ferrule/core/internal";
import { realPath, relativeInside } from "@ferrule/core/internal/files";
import { hasOcr } from "@ferrule/core/internal/media";
import { Collection } from "../index/collection.ts";
import { Indexer } from "../index/jobs.ts";
import type { Provider } from "../index/provider.ts";
import { prune } from "../index/prune.ts";
import { Folder } from "./folder.ts";
import type { Source } from "./selection.ts";
import { Site } from "./site.ts";

export interface SourceSettings {
  sources: readonly string[];
  notes: string | undefined;
  project: string | undefined;
}

// Packages and clients' folders come and go. A search of all dependencies opens them all.
const MAX_OPEN = 256;
// By then this server has marked its own sources as used.
const PRUNE_AFTER_MS = 60_000;

const BY_SHAPE = new Masker();

const isUrl = (place: string) => /^https?:\/\//i.test(place);

/** Names each source by the end of its path, with as many parent folders as make the name unique. */
function namesOf(places: readonly string[]): string[] {
  const nameOf = (place: string, depth: number): string => {
    if (isUrl(place) && URL.canParse(place)) {
      const { host, pathname } = new URL(place);
      return [host, ...pathname.split("/").slice(1, depth + 1)].join("-");
    }
    return depth === 0
      ? basename(place) || "root"
      : `${nameOf(dirname(place), depth - 1)}-${basename(place)}`;
  };
  return places.map((place, index) => {
    for (let depth = 0; depth < 8; depth++) {
      const name = nameOf(place, depth);
      if (places.every((other) => other === place || nameOf(other, depth) !== name)) return name;
    }
    return `${nameOf(place, 0)}-${index + 1}`;
  });
}

/** Every collection that this process has open, shared by all callers. */
export class IndexRegistry {
  readonly settings: SourceSettings;
  readonly host: Host;
  readonly #indexer = new Indexer();
  readonly #open = new Map<string, Collection>();
  #hasOcr: boolean | undefined;

  constructor(settings: SourceSettings, host: Host) {
    this.settings = settings;
    this.host = host;
    const pruning = setTimeout(() => prune(host.cacheDir).catch(() => {}), PRUNE_AFTER_MS).unref();
    host.onClose(() => {
      clearTimeout(pruning);
      for (const collection of this.#open.values()) collection.close();
      this.#indexer.close();
    });
    if (settings.sources.length === 0) return;
    // A failure shows on the first call.
    for (const { collection } of this.sourcesAt(settings.sources)) collection.list().catch(() => {});
  }

  /** Opens these folders, files and sites, and the notes folder, as named sources. */
  sourcesAt(given: readonly string[], added: readonly string[] = []): Source[] {
    const { notes } = this.settings;
    const real = (place: string) => (isUrl(place) ? place : realPath(place));
    const notesInside =
      notes && given.some((place) => !isUrl(place) && relativeInside(real(place), real(notes)) !== undefined);
    const all = [...given, ...(notes && !notesInside ? [notes] : []), ...added];
    const places = [...new Map(all.map((place) => [real(place), place]))];

    const names = namesOf(places.map(([, place]) => place));
    // Turning notes on, or adding a folder, must not change the ids of a lone folder's documents.
    const [lone] = new Set(given.map(real)).size === 1 ? given.filter((place) => !isUrl(place)) : [];
    return places.map(([key, place], index) => {
      const bare = places.length === 1 || (lone !== undefined && index === 0);
      let name = names[index] as string;
      while (lone !== undefined && !bare && existsSync(join(lone, name))) name = `_${name}`;
      const collection = this.open(key, () => this.#providerAt(place), this.host.resourcesChanged);
      return { name, prefix: bare ? "" : `${name}/`, collection };
    });
  }

  /** Gets a collection by its name, and opens it at first use. */
  open(name: string, provider: () => Provider, onNewList?: () => void): Collection {
    const { cacheDir, deny, env, masker } = this.host;
    this.#hasOcr ??= hasOcr();
    const { isOn, values } = masker.toData();
    // The indexer is told only those of the server's own credentials that it would not know by their shape.
    const masking = { isOn, values: values.filter((value) => isOn && BY_SHAPE.text(value) === value).sort() };
    // These folders decide which of Claude Code's deny rules apply.
    const config = env.CLAUDE_CONFIG_DIR;
    const ruleFolders = [
      env.CLAUDE_PROJECT_DIR,
      config && existsSync(join(config, "settings.json")) ? config : undefined,
    ];
    const variant = JSON.stringify([masking, this.#hasOcr, deny, ruleFolders]);
    const key = `${name}\0${variant}`;
    const options = { indexer: this.#indexer, cacheDir, masking, variant, onNewList };
    const collection = this.#open.get(key) ?? new Collection(provider(), options);
    this.#open.delete(key);
    this.#open.set(key, collection);
    for (const [oldest, unused] of this.#open) {
      if (this.#open.size <= MAX_OPEN + this.settings.sources.length) break;
      if (unused.pending.size > 0 || unused.events.listenerCount("listed") > 0) continue;
      unused.close();
      this.#open.delete(oldest);
    }
    return collection;
  }

  #providerAt(place: string): Provider {
    return isUrl(place)
      ? new Site(place, this.host.cacheDir)
      : new Folder(place, this.host, this.settings.notes);
  }
}
