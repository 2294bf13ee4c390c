import { exactName, FerruleError, isFerruleError, once, unless } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { BRANCH_PREFIX } from "../api/routes.ts";
import { nameOf, type Repo, same } from "../api/types.ts";
import type { Context } from "../define.ts";
import { approveWrite, writerAndRepository } from "../policy/approval.ts";
import { compare } from "../pulls/patch.ts";
import { rows, short } from "../render/common.ts";
import { stateOf } from "../render/rows.ts";
import { approvalText, planChanges, type RequestedChanges, summarize } from "./changes.ts";
import {
  authorTrailers,
  changeId,
  commitMessage,
  defaultTip,
  hasChangeId,
  headOf,
  requireSignOff,
  tipOf,
} from "./commit.ts";
import { forkOf, needsFork } from "./fork.ts";
import { pushCommit, requiresSignatures } from "./push.ts";

export interface Proposal {
  repo: Repo;
  title: string;
  body: string | undefined;
  base: string | undefined;
}

const noBranch = (repo: Repo, branch: string) =>
  new FerruleError(
    "not_found",
    `${nameOf(repo)} has no branch ${branch}`,
    "Check the name, or push it first",
  );

function branchFor(title: string, id: string): string {
  const letters = title.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  const slug = letters
    .match(/[a-z\d]+/g)
    ?.slice(0, 5)
    .join("-")
    .slice(0, 40);
  return `${BRANCH_PREFIX}${slug ? `${slug}-` : ""}${id}`;
}

async function pullsFrom(api: Api, repo: Repo, head: string, state: "open" | "all") {
  const pulls = await api.get("GET /repos/{owner}/{repo}/pulls", { ...repo, head, state });
  // GitHub answers a filter that it cannot read with every pull request.
  return pulls.filter((pull) => head.endsWith(`:${pull.head.ref}`));
}

async function isAncestor(api: Api, repo: Repo, commit: string, of: string): Promise<boolean> {
  if (commit === of) return true;
  return (await unless(compare(api, repo, `${of}...${commit}`), "not_found"))?.ahead_by === 0;
}

/** Makes one commit on a new branch, and a draft for it. Each step finds what an interrupted call has done. */
export async function draftFromChanges(
  context: Context,
  proposal: Proposal,
  wanted: RequestedChanges,
): Promise<string> {
  const { api } = context;
  const { title, body } = proposal;
  const tip = once(() =>
    proposal.base ? tipOf(api, proposal.repo, proposal.base) : defaultTip(api, proposal.repo),
  );
  void tip();
  const { viewer, repository } = await writerAndRepository(context, proposal.repo);
  const { at, full_name } = repository;
  const base = proposal.base ?? repository.default_branch;
  const trailers = authorTrailers(body);
  const id = changeId([base, title, wanted, ...trailers]);
  const branch = branchFor(title, id);
  const viaFork = needsFork(repository, viewer);
  const head = `${viaFork ? viewer : at.owner}:${branch}`;

  const plan = once(async () => {
    const parent = await tip();
    if (!parent) throw noBranch(at, base);
    return { parent, changes: await planChanges(api, at, parent, wanted) };
  });
  void plan();
  const [[earlier], pushedUpstream, needsSignature] = await Promise.all([
    pullsFrom(api, at, head, "all"),
    viaFork ? undefined : tipOf(api, at, branch),
    requiresSignatures(api, at, base),
  ]);
  if (earlier?.state === "open")
    return `Already open (${stateOf(earlier)}): ${full_name}#${earlier.number} ${earlier.html_url}`;
  if (earlier) {
    const what = `This very change was ${full_name}#${earlier.number}, which is ${stateOf(earlier)}`;
    throw new FerruleError("conflict", what, "To propose it again, give another title");
  }
  requireSignOff(repository, body);
  const { parent, changes } = await plan();
  const action = `Open a draft pull request in ${full_name}, into ${base}${viaFork ? `, through a fork owned by ${viewer}` : ""}`;
  approveWrite(context, [repository], action, approvalText(proposal, changes, wanted));

  const home = viaFork ? await forkOf(context, at) : at;
  const pushed = viaFork ? await tipOf(api, home, branch) : pushedUpstream;
  const isDone = pushed && hasChangeId(pushed, id);
  // A signed commit needs its branch first, so an interrupted call may have left one with no commit of its own.
  if (pushed && !isDone && !(await isAncestor(api, at, pushed.sha, parent.sha))) {
    throw new FerruleError("conflict", `${branch} exists and holds other work`, "Give another title");
  }
  const message = commitMessage(title, trailers.join("\n"), id);
  const push = { home, branch, from: pushed?.sha, parent, changes, message, needsSignature };
  const sha = isDone
    ? pushed.sha
    : await pushCommit(api, push).catch((error: unknown) => {
        if (!viaFork || !isFerruleError(error, "not_found")) throw error;
        // GitHub answers 404 when the commits that a fork lacks change a workflow, and the token may not.
        const fix = "The person can press Sync fork on GitHub, or give the token the workflow scope";
        throw new FerruleError(
          "conflict",
          `The fork ${nameOf(home)} seems too far behind ${full_name} to take a branch`,
          fix,
        );
      });
  const opened = await openDraft(api, at, { title, body, base, head }).catch((error: unknown) => {
    if (!isFerruleError(error)) throw error;
    throw new FerruleError(
      error.kind,
      error.what,
      `${error.fix}. The commit is on ${branch}, which the same call would reuse`,
    );
  });
  return rows(opened, `${short(sha)} on ${viaFork ? head : branch}`, await summarize(changes, api.leftOut));
}

