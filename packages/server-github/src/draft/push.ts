// Puts a commit on one of our branches, signed where the repository requires that.

import { exactName, FerruleError, isFerruleError, unless } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { resultOrError } from "../api/errors.ts";
import { nameOf, type Repo } from "../api/types.ts";
import { type Change, treeEntries } from "./changes.ts";
import { headOf, tipOf } from "./commit.ts";
import type { GitCommit } from "./snapshot.ts";

export interface Push {
  /** The repository that holds the branch, which may be a fork. */
  home: Repo;
  branch: string;
  /** The commit that the branch is at, or nothing if it must be created. */
  from: string | undefined;
  parent: GitCommit;
  changes: readonly Change[];
  message: string;
  /** Whether the draft's base takes only signed commits. */
  needsSignature: boolean;
  /** Runs just before the branch moves, and throws to stop that. */
  lastCheck?: () => Promise<void>;
}

/** Whether a branch takes only signed commits. Where rules cannot be read, a push that breaks one says so. */
export async function requiresSignatures(api: Api, repo: Repo, branch: string): Promise<boolean> {
  const [rules, protection] = await Promise.all([
    unless(
      api.get("GET /repos/{owner}/{repo}/rules/branches/{branch}", { ...repo, branch, per_page: 100 }),
      "not_found",
      "denied",
    ),
    unless(
      api.graphql("signatures", { ...repo, ref: `refs/heads/${branch}` }),
      "not_found",
      "denied",
      "unavailable",
      "rate_limited",
    ),
  ]);
  return (
    !!rules?.some(({ type }) => type === "required_signatures") ||
    !!protection?.repository?.ref?.refUpdateRule?.requiresSignatures
  );
}

/** Gives the new commit's id. */
export async function pushCommit(api: Api, push: Push): Promise<string> {
  // The mutation that signs takes no file mode.
  const special = push.changes.find(
    ({ mode, old, deleted }) => !deleted && (mode !== "100644" || (old && old.mode !== mode)),
  );
  if (push.needsSignature && !special) return pushSigned(api, push);
  const why = `GitHub cannot sign a commit that changes an executable file (${exactName(special?.path ?? "")})`;
  const how = "Leave that file out, or let the person commit it";
  try {
    const sha = await pushUnsigned(api, push);
    if (push.needsSignature)
      api.leftOut(
        "the signature that the base branch requires",
        `since ${why}`,
        "The person must sign the commit before it is merged",
      );
    return sha;
  } catch (error) {
    if (!isFerruleError(error, "invalid", "conflict", "denied") || !/verified signature/i.test(error.what))
      throw error;
    if (special)
      throw new FerruleError("denied", `${nameOf(push.home)} takes only signed commits, and ${why}`, how);
    return pushSigned(api, push);
  }
}

async function pushUnsigned(api: Api, push: Push): Promise<string> {
  const { home, parent, changes, message } = push;
  const tree = await api.write("POST /repos/{owner}/{repo}/git/trees", {
    ...home,
    base_tree: parent.tree.sha,
    tree: await treeEntries(api, home, changes),
  });
  const params = { ...home, message, tree: tree.sha, parents: [parent.sha] };
  const { sha } = await api.write("POST /repos/{owner}/{repo}/git/commits", params);
  await push.lastCheck?.();
  await moveBranch(api, push, sha);
  return sha;
}

async function pushSigned(api: Api, push: Push): Promise<string> {
  const { home, branch, parent, changes, message } = push;
  await push.lastCheck?.();
  if (push.from !== parent.sha) await moveBranch(api, push, parent.sha);
  const [headline = "", ...paragraphs] = message.split("\n\n");
  const variables = {
    nameWithOwner: nameOf(home),
    branch,
    parent: parent.sha,
    message: { headline, body: paragraphs.join("\n\n") },
    additions: changes.flatMap(({ path, after }) =>
      after ? { path, contents: after.toString("base64") } : [],
    ),
    deletions: changes.flatMap(({ path, deleted }) => (deleted ? { path } : [])),
  };
  const answer = await resultOrError(api.graphql("signedCommit", variables));
  if (isFerruleError(answer) && answer.kind !== "unknown_outcome") throw answer;
  const sha = !isFerruleError(answer) && answer.createCommitOnBranch?.commit?.oid;
  if (sha) return sha;
  // The answer was lost. The commit is known by its last line, which holds the change's id.
  const tip = await tipOf(api, home, branch);
  if (
    tip &&
    tip.sha !== parent.sha &&
    tip.message.trim().endsWith(message.slice(message.lastIndexOf("\n") + 1))
  )
    return tip.sha;
  throw new FerruleError(
    "unknown_outcome",
    isFerruleError(answer) ? answer.what : `GitHub did not confirm the commit on ${branch}`,
    "Repeat the call, which is safe",
  );
}

async function moveBranch(api: Api, { home, branch, from }: Push, sha: string): Promise<void> {
  const look = async () => (await headOf(api, home, branch)) === sha || undefined;
  try {
    if (from)
      await api.write(
        "PATCH /repos/{owner}/{repo}/git/refs/{ref}",
        { ...home, ref: `heads/${branch}`, sha, force: false },
        look,
      );
    else
      await api.write(
        "POST /repos/{owner}/{repo}/git/refs",
        { ...home, ref: `refs/heads/${branch}`, sha },
        look,
      );
  } catch (error) {
    if (isFerruleError(error, "invalid") && /fast.forward/i.test(error.what)) {
      throw new FerruleError("conflict", `Someone pushed to ${branch} meanwhile`, "Repeat the call");
    }
    throw error;
  }
}
