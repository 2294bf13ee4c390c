import { batch, FerruleError, isFerruleError, oneLine, z } from "@ferrule/core";
import { resultOrError } from "../api/errors.ts";
import { nameOf } from "../api/types.ts";
import { type Context, tool } from "../define.ts";
import { hasLabel, logins } from "../issues/applied.ts";
import { locateIssue } from "../issues/read.ts";
import { type Update, updateIssue } from "../issues/update.ts";
import { approveWrite, type Repository, requireDraft } from "../policy/approval.ts";
import {
  Body,
  outgoing,
  refuseAgents,
  refuseCommands,
  refuseMergeLabels,
  Title,
} from "../policy/outgoing.ts";
import { Reference, Word } from "../references/names.ts";
import { rows } from "../render/common.ts";

export const updateIssues = tool({
  name: "update_issues",
  effect: "change",
  description:
    "Make one change to many issues, or to our own drafts. assignees replaces the list; [] clears it.",
  input: {
    issues: z.array(Reference).min(1).max(80),
    title: Title.optional(),
    body: Body.optional(),
    state: z.enum(["open", "closed", "not_planned"]).optional(),
    add_labels: z.array(Word).max(100).optional(),
    remove_labels: z.array(Word).max(100).optional(),
    assignees: z.array(Word).max(10).optional(),
  },
  target: ({ issues }) => issues,
  async run({ issues, ...asked }, context) {
    const given = [...new Set(issues)];
    const update = await checked(asked, given.length, context);
    const repositories = new Map<string, Promise<Repository>>();
    const items = await Promise.all(
      given.map(async (label) => ({
        label,
        found: await resultOrError(prepare(label, update, repositories, context)),
      })),
    );
    const ready = items.flatMap(({ found }) => (isFerruleError(found) ? [] : [found]));
    const changes = Object.entries(update).flatMap(([key, value]) =>
      value === undefined ? [] : [`${key}: ${[value].flat().join(", ") || "(none)"}`],
    );
    if (ready.length > 0)
      approveWrite(
        context,
        ready.map(({ repository }) => repository),
        `Update ${ready.map(({ name }) => name).join(", ")}`,
        changes.join("\n"),
      );

    return batch(
      items,
      async ({ found }) => {
        if (isFerruleError(found)) throw found;
        const { name, at, issue } = found;
        return rows(
          `${name} ${await updateIssue(context.api, at, issue, update)}`,
          update.title !== undefined && `title was: ${oneLine(issue.title)}`,
        );
      },
      { noun: "issue", label: ({ label }) => label },
    );
  },
});

async function checked(asked: Update, issues: number, { api }: Context): Promise<Update> {
  const { title, body, add_labels, remove_labels } = asked;
  const invalid = (what: string, fix: string) => new FerruleError("invalid", what, fix);
  if (Object.keys(asked).length === 0)
    throw invalid("There is nothing to change", "Give a title, body, state, labels or assignees");
  if (issues > 1 && (title ?? body) !== undefined)
    throw invalid("A title or body would overwrite several issues", "Give one issue");
  const both = add_labels?.find((name) => hasLabel({ labels: remove_labels }, name));
  if (both) throw invalid(`"${both}" is both added and removed`, "Choose one");
  refuseAgents(asked.assignees, add_labels);
  refuseCommands(title ?? "");
  return {
    ...asked,
    body: body && outgoing(body, api.host),
    assignees: logins(asked.assignees, await api.viewer()),
  };
}

async function prepare(
  given: string,
  update: Update,
  repositories: Map<string, Promise<Repository>>,
  context: Context,
) {
  const { api, refs } = context;
  const { repo, number } = refs.numbered(given);
  const repositoryAt = (at: typeof repo) => {
    const key = nameOf(at).toLowerCase();
    if (!repositories.has(key)) repositories.set(key, api.repository(at));
    return repositories.get(key) as Promise<Repository>;
  };
  const [located] = await Promise.all([locateIssue(context, repo, number), repositoryAt(repo)]);
  const { at, issue } = located;
  // The issue routes reach pull requests too, where a label or a title can tell a bot to merge.
  if (issue.pull_request) {
    const pull = await api.get("GET /repos/{owner}/{repo}/pulls/{pull_number}", {
      ...at,
      pull_number: issue.number,
    });
    requireDraft(pull, at, "change", await api.viewer());
    refuseMergeLabels(update.add_labels);
  }
  return { ...located, repository: await repositoryAt(at) };
}
