import { oneLine } from "@ferrule/core";
import { type Schema, same } from "../api/types.ts";
import { type Label, labelName } from "../render/common.ts";

export const logins = (names: readonly string[] | undefined, viewer: string) =>
  names?.map((name) => (name === "@me" ? viewer : name.replace(/^@/, "")));

export const hasLabel = (labels: readonly Label[] | undefined, name: string) =>
  !!labels?.some((label) => same(labelName(label), name));

interface Asked {
  labels?: readonly string[] | undefined;
  assignees?: readonly string[] | undefined;
  milestone?: number | null | undefined;
  type?: string | null | undefined;
}

/** Names what was asked for and is not on the issue. GitHub drops what it will not set, and still answers with success. */
export function dropped(
  issue: Schema<"issue">,
  { labels = [], assignees, milestone, type }: Asked,
): string[] {
  const assigned = (issue.assignees ?? []).map((person) => person?.login ?? "");
  const lacking = (list: readonly string[], from: readonly string[]) =>
    list.filter((a) => !from.some((b) => same(a, b)));
  return [
    ...labels.filter((name) => !hasLabel(issue.labels, name)).map((name) => `label ${name}`),
    ...lacking(assignees ?? [], assigned).map((name) => `assigning @${name}`),
    ...lacking(assigned, assignees ?? assigned).map((name) => `unassigning @${name}`),
    ...(milestone !== undefined && milestone !== (issue.milestone?.number ?? null) ? ["the milestone"] : []),
    ...(type !== undefined && !same(issue.type?.name ?? "", type ?? "") ? ["the type"] : []),
  ].map(oneLine);
}

export const DROPPED_BECAUSE = "That takes push access, and an assignee must have access too";
