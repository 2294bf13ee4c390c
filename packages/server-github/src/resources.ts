import { isFerruleError, z } from "@ferrule/core";
import { optional } from "./api/errors.ts";
import { all } from "./api/pages.ts";
import { repoOf, same } from "./api/types.ts";
import { type Context, resource } from "./define.ts";
import { readFile, readPath } from "./files/read.ts";
import { readIssue } from "./issues/read.ts";
import { readPull } from "./pulls/read.ts";
import { checkPath } from "./references.ts";

type Given = Readonly<Record<string, string | undefined>>;

const variables = { number: z.coerce.number().int().min(1) };

const repoIn = ({ refs }: Context, { owner, name }: Given) =>
  refs.repo(
    `${encodeURIComponent(owner?.toWellFormed() ?? "")}/${encodeURIComponent(name?.toWellFormed() ?? "")}`,
  ).repo;

export const startingWith = (typed: string, values: readonly string[]) =>
  [...new Set(values)].filter((value) => same(value.slice(0, typed.length), typed));

/** The repositories that the flags name, then the user's own, most recently pushed first. */
export async function knownRepositories({ api, scope }: Context): Promise<string[]> {
  const isOpenEnded = scope.patterns.length === 0 || scope.patterns.some((pattern) => pattern.includes("*"));
  // An app's token has no repositories of its own to list.
  const listed =
    isOpenEnded && api.hasToken && (await optional(all(api, "GET /user/repos", { sort: "pushed" }, 3)));
  const own = listed && !isFerruleError(listed) ? listed.items : [];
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

const complete = {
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

const numbers = (kind: "issues" | "pulls") => async (typed: string, context: Context, given: Given) =>
  given.owner && given.name ? startingWith(typed, await openNumbers(context, given, kind)) : [];

export const fileResource = resource({
  name: "github_file",
  uri: "github://repo/{owner}/{name}/file/{+path}",
  description: "A file or folder of a repository's default branch.",
  read: (given, context) =>
    readPath(context.api, { repo: repoIn(context, given), path: checkPath(given.path) }),
  complete: {
    ...complete,
    async path(typed, context, given) {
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
    },
  },
});

export const readmeResource = resource({
  name: "github_readme",
  uri: "github://repo/{owner}/{name}/readme",
  description: "A repository's README.",
  async read(given, context) {
    const repo = repoIn(context, given);
    return readFile(context.api, { repo }, await context.api.get("GET /repos/{owner}/{repo}/readme", repo));
  },
  list: ({ scope }) =>
    scope.named.map((name) => ({ uri: `github://repo/${name}/readme`, name: `${name} README` })),
  complete,
});

export const pullResource = resource({
  name: "github_pr",
  uri: "github://repo/{owner}/{name}/pr/{number}",
  description: "A pull request with its checks, reviews, threads, conversation and changed files.",
  mimeType: "text/plain",
  variables,
  read: ({ number, ...given }, context) => readPull(context.api, repoIn(context, given), number),
  complete: { ...complete, number: numbers("pulls") },
});

export const issueResource = resource({
  name: "github_issue",
  uri: "github://issue/{owner}/{name}/{number}",
  description: "An issue with its comments and linked pull requests.",
  mimeType: "text/plain",
  variables,
  read: ({ number, ...given }, context) => readIssue(context, repoIn(context, given), number),
  complete: { ...complete, number: numbers("issues") },
});
