// Locks that all Ferrule processes on a machine share. The operating system holds them, so they end with a killed
// process and never go stale. Node has no `flock`: on Linux and Windows a lock is a socket name that only one process
// can listen on, and on macOS and BSD it is a file opened with `O_EXLOCK`.
import { closeSync, constants, existsSync, lstatSync, openSync, readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { FerruleError } from "../errors/error.ts";
import { errorCode, fileError } from "./errors.ts";
import { foldCase } from "./protection.ts";

type Release = () => void;

// Servers may be opened on different folders of one project, so a file's lock depends on its path alone: all that is
// below a folder at this depth, such as /home/ana/code/shop, shares one.
const LOCK_DEPTH = 4;
// Names share this many locks, which bounds the descriptors that one change needs.
const SLOTS = 1024;
const MAX_WAIT_MS = 50_000;
const O_EXLOCK = 0x20;
// Some versions of Node pad a shorter name and others do not, which would make two locks of one.
const SOCKET_NAME_LENGTH = 108;

/**
 * Runs `work` while no other Ferrule call, in any process, changes these real paths or anything below them.
 * Read the files inside `work`. Calls must not be nested.
 */
export function withPathsLocked<T>(
  paths: Iterable<string>,
  signal: AbortSignal,
  work: () => T | Promise<T>,
): Promise<T> {
  const folders = new Set([...paths].flatMap(foldersToLock));
  return withLocks("path", [...folders].map(foldCase), signal, work);
}

/** Runs `work` with the named locks of a group. To nest calls, use different groups, always in the same order. */
export async function withLocks<T>(
  group: string,
  names: readonly string[],
  signal: AbortSignal,
  work: () => T | Promise<T>,
): Promise<T> {
  const held: Release[] = [];
  try {
    // Everyone takes them in the same order, so no two can wait for each other.
    for (const slot of [...new Set(names.map((name) => slotOf(group, name)))].sort())
      held.push(await waitForLock(slot, signal));
    return await work();
  } finally {
    for (const release of held) release();
  }
}

export async function isLocked(group: string, name: string): Promise<boolean> {
  const release = await tryLock(slotOf(group, name));
  release?.();
  return !release;
}

function foldersToLock(path: string): string[] {
  const names = path.split(sep);
  const isDeep = names.length > LOCK_DEPTH + 1;
  const folder = isDeep ? names.slice(0, LOCK_DEPTH + 1).join(sep) : dirname(path);
  const below = isDeep ? [] : foldersDownTo(path, LOCK_DEPTH + 1 - names.length);
  // A missing folder is about to be made in the one above it.
  return [folder, ...below, ...(folder === path || existsSync(folder) ? [] : foldersToLock(folder))];
}

function foldersDownTo(path: string, depth: number): string[] {
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return [];
    const names = depth > 0 ? readdirSync(path) : [];
    return [path, ...names.flatMap((name) => foldersDownTo(join(path, name), depth - 1))];
  } catch {
    // The change itself reports a folder that cannot be read.
    return [path];
  }
}

function slotOf(group: string, name: string): string {
  const hash = process.getBuiltinModule("node:crypto").hash("sha256", name, "buffer");
  return `ferrule-${group}-${hash.readUInt16BE() % SLOTS}`;
}

async function waitForLock(slot: string, signal: AbortSignal): Promise<Release> {
  const started = performance.now();
  for (let waited = 0; waited < MAX_WAIT_MS; waited = performance.now() - started) {
    signal.throwIfAborted();
    const release = await tryLock(slot);
    if (release) return release;
    await new Promise((wake) => setTimeout(wake, waited < 1000 ? 1 : 10));
  }
  const what = `Another Ferrule process has been changing files here for ${MAX_WAIT_MS / 1000} s, so nothing was changed`;
  throw new FerruleError("conflict", what, "Try again when it has finished");
}

/** Nothing if another holds the lock. */
async function tryLock(slot: string): Promise<Release | undefined> {
  try {
    if (process.platform === "win32") return await listenOn(`\\\\.\\pipe\\${slot}`);
    if (process.platform === "linux") return await listenOn(`\0${slot}`.padEnd(SOCKET_NAME_LENGTH, "."));
    const { O_CREAT, O_NOFOLLOW, O_NONBLOCK } = constants;
    const fd = openSync(
      `/tmp/${slot}-${process.getuid?.()}`,
      O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_EXLOCK,
      0o600,
    );
    return () => closeSync(fd);
  } catch (error) {
    const code = errorCode(error);
    if (code === "EADDRINUSE" || code === "EAGAIN") return undefined;
    // A sandbox forbids the lock. Each write still checks that its file has not changed.
    if (code === "EPERM" || code === "EACCES") return () => {};
    throw fileError(error, "The lock on these files");
  }
}

function listenOn(path: string): Promise<Release> {
  const server = process.getBuiltinModule("node:net").createServer((socket) => socket.destroy());
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen({ path, exclusive: true }, () => resolve(() => void server.close()));
  });
}
