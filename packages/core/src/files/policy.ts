import { dirname, posix, win32 } from "node:path";
import { globFilter } from "../text/glob.ts";
import { foldCase, grantsPowers, isSecretPath, runsByItself } from "./protection.ts";

export type Access = "read" | "write";
export type Denial = readonly [what: string, fix: string, isByRule?: boolean];

export interface Root {
  path: string;
  writable: boolean;
}

/** What a path's text does not tell. */
export interface Facts {
  /** Names the person's deny rule that covers a path. */
  ruleAgainst(path: string, access: Access): string | undefined;
  /** Whether a folder is, or is inside, a git folder at or below `root`. */
  isInGitFolder(folder: string, root: string): boolean;
  isKeynote(path: string): boolean;
}

export interface PolicyOptions {
  facts?: Facts;
  roots: readonly Root[];
  allow: readonly string[] | "all";
  privatePaths: readonly string[];
  platform?: NodeJS.Platform;
}

type KnownRoot = Root & { key: string; folded: string; lastNames: string };

// A glob that lifts the protection covers no more than it spells out.
const EXACT_GLOB = { anchored: true, namesOnly: true };

/** Tests a path that is either absolute or relative to its root. A glob that starts with `/` is absolute. */
function allowFilter(given: string, isWindows: boolean): (path: string) => boolean {
  const glob = isWindows ? given.replaceAll(win32.sep, posix.sep) : given;
  const matches = globFilter(glob, { ...EXACT_GLOB, ignoreCase: isWindows });
  return glob.startsWith("/") ? (path) => path.startsWith("/") && matches(path.slice(1)) : matches;
}

