import { type ErrorKind, FerruleError } from "../errors/error.ts";

const SYSTEM_ERRORS: Record<string, readonly [ErrorKind, what: string, fix: string]> = {
  ENOTDIR: ["not_found", "is below something that is not a folder", "Check the path"],
  EISDIR: ["invalid", "is a folder", "Name a file in it"],
  EEXIST: ["conflict", "already exists", "Choose another name"],
  ENOTEMPTY: ["conflict", "is a folder that is not empty", "Choose another name"],
  EACCES: ["denied", "is closed to this user by the system", "Check its owner and mode"],
  EPERM: ["denied", "is closed to this user by the system", "Check its owner, and that no program holds it"],
  EROFS: ["denied", "is on a read-only disk", "Choose another place"],
  EBUSY: ["conflict", "is held by another program", "Close it there and try again"],
  ELOOP: ["invalid", "is a link that loops or was just replaced", "Check the link"],
  ENAMETOOLONG: ["invalid", "has a name that is too long", "Shorten it"],
  ENXIO: ["invalid", "is not a regular file", "Name a file or a folder"],
  ENOSPC: ["unavailable", "does not fit: the disk is full", "Free some space and try again"],
  EFBIG: ["too_large", "would be larger than the disk or the system allows", "Write less"],
  EDQUOT: ["unavailable", "does not fit: the disk quota is used up", "Free some space and try again"],
  EMFILE: ["unavailable", "cannot be opened: too many files are open", "Try again shortly"],
};

export function errorCode(error: unknown): string | undefined {
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  return typeof code === "string" && /^E[A-Z0-9]+$|^UNKNOWN$/.test(code) ? code : undefined;
}

export function missing(name: string, cause?: unknown): FerruleError {
  // That character is how a listing shows bytes that no call can spell.
  const [what, fix] = name.includes("\ufffd")
    ? ["does not exist, or its name is not valid UTF-8", "Rename it with another program"]
    : ["does not exist", "Check the name, or list its folder"];
  return new FerruleError("not_found", `${name} ${what}`, fix, { cause });
}

/** A system error in the contract's words. Its own message is dropped, since it may name a link's target. */
export function fileError(error: unknown, name: string): unknown {
  const code = errorCode(error);
  if (!code) return error;
  if (code === "ENOENT") return missing(name, error);
  const [kind, what, fix] = SYSTEM_ERRORS[code] ?? [
    "unavailable",
    `cannot be reached (${code})`,
    "Check the disk",
  ];
  return new FerruleError(kind, `${name} ${what}`, fix, { cause: error });
}
