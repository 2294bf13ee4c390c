import type { components } from "@octokit/openapi-types";

export type Schema<Name extends keyof components["schemas"]> = components["schemas"][Name];

/** A type, not an interface, so that it can be spread into a route's parameters. */
export type Repo = { owner: string; repo: string };

export const nameOf = ({ owner, repo }: Repo) => `${owner}/${repo}`;

/** Gives the repository that a full name or an API address ends with. */
export function repoOf(nameOrUrl: string): Repo {
  const [owner = "", repo = ""] = nameOrUrl.split("/").slice(-2);
  return { owner, repo };
}

export const isSince = (time: string | undefined, since: string) =>
  Date.parse(time ?? "") >= Date.parse(since);

export const same = (a: string | undefined, b: string) => a?.toLowerCase() === b.toLowerCase();
