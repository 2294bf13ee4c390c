import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { dirname, sep } from "node:path";
import type { DenyRules } from "./deny-rules.ts";
import { READ_FLAGS } from "./descriptors.ts";
import { quietly } from "./paths.ts";
import type { Access, Facts } from "./policy.ts";

const MAX_AGE_MS = 1000;

/** What the policy needs to know from the disk. Answers are kept until `refresh`, and deny rules for a second at most. */
export class DiskFacts implements Facts {
  readonly #rules: DenyRules | undefined;
  readonly #inGitFolder = new Map<string, boolean>();
  #expires = 0;

  constructor(rules: DenyRules | undefined) {
    this.#rules = rules;
  }

  refresh(): void {
    this.#expires = 0;
    this.#inGitFolder.clear();
  }

  ruleAgainst(path: string, access: Access): string | undefined {
    this.#readRules();
    return this.#rules?.ruleAgainst(path, access);
  }

  rulesVersion(): string {
    this.refresh();
    this.#readRules();
    return this.#rules?.version ?? "";
  }

  isInGitFolder(path: string, root: string): boolean {
    const unknown: string[] = [];
    let folder = path;
    for (; folder.length >= root.length && !this.#inGitFolder.has(folder); folder = dirname(folder)) {
      unknown.push(folder);
      if (folder === dirname(folder)) break;
    }
    let isInside = this.#inGitFolder.get(folder) ?? false;
    for (const below of unknown.reverse()) {
      isInside ||= isGitFolder(below);
      this.#inGitFolder.set(below, isInside);
    }
    return isInside;
  }

  /** A Keynote file is a zip archive or a folder, and a key is neither. */
  isKeynote(path: string): boolean {
    return !!quietly(() => {
      const stats = statSync(path);
      if (!stats.isFile()) return stats.isDirectory();
      const [fd, start] = [openSync(path, READ_FLAGS), Buffer.alloc(4)];
      quietly(() => readSync(fd, start));
      closeSync(fd);
      return start.toString("latin1") === "PK\x03\x04";
    });
  }

  #readRules(): void {
    const now = performance.now();
    if (now < this.#expires) return;
    this.#rules?.refresh();
    this.#expires = now + MAX_AGE_MS;
  }
}

/** Git's own test: `HEAD`, with `objects` and `refs` beside it or in a common folder. */
function isGitFolder(folder: string): boolean {
  const has = (name: string) => existsSync(folder + sep + name);
  return has("HEAD") && ((has("objects") && has("refs")) || has("commondir"));
}
