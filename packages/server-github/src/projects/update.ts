import { FerruleError, oneLine } from "@ferrule/core";
import type { Variables } from "../api/documents.ts";
import type { Context } from "../define.ts";
import { invalid, notA } from "../references/names.ts";
import { loadProject, parseField, parseProject } from "./project.ts";

export type ProjectChange = Awaited<ReturnType<typeof planProjectChange>>;

function inputFor({
  field,
  value,
  optionId,
}: ReturnType<typeof parseField>): Variables<"setProjectField">["value"] {
  switch (field.dataType) {
    case "SINGLE_SELECT":
      return { singleSelectOptionId: optionId };
    case "ITERATION":
      return { iterationId: optionId };
    case "TEXT":
      return { text: value };
    case "NUMBER":
      if (!Number.isFinite(Number(value))) throw notA(value, "a number", "it like 3 or 0.5");
      return { number: Number(value) };
    case "DATE":
      if (value && !/^\d{4}-\d\d-\d\d$/.test(value)) throw notA(value, "a date", "it like 2026-03-04");
      return { date: value };
    default:
      throw invalid(
        `The field ${field.name} cannot be set on a project`,
        "Change the issue itself, or leave it to a person",
      );
  }
}

/** Checks the project, its fields and their values before anything is written. */
export async function planProjectChange(context: Context, given: string, fields: readonly string[]) {
  const ref = parseProject(context, given);
  if (!ref) throw notA(given, "a project", "owner/projects/5 or its link");
  const project = await loadProject(context, ref);
  const values = fields
    .map((text) => parseField(project, text))
    .map((each) => ({ ...each, input: inputFor(each) }));
  return { project, values };
}

/** Adds an issue or pull request to a project, unless it is there, and sets its fields. `done` collects each step. */
export async function applyProjectChange(
  { api }: Context,
  { project, values }: ProjectChange,
  content: string,
  done: string[],
): Promise<void> {
  const { id } = project;
  const item = (await api.graphql("addProjectItem", { id, content })).addProjectV2ItemById?.item?.id;
  if (!item)
    throw new FerruleError(
      "unknown_outcome",
      `GitHub did not confirm the item in ${project.name}`,
      "Repeat the call",
    );
  done.push(`in ${project.name}`);
  for (const { field, value, input } of values) {
    const at = { id, item, field: field.id };
    await (value
      ? api.graphql("setProjectField", { ...at, value: input })
      : api.graphql("clearProjectField", at));
    done.push(oneLine(`${field.name}=${value}`));
  }
}
