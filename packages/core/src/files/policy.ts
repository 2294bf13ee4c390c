import { posix, win32 } from "node:path";
import { globFilter } from "../text/glob.ts";
import { foldCase, grantsPowers, isSecretPath } from "./protection.ts";

export type Access = "read" | "write";
export type Denial = readonly [what: string, fix: string];

export interface Root {
  path: string;
  writable: boolean;
}

export interface PolicyOptions {
  roots: readonly Root[];
  allow: readonly string[] | "all";
  privatePaths: readonly string[];
  platform?: NodeJS.Platform;
}

type KnownRoot = Root & { key: string; folded: string; lastNames: string };

// A glob that lifts the protection covers no more than it spells out.
const EXACT_GLOB = { anchored: true, namesOnly: true };

// Streams (`a::$DATA`), a closing dot or space, and device names all reach something other than they spell.
const WINDOWS_ALIAS = /:|[. ](?:\/|$)|(?:^|\/)(?:con|prn|aux|nul|com\d|lpt\d)(?:\.[^/]*)?(?:\/|$)/i;

/** Decides from its text alone what may be done to a real path, by one platform's rules. */
export class Policy {
  readonly #roots: readonly KnownRoot[];
  readonly #privatePaths: readonly string[];
  readonly #isAllowed: (path: string) => boolean;
  readonly #platform: NodeJS.Platform;

  constructor({ roots, allow, privatePaths, platform = process.platform }: PolicyOptions) {
    this.#platform = platform;
    this.#roots = roots.map((root) => {
      const portable = this.#portable(root.path);
      const lastNames = portable.split("/").slice(-2).join("/");
      return { ...root, key: this.#key(portable), folded: foldCase(portable), lastNames };
    });
    this.#privatePaths = privatePaths.map((path) => foldCase(this.#portable(path)));
    const allowed = allow === "all" ? [] : allow.map((glob) => globFilter(glob, EXACT_GLOB));
    this.#isAllowed = (path) => allow === "all" || allowed.some((matches) => matches(path));
  }

  refusal(path: string, access: Access): Denial | undefined {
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
    return this.#protection(portable, root, access);
  }

  /** The default protection alone, which also holds for the name of a link. */
  protection(path: string, access: Access): Denial | undefined {
    const portable = this.#portable(path);
    const root = this.#rootOf(portable);
    return root && this.#protection(portable, root, access);
  }

  #protection(portable: string, root: KnownRoot, access: Access): Denial | undefined {
    const below = portable.slice(root.key.length);
    // Naming `~/.ssh` does not open it, but a checkout far below `~/.codex` is like any other.
    const judged = root.lastNames + below;
    const reason = isSecretPath(judged)
      ? "may hold secrets"
      : access === "write" && grantsPowers(judged) && "grants powers to agents";
    if (!reason || this.#isAllowed(below.slice(1) || ".") || this.#isAllowed(portable)) return undefined;
    return [
      `is protected, since it ${reason}`,
      "The person can allow it by starting the server with --allow <glob>",
    ];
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

function isWithin(folder: string, path: string): boolean {
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/");
}