/** Opens a draft for a branch that a person has pushed. Nothing is committed. */
export async function draftFromBranch(context: Context, proposal: Proposal, given: string): Promise<string> {
  const { api } = context;
  const { title, body } = proposal;
  const { viewer, repository } = await writerAndRepository(context, proposal.repo);
  const { at, full_name } = repository;
  const base = proposal.base ?? repository.default_branch;
  const head = given.includes(":") ? given : `${at.owner}:${given}`;
  const [owner = "", branch = ""] = head.split(":");
  // The draft would show the contents of someone else's fork.
  if (!same(owner, viewer)) context.scope.check(`${owner}/${at.repo}`);
  const [open, exists] = await Promise.all([
    pullsFrom(api, at, head, "open"),
    !same(owner, at.owner) || headOf(api, at, branch),
  ]);
  const earlier = open.find((pull) => pull.base.ref === base);
  if (earlier)
    return `Already open (${stateOf(earlier)}): ${full_name}#${earlier.number} ${earlier.html_url}`;
  if (!exists) throw noBranch(at, branch);
  approveWrite(
    context,
    [repository],
    `Open a draft pull request in ${full_name}, from ${exactName(given)} into ${base}`,
    rows(title, body && `\n${body}`),
  );
  return openDraft(api, at, { title, body, base, head });
}

async function openDraft(
  api: Api,
  repo: Repo,
  fields: { title: string; body: string | undefined; base: string; head: string },
) {
  const look = async () =>
    (await pullsFrom(api, repo, fields.head, "open")).find(({ base }) => base.ref === fields.base);
  const pull = await api
    .write("POST /repos/{owner}/{repo}/pulls", { ...repo, ...fields, draft: true }, look)
    .catch((error: unknown) => {
      if (!isFerruleError(error, "invalid") || !/draft pull requests are not/i.test(error.what)) throw error;
      const what = `${nameOf(repo)} does not allow drafts, and this server opens nothing else`;
      throw new FerruleError("denied", what, "The person can open the pull request");
    });
  const name = `${nameOf(repo)}#${pull.number}`;
  if (pull.draft === true) return `Opened draft ${name} ${pull.html_url}`;
  const closing = { ...repo, issue_number: pull.number, state: "closed" } as const;
  const outcome = await api.write("PATCH /repos/{owner}/{repo}/issues/{issue_number}", closing).then(
    () => "so it was closed",
    () => "and it could not be closed",
  );
  throw new FerruleError(
    "conflict",
    `GitHub opened ${name} as ready, not as a draft, ${outcome}`,
    "Tell the person",
  );
}
