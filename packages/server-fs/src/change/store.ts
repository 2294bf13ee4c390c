import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { FerruleError } from "@ferrule/core";
import { errorCode, fileError } from "@ferrule/core/internal/files";
import { type Manifest, readManifest, writeRecord } from "./record.ts";
import { digest, type Step } from "./steps.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
export const LIMITS = { days: 30, bytes: 1024 ** 3, records: 10_000, bytesPerChange: 256 * 1024 ** 2 };
// Pruning reads the whole folder, so it waits until this much has been added.
const PRUNE_AFTER = { bytes: 32 * 1024 ** 2, records: 200, ms: DAY_MS / 24 };
const NAME = /^([\w-]{22})\.([0-9a-f]{10})\.(begun|done)$/;

export interface Listed {
  id: string;
  time: Date;
  /** The process ended, or a step failed, before all of it was made. */
  isInterrupted: boolean;
}

export interface OpenRecord extends Listed {
  fd: number;
  manifest: Manifest;
}

/** The records of changes, private to the user. A record's name holds its caller, who alone can use it. */
export class UndoStore {
  readonly #folder: string;
  #sincePruning = { bytes: 0, records: 0, time: 0 };

  constructor(stateDir: string) {
    this.#folder = join(stateDir, "undo");
  }

  /** Once this returns, the record is on the disk and the change can begin. */
  async save(caller: string, id: string, summary: string, steps: readonly Step[]): Promise<void> {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const path = this.#pathOf(caller, id, "begun");
    const fd = openSync(path, "wx", 0o600);
    try {
      await writeRecord(fd, summary, steps);
      fsyncSync(fd);
      this.#added(statSync(path).size);
    } catch (error) {
      rmSync(path, { force: true });
      throw error;
    } finally {
      closeSync(fd);
    }
  }

  finish(caller: string, id: string): void {
    try {
      renameSync(this.#pathOf(caller, id, "begun"), this.#pathOf(caller, id, "done"));
    } catch (error) {
      // The change is made, and a record that only says `begun` undoes it just as well.
      if (!errorCode(error)) throw error;
    }
  }

  discard(caller: string, id: string): void {
    rmSync(this.#pathOf(caller, id, "begun"), { force: true });
  }

  /** A caller's records, newest first. */
  list(caller: string): Listed[] {
    const owner = digest([caller]);
    return this.#all().filter((record) => record.owner === owner && !isExpired(record.time));
  }

  /** The caller closes `fd`. */
  open(caller: string, id: string): OpenRecord {
    for (const state of /^[0-9a-f]{10}$/.test(id) ? ["done", "begun"] : []) {
      const path = this.#pathOf(caller, id, state);
      let fd: number | undefined;
      try {
        const time = statSync(path, { throwIfNoEntry: false })?.mtime;
        if (!time || isExpired(time)) continue;
        fd = openSync(path, "r");
        return { id, time, isInterrupted: state === "begun", fd, manifest: readManifest(fd) };
      } catch (error) {
        if (fd !== undefined) closeSync(fd);
        throw fileError(error, "The record of that change");
      }
    }
    const what = `No change has that id. Records are kept for ${LIMITS.days} days, while there is room`;
    throw new FerruleError("not_found", what, "Call fs_undo without id to list them");
  }

  #pathOf(caller: string, id: string, state: string): string {
    return join(this.#folder, `${digest([caller])}.${id}.${state}`);
  }

  #all() {
    let names: string[] = [];
    try {
      names = readdirSync(this.#folder);
    } catch (error) {
      if (errorCode(error) !== "ENOENT") throw fileError(error, "The undo store");
    }
    const records = names.flatMap((name) => {
      const [, owner, id, state] = NAME.exec(name) ?? [];
      const path = join(this.#folder, name);
      const stats = id && statSync(path, { throwIfNoEntry: false });
      return stats ? [{ owner, id, path, stats, time: stats.mtime, isInterrupted: state === "begun" }] : [];
    });
    return records.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  }

  #added(size: number): void {
    const since = this.#sincePruning;
    since.bytes += size;
    since.records++;
    if (
      since.bytes < PRUNE_AFTER.bytes &&
      since.records < PRUNE_AFTER.records &&
      Date.now() - since.time < PRUNE_AFTER.ms
    )
      return;
    this.#sincePruning = { bytes: 0, records: 0, time: Date.now() };
    // Leaves room for what comes before the next pruning, so that the stated bounds hold.
    let { bytes, records } = PRUNE_AFTER;
    for (const { path, stats, time } of this.#all()) {
      bytes += stats.size;
      if (bytes > LIMITS.bytes || ++records > LIMITS.records || isExpired(time))
        rmSync(path, { force: true });
    }
  }
}

function isExpired(time: Date): boolean {
  return Date.now() - time.getTime() > LIMITS.days * DAY_MS;
}
