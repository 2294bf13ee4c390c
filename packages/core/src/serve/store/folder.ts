// The store as files, for the processes of one machine. A file's modification time is when its entry ends.
import { hash, randomUUID } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  futimesSync,
  mkdirSync,
  openSync,
  readFileSync,
  statSync,
  writeSync,
} from "node:fs";
import { link, readdir, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { FerruleError } from "../../errors/error.ts";
import { errorCode } from "../../files/errors.ts";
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
  try {
    makeFolders();
    accessSync(counters, constants.W_OK);
  } catch (error) {
    throw new FerruleError(
      "unavailable",
      `The store in ${folder} cannot be written (${errorCode(error)})`,
      "Set XDG_STATE_HOME to a folder that can be written, or set FERRULE_STORE_URL",
    );
  }

  function read(path: string): string | undefined {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats || (dirname(path) === expiring && stats.mtimeMs <= Date.now())) return undefined;
    try {
      return readFileSync(path, "utf8");
    } catch (error) {
      if (errorCode(error) === "ENOENT") return undefined;
      throw error;
    }
  }

  // Entries that never expire have their own folder, so that a backup which changes file times loses none.
  const get = async (key: string) => read(pathIn(folder, key)) ?? read(pathIn(expiring, key));

  /** Makes a new entry with a link, which only one process can do. Containers that share the folder share no locks. */
  async function write(path: string, value: string, isNew: boolean, ttlMs?: number): Promise<boolean> {
    const draft = join(expiring, `${randomUUID()}.new`);
    try {
      await writeFile(draft, value, { mode: 0o600, flush: true });
      if (ttlMs) await utimes(draft, new Date(), new Date(Date.now() + ttlMs));
      if (isNew) {
        const failure = await link(draft, path).then(() => "none", errorCode);
        if (failure === "none") return true;
        // Otherwise the old entry has expired, or the file system has no links.
        if (failure === "EEXIST" && read(path) !== undefined) return false;
      }
      await rename(draft, path);
      return true;
    } finally {
      await rm(draft, { force: true });
    }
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
        else if (!(await write(path, value, expected === undefined, ttlMs))) return false;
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
