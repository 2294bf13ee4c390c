import { FerruleError, isFerruleError } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import type { Repo, Schema } from "../api/types.ts";
import { labelList, labelName, people, words } from "../render/common.ts";
import { stateOf } from "../render/rows.ts";
import { DROPPED_BECAUSE, dropped, hasLabel } from "./applied.ts";

export interface Update {
  title?: string | undefined;
  body?: string | undefined;
  state?: "open" | "closed" | "not_planned" | undefined;
  add_labels?: string[] | undefined;
  remove_labels?: string[] | undefined;
  assignees?: string[] | undefined;
}

/** Labels go one by one, not as a new set, so that what someone else adds meanwhile is kept. */
export async function updateIssue(
  api: Api,
  repo: Repo,
  before: Schema<"issue">,
  update: Update,
): Promise<string> {
  const { title, body, state, add_labels = [], remove_labels = [], assignees } = update;
  const at = { ...repo, issue_number: before.number };
  const lookFor = (holds: (issue: Schema<"issue">) => boolean) => async () => {
    const now = await api.get("GET /repos/{owner}/{repo}/issues/{issue_number}", at);
    return holds(now) ? now : undefined;
  };
  let issue = before;
  const done: string[] = [];
  const setLabels = (answer: Schema<"label">[] | Schema<"issue">, step: string) => {
    issue = Array.isArray(answer) ? { ...issue, labels: answer } : answer;
    done.push(step);
  };
  try {
    const labels = add_labels.filter((name) => !hasLabel(issue, name));
    if (labels.length > 0) {
      const look = lookFor((now) => labels.every((name) => hasLabel(now, name)));
      setLabels(
        await api.write("POST /repos/{owner}/{repo}/issues/{issue_number}/labels", { ...at, labels }, look),
        "adding labels",
      );
    }
    for (const name of issue.labels
      .map(labelName)
      .filter((name) => hasLabel({ labels: remove_labels }, name))) {
      const route = "DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}";
      setLabels(
        await api.write(
          route,
          { ...at, name },
          lookFor((now) => !hasLabel(now, name)),
        ),
        `removing ${name}`,
      );
    }
    if ([title, body, state, assignees].some((value) => value !== undefined)) {
      const closing =
        state === "not_planned" ? ({ state: "closed", state_reason: state } as const) : { state };
      const isApplied = (now: Schema<"issue">) =>
        (title ?? now.title) === now.title &&
        (body ?? now.body ?? "") === (now.body ?? "") &&
        (closing.state ?? now.state) === now.state &&
        dropped(now, [], assignees).length === 0;
      const route = "PATCH /repos/{owner}/{repo}/issues/{issue_number}";
      issue = await api.write(route, { ...at, title, body, assignees, ...closing }, lookFor(isApplied));
    }
  } catch (error) {
    if (done.length === 0 || !isFerruleError(error)) throw error;
    throw new FerruleError(error.kind, `${error.what}, after ${done.join(" and ")}`, error.fix);
  }
  const now = words(
    stateOf(issue),
    labelList(issue.labels),
    people("assigned", issue.assignees) || (assignees && "unassigned"),
    title !== undefined && "(new title)",
    body !== undefined && "(new body)",
  );
  const ignored = dropped(issue, add_labels, assignees);
  if (ignored.length === 0) return now;
  throw new FerruleError("denied", `GitHub ignored ${ignored.join(", ")}; it is now ${now}`, DROPPED_BECAUSE);
}
