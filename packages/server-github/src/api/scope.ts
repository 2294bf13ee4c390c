import { FerruleError } from "@ferrule/core";
import { matchesWildcard } from "@ferrule/core/text";

/** Normalises patterns: `octo` means `octo/*`, and a pasted address means the repository that it names. */
function normalize(patterns: readonly string[]): string[] {
  return patterns.map((given) => {
    const pattern = given.trim().replace(/^https?:\/\/[^/]+\/|(?:\.git)?\/?$/g, "");
    if (/^[\w*-]+(?:\/[\w.*-]+)?$/.test(pattern)) return pattern.includes("/") ? pattern : `${pattern}/*`;
    const fix = "Give --repo and --write as owner/name or owner/*";
    throw new FerruleError("invalid", `"${given}" is not a repository pattern`, fix);
  });
}

const matchesAny = (patterns: readonly string[], name: string) =>
  patterns.some((pattern) => matchesWildcard(pattern, name));

/** The repositories that the operator's flags allow. */
export class RepoScope {
  /** Empty when every repository is in scope. */
  readonly patterns: readonly string[];
  /** The repositories that the flags name in full. */
  readonly named: readonly string[];
  readonly #writable: readonly string[];

  constructor({ repo, write }: { repo: readonly string[]; write: readonly string[] }) {
    this.#writable = normalize(write);
    this.patterns = normalize(repo);
    this.named = [...new Set([...this.patterns, ...this.#writable])].filter(
      (name) => !name.includes("*") && this.includes(name),
    );
  }

  includes(name: string): boolean {
    return this.patterns.length === 0 || matchesAny(this.patterns, name);
  }

  /** Gives the patterns that cover some of one owner's repositories, with that owner filled in. */
  patternsOf(owner: string): string[] {
    return this.patterns
      .map((pattern) => pattern.split("/") as [string, string])
      .filter(([owners]) => matchesWildcard(owners, owner))
      .map(([, names]) => `${owner}/${names}`);
  }

  check(name: string): void {
    if (this.includes(name)) return;
    const fix = `Stay within --repo ${this.patterns.join(", ")}`;
    throw new FerruleError("denied", `${name} is outside the allowed repositories`, fix);
  }

  checkOwner(owner: string): void {
    if (this.patternsOf(owner).length === 0) this.check(`${owner}/*`);
  }

  isWriteListed(name: string): boolean {
    return matchesAny(this.#writable, name);
  }
}
