import { createHash } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type Call, FerruleError, isFerruleError } from "@ferrule/core";
import { formatOf } from "../formats/names.ts";
import { INDEX_VERSION, isCorruption } from "./database.ts";
import type { Indexer, Masking, Task } from "./jobs.ts";
import type { FileInfo, Provider } from "./provider.ts";
import { errorOf, Store } from "./store.ts";

const BATCH_FILES = 500;
const BATCH_BYTES = 2 * 1024 * 1024;
// One save often comes as several events.
const SETTLE_MS = 100;

const MAX_RETRIES = 2;

const taskOf = (path: string, { stamp, file, format, api, problem }: FileInfo): Task => ({
  path,
  stamp,
  file,
  format,
  api,
  problem,
});
const isSlow = ({ path, format, api }: Task) => !!api || (format ?? formatOf(path)) === "converted";

export interface CollectionOptions {
  indexer: Indexer;
  cacheDir: string;
  masking: Masking;
  /** Stands for the settings that decide what an index may hold. Servers share an index only if it is the same. */
  variant: string;
  /** Called when documents appear or go. */
  onNewList?: (() => void) | undefined;
}

/** One provider and its index, kept in step. Each provider has a file of its own, so none can show another's text. */
export class Collection {
  readonly provider: Provider;
  readonly store: Store;
  /** What the last listing found. */
  files = new Map<string, FileInfo>();
  /** The changes that wait to be indexed, in order. */
  pending = new Map<string, Task>();
  /** `listed` after each listing, and `indexed` after each batch. */
  readonly events = new EventEmitter().setMaxListeners(0);
  readonly #options: CollectionOptions;
  /** How often each path was read again after a crash. */
  readonly #retries = new Map<string, number>();
  #everListed = false;
  readonly #wanted = new Set<string>();
  #stale = true;
  #listing: Promise<void> | undefined;
  #batch: Task[] = [];
  #failure: unknown;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(provider: Provider, options: CollectionOptions) {
    this.provider = provider;
    this.#options = options;
    const name = createHash("sha256")
      .update(`${provider.key}\0${options.variant}`)
      .digest("hex")
      .slice(0, 32);
    this.store = new Store(join(options.cacheDir, "indexes", `${name}-v${INDEX_VERSION}.db`));
  }

  /** Brings `files` up to date with the disk, and starts indexing what differs. */
  async list(): Promise<void> {
    // A whole turn of the loop must pass, so that the events of earlier changes have been read.
    await nextTurn();
    await nextTurn();
    await this.#listing;
    if (this.store.closeIfReplaced() || this.provider.mayHaveChanged()) this.#stale = true;
    if (this.#stale) {
      this.#listing ??= this.#relist().finally(() => {
        this.#listing = undefined;
      });
    }
    await this.#listing;
  }

  /** Waits until one path, or everything, is indexed, and says whether that happened before `deadline`. */
  async indexed(call: Pick<Call, "signal" | "progress">, deadline: number, path?: string): Promise<boolean> {
    while (path === undefined ? this.pending.size > 0 : this.pending.has(path)) {
      if (this.#failure) throw this.#failure;
      if (Date.now() >= deadline) return false;
      if (path !== undefined) this.#wanted.add(path);
      call.progress("Indexing", Math.max(0, this.files.size - this.pending.size), this.files.size);
      const timer = setTimeout(() => this.events.emit("indexed"), deadline - Date.now());
      await once(this.events, "indexed", { signal: call.signal }).finally(() => clearTimeout(timer));
    }
    return true;
  }

  /** Makes the next call list again, and lists soon if none comes. */
  changed = (): void => {
    this.#stale = true;
    if (this.#closed) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      // The next call reports a failure.
      if (this.#stale) this.list().catch(() => {});
    }, SETTLE_MS).unref();
  };

  /** Calls `changed` whenever a listing gives another `state`, and returns how to stop. */
  watch(state: (files: ReadonlyMap<string, FileInfo>) => unknown, changed: () => void): () => void {
    let last = state(this.files);
    const compare = () => {
      const now = state(this.files);
      if (now !== last) changed();
      last = now;
    };
    this.events.on("listed", compare);
    return () => this.events.off("listed", compare);
  }

  /** Reads a file again if its last failure may have been temporary, such as a crash of the converter. */
  retry(path: string): void {
    const info = this.files.get(path);
    const problem = this.store.summary(path)?.problem;
    if (
      !info ||
      info.problem ||
      this.pending.has(path) ||
      !problem ||
      errorOf(problem).kind !== "unavailable"
    )
      return;
    this.pending.set(path, { ...taskOf(path, info), isRetry: true });
    if (this.#batch.length === 0) void this.#work();
  }

  rebuild(): void {
    this.store.discard();
    this.changed();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.provider.close?.();
    this.store.close();
  }

  async #relist(): Promise<void> {
    this.#stale = false;
    try {
      const before = this.files;
      this.files = await this.provider.list(this.changed);
      if (this.#closed) return;
      this.#plan();
      const same =
        before.size === this.files.size && [...before.keys()].every((path) => this.files.has(path));
      if (this.#everListed && !same) this.#options.onNewList?.();
      this.#everListed = true;
      this.events.emit("listed");
    } catch (error) {
      this.#stale = true;
      throw error;
    }
    if (this.#batch.length === 0) void this.#work();
  }

  #plan(): void {
    const stamps = this.#stamps();
    // The result of the running batch is not known yet.
    for (const { path } of this.#batch) stamps.set(path, "unknown");
    const tasks: Task[] = [];
    for (const path of stamps.keys()) if (!this.files.has(path)) tasks.push({ path, stamp: "" });
    for (const [path, info] of this.files)
      if (stamps.get(path) !== info.stamp) tasks.push(taskOf(path, info));
    const ordered = [...tasks.filter((task) => !isSlow(task)), ...tasks.filter(isSlow)];
    this.pending = new Map(ordered.map((task) => [task.path, task]));
    this.#failure = undefined;
  }

  /** Gives each file that failed a few more tries in this process. */
  retryFailures(): void {
    for (const { path, problem } of this.store.statistics().incomplete) {
      const retries = this.#retries.get(path) ?? 0;
      if (!problem || retries >= MAX_RETRIES) continue;
      this.#retries.set(path, retries + 1);
      this.retry(path);
    }
  }

  #stamps(): Map<string, string> {
    try {
      return this.store.stamps();
    } catch (error) {
      if (!isCorruption(error)) throw this.#unusable(error);
      this.store.discard();
      return this.store.stamps();
    }
  }

  async #work(): Promise<void> {
    const { root, privatePaths } = this.provider;
    const { indexer, masking } = this.#options;
    while (this.pending.size > 0 && !this.#closed && !this.#failure) {
      this.#batch = this.#nextBatch();
      try {
        await indexer.run({ index: this.store.file, root, privatePaths, masking, tasks: this.#batch });
        for (const task of this.#batch)
          if (this.pending.get(task.path) === task) this.pending.delete(task.path);
      } catch (error) {
        this.#failure = isCorruption(error) ? error : this.#unusable(error);
        this.#stale = true;
      }
      this.#batch = [];
      this.events.emit("indexed");
    }
  }

  #nextBatch(): Task[] {
    const wanted = [...this.#wanted].flatMap((path) => this.pending.get(path) ?? []);
    this.#wanted.clear();
    const batch: Task[] = [];
    let bytes = 0;
    for (const task of wanted.length > 0 ? wanted : this.pending.values()) {
      if (batch.length > 0 && isSlow(task)) break;
      batch.push(task);
      bytes += this.files.get(task.path)?.size ?? 0;
      if (isSlow(task) || batch.length >= BATCH_FILES || bytes >= BATCH_BYTES) break;
    }
    return batch;
  }

  #unusable(error: unknown): FerruleError {
    if (isFerruleError(error)) return error;
    const what = `The index ${this.store.file} cannot be written (${(error as Error).message})`;
    return new FerruleError(
      "unavailable",
      what,
      "Free some space there, or set XDG_CACHE_HOME to another folder",
    );
  }
}
