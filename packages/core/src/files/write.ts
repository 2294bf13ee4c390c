// Every write is made beside its file and then given the name in one step, so a kill or a full disk leaves the
// old file or the new one. They are synchronous, so two calls in one process cannot interleave.
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  linkSync,
  lstatSync,
  openSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { FerruleError } from "../errors/error.ts";
import { errorCode } from "./errors.ts";
import type { Place, Whitelist } from "./whitelist.ts";

/** The bytes, or a function that writes them to a descriptor. */
type FileContent = string | Uint8Array | ((fd: number) => void);

export interface WriteOptions {
  /** The name of the file that is written first, for a caller who clears up after a kill. */
  temporary?: string;
  /** Mode and owner to give a new file. */
  like?: Pick<Stats, "mode" | "uid" | "gid">;
}

const MAX_APPEND_BYTES = 64 * 1024 * 1024;
const RENAME_TRIES = 6;

/** Creates a file and the folders above it. Throws `conflict` if anything has that name, a link included. */
export function createFile(
  whitelist: Whitelist,
  place: Place,
  content: FileContent,
  options: WriteOptions = {},
): void {
  whitelist.makeFolders(whitelist.parentOf(place));
  whitelist.at(place, "write", (target) => {
    withTemporary(target, content, options, (temporary) => renameWithoutReplacing(temporary, target));
  });
}

/** Replaces a file, keeping its mode and owner. Throws `conflict` if it is no longer what `seen` describes. */
export function replaceFile(
  whitelist: Whitelist,
  place: Place,
  content: FileContent,
  seen: Stats,
  { temporary }: WriteOptions = {},
): void {
  refuseHardLinks(place, seen);
  whitelist.at(place, "write", (target) => {
    // A rename asks only the folder, and would pass over a file that was made read-only.
    accessSync(target, constants.W_OK);
    withTemporary(target, content, { temporary, like: seen }, (written) => {
      const owner = lstatSync(written);
      if (owner.uid !== seen.uid || owner.gid !== seen.gid) {
        throw new FerruleError(
          "denied",
          `${place.name} would lose its owner or group`,
          "Change it as its owner",
        );
      }
      if (!isUnchanged(seen, lstatSync(target))) throw changedMeanwhile(place);
      renamePatiently(written, target);
    });
  });
}

/** Adds bytes to the end of a file that exists. */
export function appendToFile(whitelist: Whitelist, place: Place, content: string | Uint8Array): void {
  const { bytes, stats } = whitelist.read(place, MAX_APPEND_BYTES);
  replaceFile(whitelist, place, Buffer.concat([bytes, Buffer.from(content)]), stats);
}

export function refuseHardLinks({ name }: Place, { nlink }: Stats): void {
  if (nlink <= 1) return;
  const what = `${name} is one of ${nlink} hard links, and a change would split it from the others`;
  throw new FerruleError("denied", what, "Change a copy, or delete it and write it anew");
}

function isUnchanged(seen: Stats, now: Stats): boolean {
  return (["ino", "size", "mtimeMs", "ctimeMs"] as const).every((key) => seen[key] === now[key]);
}

export function changedMeanwhile({ name }: Place): FerruleError {
  return new FerruleError(
    "conflict",
    `${name} was changed by someone else meanwhile`,
    "Read it and try again",
  );
}

/** Renames a file, and fails with `EEXIST` where a rename would replace another. */
export function renameWithoutReplacing(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch (error) {
    if (!/^(?:EPERM|ENOTSUP|EOPNOTSUPP|ENOSYS|EMLINK|EISDIR)$/.test(errorCode(error) ?? "")) throw error;
    // A disk without hard links: claim the name first.
    closeSync(openSync(to, "wx"));
    try {
      renamePatiently(from, to);
    } catch (failure) {
      rmSync(to);
      throw failure;
    }
    return;
  }
  try {
    rmSync(from);
  } catch (error) {
    rmSync(to);
    throw error;
  }
}

/** On Windows, an editor or a virus scanner that holds a file makes a rename fail for a moment. */
export function renamePatiently(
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

function withTemporary(
  target: string,
  content: FileContent,
  options: WriteOptions,
  publish: (path: string) => void,
): void {
  const { like, temporary = `.ferrule-${Math.random().toString(36).slice(2)}.tmp` } = options;
  const path = join(dirname(target), temporary);
  const fd = openSync(path, "wx", like ? 0o600 : 0o666);
  try {
    try {
      if (typeof content === "function") content(fd);
      else writeFileSync(fd, content);
      if (like) copyPermissions(fd, like);
      fsyncSync(fd);
    } finally {
      closeSync(fd);
    }
    publish(path);
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  }
}

/** Gives an open file this mode, and this owner where the system lets us. */
export function copyPermissions(fd: number, { mode, uid, gid }: NonNullable<WriteOptions["like"]>): void {
  const now = fstatSync(fd);
  let kept = 0o7777;
  try {
    if (now.uid !== uid || now.gid !== gid) fchownSync(fd, uid, gid);
  } catch (error) {
    if (!/^(?:EPERM|EINVAL)$/.test(errorCode(error) ?? "")) throw error;
    // Set-user-id must not pass to another owner.
    kept = 0o777;
  }
  if ((now.mode & 0o7777) !== (mode & kept)) fchmodSync(fd, mode & kept);
}
