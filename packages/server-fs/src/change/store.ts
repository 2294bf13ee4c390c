import {
  closeSync,
  fsyncSync,
  futimesSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { FerruleError } from "@ferrule/core";
import { errorCode, fileError, fileTime, isLocked, withLocks } from "@ferrule/core/internal/files";
import { unlessRefused } from "../support/attempt.ts";
import { chunksOf } from "../support/opened.ts";
import { encodeManifest, type Manifest, pathsOf, readManifest, writeRecord } from "./record.ts";
import { digest, type Step } from "./steps.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
export const LIMITS = { days: 30, bytes: 1024 ** 3, records: 10_000, bytesPerChange: 256 * 1024 ** 2 };
// Pruning reads the whole folder, so it waits until this much has been added.
const PRUNE_AFTER = { bytes: 32 * 1024 ** 2, records: 200, ms: DAY_MS / 24 };
const FILE_NAME = /^([\w-]{22})\.([0-9a-f]{10})\.(begun|done|dropped)$/;
const RUNNING = "change";

/**
 * A `begun` change is still running, or was interrupted. A `dropped` record gave up its bytes to make room, and stays
 * only so that an undo of all later changes can say that it lacks this one.
 */
type State = "begun" | "done" | "dropped";

export interface Change {
  summary: string;
  steps: readonly Step[];
  /** It replaces all of a file's content. */
  isOverwrite: boolean;
}

export interface ListedRecord {
  id: string;
  timeMs: number;
  state: State;
}

export interface UndoRecord extends ListedRecord {
  manifest: Manifest;
  read(start: number, end: number): Iterable<Uint8Array>;
}

/** The records of changes, private to the user. A record's name holds its caller, who alone can use it. */
export class UndoStore {
  readonly #folder: string;
  #sincePruning = { bytes: 0, records: 0, time: 0 };
  #lastTimeMs = 0;
  #hasLookedForInterrupted = false;

  constructor(stateDir: string) {
    this.#folder = join(stateDir, "undo");
  }

  /** Runs a change under a new id, which every process sees as running until `work` or its process ends. */
  withNewChange<T>(signal: AbortSignal, work: (id: string) => Promise<T>): Promise<T> {
    const id = process.getBuiltinModule("node:crypto").randomBytes(5).toString("hex");
    return withLocks(RUNNING, [id], signal, () => work(id));
  }

  async isRunning({ id, state }: ListedRecord): Promise<boolean> {
    return state === "begun" && (await isLocked(RUNNING, id));
  }

  /** Once this returns, the record outlasts a kill and the change can begin. */
  async save(caller: string, id: string, { summary, steps, isOverwrite }: Change): Promise<void> {
    const write = (forMerging: boolean) =>
      this.#write(this.#pathOf(caller, id, "begun"), async (fd) => {
        await writeRecord(fd, summary, steps, { forMerging });
        // A flush takes as long as the rest of a small edit, so it is kept for the last copy of a file.
        if (isOverwrite || steps.some((step) => "before" in step && !step.after)) fsyncSync(fd);
      });
    try {
      await write(true);
    } catch (error) {
      if (!/^(?:ENOSPC|EDQUOT|EFBIG)$/.test(errorCode(error) ?? "")) throw error;
      this.#prune();
      await write(false);
    }
  }

  finish(caller: string, id: string): void {
    const since = this.#sincePruning;
    try {
      renameSync(this.#pathOf(caller, id, "begun"), this.#pathOf(caller, id, "done"));
      const isDue =
        since.bytes >= PRUNE_AFTER.bytes ||
        since.records >= PRUNE_AFTER.records ||
        Date.now() - since.time >= PRUNE_AFTER.ms;
      if (isDue) this.#prune();
    } catch (error) {
      // The change is made, and a record that only says `begun` undoes it just as well.
      if (!errorCode(error)) throw error;
    }
  }

  discard(caller: string, id: string): void {
    rmSync(this.#pathOf(caller, id, "begun"), { force: true });
  }

  /** A caller's records, newest first. */
  list(caller: string): ListedRecord[] {
    const owner = digest([caller]);
    try {
      return this.#records((name) => name.startsWith(owner)).filter(({ timeMs }) => !isExpired(timeMs));
    } catch (error) {
      throw fileError(error, "The undo store");
    }
  }

  /** The changes that ended halfway before this process first asked. Later calls give none. */
  async newlyInterrupted(caller: string): Promise<UndoRecord[]> {
    if (this.#hasLookedForInterrupted) return [];
    this.#hasLookedForInterrupted = true;
    const interrupted: UndoRecord[] = [];
    for (const listed of this.#records((name) => name.endsWith(".begun"))) {
      const record = !(await this.isRunning(listed)) && unlessRefused(() => this.open(caller, listed.id));
      if (record) interrupted.push(record);
    }
    return interrupted;
  }

  open(caller: string, id: string): UndoRecord {
    // In the order that a record passes through, since another process may rename it meanwhile.
    for (const state of /^[0-9a-f]{10}$/.test(id) ? (["begun", "done", "dropped"] as const) : []) {
      const path = this.#pathOf(caller, id, state);
      try {
        const timeMs = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
        if (timeMs === undefined || isExpired(timeMs)) continue;
        return {
          id,
          timeMs,
          state,
          manifest: manifestAt(path),
          read: (start, end) => readRange(path, start, end),
        };
      } catch (error) {
        if (errorCode(error) !== "ENOENT") throw fileError(error, "The record of that change");
      }
    }
    const what = `No change has that id. Records are kept for ${LIMITS.days} days, while there is room`;
    throw new FerruleError("not_found", what, "Call fs_undo without id to list them");
  }

  #pathOf(caller: string, id: string, state: State): string {
    return join(this.#folder, `${digest([caller])}.${id}.${state}`);
  }

  async #write(path: string, write: (fd: number) => Promise<void>): Promise<void> {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const fd = openSync(path, "wx", 0o600);
    try {
      await write(fd);
      // The time orders the records, and the disk's own clock is too coarse for that.
      this.#lastTimeMs = Math.max(Date.now(), this.#lastTimeMs + 0.01);
      futimesSync(fd, new Date(), fileTime(this.#lastTimeMs));
      this.#sincePruning.bytes += statSync(path).size;
      this.#sincePruning.records++;
    } catch (error) {
      rmSync(path, { force: true });
      throw error;
    } finally {
      closeSync(fd);
    }
  }

  /** Newest first. */
  #records(isWanted: (name: string) => boolean = () => true) {
    let names: string[] = [];
    try {
      names = readdirSync(this.#folder);
    } catch (error) {
      // Saving a record reports a folder that cannot be used.
      if (!/^(?:ENOENT|ENOTDIR|EACCES)$/.test(errorCode(error) ?? "")) throw error;
    }
    const records = names.filter(isWanted).flatMap((name) => {
      const [, , id, state] = FILE_NAME.exec(name) ?? [];
      const path = join(this.#folder, name);
      const stats = id && statSync(path, { throwIfNoEntry: false });
      return stats ? [{ id, path, size: stats.size, timeMs: stats.mtimeMs, state: state as State }] : [];
    });
    return records.sort((a, b) => b.timeMs - a.timeMs);
  }

  /** Leaves room for what comes before the next pruning, so that the stated limits hold. */
  #prune(): void {
    this.#sincePruning = { bytes: 0, records: 0, time: Date.now() };
    const records = this.#records().filter(({ path, timeMs }, index) => {
      const isKept = !isExpired(timeMs) && index < LIMITS.records - PRUNE_AFTER.records;
      if (!isKept) rmSync(path, { force: true });
      return isKept;
    });
    let excess = records.reduce((sum, { size }) => sum + size, PRUNE_AFTER.bytes - LIMITS.bytes);
    // Large and old records go first. The newest always stays.
    const cost = ({ size, timeMs }: (typeof records)[number]) => size * (Date.now() - timeMs + DAY_MS);
    for (const { path, size, timeMs } of records.slice(1).sort((a, b) => cost(b) - cost(a))) {
      if (excess <= 0) break;
      drop(path, timeMs);
      excess -= size;
    }
  }
}

function drop(path: string, timeMs: number): void {
  const manifest = unlessRefused(() => manifestAt(path));
  rmSync(path, { force: true });
  if (!manifest) return;
  const stub = path.replace(/\w+$/, "dropped");
  const steps = pathsOf({ steps: manifest.steps.slice(-1) }).map((one) => ({ path: one }));
  writeFileSync(stub, encodeManifest({ ...manifest, steps }), { mode: 0o600 });
  utimesSync(stub, new Date(), fileTime(timeMs));
}

function manifestAt(path: string): Manifest {
  const fd = openSync(path, "r");
  try {
    return readManifest(fd);
  } finally {
    closeSync(fd);
  }
}

function* readRange(path: string, start: number, end: number): Generator<Uint8Array> {
  let fd: number | undefined;
  try {
    fd = openSync(path, "r");
    yield* chunksOf(fd, start, end);
  } catch (error) {
    throw fileError(error, "The record of that change");
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

function isExpired(timeMs: number): boolean {
  return Date.now() - timeMs > LIMITS.days * DAY_MS;
}
