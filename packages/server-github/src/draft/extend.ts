import { FerruleError } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { all } from "../api/pages.ts";
import { BRANCH_PREFIX } from "../api/routes.ts";
import { nameOf, type Repo, repoOf, same } from "../api/types.ts";
import type { Context } from "../define.ts";
import { approveWrite, requireDraft, writerAndRepository } from "../policy/approval.ts";
import { rows, short } from "../render/common.ts";
import { approvalText, planChanges, type RequestedChanges, summarize } from "./changes.ts";
import { changeId, commitMessage, hasChangeId, requireSignOff, tipOf } from "./commit.ts";
import type { Proposal } from "./open.ts";
import { pushCommit, requiresSignatures } from "./push.ts";

/** Adds a commit to one of our drafts. */
export async function extendDraft(
  context: Context,
  { repo, title, body }: Proposal,
  pull_number: number,
  wanted: RequestedChanges,
): Promise<string> {
  const { api } = context;
  const [{ viewer, repository }, pull] = await Promise.all([
    writerAndRepository(context, repo),
    api.get("GET /repos/{owner}/{repo}/pulls/{pull_number}", { ...repo, pull_number }),
  ]);
  const name = `${repository.full_name}#${pull_number}`;
  requireDraft(pull, repository.at, "add to", viewer);
  const branch = pull.head.ref;
  const home = repoOf(pull.head.repo?.full_name ?? "");
  const inFork = !same(nameOf(home), repository.full_name);
  if (!branch.startsWith(BRANCH_PREFIX) || (inFork && !same(home.owner, viewer))) {
    const what = `${name} is on ${pull.head.label ?? branch}, and this server commits only to its own ${BRANCH_PREFIX} branches`;
    throw new FerruleError("denied", what, "Open a new draft with that branch as its base");
  }
  if (inFork) api.allowRelated(home);
  const [parent, fork] = await Promise.all([
    tipOf(api, home, branch),
    inFork ? api.repository(home) : undefined,
  ]);
  if (!parent) throw new FerruleError("not_found", `The branch of ${name} is gone`, "Open a new draft");
  const id = changeId([title, wanted]);
  if (hasChangeId(parent, id)) return `Already in ${name} as ${short(parent.sha)}`;

  const upstream = (fork ?? repository).parent?.full_name;
  const places = new Set([repository.full_name, nameOf(home), ...(upstream ? [upstream] : [])]);
  // The repository that this one was forked from is only looked at, and may be outside --repo.
  if (upstream) api.allowRelated(repoOf(upstream));
  const checkBranch = () => requireOnlyOurs(api, [...places].map(repoOf), home, branch, viewer);
  requireSignOff(repository, body);
  const [changes, needsSignature] = await Promise.all([
    planChanges(api, home, parent, wanted),
    requiresSignatures(api, repository.at, pull.base.ref),
    checkBranch(),
  ]);
  approveWrite(
    context,
    [repository],
    `Add a commit to the draft ${name}`,
    approvalText({ title, body }, changes, wanted),
  );
  api.allowWrites(home);

  const message = commitMessage(title, body, id);
  // The branch is checked again, since uploading takes time.
  const sha = await pushCommit(api, {
    home,
    branch,
    from: parent.sha,
    parent,
    changes,
    message,
    needsSignature,
    lastCheck: checkBranch,
  });
  return rows(
    `Added ${short(sha)} to the draft ${name} ${pull.html_url}`,
    await summarize(changes, api.leftOut),
  );
}

/** Throws unless only our drafts use the branch. A push changes every pull request from it or into it. */
async function requireOnlyOurs(
  api: Api,
  places: readonly Repo[],
  home: Repo,
  branch: string,
  viewer: string,
) {
  const open = (repo: Repo, filter: { head: string } | { base: string }) =>
    all(api, "GET /repos/{owner}/{repo}/pulls", { ...repo, ...filter, state: "open" }, "pull request");
  await Promise.all([
    ...places.map(async (repo) => {
      for (const pull of await open(repo, { head: `${home.owner}:${branch}` }))
        requireDraft(pull, repo, "push to", viewer);
    }),
    open(home, { base: branch }).then(([stacked]) => {
      if (!stacked) return;
      const what = `${branch} is the base of ${nameOf(home)}#${stacked.number}, so it is no longer this server's alone`;
      throw new FerruleError("denied", what, "Open a new draft");
    }),
  ]);
}
