import {
  accessSync,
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
import { basename, dirname, join, sep } from "node:path";
import { FerruleError } from "../errors/error.ts";
import { Masker } from "../errors/masker.ts";
import { isText } from "../media/sniff.ts";
import { checkSize } from "../text/format.ts";
import { exactName } from "../text/quote.ts";
import { DenyRules } from "./deny-rules.ts";
import { anchored, openedPath, READ_FLAGS } from "./descriptors.ts";
import { DiskFacts } from "./disk-facts.ts";
import { errorCode, fileError } from "./errors.ts";
import { yieldToEventLoop } from "./event-loop.ts";
import {
  absolutePath,
  lookalike,
  MAY_HAVE_TWIN,
  quietly,
  realPath,
  relativeInside,
  storedPath,
} from "./paths.ts";
import { type Access, type Denial, Policy, type Root } from "./policy.ts";
import { type Skipped, walk } from "./walk.ts";

/** The part of a server's `Host` that says what no tool may see. */
interface FileRules {
  env: Readonly<Record<string, string | undefined>>;
  privatePaths: readonly string[];
  deny: readonly string[];
  masker: Masker;
}

/** Give `host`, as `setup` got it. With `privatePaths` alone, no deny rule holds and nothing is masked. */
export type WhitelistOptions = FolderOptions &
  (
    | { host: FileRules; privatePaths?: readonly string[] }
    | { host?: undefined; privatePaths: readonly string[] }
  );

interface FolderOptions {
  /** Absolute. Relative paths start at the first. */
  dirs: readonly string[];
  readOnlyDirs?: readonly string[];
  /** Globs, from a whitelisted folder, that lift the default protection. */
  allow?: readonly string[] | "all";
  /**
   * Give the same map to each call's whitelist. It keeps where each folder led when it was first found, so that
   * one which is later swapped for a link opens nothing new.
   */
  pinned?: Map<string, string>;
}

/** A real path, and the name by which replies show it. */
export interface NamedPath {
  /** Absolute, with links resolved. */
  path: string;
  /** For replies, and accepted back as an argument. */
  name: string;
  /** The path as it was asked for, if that went through a link. */
  via?: string;
}

/** @deprecated Use `NamedPath`. */
export type Place = NamedPath;

export interface WhitelistWalkOptions {
  /** Includes what `.gitignore` leaves out. */
  all?: boolean | undefined;
  signal?: AbortSignal | undefined;
  /** Picks the wanted files from all the relative paths. Others are not counted as protected or unreadable. */
  select?: ((paths: string[]) => string[]) | undefined;
  /** False for a caller that opens each file anyway. Only folders are then reported as unreadable. */
  checkFiles?: boolean;
}

export interface Walked extends Skipped {
  /** Sorted, relative to the folder, with `/` separators. */
  files: string[];
  /** The protected and denied files, in the same form. Never show them. */
  refused: string[];
}

export interface Opened extends NamedPath {
  /** The caller closes it. */
  fd: number;
  stats: Stats;
}

/** The folders that a server may touch. It resolves them when it is made, so make a new one once it `isStale`. */
export class Whitelist {
  /** Real paths, in the order given. */
  readonly roots: readonly Root[];
  /** Hides credentials. `read` applies it; apply it yourself to what comes from `open` or from a binary file. */
  readonly masker: Masker;
  readonly #facts: DiskFacts;
  readonly #given: readonly string[];
  readonly #policy: Policy;
  readonly #options: WhitelistOptions;
  readonly #missing: string[] = [];
  #unprotected: Whitelist | undefined;

  constructor(options: WhitelistOptions) {
    const { dirs, readOnlyDirs = [], allow = [], host, pinned } = options;
    const privatePaths = [...(host?.privatePaths ?? []), ...(options.privatePaths ?? [])];
    this.masker = host?.masker ?? new Masker(undefined, false);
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
    const paths = this.roots.map(({ path }) => path);
    this.#facts = new DiskFacts(host && new DenyRules(paths, host.deny, host.env));
    this.#policy = new Policy({
      roots: this.roots,
      allow,
      privatePaths: privatePaths.map(resolve),
      facts: this.#facts,
    });
  }

  /** Makes the next check read the deny rules again. `locate` and `walk` do so, and any check does after a second. */
  refresh(): void {
    this.#facts.refresh();
    this.#unprotected?.refresh();
  }

  /** Reads the deny rules again, and gives a text that differs whenever they do. For a server that keeps an index. */
  rulesVersion(): string {
    return this.#facts.rulesVersion();
  }

  /** Whether a folder that was missing has appeared. */
  get isStale(): boolean {
    return this.#missing.some((path) => existsSync(path));
  }

  /** Where relative paths start. */
  get base(): string {
    return this.roots[0]?.path as string;
  }

  /** The same folders without the default protection, to plan what the person is asked about. Deny rules still hold. */
  get unprotected(): Whitelist {
    this.#unprotected ??= new Whitelist({ ...this.#options, allow: "all" });
    return this.#unprotected;
  }

  nameOf(path: string): string {
    return exactName((relativeInside(this.base, path) ?? path) || ".");
  }

  /**
   * Checks a path as a caller typed it. With `follow: false`, a link at its end is the link itself. Unless `exact`,
   * a name that is missing stands for the one entry that looks the same, and the result is spelled as on the disk.
   */
  locate(input: string, access: Access = "read", { follow = true, exact = false } = {}): NamedPath {
    this.refresh();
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
    if (!follow) {
      const stored = storedPath(path);
      if (!exact) path = stored;
      else if (stored !== path) this.demand({ path: stored, name }, access);
    }
    this.demand({ path, name }, access);
    if (typed === path) return this.placeOf(path);
    refuse(name, this.#policy.protection(typed, access));
    return { ...this.placeOf(path), via: typed };
  }

  /** Names a real path. Whatever opens it checks it. */
  placeOf(path: string): NamedPath {
    return { path, name: this.nameOf(path) };
  }

  parentOf({ path }: NamedPath): NamedPath {
    return this.placeOf(dirname(path));
  }

  /** Throws `denied`, with the reason, unless the place may be shown or changed. */
  demand({ path, name }: NamedPath, access: Access): void {
    refuse(name, this.#policy.refusal(path, access));
  }

  /** Whether a real path may be shown or changed. `isFile` saves a look at the disk. */
  permits(path: string, access: Access = "read", isFile = false): boolean {
    return this.#policy.refusal(path, access, isFile) === undefined;
  }

  /** Whether git, an editor or an agent runs this file by itself. Ask the person before changing it. */
  needsApproval({ path, via }: Pick<NamedPath, "path" | "via">): boolean {
    return this.#policy.needsApproval(path) || (!!via && this.#policy.needsApproval(via));
  }

  /** Lists the files below a folder that may be read, and says what it skipped. It follows no link. */
  async walk(folder: NamedPath, options: WhitelistWalkOptions = {}): Promise<Walked> {
    const { all, signal, select, checkFiles = true } = options;
    this.refresh();
    this.inside(folder, () => {});
    const prefix = join(folder.path, sep);
    const absolute = (relative: string) => prefix + (sep === "/" ? relative : relative.replaceAll("/", sep));
    const unreadable: string[] = [];
    const listed = await walk(folder.path, { all, signal, onUnreadable: (path) => unreadable.push(path) });
    const wanted = select && new Set(select(listed));
    const result = { files: [] as string[], refused: [] as string[], protected: 0, denied: 0 };
    for (const [index, relative] of listed.entries()) {
      if (index % 1000 === 999) await yieldToEventLoop(signal);
      const path = absolute(relative);
      const refusal = this.#policy.refusal(path, "read", true);
      const isWanted = wanted?.has(relative) ?? true;
      if (refusal) result.refused.push(relative);
      // A count that followed `select` would spell out the names in a denied folder.
      if (refusal?.[2]) result.denied++;
      else if (!isWanted) continue;
      else if (refusal) result.protected++;
      else if (checkFiles && !quietly(() => accessSync(path, constants.R_OK) ?? true))
        unreadable.push(relative);
      else result.files.push(relative);
    }
    const names = unreadable
      .sort()
      .map(absolute)
      .filter((path) => this.permits(path));
    return { ...result, unreadable: names.map((path) => this.nameOf(path)) };
  }

  /**
   * Opens a file or folder for reading. On Linux it then asks the kernel what was opened, so a folder that was
   * swapped for a link in between cannot lead outside.
   */
  open({ path, name }: NamedPath): Opened {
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

  /** Reads a whole file to show it. Credentials in a text file are masked, so never write these bytes back. */
  read(place: NamedPath, maxBytes: number): { bytes: Buffer; stats: Stats } {
    const { bytes, stats } = this.readUnmasked(place, maxBytes);
    return { bytes: isText(bytes) ? this.masker.bytes(bytes) : bytes, stats };
  }

  /** Reads a whole file as it is, to change or copy it. */
  readUnmasked(place: NamedPath, maxBytes: number): { bytes: Buffer; stats: Stats } {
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
  inside<T>(folder: NamedPath, act: (path: string) => T): T {
    this.demand(folder, "read");
    return this.#inside(folder, act);
  }

  /**
   * Runs `act`, which must be synchronous, with a path to this entry that is held to its folder. The entry itself
   * may be a link or missing, so use only calls that do not follow one.
   */
  at<T>(place: NamedPath, access: Access, act: (path: string) => T): T {
    this.demand(place, access);
    const folder = { path: dirname(place.path), name: place.name };
    return this.#inside(folder, (path) => act(join(path, basename(place.path))));
  }

  /** All that a folder holds, protected entries included. */
  entries(folder: NamedPath): Dirent[] {
    return this.inside(folder, (path) => readdirSync(path, { withFileTypes: true }));
  }

  /** Creates a folder and those above it, where they are missing. */
  makeFolders(folder: NamedPath): void {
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

  #inside<T>(folder: NamedPath, act: (path: string) => T): T {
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

  #openExactly({ path, name }: NamedPath, flags: number): number {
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
