import { batch, FerruleError, isFerruleError, oneLine, z } from "@ferrule/core";
import { resultOrError } from "../api/errors.ts";
import { type Context, tool } from "../define.ts";
import { hasLabel, logins } from "../issues/applied.ts";
import { editComment } from "../issues/edit-comment.ts";
import { Lookup } from "../issues/lookup.ts";
import { type Plan, planUpdate, type Update } from "../issues/plan.ts";
import { separateWrites, updateFields, updateRelations } from "../issues/update.ts";
import { approveWrite } from "../policy/approval.ts";
import { Body, outgoing, refuseAgents, refuseCommands, Title } from "../policy/outgoing.ts";
import { applyProjectChange, type ProjectChange, planProjectChange } from "../projects/update.ts";
import { invalid, Reference, Word, wellFormed } from "../references/names.ts";
import { fields, rows } from "../render/common.ts";

const Clearable = wellFormed(z.string().max(2000)).optional();
const wordList = (most: number) => z.array(Word).max(most).optional();

export const updateIssues = tool({
  name: "update_issues",
  effect: "change",
  alwaysAsks: ({ write }) => write.length === 0,
  description:
    'Make one change to many issues or pull requests, or edit my comment (owner/repo#12:c345, with body). assignees replaces; [] or "" clears. project: add to owner/projects/5 and set fields (Status=Done).',
  input: {
    issues: z.array(Reference).min(1).max(80),
    title: Title.optional(),
    body: Body.optional(),
    state: z.enum(["open", "closed", "not_planned"]).optional(),
    add_labels: wordList(100),
    remove_labels: wordList(100),
    assignees: wordList(10),
    reviewers: wordList(15),
    milestone: Clearable,
    type: Clearable,
    parent: Clearable,
    duplicate_of: Reference.optional(),
    add_blockers: wordList(50),
    remove_blockers: wordList(50),
    project: Reference.optional(),
    fields: wordList(50),
  },
  target: ({ issues }) => issues,
  async run({ issues, project, fields: values, ...asked }, context) {
    const given = [...new Set(issues)];
    if (values && !project) throw invalid("fields belong to a project", "Give project too");
    if (Object.keys(asked).length === 0 && !project)
      throw invalid("There is nothing to change", "Give a field to set");
    const update = await checked(asked, given.length, context);
    if (update.body?.trim() && Object.keys(asked).length === 1 && !project) {
      const target = context.refs.numbered(given[0] as string, "comment", "thread");
      if (target.comment ?? target.thread) return editComment(context, target, update.body);
    }

    const lookup = new Lookup(context);
    const [change, items] = await Promise.all([
      project ? planProjectChange(context, project, values ?? []) : undefined,
      Promise.all(
        given.map(async (label) => ({
          label,
          plan: await resultOrError(planUpdate(context, lookup, label, update)),
        })),
      ),
    ]);
    const plans = items.flatMap(({ plan }) => (isFerruleError(plan) ? [] : [plan]));
    if (plans.length > 0) approve(context, plans, update, change);
    const inOneWrite =
      plans.reduce((total, plan) => total + separateWrites(plan), 0) > context.api.writesLeft();
    const run = ({ plan }: (typeof items)[number]) =>
      isFerruleError(plan) ? Promise.reject(plan) : apply(context, plan, inOneWrite, change);
    return batch(items, run, { noun: "issue", label: ({ label }) => label });
  },
});

async function checked(asked: Update, issues: number, { api }: Context): Promise<Update> {
  const { title, body, add_labels, remove_labels, assignees, reviewers } = asked;
  if (issues > 1 && (title ?? body) !== undefined)
    throw invalid("A title or body would overwrite several issues", "Give one issue");
  if (asked.duplicate_of && asked.state && asked.state !== "closed")
    throw invalid("duplicate_of closes the issue", "Leave state out");
  if (reviewers?.length === 0)
    throw invalid("A request for a review cannot be withdrawn here", "Leave that to a person");
  const both = add_labels?.find((name) => hasLabel(remove_labels, name));
  if (both) throw invalid(`"${both}" is both added and removed`, "Choose one");
  refuseAgents([...(assignees ?? []), ...(reviewers ?? [])], add_labels);
  refuseCommands(title ?? "");
  const text = body && outgoing(body, api.host);
  const viewer = await api.viewer();
  return { ...asked, body: text, assignees: logins(assignees, viewer), reviewers: logins(reviewers, viewer) };
}

/** Asks once for everything. No flag covers a project, which may be seen by other people than its repositories are. */
function approve(
  context: Context,
  plans: readonly Plan[],
  update: Update,
  change: ProjectChange | undefined,
): void {
  const changes = Object.entries(update).map(
    ([key, value]) => value !== undefined && `${key}: ${[value].flat().join(", ") || "(none)"}`,
  );
  const content = rows(
    ...changes,
    change && `project: ${change.project.name} (${oneLine(change.project.title)})`,
    ...(change?.values ?? []).map(({ field, value }) => `${oneLine(field.name)}: ${value || "(none)"}`),
  );
  const repositories = plans.flatMap(({ touched }) => touched.map(({ repository }) => repository));
  approveWrite(context, repositories, `Update ${plans.map(({ name }) => name).join(", ")}`, content, {
    alwaysAsk: !!change,
    isPublic: change?.project.public,
  });
  if (change) context.api.allowWritesToNode(change.project.id);
}

async function apply(
  context: Context,
  plan: Plan,
  inOneWrite: boolean,
  change: ProjectChange | undefined,
): Promise<string> {
  let done: string[] = [];
  let prefix = "after";
  try {
    done = [await updateFields(context.api, plan, inOneWrite, done)];
    prefix = "with the issue now";
    await updateRelations(context.api, plan, done);
    if (change) await applyProjectChange(context, change, plan.issue.node_id, done);
  } catch (error) {
    if (done.length === 0 || !isFerruleError(error)) throw error;
    throw new FerruleError(error.kind, `${error.what}, ${prefix} ${fields(...done)}`, error.fix);
  }
  return rows(
    `${plan.name} ${fields(...done)}`,
    plan.fields.title !== undefined && `title was: ${oneLine(plan.issue.title)}`,
  );
}
