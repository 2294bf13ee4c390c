import { FerruleError } from "@ferrule/core";
import picomatch from "picomatch";

interface Rules {
  repo: readonly string[];
  write: readonly string[];
  allowPublic: boolean;
  allow: readonly string[];
}

/** `octo` stands for `octo/*`, and a pasted address for the repository that it names. */
function tidy(flag: string, patterns: readonly string[]): string[] {
  return patterns.map((given) => {
    const pattern = given.trim().replace(/^https?:\/\/[^/]+\/|(?:\.git)?\/?$/g, "");
    if (/^[\w*-]+(?:\/[\w.*-]+)?$/.test(pattern)) return pattern.includes("/") ? pattern : `${pattern}/*`;
    throw new FerruleError(
      "invalid",
      `${flag} cannot be "${given}"`,
      "Write owner/name or owner/*, one a flag",
    );
  });
}

const matcher = (patterns: readonly string[]) => picomatch([...patterns], { nocase: true, dot: true });

/** What the operator's flags allow. */
export class Scope {
  /** Empty when every repository is in scope. */
  readonly patterns: readonly string[];
  /** The repositories that the flags name in full. */
  readonly named: readonly string[];
  readonly allowsPath: (path: string) => boolean;
  readonly #reads: (name: string) => boolean;
  readonly #writes: (name: string) => boolean;
  readonly #allowPublic: boolean;

  constructor({ repo, write, allowPublic, allow }: Rules) {
    const writable = tidy("--write", write);
    this.patterns = tidy("--repo", repo);
    this.#reads = matcher(this.patterns);
    this.#writes = matcher(writable);
    this.#allowPublic = allowPublic;
    this.allowsPath = matcher(allow);
    this.named = [...new Set([...this.patterns, ...writable])].filter(
      (name) => !name.includes("*") && this.includes(name),
    );
  }

  includes(name: string): boolean {
    return this.patterns.length === 0 || this.#reads(name);
  }

  /** The patterns that cover some of one owner's repositories, with that owner spelt out. */
  patternsOf(owner: string): string[] {
    return this.patterns
      .map((pattern) => pattern.split("/") as [string, string])
      .filter(([owners]) => matcher([owners])(owner))
      .map(([, names]) => `${owner}/${names}`);
  }

  check(name: string): void {
    if (this.includes(name)) return;
    throw new FerruleError("denied", `${name} is outside --repo`, `Stay within ${this.patterns.join(", ")}`);
  }

  writesUnasked(name: string, isPublic: boolean): boolean {
    return this.#writes(name) && (!isPublic || this.#allowPublic);
  }
}
