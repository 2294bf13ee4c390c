// Carries out one issue's update. Each step that succeeds is added to `done`, for the reply or a later error.
import { FerruleError, oneLine } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { all } from "../api/pages.ts";
import { type Schema, same } from "../api/types.ts";
import { labelList, labelName, people, words } from "../render/common.ts";
import { stateOf } from "../render/rows.ts";
import { DROPPED_BECAUSE, dropped, hasLabel } from "./applied.ts";
import type { Plan } from "./plan.ts";

const ISSUE = "GET /repos/{owner}/{repo}/issues/{issue_number}";

const toAdd = ({ labels }: Plan, issue: Schema<"issue">) =>
  labels.filter((name) => !hasLabel(issue.labels, name));
const toRemove = ({ removeLabels }: Plan, issue: Schema<"issue">) =>
  issue.labels.map(labelName).filter((name) => hasLabel(removeLabels, name));
const hasFields = ({ fields }: Plan) => Object.values(fields).some((value) => value !== undefined);

/** Counts the writes that an issue's own fields take when its labels go one by one. */
export const separateWrites = (plan: Plan) =>
  Math.min(1, toAdd(plan, plan.issue).length) + toRemove(plan, plan.issue).length + Number(hasFields(plan));

/**
 * Sets an issue's own fields and describes the result. Labels go one by one, so that what someone else adds meanwhile
 * is kept. With `inOneWrite` they go as a new set, made from the issue as it is just before.
 */
export async function updateFields(
  api: Api,
  plan: Plan,
  inOneWrite: boolean,
  done: string[],
): Promise<string> {
  const { fields } = plan;
  const at = { ...plan.at, issue_number: plan.issue.number };
  const lookFor = (holds: (issue: Schema<"issue">) => boolean) => async () => {
    const now = await api.get(ISSUE, at);
    return holds(now) ? now : undefined;
  };
  const isMerged = inOneWrite && separateWrites(plan) > 1;
  let issue = isMerged ? await api.get(ISSUE, at) : plan.issue;
  const [added, removed] = [toAdd(plan, issue), toRemove(plan, issue)];
  const setLabels = (answer: Schema<"label">[] | Schema<"issue">, step: string) => {
    issue = Array.isArray(answer) ? { ...issue, labels: answer } : answer;
    done.push(step);
  };
  if (!isMerged && added.length > 0) {
    const look = lookFor((now) => toAdd(plan, now).length === 0);
    setLabels(
      await api.write(
        "POST /repos/{owner}/{repo}/issues/{issue_number}/labels",
        { ...at, labels: added },
        look,
      ),
      "adding labels",
    );
  }
  for (const name of isMerged ? [] : removed) {
    const look = lookFor((now) => !hasLabel(now.labels, name));
    setLabels(
      await api.write(
        "DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}",
        { ...at, name },
        look,
      ),
      `removing ${name}`,
    );
  }
  const ignoredIn = (now: Schema<"issue">) => [
    ...dropped(now, { ...fields, labels: plan.labels }),
    ...toRemove(plan, now).map((name) => `removing ${oneLine(name)}`),
    ...((fields.state ?? now.state) === now.state ? [] : ["the state"]),
  ];
  if (isMerged || hasFields(plan)) {
    const labels = isMerged
      ? [...issue.labels.map(labelName).filter((name) => !removed.includes(name)), ...added]
      : undefined;
    const look = lookFor(
      (now) =>
        (fields.title ?? now.title) === now.title &&
        (fields.body ?? now.body ?? "") === (now.body ?? "") &&
        ignoredIn(now).length === 0,
    );
    issue = await api.write(
      "PATCH /repos/{owner}/{repo}/issues/{issue_number}",
      { ...at, ...fields, labels },
      look,
    );
  }
  const result = words(
    stateOf(issue),
    plan.original && issue.state_reason === "duplicate" && `of ${plan.original.name}`,
    labelList(issue.labels),
    people("assigned", issue.assignees) || (fields.assignees && "unassigned"),
    fields.milestone !== undefined && `milestone ${oneLine(issue.milestone?.title ?? "none")}`,
    fields.type !== undefined && `type ${oneLine(issue.type?.name ?? "none")}`,
    fields.title !== undefined && "(new title)",
    fields.body !== undefined && "(new body)",
  );
  const ignored = ignoredIn(issue);
  if (ignored.length === 0) return result;
  throw new FerruleError(
    "denied",
    `GitHub ignored ${ignored.join(", ")}; it is now ${result}`,
    DROPPED_BECAUSE,
  );
}

/** Sets an issue's parent, its blockers and, for a pull request, its reviewers. */
export async function updateRelations(api: Api, plan: Plan, done: string[]): Promise<void> {
  const { issue, parent, oldParent, addBlockers, removeBlockers } = plan;
  const at = { ...plan.at, issue_number: issue.number };
  const sub_issue_id = Number(issue.id);
  if (parent) {
    const params = { ...parent.at, issue_number: parent.issue.number, sub_issue_id, replace_parent: true };
    const isNew = oldParent?.name !== parent.name;
    if (isNew) await api.write("POST /repos/{owner}/{repo}/issues/{issue_number}/sub_issues", params);
    done.push(words(`parent ${parent.name}`, isNew && oldParent && `(was ${oldParent.name})`));
  } else if (oldParent) {
    await api.write("DELETE /repos/{owner}/{repo}/issues/{issue_number}/sub_issue", {
      ...oldParent.at,
      issue_number: oldParent.issue.number,
      sub_issue_id,
    });
    done.push("no parent");
  }
  // GitHub refuses to add a blocker twice, or to remove one that is not there.
  const route = "/repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by";
  const blockers =
    addBlockers.length + removeBlockers.length > 0 ? await all(api, `GET ${route}`, at, "blocker") : [];
  const blocks = ({ id }: Schema<"issue">) => blockers.some((each) => each.id === id);
  for (const { issue: other, name } of addBlockers) {
    if (!blocks(other)) await api.write(`POST ${route}`, { ...at, issue_id: Number(other.id) });
    done.push(`blocked by ${name}`);
  }
  for (const { issue: other, name } of removeBlockers) {
    if (blocks(other)) await api.write(`DELETE ${route}/{issue_id}`, { ...at, issue_id: Number(other.id) });
    done.push(`not blocked by ${name}`);
  }
  if (plan.reviewers.length > 0) await requestReviews(api, plan, done);
}

/** A name with a slash is a team's. */
async function requestReviews(
  api: Api,
  { at, issue, reviewers: names }: Plan,
  done: string[],
): Promise<void> {
  const reviewers = names.filter((name) => !name.includes("/"));
  const team_reviewers = names.flatMap((name) => name.split("/")[1] ?? []);
  const params = { ...at, pull_number: issue.number, reviewers, team_reviewers };
  const pull = await api.write("POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers", params);
  // A team that assigns reviews by itself is replaced by its members, so only people can be checked.
  const ignored = reviewers.filter(
    (name) => !pull.requested_reviewers?.some(({ login }) => same(login, name)),
  );
  const asked = names.filter((name) => !ignored.includes(name));
  if (asked.length > 0) done.push(`review asked of @${asked.join(" @")}`);
  if (ignored.length > 0)
    throw new FerruleError(
      "denied",
      `GitHub did not ask @${ignored.join(" @")} for a review`,
      "A reviewer must have access to the repository",
    );
}
