import { oneLine } from "@ferrule/core";
import { same } from "../api/types.ts";
import { type Label, labelName, type Person } from "../render/common.ts";

interface Marks {
  labels?: readonly Label[] | undefined;
  assignees?: readonly Person[] | null | undefined;
}

export const logins = (names: readonly string[] | undefined, viewer: string) =>
  names?.map((name) => (name === "@me" ? viewer : name.replace(/^@/, "")));

export const hasLabel = ({ labels = [] }: Marks, name: string) =>
  labels.some((label) => same(labelName(label), name));

/** GitHub drops labels and assignees that it will not set, and still answers with success. */
export function dropped(
  issue: Marks,
  labels: readonly string[] = [],
  assignees?: readonly string[],
): string[] {
  const assigned = (issue.assignees ?? []).map((person) => person?.login ?? "");
  const lacking = (list: readonly string[], from: readonly string[]) =>
    list.filter((a) => !from.some((b) => same(a, b)));
  return [
    ...labels.filter((name) => !hasLabel(issue, name)).map((name) => `label ${name}`),
    ...lacking(assignees ?? [], assigned).map((name) => `assigning @${name}`),
    ...lacking(assigned, assignees ?? assigned).map((name) => `unassigning @${name}`),
  ].map(oneLine);
}

export const DROPPED_BECAUSE = "That takes push access, and an assignee must have access too";
