import { count, oneLine, type Page, pageUpstream, parts } from "@ferrule/core";
import { nextCursor, nodesOf, type ProjectItem } from "../api/answers.ts";
import type { Api } from "../api/client.ts";
import { same } from "../api/types.ts";
import type { Context } from "../define.ts";
import { invalid } from "../references/names.ts";
import { fields, rows, words } from "../render/common.ts";
import { stateOfNode } from "../render/rows.ts";
import { loadProject, type ProjectRef, parseField } from "./project.ts";

/** The kinds of field whose values are read. */
const READABLE = /^(?:TITLE|TEXT|NUMBER|DATE|SINGLE_SELECT|ITERATION|MILESTONE|ASSIGNEES|LABELS)$/;

export function listProjects(
  api: Api,
  owner: string,
  { state = "open", limit }: { state?: string | undefined; limit: number },
): Page {
  const load = async (after: string | undefined) => {
    const list = (await api.graphql("projects", { owner, after })).repositoryOwner?.projectsV2;
    return {
      items: nodesOf(list).filter(({ closed }) => state === "all" || closed === (state === "closed")),
      next: nextCursor(list),
    };
  };
  return pageUpstream(
    load,
    ({ number, title, closed }) => words(`${owner}/projects/${number}`, closed && "closed", oneLine(title)),
    { noun: "project", limit, empty: "(none)" },
  );
}

/** Gives an item's values by field name. Labels and assignees have several. */
function valuesOf({ fieldValues }: ProjectItem): Map<string, string[]> {
  return new Map(
    nodesOf(fieldValues).flatMap(({ field, name, title, text, number, date, milestone, users, labels }) => {
      const single = name ?? title ?? text ?? number ?? date ?? milestone?.title;
      const values =
        single === undefined ? nodesOf(users ?? labels).map((each) => each.name) : [String(single)];
      return field && values.length > 0 ? [[field.name, values] as const] : [];
    }),
  );
}

/** Shows the items of a board that have every one of the given values. */
export async function readBoard(
  context: Context,
  ref: ProjectRef,
  given: readonly string[],
  limit: number,
): Promise<Page> {
  const { api, scope, leftOut } = context;
  const project = await loadProject(context, ref);
  const filters = given.map((text) => parseField(project, text));
  const unreadable = filters.find(({ field }) => !READABLE.test(field.dataType));
  if (unreadable)
    throw invalid(`A board cannot be filtered by ${unreadable.field.name}`, "Choose another field");
  for (const { name, dataType } of project.fields) {
    if (dataType === "MULTI_SELECT")
      leftOut(`the field ${name}`, "of a kind that is not read", "Look on GitHub");
  }
  const matches = (item: ProjectItem) => {
    const values = valuesOf(item);
    return filters.every(({ field, value }) =>
      value
        ? values.get(field.name)?.some((each) => same(each, value.replace(/^@/, "")) || each === value)
        : !values.has(field.name),
    );
  };
  // A draft item belongs to no repository, so it needs all of the owner's to be in scope.
  const isAllowed = ({ content }: ProjectItem) =>
    !!content && scope.includes(content.repository?.nameWithOwner ?? `${ref.owner}/*`);
  const load = async ([after, passed]: readonly [string | null, number] = [null, 0]) => {
    const list = (await api.graphql("projectItems", { ...ref, after })).repositoryOwner?.projectV2?.items;
    const all = nodesOf(list);
    // Counted before the filter, which would otherwise tell what the hidden items hold.
    const allowed = all.filter(isAllowed);
    if (allowed.length < all.length) {
      const what = words(
        count(all.length - allowed.length, "item"),
        passed > 0 && `after the first ${passed}`,
      );
      leftOut(
        what,
        "outside the allowed repositories, or hidden from the token",
        "The person can widen --repo, or look on GitHub",
      );
    }
    const next = nextCursor(list);
    return {
      items: allowed.filter(matches),
      next: next === undefined ? undefined : ([next, passed + all.length] as const),
    };
  };
  const unshown = new Set(
    [
      ...filters.map(({ field }) => field),
      ...project.fields.filter(({ dataType }) => dataType === "TITLE"),
    ].map(({ name }) => name),
  );
  const row = (item: ProjectItem) => {
    const { repository, number, title = "", state, pullState, isDraft } = item.content ?? {};
    const values = [...valuesOf(item)]
      .filter(([name]) => !unshown.has(name))
      .map(([name, list]) => `${name}=${list.join(", ")}`);
    const name = repository
      ? `${repository.nameWithOwner}#${number} ${stateOfNode({ state: state ?? pullState ?? "", isDraft })}`
      : "draft item";
    return oneLine(words(name, title, values.length > 0 && `(${fields(...values)})`));
  };
  const choices = project.fields.map(({ name, options, configuration }) => {
    const names = (options ?? configuration?.iterations)?.map((option) => option.name);
    return names?.length && oneLine(`field ${name}: ${names.join(", ")}`);
  });
  return parts(
    rows(`${project.name}: ${oneLine(project.title)}`, ...(filters.length > 0 ? [] : choices)),
    pageUpstream(load, row, { limit, empty: "(no items)", key: ({ id }) => id }),
  );
}
