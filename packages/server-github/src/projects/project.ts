import { FerruleError } from "@ferrule/core";
import { nodesOf, type ProjectField } from "../api/answers.ts";
import type { Context } from "../define.ts";
import { notA } from "../references/names.ts";
import { withoutHost } from "../references/parse.ts";
import { findByName } from "../render/near.ts";

export type ProjectRef = { owner: string; number: number };
export type Project = Awaited<ReturnType<typeof loadProject>>;

/** Reads `octo/projects/5` or a project's link. */
export function parseProject({ api, leftOut }: Context, given: string): ProjectRef | undefined {
  const { text } = withoutHost(given.trim(), api.host);
  const [, owner, number, view] =
    /^(?:(?:orgs|users)\/)?([a-z\d][\w-]*)\/projects\/([1-9]\d{0,8})\/?(views\/\d+.*|\?.*)?$/i.exec(text) ??
    [];
  if (view) leftOut("the view or filter in the project's link", "not applied", "Use fields");
  return owner ? { owner, number: Number(number) } : undefined;
}

export async function loadProject({ api }: Context, ref: ProjectRef) {
  const name = `${ref.owner}/projects/${ref.number}`;
  const project = (await api.graphql("project", ref)).repositoryOwner?.projectV2;
  if (!project) throw new FerruleError("not_found", `There is no ${name}`, "List the projects with gh_list");
  return { ...project, name, fields: nodesOf(project.fields) };
}

const optionsOf = ({ options, configuration }: ProjectField) =>
  options ?? (configuration && [...configuration.iterations, ...configuration.completedIterations]);

/** Reads `Status=Done`, with both sides as the project spells them. An empty value means none. */
export function parseField(project: Project, given: string) {
  const [, name, text] = /^([^=]+)=(.*)$/s.exec(given) ?? [];
  if (!name || text === undefined) throw notA(given, "a field with a value", "it like Status=Done");
  const field = findByName(project.fields, (each) => each.name, name, `${project.name} has no field`);
  const options = optionsOf(field);
  const option =
    options && text.trim()
      ? findByName(options, (each) => each.name, text, `The field ${field.name} has no option`)
      : undefined;
  return { field, value: option?.name ?? text.trim(), optionId: option?.id };
}