// Streams (`a::$DATA`), a closing dot or space, and device names all reach something other than they spell.
const WINDOWS_ALIAS = /:|[. ](?:\/|$)|(?:^|\/)(?:con|prn|aux|nul|com\d|lpt\d)(?:\.[^/]*)?(?:\/|$)/i;
const WINDOWS_FORBIDDEN = /[<>"|?*]|[^ -\uffff]/;

/** Decides what may be done to a real path, by one platform's rules. */
export class Policy {
  readonly #roots: readonly KnownRoot[];
  readonly #privatePaths: readonly string[];
  readonly #isAllowed: (path: string) => boolean;
  readonly #platform: NodeJS.Platform;
  readonly #facts: Facts | undefined;

  constructor({ roots, allow, privatePaths, facts, platform = process.platform }: PolicyOptions) {
    this.#facts = facts;
    this.#platform = platform;
    this.#roots = roots.map((root) => {
      const portable = this.#portable(root.path);
      const lastNames = portable.split("/").slice(-2).join("/");
      return { ...root, key: this.#key(portable), folded: foldCase(portable), lastNames };
    });
    this.#privatePaths = privatePaths.map((path) => foldCase(this.#portable(path)));
    const allowed = allow === "all" ? [] : allow.map((glob) => allowFilter(glob, platform === "win32"));
    this.#isAllowed = (path) => allow === "all" || allowed.some((matches) => matches(path));
  }

  /** Why a path may not be used, if so. `isFile` saves a look at the disk. */
  refusal(path: string, access: Access, isFile = false): Denial | undefined {
    const portable = this.#portable(path);
    const root = this.#rootOf(portable);
    if (!root) {
      return [
        "is outside the allowed folders",
        `Use a path in ${this.#roots.map((dir) => dir.path).join(", ")}`,
      ];
    }
    const folded = foldCase(portable);
    if (this.#privatePaths.some((own) => isWithin(own, folded))) {
      return ["is one of Ferrule's own files", "No tool can read or change those"];
    }
    const inReadOnly = (other: KnownRoot) =>
      !other.writable && other.key.length >= root.key.length && isWithin(other.folded, folded);
    if (access === "write" && this.#roots.some(inReadOnly))
      return ["is in a read-only folder", "Leave it as it is"];
    if (this.#platform === "win32" && WINDOWS_ALIAS.test(portable.slice(root.key.length))) {
      return [
        "is a name that Windows reads as another",
        "Leave out colons, device names and a closing dot or space",
      ];
    }
    if (this.#platform === "win32" && access === "write" && WINDOWS_FORBIDDEN.test(portable))
      return [
        "has a character that Windows forbids in names",
        'Leave out < > " | ? * and control characters',
      ];
    return this.#denial(path, access) ?? this.#protection(path, root, access, isFile);
  }

  /** The deny rules and the default protection alone, which also hold for the name of a link. */
  protection(path: string, access: Access): Denial | undefined {
    const root = this.#rootOf(this.#portable(path));
    return this.#denial(path, access) ?? (root && this.#protection(path, root, access, false));
  }

  needsApproval(path: string): boolean {
    const portable = this.#portable(path);
    const root = this.#rootOf(portable);
    return !!root && runsByItself(judgedName(portable, root)) && !this.#isLifted(portable, root);
  }

  #denial(path: string, access: Access): Denial | undefined {
    const rule = this.#facts?.ruleAgainst(path, access);
    return rule ? [`is denied by ${rule}`, "Only the person can change that rule", true] : undefined;
  }

  #protection(path: string, root: KnownRoot, access: Access, isFile: boolean): Denial | undefined {
    const portable = this.#portable(path);
    const judged = judgedName(portable, root);
    const isSecret =
      (isSecretPath(judged) && !this.#isKeynote(path, judged)) ||
      this.#facts?.isInGitFolder(isFile ? dirname(path) : path, root.path);
    const reason = isSecret
      ? "may hold secrets"
      : access === "write" && grantsPowers(judged) && "grants powers to agents";
    if (!reason || this.#isLifted(portable, root)) return undefined;
    return [
      `is protected, since it ${reason}`,
      "The person can allow it by starting the server with --allow <glob>",
    ];
  }

  /** Whether only its `.key` ending makes a file look secret, and it is a presentation. */
  #isKeynote(path: string, judged: string): boolean {
    return (
      /\.key$/i.test(judged) &&
      !isSecretPath(judged.slice(0, -".key".length)) &&
      !!this.#facts?.isKeynote(path)
    );
  }

  #isLifted(portable: string, root: KnownRoot): boolean {
    return this.#isAllowed(portable.slice(root.key.length + 1) || ".") || this.#isAllowed(portable);
  }

  /** Whether even resolving a path would reach a machine that no root is on. Windows signs in to do that. */
  isForeignShare(path: string, alsoKnown: readonly string[]): boolean {
    if (this.#platform !== "win32") return false;
    const shareOf = (other: string) => /^\/\/[^/]*\/?[^/]*/.exec(this.#key(this.#portable(other)))?.[0];
    const share = shareOf(path);
    const known = [...this.#roots.map((root) => root.path), ...alsoKnown];
    return share !== undefined && !known.some((other) => shareOf(other) === share);
  }

  /** The innermost folder decides, so a read-only one can lie inside a writable one. */
  #rootOf(portable: string) {
    const key = this.#key(portable);
    let innermost: KnownRoot | undefined;
    for (const root of this.#roots)
      if (root.key.length > (innermost?.key.length ?? -1) && isWithin(root.key, key)) innermost = root;
    return innermost;
  }

  /** With `/` separators and none at the end, and without the prefix of Windows' long paths. */
  #portable(path: string): string {
    const slashed =
      this.#platform === "win32"
        ? path
            .replaceAll(win32.sep, posix.sep)
            .replace(/^\/\/\?\/UNC\//i, "//")
            .replace(/^\/\/\?\/(?=[a-z]:)/i, "")
        : path;
    return slashed.endsWith("/") ? slashed.slice(0, -1) : slashed;
  }

  /** A Mac's disk may tell letter case apart, so there only the spelling that the disk gave is inside. */
  #key(portable: string): string {
    return this.#platform === "win32" ? portable.replace(/[A-Z]+/g, (run) => run.toLowerCase()) : portable;
  }
}

/** Naming `~/.ssh` does not open it, but a checkout far below `~/.codex` is like any other. */
function judgedName(portable: string, root: KnownRoot): string {
  return root.lastNames + portable.slice(root.key.length);
}

function isWithin(folder: string, path: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/");
}
