import { FerruleError } from "@ferrule/core";
import { DOCUMENTS, MUTATIONS, QUERIES } from "./documents.ts";
import type { GitHubHost } from "./host.ts";
import { BRANCH_PREFIX, READS, WRITES } from "./routes.ts";

export interface GuardRules {
  host: GitHubHost;
  /** Throws unless the repository is in scope. */
  checkRead(name: string): void;
  /** Repositories that this call may write to, in lower case. */
  writable: ReadonlySet<string>;
  /** GraphQL ids of the threads, discussions and projects that this call may write to. */
  writableNodes: ReadonlySet<string>;
  /** Throws unless some of the owner's repositories are in scope. */
  checkOwner(owner: string): void;
  /** Gives a repository's name from its number, which a renamed one redirects to. */
  nameOfId(id: string): Promise<string>;
}

function patternOf(route: string): RegExp {
  const source = route
    .replace("/{path}", "(?:/.*)?")
    .replace("refs/{ref}", `refs/heads/${BRANCH_PREFIX}.+`)
    .replace(/\{(?:ref|basehead|tree_sha|name|tag|branch)\}/, ".+")
    .replace("{workflow_id}", "[^/]+")
    .replace(/\{\w+_(?:id|number)\}/g, "\\d+")
    .replace(/\{\w+\}/g, "[\\w.-]+");
  return new RegExp(`^${source}$`, "s");
}

const reads = Object.keys(READS).map(patternOf);
const writes = Object.entries(WRITES).map(([route, { body }]) => ({ pattern: patternOf(route), body }));

const bodyOf = ({ body }: RequestInit) => JSON.parse(String(body || "{}"));
const isOneOf = (documents: Record<string, { query: string }>, init: RequestInit) =>
  Object.values(documents).some(({ query }) => query === bodyOf(init).query);

function allowsGraphql(init: RequestInit, rules: GuardRules): boolean {
  const { query, variables = {}, ...others } = bodyOf(init);
  const document = Object.values(DOCUMENTS).find((each) => each.query === query);
  if (!document?.variables.safeParse(variables).success || Object.keys(others).length > 0) return false;
  const { owner, repo, id, nameWithOwner } = variables;
  if (repo !== undefined) rules.checkRead(`${owner}/${repo}`);
  else if (owner !== undefined) rules.checkOwner(owner);
  return (
    !isOneOf(MUTATIONS, init) ||
    rules.writableNodes.has(id) ||
    rules.writable.has(nameWithOwner?.toLowerCase())
  );
}

export function isRead({ graphql }: GitHubHost, url: URL, init: RequestInit): boolean {
  return url.href === graphql ? isOneOf(QUERIES, init) : init.method === "GET";
}

/** Checks each request and each redirect as it leaves, whichever code made it. */
export async function guard(url: URL, init: RequestInit, rules: GuardRules): Promise<void> {
  const { host, writable } = rules;
  const refusal = () =>
    new FerruleError(
      "denied",
      `This server cannot send ${init.method} ${url.origin}${url.pathname}`,
      "It reads, comments and opens drafts; a person must do the rest",
    );
  if (url.href === host.graphql) {
    if (allowsGraphql(init, rules)) return;
    throw refusal();
  }
  const address = url.origin + url.pathname;
  if (!address.startsWith(`${host.rest}/`)) throw refusal();
  // Decoded, as GitHub will: a slash may be sent as %2F.
  let path = decodeURIComponent(address.slice(host.rest.length));
  if (path.split("/").includes("..")) throw refusal();

  const id = init.method === "GET" && /^\/repositories\/(\d+)/.exec(path);
  if (id && id[0] === path) return;
  if (id) path = `/repos/${await rules.nameOfId(id[1] as string)}${path.slice(id[0].length)}`;
  const repo = /^\/repos\/([^/]+\/[^/]+)/.exec(path)?.[1];
  if (repo) rules.checkRead(repo);
  // A comparison can name a fork's branch, as owner:branch or owner:repo:branch.
  const [, name, compared = ""] = /^\/repos\/[^/]+\/([^/]+)\/compare\/(.*)/s.exec(path) ?? [];
  for (const [owner, ...others] of compared.split("...").map((end) => end.split(":"))) {
    if (others.length > 0) rules.checkRead(`${owner}/${others.length > 1 ? others[0] : name}`);
  }

  const line = `${init.method} ${path}`;
  if (reads.some((pattern) => pattern.test(line))) return;
  const write = writes.find(({ pattern }) => pattern.test(line));
  const isWritable = writable.has(repo?.toLowerCase() ?? "");
  if (!isWritable || url.search || !write?.body.safeParse(bodyOf(init)).success) throw refusal();
}
