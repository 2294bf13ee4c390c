import { createHash } from "node:crypto";
import { FerruleError, unless } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import type { Repo } from "../api/types.ts";
import type { GitCommit } from "./snapshot.ts";

/** Gives a digest of a request, so that a repeated call finds the work of the first. */
export const changeId = (request: unknown) =>
  createHash("sha256").update(JSON.stringify(request)).digest("hex").slice(0, 10);

const trailer = (id: string) => `Ferrule-Change: ${id}`;
const AUTHOR_TRAILER = /^(?:Signed-off-by|Co-authored-by): *\S.*/gim;
export const authorTrailers = (body: string | undefined) => body?.match(AUTHOR_TRAILER) ?? [];

/** Git reads trailers in the last paragraph only, so those of `body` move there. */
export function commitMessage(title: string, body: string | undefined, id: string): string {
  const trailers = [...authorTrailers(body), trailer(id)].join("\n");
  return [title, body?.replace(AUTHOR_TRAILER, "").trim(), trailers].filter(Boolean).join("\n\n");
}

/** A sign-off is the person's own statement, so this server never writes one for them. */
export function requireSignOff(
  repository: { full_name: string; web_commit_signoff_required?: boolean },
  body: string | undefined,
): void {
  if (!repository.web_commit_signoff_required || /^Signed-off-by: /im.test(body ?? "")) return;
  const fix =
    'If the person agrees, end body with "Signed-off-by: Their Name <their e-mail address on GitHub>"';
  throw new FerruleError("invalid", `${repository.full_name} requires a sign-off on each commit`, fix);
}

export const hasChangeId = ({ message }: GitCommit, id: string) => message.trimEnd().endsWith(trailer(id));

export async function headOf(api: Api, repo: Repo, branch: string): Promise<string | undefined> {
  return (
    await unless(
      api.get("GET /repos/{owner}/{repo}/git/ref/{ref}", { ...repo, ref: `heads/${branch}` }),
      "not_found",
    )
  )?.object.sha;
}

export async function tipOf(api: Api, repo: Repo, branch: string): Promise<GitCommit | undefined> {
  const commit_sha = await headOf(api, repo, branch);
  return commit_sha
    ? api.get("GET /repos/{owner}/{repo}/git/commits/{commit_sha}", { ...repo, commit_sha })
    : undefined;
}

/** Loads the default branch's last commit, without waiting for that branch's name. */
export async function defaultTip(api: Api, repo: Repo): Promise<GitCommit | undefined> {
  const [latest] = await api.get("GET /repos/{owner}/{repo}/commits", { ...repo, per_page: 1 });
  return latest && { ...latest.commit, sha: latest.sha };
}
