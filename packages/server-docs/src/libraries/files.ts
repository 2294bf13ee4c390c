import { resolve } from "node:path";
import { exactName, FerruleError, type Host, isFerruleError } from "@ferrule/core";
import { Whitelist } from "@ferrule/core/files";
import { Masker } from "@ferrule/core/internal";
import { realPath, relativeInside } from "@ferrule/core/internal/files";
import { decodeText } from "@ferrule/core/internal/media";

const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** The indexer masks each reference once it is built. */
export const NO_MASKS = new Masker(undefined, false);

/** What decides which files may be read. It is JSON, so that the indexer's process can have it too. */
export interface AccessRules {
  projects: readonly string[];
  privatePaths: readonly string[];
  deny: readonly string[];
  env: Host["env"];
}

export function accessRules({ privatePaths, deny, env }: Host, projects: readonly string[]): AccessRules {
  const { HOME, USERPROFILE, CLAUDE_CONFIG_DIR, CLAUDE_PROJECT_DIR } = env;
  return { projects, privatePaths, deny, env: { HOME, USERPROFILE, CLAUDE_CONFIG_DIR, CLAUDE_PROJECT_DIR } };
}

/** Reads libraries' files under the default protection and the deny rules.  */
export class LibraryFiles {
  readonly rules: AccessRules;
  readonly #whitelists = new Map<string, Whitelist>();
  readonly #kept = new Map<unknown, unknown>();

  constructor(rules: AccessRules) {
    this.rules = rules;
  }

  /** Keeps one value of a kind, such as parsed modules, for as long as these files are read. */
  keep<T>(kind: new (files: LibraryFiles) => T): T {
    if (!this.#kept.has(kind)) this.#kept.set(kind, new kind(this));
    return this.#kept.get(kind) as T;
  }

  /** The projects are among its folders only so that their deny rules apply. */
  whitelist(root: string): Whitelist {
    const host = { ...this.rules, masker: NO_MASKS };
    const whitelist =
      this.#whitelists.get(root) ?? new Whitelist({ dirs: [root, ...this.rules.projects], host });
    this.#whitelists.set(root, whitelist);
    return whitelist;
  }

  /** Reads a file below `root`, which is a real path. No link or `..` leads out of it. */
  read(root: string, file: string): string {
    const path = realPath(resolve(root, file));
    if (relativeInside(root, path) === undefined)
      throw new FerruleError("denied", `${exactName(file)} leads outside its package`, "Read another file");
    const whitelist = this.whitelist(root);
    const { bytes } = whitelist.readUnmasked(whitelist.placeOf(path), MAX_FILE_BYTES);
    return decodeText(bytes).text.replace(/\r\n?/g, "\n").replaceAll("\0", "");
  }

  /** Gives nothing for a file that is missing. */
  readIfPresent(root: string, file: string): string | undefined {
    try {
      return this.read(root, file);
    } catch (error) {
      if (isFerruleError(error, "not_found", "invalid")) return undefined;
      throw error;
    }
  }

  /** Gives nothing for a file that cannot be read, whatever the reason. */
  tryRead(root: string, file: string): string | undefined {
    try {
      return this.read(root, file);
    } catch (error) {
      if (isFerruleError(error)) return undefined;
      throw error;
    }
  }

  /** Lists the readable files in a folder below `root`, relative to that folder. `all` includes what git ignores. */
  async list(root: string, folder = ".", all = true): Promise<string[]> {
    const whitelist = this.whitelist(root);
    const path = realPath(resolve(root, folder));
    if (relativeInside(root, path) === undefined) return [];
    const { files } = await whitelist.walk(whitelist.placeOf(path), { all, checkFiles: false });
    return files;
  }

  /** The real path of a folder, if it lies in a project or in one of these other folders. */
  confine(folder: string, ...others: string[]): string | undefined {
    const path = realPath(folder);
    const isInside = (outer: string) => relativeInside(realPath(outer), path) !== undefined;
    return [...this.rules.projects, ...others].some(isInside) ? path : undefined;
  }
}
