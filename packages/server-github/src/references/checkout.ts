// Reads a clone's remotes and branch from git's own files. Running git would obey the clone's settings.
import { readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type GitHubHost, isOwnHost } from "../api/host.ts";
import type { Repo } from "../api/types.ts";

export interface Checkout {
  /** The repository that pull requests go to. */
  repo: Repo;
  /** The branch's name on GitHub, and the owner of the repository that it is pushed to. */
  head?: { owner: string; branch: string };
  /** The pull request that the branch was checked out from. */
  number?: number;
}

const LARGEST_FILE = 4 * 1024 * 1024;
/** The order that the GitHub CLI prefers. */
const REMOTE_ORDER = ["upstream", "github", "origin"];

/** Gives a file's text, or nothing for a folder or a file that cannot be read. */
function read(path: string): string | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= LARGEST_FILE ? readFileSync(path, "utf8").trim() : undefined;
  } catch {
    return undefined;
  }
}

function findGitFolder(folder: string): string | undefined {
  const dotGit = join(folder, ".git");
  // In a worktree or a submodule, .git is a file that names the real folder.
  const linked = read(dotGit)?.replace(/^gitdir: */, "");
  if (linked) return resolve(folder, linked);
  if (read(join(dotGit, "HEAD"))) return dotGit;
  return dirname(folder) === folder ? undefined : findGitFolder(dirname(folder));
}

/** Gives values by keys such as `remote.origin.url`. The first address of a remote is the one that git fetches. */
function parseConfig(text: string): Map<string, string> {
  const values = new Map<string, string>();
  let section = "";
  for (const line of text.split("\n")) {
    const header = /^\s*\[([\w.-]+)(?:\s+"(.*)")?\]/.exec(line);
    if (header) section = [header[1]?.toLowerCase(), header[2]].filter(Boolean).join(".");
    const [, name, quoted, plain] = /^\s*([\w-]+)\s*=\s*(?:"([^"]*)"|([^\s#;]*))/.exec(line) ?? [];
    const key = `${section}.${name?.toLowerCase()}`;
    if (name && !(key.endsWith(".url") && values.has(key))) values.set(key, quoted ?? plain ?? "");
  }
  return values;
}

/** Only the owner and name leave this function, since an address may hold a password. */
function repoAt(address: string, host: GitHubHost): Repo | undefined {
  const url = URL.parse(address.includes("://") ? address : `ssh://${address.replace(/:\/?/, "/")}`);
  const [, owner, repo] =
    /^\/([a-z\d][\w-]*)\/(?!\.+$)([\w.-]+?)(?:\.git)?\/?$/i.exec(url?.pathname ?? "") ?? [];
  if (!url || !owner || !repo) return undefined;
  // SSH has a port of its own, and github.com takes it on ssh.github.com too.
  const isOurs = url.protocol.startsWith("http")
    ? isOwnHost(url.host, host)
    : isOwnHost(url.hostname.replace(/^ssh\./, ""), { ...host, web: host.web.replace(/:\d+$/, "") });
  return isOurs ? { owner, repo } : undefined;
}

/** Reads the clone that holds a folder. Only remotes that are on our host and pass `isAllowed` can be its `repo`. */
export function readCheckout(
  folder: string,
  host: GitHubHost,
  isAllowed: (repo: Repo) => boolean,
): Checkout | undefined {
  const git = findGitFolder(resolve(folder));
  if (!git) return undefined;
  const config = parseConfig(read(join(resolve(git, read(join(git, "commondir")) ?? ""), "config")) ?? "");
  // A branch may name its remote by address.
  const remote = (name = "") => repoAt(config.get(`remote.${name}.url`) ?? name, host);
  const names = [...config.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  const chosen = names.filter((name) => config.get(`remote.${name}.gh-resolved`) === "base");
  const repo = [...chosen, ...REMOTE_ORDER, ...names]
    .map((name) => remote(name))
    .find((each) => each && isAllowed(each));
  if (!repo) return undefined;

  // With reftable storage, HEAD names the branch ".invalid".
  const local = /^ref: refs\/heads\/([^.].*)/.exec(read(join(git, "HEAD")) ?? "")?.[1];
  if (!local) return { repo };
  const setting = (name: string) => config.get(`branch.${local}.${name}`);
  const tracked = setting("merge") ?? "";
  const pull = /^refs\/pull\/(\d+)\/head$/.exec(tracked)?.[1];
  const trackedRepo = remote(setting("remote"));
  if (pull && trackedRepo) return { repo: trackedRepo, number: Number(pull) };
  const pushesToTracked = /^(?:upstream|tracking)$/.test(config.get("push.default") ?? "");
  const branch = (pushesToTracked && tracked.replace(/^refs\/heads\//, "")) || local;
  // A branch that was started from upstream/main tracks that, and is pushed to origin.
  const own = tracked === `refs/heads/${branch}` ? trackedRepo : undefined;
  const pushed = remote(setting("pushremote") ?? config.get("remote.pushdefault")) ?? own ?? remote("origin");
  return { repo, head: { owner: (pushed ?? repo).owner, branch } };
}
