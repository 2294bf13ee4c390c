// Keeps conversions in memory and, where a folder is given, on disk. A failure here costs only time.
import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { LRUCache } from "lru-cache";

const MAX_MEMORY_BYTES = 64 * 1024 * 1024;
const MAX_DISK_BYTES = 256 * 1024 * 1024;
const DISK_BLOCK = 4096;

const memory = new LRUCache<string, Buffer>({
  maxSize: MAX_MEMORY_BYTES,
  sizeCalculation: ({ length }) => length,
});

export class ConversionCache {
  static readonly #byFolder = new Map<string, ConversionCache>();
  readonly #folder: string | undefined;
  readonly #maxBytes: number;
  /** Written since the folder was last measured. It starts high, so that the first write measures it. */
  #written = Number.POSITIVE_INFINITY;

  constructor(folder: string | undefined, maxBytes = MAX_DISK_BYTES) {
    this.#folder = folder;
    this.#maxBytes = maxBytes;
  }

  /** The process's cache for a server's cache folder, or the one that is only in memory. */
  static for(cacheDir = ""): ConversionCache {
    const cache =
      ConversionCache.#byFolder.get(cacheDir) ?? new ConversionCache(cacheDir && join(cacheDir, "converted"));
    ConversionCache.#byFolder.set(cacheDir, cache);
    return cache;
  }

  /** Gives the value kept under `key`, which must be a valid file name, or makes it and keeps it. */
  async get<T>(key: string, make: () => Promise<T>): Promise<T> {
    try {
      const kept = memory.get(key) ?? (await this.#read(key));
      if (kept) return deserialize(kept);
    } catch {
      // Not there, or damaged.
    }
    const value = await make();
    const bytes = serialize(value);
    memory.set(key, bytes);
    if (this.#folder) await this.#write(this.#folder, key, bytes).catch(() => {});
    return value;
  }

  async #read(key: string): Promise<Buffer | undefined> {
    if (!this.#folder) return undefined;
    const path = join(this.#folder, key);
    const bytes = await readFile(path);
    memory.set(key, bytes);
    await utimes(path, new Date(), new Date());
    return bytes;
  }

  async #write(folder: string, key: string, bytes: Buffer): Promise<void> {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const temporary = join(folder, `${randomUUID()}.tmp`);
    await writeFile(temporary, bytes, { mode: 0o600 });
    await rename(temporary, join(folder, key));
    this.#written += Math.max(bytes.length, DISK_BLOCK);
    if (this.#written < this.#maxBytes / 10) return;
    this.#written = 0;
    await this.#prune(folder);
  }

  /** Deletes the least recently used files, and leaves room for what is written until the next time. */
  async #prune(folder: string): Promise<void> {
    const files = await Promise.all(
      (await readdir(folder)).map(async (name) => {
        const path = join(folder, name);
        const { size = 0, mtimeMs = 0 } = (await stat(path).catch(() => undefined)) ?? {};
        return { path, size: Math.max(size, DISK_BLOCK), mtimeMs };
      }),
    );
    let total = 0;
    for (const { path, size } of files.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
      total += size;
      if (total > this.#maxBytes * 0.9) await rm(path, { force: true });
    }
  }
}
