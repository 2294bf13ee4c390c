// The store as files, for the processes of one machine. A file's modification time is when its entry ends.
import { hash } from "node:crypto";
import {
  closeSync,
  fstatSync,
  futimesSync,
  mkdirSync,
  openSync,
  readFileSync,
  statSync,
  writeSync,
} from "node:fs";
import { readdir, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withLocks } from "../../files/lock.ts";
import type { Store } from "./store.ts";

const SWEEP_MS = 5 * 60_000;
const NEVER_ABORTED = new AbortController().signal;

export function folderStore(folder: string): Store {
  const counters = join(folder, "counters");
  const expiring = join(folder, "expiring");
  const pathIn = (parent: string, key: string) => join(parent, hash("sha256", key));
  const makeFolders = () =>
    [counters, expiring].map((path) => mkdirSync(path, { recursive: true, mode: 0o700 }));

  async function get(key: string): Promise<string | undefined> {
    // What lasts is kept apart, so that a copy or a backup which changes the times loses nothing.
    for (const parent of [folder, expiring]) {
      const path = pathIn(parent, key);
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats || (parent === expiring && stats.mtimeMs <= Date.now())) continue;
      try {
        return readFileSync(path, "utf8");
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      }
    }
    return undefined;
  }

  async function sweep(): Promise<void> {
    for (const parent of [counters, expiring])
      for (const name of await readdir(parent)) {
        const path = join(parent, name);
        if ((await stat(path)).mtimeMs < Date.now() - SWEEP_MS) await rm(path, { force: true });
      }
  }
  const sweeper = setInterval(() => sweep().catch(() => {}), SWEEP_MS).unref();

  return {
    get,
    swap: (key, expected, value, ttlMs) =>
      withLocks("store", [key], NEVER_ABORTED, async () => {
        if ((await get(key)) !== expected) return false;
        makeFolders();
        const [path, other] = (ttlMs ? [expiring, folder] : [folder, expiring]).map((parent) =>
          pathIn(parent, key),
        ) as [string, string];
        if (value === undefined) await rm(path, { force: true });
        else {
          const draft = `${pathIn(expiring, key)}.new`;
          await writeFile(draft, value, { mode: 0o600, flush: true });
          if (ttlMs) await utimes(draft, new Date(), new Date(Date.now() + ttlMs));
          await rename(draft, path);
        }
        await rm(other, { force: true });
        return true;
      }),
    // A count is a file's length, since processes can append without a lock. Each period has a key of its own.
    async add(key, amount, ttlMs) {
      const open = () => openSync(pathIn(counters, key), "a", 0o600);
      let fd: number;
      try {
        fd = open();
      } catch {
        makeFolders();
        fd = open();
      }
      try {
        writeSync(fd, ".".repeat(amount));
        if (ttlMs > SWEEP_MS) futimesSync(fd, new Date(), new Date(Date.now() + ttlMs));
        return fstatSync(fd).size;
      } finally {
        closeSync(fd);
      }
    },
    close: () => clearInterval(sweeper),
  };
}
