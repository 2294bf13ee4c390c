import {
  closeSync,
  constants,
  type Dirent,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { FerruleError } from "../errors/error.ts";
import { checkSize } from "../text/format.ts";
import { exactName } from "../text/quote.ts";
import { anchored, openedPath, READ_FLAGS } from "./descriptors.ts";
import { errorCode, fileError } from "./errors.ts";
import { absolutePath, lookalike, MAY_HAVE_TWIN, realPath, relativeInside } from "./paths.ts";
import { type Access, type Denial, Policy, type Root } from "./policy.ts";

export interface WhitelistOptions {
  /** Absolute. Relative paths start at the first. */
  dirs: readonly string[];
  readOnlyDirs?: readonly string[];
  /** Globs, from a whitelisted folder, that lift the default protection. */
  allow?: readonly string[] | "all";
  /** Ferrule's own files, which no glob opens. */
  privatePaths: readonly string[];
  /**
   * Give the same map to each call's whitelist. It keeps where each folder led when it was first found, so that
   * one which is later swapped for a link opens nothing new.
   */
  pinned?: Map<string, string>;
}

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

/** The folders that a server may touch. It resolves them when it is made, so make a new one once it `isStale`. */
export class Whitelist {
  /** Real paths, in the order given. */
  readonly roots: readonly Root[];
  readonly #given: readonly string[];
  readonly #policy: Policy;
  readonly #options: WhitelistOptions;
  readonly #missing: string[] = [];
  #unprotected: Whitelist | undefined;

  constructor(options: WhitelistOptions) {
    const { dirs, readOnlyDirs = [], allow = [], privatePaths, pinned } = options;
    this.#options = options;
    const resolve = (given: string) => {
      const path = pinned?.get(given) ?? realPath(given);
      if (pinned?.has(given) || existsSync(path)) pinned?.set(given, path);
      else this.#missing.push(given);
      return path;
    };
    this.#given = [...dirs, ...readOnlyDirs];
    this.roots = this.#given.map((given, index) => ({ path: resolve(given), writable: index < dirs.length }));
    if (this.roots.length === 0) {
      throw new FerruleError(
        "denied",
        "No folder is open to this server",
        "Start it with folders as arguments",
      );
    }
    this.#policy = new Policy({ roots: this.roots, allow, privatePaths: privatePaths.map(resolve) });
  }

  /** Whether a folder that was missing has appeared. */
  get isStale(): boolean {
    return this.#missing.some((path) => existsSync(path));
  }

  /** Where relative paths start. */
  get base(): string {
    return this.roots[0]?.path as string;
  }

  /** The same folders without the default protection, to plan what the person is then asked about. */
  get unprotected(): Whitelist {
    this.#unprotected ??= new Whitelist({ ...this.#options, allow: "all" });
    return this.#unprotected;
  }

  nameOf(path: string): string {
    return exactName((relativeInside(this.base, path) ?? path) || ".");
  }

  /**
   * Checks a path as a caller typed it. With `follow: false`, a link at its end is the link itself. Unless `exact`,
   * a name that is missing stands for the one entry that looks the same.
   */
  locate(input: string, access: Access = "read", { follow = true, exact = false } = {}): Place {
    const typed = absolutePath(input, this.base);
    const name = exactName(input);
    if (this.#policy.isForeignShare(typed, this.#given)) this.demand({ path: typed, name }, access);
    const resolve = (path: string) =>
      follow ? realPath(path) : join(realPath(dirname(path)), basename(path));
    let path = resolve(typed);
    if (!exact && MAY_HAVE_TWIN.test(path) && this.permits(path)) {
      const twin = lookalike(path, (folder) => this.entries(this.placeOf(realPath(folder))));
      if (twin !== path) path = resolve(twin);
    }
    this.demand({ path, name }, access);
    if (typed !== path) refuse(name, this.#policy.protection(typed, access));
    return this.placeOf(path);
  }

  /** Names a real path. Whatever opens it checks it. */
  placeOf(path: string): Place {
    return { path, name: this.nameOf(path) };
  }

  parentOf({ path }: Place): Place {
    return this.placeOf(dirname(path));
  }

  /** Throws `denied`, with the reason, unless the place may be shown or changed. */
  demand({ path, name }: Place, access: Access): void {
    refuse(name, this.#policy.refusal(path, access));
  }

  /** Whether a real path may be shown or changed. For filtering what a walk nominates. */
  permits(path: string, access: Access = "read"): boolean {
    return this.#policy.refusal(path, access) === undefined;
  }

  /**
   * Opens a file or folder for reading. On Linux it then asks the kernel what was opened, so a folder that was
   * swapped for a link in between cannot lead outside.
   */
  open({ path, name }: Place): Opened {
    this.demand({ path, name }, "read");
    let fd: number | undefined;
    try {
      // Merely opening a device can act on it.
      refuseSpecial(statSync(path), name);
      fd = this.#openExactly({ path, name }, READ_FLAGS);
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
      checkSize(name, stats.size, maxBytes, "Split it");
      return { bytes: readFileSync(fd), stats };
    } catch (error) {
      throw fileError(error, name);
    } finally {
      closeSync(fd);
    }
  }

  /** Runs `act`, which must be synchronous, with a path that is held to this very folder. */
  inside<T>(folder: Place, act: (path: string) => T): T {
    this.demand(folder, "read");
    return this.#inside(folder, act);
  }

  /**
   * Runs `act`, which must be synchronous, with a path to this entry that is held to its folder. The entry itself
   * may be a link or missing, so use only calls that do not follow one.
   */
  at<T>(place: Place, access: Access, act: (path: string) => T): T {
    this.demand(place, access);
    const folder = { path: dirname(place.path), name: place.name };
    return this.#inside(folder, (path) => act(join(path, basename(place.path))));
  }

  /** All that a folder holds, protected entries included. */
  entries(folder: Place): Dirent[] {
    return this.inside(folder, (path) => readdirSync(path, { withFileTypes: true }));
  }

  /** Creates a folder and those above it, where they are missing. */
  makeFolders(folder: Place): void {
    if (existsSync(folder.path)) return;
    this.makeFolders(this.parentOf(folder));
    this.at(folder, "write", (path) => {
      try {
        mkdirSync(path);
      } catch (error) {
        if (errorCode(error) !== "EEXIST") throw error;
      }
    });
  }

  #inside<T>(folder: Place, act: (path: string) => T): T {
    let fd: number | undefined;
    try {
      fd = this.#openExactly(folder, READ_FLAGS | (constants.O_DIRECTORY ?? 0));
      return act(anchored(fd, folder.path));
    } catch (error) {
      throw fileError(error, folder.name);
    } finally {
      if (fd !== undefined) closeSync(fd);
    }
  }

  #openExactly({ path, name }: Place, flags: number): number {
    const fd = openSync(path, flags);
    try {
      const actual = openedPath(fd, path);
      // A disk that ignores letter case may answer in its own spelling.
      if (actual === path || (actual.toLowerCase() === path.toLowerCase() && this.permits(actual, "write")))
        return fd;
      throw new FerruleError("conflict", `${name} was moved while it was being opened`, "Try again");
    } catch (error) {
      closeSync(fd);
      throw error;
    }
  }
}

function refuse(name: string, refusal: Denial | undefined): void {
  if (refusal) throw new FerruleError("denied", `${name} ${refusal[0]}`, refusal[1]);
}

function refuseSpecial(stats: Stats, name: string): void {
  if (stats.isFile() || stats.isDirectory()) return;
  throw new FerruleError("invalid", `${name} is a pipe, socket or device`, "Name a regular file or a folder");
}
