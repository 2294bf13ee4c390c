import { clip, FerruleError, parseName, z } from "@ferrule/core";
import type { GitHubHost } from "./api/host.ts";
import type { RepoScope } from "./api/scope.ts";
import { nameOf, type Repo } from "./api/types.ts";

/** Whatever a reference can point at. A bare repository has none of the optional fields. */
export interface Target {
  repo: Repo;
  number?: number;
  /** A comment of a review thread. */
  thread?: number;
  /** A branch, tag or commit, or a range `a...b`. */
  ref?: string;
  /** What follows `/blob/` in a link: a ref, then a path. */
  blob?: string;
  run?: number;
  job?: number;
}

export const wellFormed = (schema: z.ZodString) =>
  schema.refine((text) => text.isWellFormed(), "holds half of a character");

export const Reference = z.string().min(1).max(2000);
/** A label, a login or another short name. */
export const Word = wellFormed(z.string().min(1).max(300));

const REPO = /^([a-z\d][\w-]*)\/([\w.-]+)(.*)$/is;
const ID = String.raw`[1-9]\d{0,14}`;
const TAILS = [
  `#(?<number>${ID})(?::r(?<thread>${ID}))?`,
  `/pull/(?<number>${ID})[^#]*#(?:discussion_)?r(?<thread>${ID})`,
  String.raw`/pull/\d+/(?:commits|changes)/(?<ref>[\da-f]{7,64})(?:[?#].*)?`,
  `/(?:issues|pulls?|pr)/(?<number>${ID})(?:[/?#.].*)?`,
  String.raw`/(?:(?:actions/runs/\d+/)?jobs?|runs)/(?<job>${ID})(?:[/?#].*)?`,
  `/(?:actions/runs|run)/(?<run>${ID})(?:[/?#].*)?`,
  String.raw`/commit/(?<ref>[\da-f]{7,64})\.(?:diff|patch)`,
  "/(?:commits?|compare|tree|releases/tag)/(?<ref>[^?#]+)(?:[?#].*)?",
  "/(?:blob|raw|blame)/(?<blob>[^?#]+)(?:[?#].*)?",
  "@(?<ref>.+)",
  "/(?:issues|pulls|actions|commits|branches|tags|releases|labels|security)/?",
  String.raw`/?(?:\?.*|#[a-z][\w-]*)?`,
].map((source) => new RegExp(`^${source}$`, "s"));

function notA(text: string, kind: string, forms: string): FerruleError {
  return new FerruleError("invalid", `"${clip(text, 100)}" is not ${kind}`, `Write ${forms}`);
}

/** A branch, tag or commit, with git's `~` and `^` allowed. */
export function checkRef(ref: string): string {
  const isValid = ref.isWellFormed() && !/[\s\p{Cc}?*[\\]|\.\.|(?:^|\/)(?:\.|\/|$)/u.test(ref);
  if (isValid) return ref;
  throw notA(ref, "a branch, tag or commit", "a name such as main, v1.2.0 or a commit id");
}

/** The two ends of `a...b` or `a..b`, if that is what the text is. */
export function splitCompare(text: string): [base: string, head: string] | undefined {
  const [, base, head] = /^(.+?)\.{2,3}(.*)$/s.exec(text) ?? [];
  return base ? [checkRef(base), checkRef(head || "HEAD")] : undefined;
}

/** A path from the repository's root. The root itself is the empty string. */
export function checkPath(given: string): string {
  const segments = parseName(given)
    .split("/")
    .filter((segment) => segment !== "" && segment !== ".");
  const path = segments.join("/");
  if (path.isWellFormed() && !path.includes("\0") && !segments.includes("..")) return path;
  throw notA(given, "a path in the repository", "it from the root, without ..");
}

/** Reads references as people paste them. */
export class References {
  readonly #host: GitHubHost;
  readonly #scope: RepoScope;

  constructor(host: GitHubHost, scope: RepoScope) {
    this.#host = host;
    this.#scope = scope;
  }

  target(given: string, kind = "a reference", forms = "owner/repo#12, owner/repo@ref or a link"): Target {
    const { text, isLink } = this.#withoutHost(given.trim());
    const [, owner, name, tail = ""] = REPO.exec(text) ?? [];
    const match = TAILS.map((pattern) => pattern.exec(tail)).find(Boolean);
    const repo = name?.replace(/\.git$/, "");
    if (!owner || !repo || !match || /^\.+$/.test(repo)) throw notA(given, kind, forms);
    const target: Target = { repo: { owner, repo } };
    this.#scope.check(nameOf(target.repo));
    for (const [key, value] of Object.entries(match.groups ?? {})) {
      if (!value) continue;
      if (key !== "ref" && key !== "blob") target[key as "number"] = Number(value);
      else target[key] = isLink ? decode(value).replace(/\/$/, "") : value;
    }
    // A link that names one branch compares it with the default branch.
    if (tail.startsWith("/compare/") && !target.ref?.includes("..")) target.ref = `HEAD...${target.ref}`;
    return target;
  }

  repo(given: string): Target {
    const target = this.target(given, "a repository", "owner/repo or its link");
    if (target.blob) throw notA(given, "a repository", "owner/repo, and give the file as a path");
    return target;
  }

  numbered(given: string): Target & { number: number } {
    const kind = ["an issue or pull request", "owner/repo#12 or its link"] as const;
    const { number, ...target } = this.target(given, ...kind);
    if (!number) throw notA(given, ...kind);
    return { ...target, number };
  }

  #withoutHost(text: string): { text: string; isLink: boolean } {
    const [only, ...others] = this.#scope.patterns;
    if (/^#?\d+(?::r\d+)?$/.test(text) && only && !only.includes("*") && others.length === 0) {
      return { text: `${only}#${text.replace("#", "")}`, isLink: false };
    }
    const own = /^github:\/\/(?:repo\/(.*)|issue\/(.*)\/(\d+))$/s.exec(text);
    if (own) return { text: own[1] ?? `${own[2]}#${own[3]}`, isLink: true };
    const [, ssh, address, bare, rest = ""] =
      /^(?:git@([^:/]+):|https?:\/\/([^/]+)\/|([\w-]+\.[\w.-]+)\/)(.*)$/is.exec(text) ?? [];
    const host = (ssh ?? address ?? bare)?.toLowerCase().replace(/^www\./, "");
    if (!host) return { text, isLink: false };
    const { web, loopback } = this.#host;
    // A proxy on this machine stands in for github.com.
    if (host === web || (loopback && host === "github.com")) return { text: rest, isLink: true };
    const what = `The link is on ${clip(host.replace(/^.*@/, ""), 100)}, and this server talks to ${web}`;
    throw new FerruleError("invalid", what, "Use a server whose GITHUB_HOST is that host");
  }
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw notA(text, "a well-formed link", "a literal % as %25");
  }
}
