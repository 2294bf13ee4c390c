import { all } from "./api/pages.ts";
import { repoOf, same } from "./api/types.ts";
import type { Context } from "./define.ts";
import { checkPath } from "./references/names.ts";

type Given = Readonly<Record<string, string | undefined>>;

/** Gives the repository that a URI's variables name. */
export const repoIn = ({ refs }: Context, { owner, name }: Given) =>
  refs.target(
    `${encodeURIComponent(owner?.toWellFormed() ?? "")}/${encodeURIComponent(name?.toWellFormed() ?? "")}`,
  ).repo;

export const startingWith = (typed: string, values: readonly string[]) =>
  [...new Set(values)].filter((value) => same(value.slice(0, typed.length), typed));

/** Lists the repositories that the flags name, then the user's own, most recently pushed first. */
export async function knownRepositories({ api, scope }: Context): Promise<string[]> {
  const isOpenEnded = scope.patterns.length === 0 || scope.patterns.some((pattern) => pattern.includes("*"));
  // An app's token has no repositories of its own to list.
  const listing =
    isOpenEnded && api.hasToken && all(api, "GET /user/repos", { sort: "pushed" }, "repository", 3);
  const own = (listing && (await api.optional("the user's repositories", listing))) || [];
  return [...scope.named, ...own.map(({ full_name }) => full_name).filter((name) => scope.includes(name))];
}

export async function openNumbers(
  context: Context,
  given: Given,
  kind: "issues" | "pulls",
): Promise<string[]> {
  const route = `GET /repos/{owner}/{repo}/${kind}` as const;
  const items = await context.api.get(route, {
    ...repoIn(context, given),
    sort: "updated",
    direction: "desc",
    per_page: 100,
  });
  return items.filter((item) => !("pull_request" in item)).map(({ number }) => String(number));
}

export const completeRepo = {
  owner: async (typed: string, context: Context) =>
    startingWith(
      typed,
      (await knownRepositories(context)).map((name) => repoOf(name).owner),
    ),
  name: async (typed: string, context: Context, given: Given) => {
    const repos = (await knownRepositories(context)).map(repoOf);
    return startingWith(
      typed,
      repos.filter(({ owner }) => !given.owner || same(owner, given.owner)).map(({ repo }) => repo),
    );
  },
};

export const completeNumber =
  (kind: "issues" | "pulls") => async (typed: string, context: Context, given: Given) =>
    given.owner && given.name ? startingWith(typed, await openNumbers(context, given, kind)) : [];

export async function completePath(typed: string, context: Context, given: Given) {
  if (!given.owner || !given.name) return [];
  const path = checkPath(typed.slice(0, typed.lastIndexOf("/") + 1));
  const found = await context.api.get("GET /repos/{owner}/{repo}/contents/{path}", {
    ...repoIn(context, given),
    path,
  });
  return startingWith(
    typed,
    Array.isArray(found) ? found.map((item) => item.path + (item.type === "dir" ? "/" : "")) : [],
  );
}
