// Reads references and links as people paste them.
import { clip } from "@ferrule/core";
import { type GitHubHost, isOwnHost } from "../api/host.ts";
import type { Repo } from "../api/types.ts";
import { invalid, notA } from "./names.ts";

/** Whatever a reference can point at. A bare repository has none of the optional fields. */
export interface Target {
  repo: Repo;
  number?: number;
  discussion?: number;
  /** A comment on an issue, a pull request or a discussion. */
  comment?: number;
  /** A comment of a review thread. */
  thread?: number;
  /** A branch, tag or commit, or a range `a...b`. */
  ref?: string;
  /** The commit that a pull request is shown up to. */
  upTo?: string;
  /** What follows `/blob/` in a link: a ref, then a path. */
  blob?: string;
  run?: number;
  attempt?: number;
  job?: number;
  /** A workflow's file name. */
  workflow?: string;
  release?: "latest";
  /** The search in a link to a list of issues or pull requests. */
  query?: string;
}

const REPO = /^([a-z\d][\w-]*)\/([\w.-]+)(.*)$/is;
const ID = String.raw`[1-9]\d{0,14}`;
const SHA = String.raw`[\da-f]{7,64}`;
const patterns = (...sources: string[]) => sources.map((source) => new RegExp(`^(?:${source})$`, "s"));

const SHORT_FORMS = patterns(`#(?<number>${ID})(?::r(?<thread>${ID})|:c(?<comment>${ID}))?`, "@(?<ref>.+)");
const PATHS = patterns(
  `/pull/${ID}/(?:commits|changes)/(?<ref>${SHA})`,
  String.raw`/pull/(?<number>${ID})/(?:files|changes|commits)/(?:(?<ref>${SHA}\.{2,3}(?:${SHA}|HEAD))|(?<upTo>${SHA}))`,
  String.raw`/(?:issues|pulls?|pr)/(?<number>${ID})(?:/(?:files|changes|commits|checks)|\.diff|\.patch)?`,
  `/discussions/(?<discussion>${ID})`,
  `/(?:(?:actions/runs/${ID}/)?jobs?|runs|pull/${ID}/checks)/(?<job>${ID})`,
  `/(?:actions/runs|run)/(?<run>${ID})(?:/attempts/(?<attempt>${ID}))?`,
  String.raw`/actions/workflows/(?<workflow>\w[\w.%-]*)`,
  "/releases/(?<release>latest)",
  String.raw`/commit/(?<ref>${SHA})\.(?:diff|patch)`,
  "/(?:commits?|compare|tree|releases/tag)/(?<ref>.+)",
  "/(?:blob|raw|blame)/(?<blob>.+)",
  "/(?:issues|pulls|discussions|milestones|projects|actions|commits|branches|tags|releases|labels|security)|",
);
const ANCHOR = new RegExp(
  `^(?:(?:discussion_)?r(?<thread>${ID})|(?:issue|discussion)comment-(?<comment>${ID}))$`,
);
/** The anchor of an opening post means the whole page. */
const TOP_ANCHOR = /^(?:issue|discussion)-\d+$/;
/** The anchor of a file or a README is for whoever reads that file. */
const FILE_PATH = /^(?:$|\/(?:blob|raw|blame|tree)\/)/;
const TEXT_FIELDS = ["ref", "upTo", "blob", "workflow", "release"];
/** Parameters that change how a page looks, or say where its reader came from. */
const COSMETIC =
  /^(?:w|diff|expand|quick_pull|tab|pr|plain|raw|token|ts|short_path|check_suite_focus|notifications?_\w+|email_\w+|utm_\w+)$/;

/** Takes the host off a link, which must be on ours. Any other text is returned as it is. */
export function withoutHost(text: string, host: GitHubHost): { text: string; isLink: boolean } {
  const own = /^github:\/\/(?:repo\/(.*)|issue\/(.*)\/(\d+))$/s.exec(text);
  if (own) return { text: own[1] ?? `${own[2]}#${own[3]}`, isLink: true };
  const [, ssh, address, bare, rest = ""] =
    /^(?:git@([^:/]+):|https?:\/\/([^/]+)\/|([\w-]+\.[\w.-]+)\/)(.*)$/is.exec(text) ?? [];
  const name = ssh ?? address ?? bare;
  if (!name) return { text, isLink: false };
  if (isOwnHost(name, host)) return { text: rest, isLink: true };
  if (isOwnHost(name.replace(/^raw\.githubusercontent\.com$/i, "github.com").replace(/^raw\./i, ""), host)) {
    return { text: rest.replace(/^[^/]+\/[^/]+/, "$&/raw"), isLink: true };
  }
  const what = `The link is on ${clip(name.replace(/^.*@/, ""), 100)}, and this server talks to ${host.web}`;
  throw invalid(what, "Use a server whose GITHUB_HOST is that host");
}

/** Gives what a reference names, and the parts of a link that were not understood. */
export function parseTarget(
  given: string,
  host: GitHubHost,
): { target: Target; unread: string[] } | undefined {
  const { text, isLink } = withoutHost(given, host);
  const [, owner, name, tail = ""] = REPO.exec(text) ?? [];
  const repo = name?.replace(/\.git$/, "");
  if (!owner || !repo || /^\.+$/.test(repo)) return undefined;
  const short = firstMatch(SHORT_FORMS, tail);
  // A bare repository's anchor is a heading of its README.
  const [, path = "", search, anchor = ""] =
    (!short && /^([^?#]*?)\/?(?:\?([^#]*))?(?:#(.*))?$/s.exec(tail)) || [];
  const match = short ?? firstMatch(PATHS, path);
  if (!match || (!short && !path && /^#(?![a-z])/.test(tail))) return undefined;

  const target: Target = { repo: { owner, repo } };
  for (const [key, value] of Object.entries({ ...ANCHOR.exec(anchor)?.groups, ...match.groups })) {
    if (!value) continue;
    const text = isLink ? decode(value) : value;
    Object.assign(target, { [key]: TEXT_FIELDS.includes(key) ? text : Number(value) });
  }
  // A link that names one branch compares it with the default branch.
  if (path.startsWith("/compare/") && !target.ref?.includes("..")) target.ref = `HEAD...${target.ref}`;
  const unread: string[] = [];
  for (const [key, value] of new URLSearchParams(search)) {
    if (key === "q" && /^\/(?:issues|pulls)$/.test(path)) target.query = value;
    else if (key === "check_run_id" && /^\d{1,15}$/.test(value)) target.job = Number(value);
    else if (!COSMETIC.test(key)) unread.push(`${key}=`);
  }
  if (anchor && !ANCHOR.test(anchor) && !TOP_ANCHOR.test(anchor) && !FILE_PATH.test(path))
    unread.push(`#${anchor}`);
  return { target, unread };
}

function firstMatch(list: readonly RegExp[], text: string) {
  return list.map((pattern) => pattern.exec(text)).find(Boolean);
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw notA(text, "a well-formed link", "a literal % as %25");
  }
}
