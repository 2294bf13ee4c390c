import {
  closeSync,
  constants,
  fstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import picomatch from "picomatch";
import { FerruleError } from "../reply/error.ts";
import { byteSize } from "../reply/format.ts";
import { exactName } from "../reply/untrusted.ts";
import { fileError } from "./errors.ts";
import { absolutePath, realPath, relativeInside } from "./paths.ts";
import { grantsPowers, isSecretPath } from "./protection.ts";

export interface WhitelistOptions {
  /** Absolute. Relative paths start at the first. */
  dirs: readonly string[];
  readOnlyDirs?: readonly string[];
  /** Globs, from a whitelisted folder, that lift the default protection. */
  allow?: readonly string[];
  /** Ferrule's own files, which no glob opens. */
  privatePaths: readonly string[];
}

export type Access = "read" | "write";

/** A checked path. */
export interface Place {
  /** Absolute, with links resolved. */
  path: string;
  /** For replies, and accepted back as an argument. */
  name: string;
}

export interface Opened extends Place {
  /** The caller closes it. */
  fd: number;
  stats: Stats;
}

// macOS refuses a link in any part of the path with this flag, which Node does not name.
const O_NOFOLLOW_ANY = 0x2000_0000;
const NO_LINKS = process.platform === "darwin" ? O_NOFOLLOW_ANY : (constants.O_NOFOLLOW ?? 0);
const READ_FLAGS = constants.O_RDONLY | NO_LINKS | (constants.O_NONBLOCK ?? 0);

/** The folders that a server may touch. Make one for each call: it resolves the folders when it is made. */
export class Whitelist {
  /** Real paths, in the order given. */
  readonly roots: readonly { path: string; writable: boolean }[];
  readonly #privatePaths: readonly string[];
  readonly #isAllowed: (relative: string) => boolean;

  constructor({ dirs, readOnlyDirs = [], allow = [], privatePaths }: WhitelistOptions) {
    this.roots = [
      ...dirs.map((path) => ({ path: realPath(path), writable: true })),
      ...readOnlyDirs.map((path) => ({ path: realPath(path), writable: false })),
    ];
    if (this.roots.length === 0) {
      throw new FerruleError(
        "denied",
        "No folder is open to this server",
        "Start it with folders as arguments",
      );
    }
    this.#privatePaths = privatePaths.map((path) => realPath(path).toLowerCase());
    this.#isAllowed = allow.length > 0 ? picomatch([...allow], { dot: true }) : () => false;
  }

  /** Where relative paths start. */
  get base(): string {
    return this.roots[0]?.path as string;
  }

  nameOf(path: string): string {
    return exactName((relativeInside(this.base, path) ?? path) || ".");
  }

  /** Checks a path as a caller typed it. With `follow: false`, a link at its end is the link itself. */
  locate(input: string, access: Access = "read", { follow = true } = {}): Place {
    const typed = absolutePath(input, this.base);
    const path = follow ? realPath(typed) : join(realPath(dirname(typed)), basename(typed));
    const refusal = this.#refusal(path, access);
    if (refusal) throw new FerruleError("denied", `${exactName(input)} ${refusal[0]}`, refusal[1]);
    return { path, name: this.nameOf(path) };
  }

  /** Whether a real path may be shown or changed. For filtering what a walk nominates. */
  permits(path: string, access: Access = "read"): boolean {
    return this.#refusal(path, access) === undefined;
  }

  /**
   * Opens a file or folder for reading. On Linux it then asks the kernel what was opened, so a folder that was
   * swapped for a link in between cannot lead outside.
   */
  open({ path, name }: Place): Opened {
    let fd: number | undefined;
    try {
      // Merely opening a device can act on it.
      refuseSpecial(statSync(path), name);
      fd = openSync(path, READ_FLAGS);
      if (
        process.platform === "linux" &&
        readlinkSync(`/proc/self/fd/${fd}`).replace(/ \(deleted\)$/, "") !== path.replace(/ \(deleted\)$/, "")
      ) {
        throw new FerruleError("conflict", `${name} was moved while it was being opened`, "Try again");
      }
      const stats = fstatSync(fd);
      refuseSpecial(stats, name);
      return { path, name, fd, stats };
    } catch (error) {
      if (fd !== undefined) closeSync(fd);
      throw fileError(error, name);
    }
  }

  /** A whole file, through the checked open. */
  read(place: Place, maxBytes: number): { bytes: Buffer; stats: Stats } {
    const { fd, stats, name } = this.open(place);
    try {
      if (stats.size > maxBytes) {
        throw new FerruleError(
          "too_large",
          `${name} is ${byteSize(stats.size)}, over the limit of ${byteSize(maxBytes)}`,
          "Split it",
        );
      }
      return { bytes: readFileSync(fd), stats };
    } catch (error) {
      throw fileError(error, name);
    } finally {
      closeSync(fd);
    }
  }

  #refusal(path: string, access: Access): readonly [what: string, fix: string] | undefined {
    // The innermost folder decides, so a read-only one can lie inside a writable one.
    let root: Whitelist["roots"][number] | undefined;
    for (const candidate of this.roots) {
      if (isWithin(candidate.path, path) && candidate.path.length >= (root?.path.length ?? 0))
        root = candidate;
    }
    if (!root)
      return [
        "is outside the allowed folders",
        `Use a path in ${this.roots.map((dir) => dir.path).join(", ")}`,
      ];
    const lowerCase = path.toLowerCase();
    if (this.#privatePaths.some((own) => isWithin(own, lowerCase))) {
      return ["is one of Ferrule's own files", "No tool can read or change those"];
    }
    if (access === "write" && !root.writable) return ["is in a read-only folder", "Leave it as it is"];
    const portable = path.replaceAll(sep, "/");
    const reason = isSecretPath(portable)
      ? "may hold secrets"
      : access === "write" && grantsPowers(portable) && "grants powers to agents";
    if (!reason || this.#isAllowed(relativeInside(root.path, path) || ".")) return undefined;
    return [
      `is protected, since it ${reason}`,
      "The person can lift that by starting the server with --allow <glob>",
    ];
  }
}

/** For real paths, which already have one spelling. */
function isWithin(folder: string, path: string): boolean {
  return (
    path.startsWith(folder) &&
    (path.length === folder.length || folder.endsWith(sep) || path[folder.length] === sep)
  );
}

function refuseSpecial(stats: Stats, name: string): void {
  if (stats.isFile() || stats.isDirectory()) return;
  throw new FerruleError("invalid", `${name} is a pipe, socket or device`, "Name a regular file or a folder");
}
