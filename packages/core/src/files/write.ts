// A file is written beside its place and then given its name in one step, so a kill or a full disk leaves the old
// file or the new one. Only an append writes in place. To keep other processes out, use `withPathsLocked`.
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  futimesSync,
  linkSync,
  lstatSync,
  openSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { FerruleError, isFerruleError } from "../errors/error.ts";
import { type Attributes, readAttributes, writeAttributes } from "./attributes.ts";
import { errorCode } from "./errors.ts";
import type { NamedPath, Whitelist } from "./whitelist.ts";

/** The bytes, or a function that writes them to a descriptor. */
type FileContent = string | Uint8Array | ((fd: number) => void);

/** What a new file or folder takes over from another. An owner or group of -1 stands for our own. */
export interface Metadata extends Pick<Stats, "mode" | "uid" | "gid"> {
  attributes?: Attributes | undefined;
  /** Without it, the time of writing. */
  mtimeMs?: number | undefined;
}

export interface WriteOptions {
  /** The name of the file that is written first, for a caller who cleans up after a kill. */
  temporary?: string;
  like?: Metadata | undefined;
}

/** A file's new version, written beside it. */
export interface StagedFile {
  /** Puts it in the file's place. Throws `conflict` if the file has changed since it was read. */
  publish(): void;
  discard(): void;
}

const RENAME_TRIES = 6;

/** Creates a file and the folders above it. Throws `conflict` if anything has that name, a link included. */
export function createFile(
  whitelist: Whitelist,
  place: NamedPath,
  content: FileContent,
  { temporary = randomName(), like }: WriteOptions = {},
): void {
  whitelist.makeFolders(whitelist.parentOf(place));
  whitelist.at(place, "write", (target) => {
    const path = join(dirname(target), temporary);
    writeNew({ ...place, path }, content, like);
    removingOnError(path, () => renameWithoutReplacing(path, target));
  });
}

/** Writes the new version of the file that `seen` describes, with the same mode, owner and attributes. */
export function stageFile(
  whitelist: Whitelist,
  place: NamedPath,
  content: FileContent,
  seen: Stats,
  temporary = randomName(),
): StagedFile {
  const withPaths = (act: (path: string, target: string) => void) =>
    whitelist.at(place, "write", (target) => act(join(dirname(target), temporary), target));
  checkReplaceable(whitelist, place, seen);
  withPaths((path, target) => {
    const { mode, uid, gid } = seen;
    writeNew({ ...place, path }, content, { mode, uid, gid, attributes: readAttributes(target) });
    removingOnError(path, () => {
      const written = lstatSync(path);
      if (written.uid !== uid || written.gid !== gid) throw wouldLoseOwner(place);
    });
  });
  return {
    publish: () =>
      withPaths((path, target) =>
        removingOnError(path, () => {
          if (!isUnchanged(seen, lstatSync(target))) throw changedMeanwhile(place);
          renameWithRetry(path, target);
        }),
      ),
    discard() {
      try {
        withPaths((path) => rmSync(path, { force: true }));
      } catch (error) {
        // Its folder has gone, and the error that led here matters more.
        if (!isFerruleError(error)) throw error;
      }
    },
  };
}

/** Replaces the file that `seen` describes. Throws `conflict` if it has changed since. */
export function replaceFile(whitelist: Whitelist, place: NamedPath, content: FileContent, seen: Stats): void {
  stageFile(whitelist, place, content, seen).publish();
}

/** Throws `denied` for a file that `stageFile` is sure to refuse. */
export function checkReplaceable(whitelist: Whitelist, place: NamedPath, { nlink, uid }: Stats): void {
  if (nlink > 1) {
    const what = `${place.name} is one of ${nlink} hard links, and a change would split it from the others`;
    throw new FerruleError("denied", what, "Change a copy, or delete it and write it anew");
  }
  whitelist.at(place, "write", (target) => {
    // A rename needs only the folder's permission, and would replace a file that was made read-only.
    for (const path of [target, dirname(target)]) accessSync(path, constants.W_OK);
  });
  const user = process.geteuid?.();
  if (user && user !== uid) throw wouldLoseOwner(place);
}

function wouldLoseOwner({ name }: NamedPath): FerruleError {
  return new FerruleError("denied", `${name} would lose its owner or group`, "Change it as its owner");
}

/** Adds bytes to the end of a file that exists. A program that holds it open goes on writing to the same file. */
export function appendToFile(whitelist: Whitelist, place: NamedPath, content: string | Uint8Array): void {
  writeInPlace(whitelist, place, constants.O_APPEND, (fd, { size }) => {
    try {
      writeFileSync(fd, content);
      fsyncSync(fd);
    } catch (error) {
      // A full disk may have taken a part. More than that is from another program.
      const grown = fstatSync(fd).size - size;
      if (grown > 0 && grown <= Buffer.byteLength(content)) ftruncateSync(fd, size);
      throw error;
    }
  });
}

