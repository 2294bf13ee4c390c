// Says what keeps an open pull request from being merged.
import { count, oneLine, unless } from "@ferrule/core";
import { nodesOf } from "../api/answers.ts";
import type { Api } from "../api/client.ts";
import type { Repo, Schema } from "../api/types.ts";
import { type Check, failed, isPending } from "../ci/checks.ts";
import { rows } from "../render/common.ts";

/** In these states GitHub would merge, whatever else is red. */
const canMerge = (pull: Schema<"pull-request">) =>
  /^(?:clean|unstable|has_hooks)$/.test(pull.mergeable_state);

/** A branch's rules come from its protection, which GraphQL shows, and from rulesets, which REST shows. */
async function loadRules(api: Api, repo: Repo, pull: Schema<"pull-request">) {
  const params = { ...repo, branch: pull.base.ref, per_page: 100 };
  const [answer, rulesets] = await Promise.all([
    api.hasToken || !canMerge(pull)
      ? api.optional(
          "required reviews and the merge queue",
          api.graphql("mergeState", { ...repo, number: pull.number }),
        )
      : undefined,
    // A plan without rulesets answers 403, and an older server 404.
    canMerge(pull)
      ? []
      : api.optional(
          "the base's rulesets",
          unless(api.get("GET /repos/{owner}/{repo}/rules/branches/{branch}", params), "denied", "not_found"),
        ),
  ]);
  const state = answer?.repository?.pullRequest;
  const protection = state?.baseRef?.refUpdateRule;
  const reviewRules =
    rulesets?.flatMap((rule) => (rule.type === "pull_request" && rule.parameters) || []) ?? [];
  return {
    state,
    requiredChecks: new Set([
      ...nodesOf(state?.statusCheckRollup?.contexts).flatMap(({ name, isRequired }) =>
        isRequired ? name : [],
      ),
      ...(protection?.requiredStatusCheckContexts?.filter((name) => name !== null) ?? []),
      ...(rulesets ?? []).flatMap(
        (rule) =>
          (rule.type === "required_status_checks" &&
            rule.parameters?.required_status_checks.map(({ context }) => context)) ||
          [],
      ),
    ]),
    approvals: Math.max(
      protection?.requiredApprovingReviewCount ?? 0,
      ...reviewRules.map((rule) => rule.required_approving_review_count),
    ),
    needsResolution:
      protection?.requiresConversationResolution ||
      reviewRules.some((rule) => rule.required_review_thread_resolution),
  };
}

export async function blockerRows(
  api: Api,
  repo: Repo,
  pull: Schema<"pull-request">,
  loadingChecks: Promise<Check[] | undefined>,
): Promise<string> {
  if (pull.state !== "open") return "";
  const [{ state, requiredChecks, approvals, needsResolution }, checks] = await Promise.all([
    loadRules(api, repo, pull),
    loadingChecks,
  ]);
  const unmet = [...requiredChecks].flatMap((name) => {
    const runs = checks?.filter((check) => check.name === name) ?? [];
    const problem =
      runs.length === 0
        ? "no result seen"
        : runs.find((check) => failed(check.state) || isPending(check))?.state;
    return problem ? `required check ${oneLine(name)} (${problem})` : [];
  });
  const rules = [
    pull.mergeable === false && "conflicts",
    pull.mergeable_state === "behind" && "being behind its base",
    ...unmet,
    state?.reviewDecision === "CHANGES_REQUESTED" && "requested changes",
    state?.reviewDecision === "REVIEW_REQUIRED" &&
      `required review${approvals > 0 ? ` (${count(approvals, "approval")} in all)` : ""}`,
    needsResolution &&
      nodesOf(state?.reviewThreads).some(({ isResolved }) => !isResolved) &&
      "unresolved threads",
  ];
  const reasons = [pull.draft && "being a draft", ...(canMerge(pull) ? [] : rules)].filter(Boolean);
  if (reasons.length === 0 && pull.mergeable_state === "blocked")
    reasons.push("a rule that GitHub does not name here");
  const queued = state?.mergeQueueEntry;
  return rows(
    reasons.length > 0 && `blocked by: ${reasons.join("; ")}`,
    queued && `in the merge queue at position ${queued.position} (${queued.state.toLowerCase()})`,
  );
}
