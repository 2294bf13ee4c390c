import { utimes } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";

const UNUSED_MS = 30 * 24 * 3600_000;

/** Keeps an index, or a site's copy, from being pruned. Failing to only costs a rebuild. */
export function markUsed(path: string): void {
  utimes(path, new Date(), new Date(), () => {});
}

/** Removes the indexes and copies of sites that no server has opened for a month. */
export async function prune(cacheDir: string): Promise<void> {
  for (const folder of [join(cacheDir, "indexes"), join(cacheDir, "sites")]) {
    for (const name of await readdir(folder).catch(() => [])) {
      const path = join(folder, name);
      // A database's logs go with it, however old they are.
      if (/-(?:wal|shm)$/.test(name) || (await stat(path)).mtimeMs > Date.now() - UNUSED_MS) continue;
      for (const suffix of ["-wal", "-shm", ""]) await rm(path + suffix, { force: true, recursive: true });
    }
  }
}