/** Cuts the file that `seen` describes to a size. Throws `conflict` if it has changed since. */
export function truncateFile(whitelist: Whitelist, place: NamedPath, size: number, seen: Stats): void {
  writeInPlace(whitelist, place, 0, (fd, now) => {
    if (!isUnchanged(seen, now)) throw changedMeanwhile(place);
    ftruncateSync(fd, size);
  });
}

function writeInPlace(
  whitelist: Whitelist,
  place: NamedPath,
  flags: number,
  write: (fd: number, stats: Stats) => void,
) {
  const { O_WRONLY, O_NOFOLLOW = 0, O_NONBLOCK = 0 } = constants;
  whitelist.at(place, "write", (path) => {
    if (!lstatSync(path).isFile())
      throw new FerruleError("invalid", `${place.name} is not a regular file`, "Name a file");
    const fd = openSync(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | flags);
    try {
      const stats = fstatSync(fd);
      // Its other names may be outside the allowed folders.
      if (stats.nlink > 1) {
        const what = `${place.name} is one of ${stats.nlink} hard links, and a change would reach the others`;
        throw new FerruleError("denied", what, "Change a copy");
      }
      write(fd, stats);
    } finally {
      closeSync(fd);
    }
  });
}

function isUnchanged(seen: Stats, now: Stats): boolean {
  return (["ino", "size", "mtimeMs", "ctimeMs"] as const).every((key) => seen[key] === now[key]);
}

export function changedMeanwhile({ name }: NamedPath): FerruleError {
  return new FerruleError(
    "conflict",
    `${name} was changed by someone else meanwhile`,
    "Read it and try again",
  );
}

/** Renames a file, and fails with `EEXIST` where a rename would replace another. */
export function renameWithoutReplacing(from: string, to: string): void {
  // On Windows, removing one name of a file clears its read-only mark, and a file that is held keeps both names.
  if (process.platform === "win32") {
    renameOverClaim(from, to);
    return;
  }
  try {
    linkSync(from, to);
  } catch (error) {
    if (!/^(?:EPERM|ENOTSUP|EOPNOTSUPP|ENOSYS|EMLINK|EISDIR)$/.test(errorCode(error) ?? "")) throw error;
    // The disk has no hard links.
    renameOverClaim(from, to);
    return;
  }
  try {
    rmSync(from);
  } catch (error) {
    rmSync(to);
    throw error;
  }
}

/** Claims the new name with an empty file, and then replaces that. */
function renameOverClaim(from: string, to: string): void {
  closeSync(openSync(to, "wx"));
  removingOnError(to, () => renameWithRetry(from, to));
}

/** On Windows, an editor or a virus scanner that holds a file makes a rename fail for a moment. */
export function renameWithRetry(
  from: string,
  to: string,
  platform = process.platform,
  rename = renameSync,
): void {
  for (let attempt = 1; ; attempt++) {
    try {
      rename(from, to);
      return;
    } catch (error) {
      const isHeld = platform === "win32" && /^(?:EPERM|EACCES|EBUSY)$/.test(errorCode(error) ?? "");
      if (!isHeld || attempt === RENAME_TRIES) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10 * 2 ** attempt);
    }
  }
}

function randomName(): string {
  return `.ferrule-${Math.random().toString(36).slice(2)}.tmp`;
}

function removingOnError(path: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  }
}

function writeNew(place: NamedPath, content: FileContent, like: Metadata | undefined): void {
  const fd = openSync(place.path, "wx", like ? 0o600 : 0o666);
  removingOnError(place.path, () => {
    try {
      if (typeof content === "function") content(fd);
      else writeFileSync(fd, content);
      if (like) setMetadata(fd, place, like);
      fsyncSync(fd);
    } finally {
      closeSync(fd);
    }
  });
}

/** Gives a new file or folder, open as `fd`, this metadata. The owner is set only where the system allows it. */
export function setMetadata(fd: number, { path, name }: NamedPath, like: Metadata): void {
  const { mode, uid, gid, attributes, mtimeMs } = like;
  const now = fstatSync(fd);
  let keptBits = 0o7777;
  try {
    if (now.uid !== uid || now.gid !== gid) fchownSync(fd, uid, gid);
  } catch (error) {
    if (!/^(?:EPERM|EINVAL)$/.test(errorCode(error) ?? "")) throw error;
    // Set-user-id must not pass to another owner.
    keptBits = 0o777;
  }
  // Before the mode: without its ACL, a mode's group bits would let the whole group in.
  if (attributes) writeAttributes(path, attributes, name);
  if ((fstatSync(fd).mode & 0o7777) !== (mode & keptBits)) fchmodSync(fd, mode & keptBits);
  if (mtimeMs !== undefined) futimesSync(fd, new Date(), fileTime(mtimeMs));
}

/** A time for `utimes`. Node reads a negative number as now, and cuts off what is below a microsecond. */
export function fileTime(ms: number): string {
  return String((ms + 0.0005) / 1000);
}
