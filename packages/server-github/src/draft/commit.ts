import { createHash } from "node:crypto";
import { unless } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import type { Repo } from "../api/types.ts";
import { type Change, treeEntries } from "./changes.ts";
import type { GitCommit } from "./snapshot.ts";

/** Names a request by what it asks for, so that a repeated call finds the work of the first. */
export const changeId = (request: unknown) =>
  createHash("sha256").update(JSON.stringify(request)).digest("hex").slice(0, 10);

const trailer = (id: string) => `Ferrule-Change: ${id}`;
export const commitMessage = (title: string, body: string | undefined, id: string) =>
  [title, body, trailer(id)].filter(Boolean).join("\n\n");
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

/** The default branch's tip, which can be asked for before that branch's name is known. */
export async function defaultTip(api: Api, repo: Repo): Promise<GitCommit | undefined> {
  const [latest] = await api.get("GET /repos/{owner}/{repo}/commits", { ...repo, per_page: 1 });
  return latest && { ...latest.commit, sha: latest.sha };
}

/** A commit that no branch points at yet, and so one that changes nothing for anyone. */
export async function makeCommit(
  api: Api,
  repo: Repo,
  parent: GitCommit,
  changes: readonly Change[],
  message: string,
): Promise<string> {
  const tree = await api.write("POST /repos/{owner}/{repo}/git/trees", {
    ...repo,
    base_tree: parent.tree.sha,
    tree: await treeEntries(api, repo, changes),
  });
  const params = { ...repo, message, tree: tree.sha, parents: [parent.sha] };
  return (await api.write("POST /repos/{owner}/{repo}/git/commits", params)).sha;
}

export const pointsAt = (api: Api, repo: Repo, branch: string, sha: string) => async () =>
  (await headOf(api, repo, branch)) === sha || undefined;
