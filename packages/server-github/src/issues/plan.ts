// Works out and checks one issue's update without writing anything.
import { FerruleError } from "@ferrule/core";
import { repoOf, same } from "../api/types.ts";
import type { Context } from "../define.ts";
import { whyNotDraft } from "../policy/approval.ts";
import { refuseMergeLabels, requirePullLabels } from "../policy/outgoing.ts";
import { invalid } from "../references/names.ts";
import { stateOf } from "../render/rows.ts";
import type { Located, Lookup } from "./lookup.ts";

/** An empty milestone, type or parent clears it. */
export interface Update {
  title?: string | undefined;
  body?: string | undefined;
  state?: "open" | "closed" | "not_planned" | undefined;
  add_labels?: string[] | undefined;
  remove_labels?: string[] | undefined;
  assignees?: string[] | undefined;
  reviewers?: string[] | undefined;
  milestone?: string | undefined;
  type?: string | undefined;
  parent?: string | undefined;
  duplicate_of?: string | undefined;
  add_blockers?: string[] | undefined;
  remove_blockers?: string[] | undefined;
}

export type Plan = Awaited<ReturnType<typeof planUpdate>>;

const FOR_ISSUES_ONLY = ["type", "parent", "duplicate_of", "add_blockers", "remove_blockers"] as const;
/** Each of these can tell a bot to merge. */
const FOR_OUR_DRAFTS_ONLY = ["title", "body", "state", "milestone"] as const;

export async function planUpdate(context: Context, lookup: Lookup, given: string, update: Update) {
  const target = await lookup.issue(given);
  const { at, issue, name } = target;
  const related = async (reference: string) => {
    const found = await lookup.issue(reference, at);
    if (found.name === name || found.issue.pull_request)
      throw invalid(`${name} cannot be related to ${found.name}`, "Name another issue");
    return found;
  };
  const [, oldRepo, oldNumber] =
    (update.parent !== undefined && /^(.*)\/issues\/(\d+)$/.exec(issue.parent_issue_url ?? "")) || [];
  if (issue.pull_request) await checkPull(context, target, update);
  else if (update.reviewers) throw invalid(`${name} is an issue, which has no reviewers`, "Use assignees");
  const [labels = [], milestone, parent, oldParent, original, addBlockers, removeBlockers] =
    await Promise.all([
      lookup.labels(at, update.add_labels),
      lookup.milestone(at, update.milestone),
      update.parent ? related(update.parent) : undefined,
      oldRepo && oldNumber ? lookup.issue(oldNumber, repoOf(oldRepo)) : undefined,
      update.duplicate_of ? related(update.duplicate_of) : undefined,
      Promise.all((update.add_blockers ?? []).map(related)),
      Promise.all((update.remove_blockers ?? []).map(related)),
    ]);
  const reason = original
    ? ("duplicate" as const)
    : update.state === "not_planned"
      ? update.state
      : undefined;
  if (reason && issue.state === "closed" && (original || issue.state_reason !== reason)) {
    const what = `${name} is already ${stateOf(issue)}, and GitHub takes a reason only as it closes an issue`;
    throw new FerruleError("conflict", what, "Reopen it first");
  }
  const fields = {
    title: update.title,
    body: update.body,
    state: reason ? ("closed" as const) : (update.state as "open" | "closed" | undefined),
    state_reason: reason,
    duplicate_issue_id: original && Number(original.issue.id),
    assignees: update.assignees,
    milestone,
    type: update.type === "" ? null : update.type,
  };
  // A relation shows on the other issue too, so it is a write there.
  const touched = [target, parent, oldParent, original, ...addBlockers, ...removeBlockers].filter(
    (each) => !!each,
  );
  return {
    ...target,
    fields,
    labels,
    removeLabels: update.remove_labels ?? [],
    reviewers: update.reviewers ?? [],
    parent,
    oldParent,
    original,
    addBlockers,
    removeBlockers,
    touched,
  };
}

/** The issue routes reach pull requests too, where a label or a title can tell a bot to merge. */
async function checkPull(
  { api, pullLabels }: Context,
  { at, issue, name }: Located,
  update: Update,
): Promise<void> {
  const issueOnly = FOR_ISSUES_ONLY.find((key) => update[key] !== undefined);
  if (issueOnly) throw invalid(`${name} is a pull request, which takes no ${issueOnly}`, "Name an issue");
  const foreign = update.reviewers?.find(
    (each) => each.includes("/") && !same(each.replace(/\/[^/]+$/, ""), at.owner),
  );
  if (foreign) throw invalid(`${foreign} is not a team of ${at.owner}`, `Write ${at.owner}/team`);
  const pull = await api.get("GET /repos/{owner}/{repo}/pulls/{pull_number}", {
    ...at,
    pull_number: issue.number,
  });
  refuseMergeLabels(update.add_labels);
  const problem = whyNotDraft(pull, await api.viewer());
  if (!problem) return;
  const refused = FOR_OUR_DRAFTS_ONLY.find((key) => update[key] !== undefined);
  if (refused) {
    throw new FerruleError(
      "denied",
      `${name} ${problem}, and this server changes the ${refused} of only its own open drafts`,
      "Leave that to a person",
    );
  }
  requirePullLabels(
    [...(update.add_labels ?? []), ...(update.remove_labels ?? [])],
    pullLabels,
    `${name} ${problem}`,
  );
}
