// The resources that a person is likely to mention. Claude Code attaches only what is listed.
import { clip, isFerruleError, oneLine } from "@ferrule/core";
import { nameOf, repoOf } from "./api/types.ts";
import type { Context } from "./define.ts";

const MAX_LISTED = 50;

/** Gives the name of the repository that tools use by default, if there is one. */
export function projectRepository({ refs }: Context): string[] {
  try {
    return [nameOf(refs.target(undefined).repo)];
  } catch (error) {
    if (isFerruleError(error, "invalid")) return [];
    throw error;
  }
}

/** Lists the project's open issues or pull requests, most recently updated first. */
export async function openItems(
  context: Context,
  kind: "issues" | "pulls",
  uriOf: (repository: string, number: number) => string,
) {
  const [repository] = projectRepository(context);
  // Without a token, an hour has only 60 requests.
  if (!repository || !context.api.hasToken) return [];
  const items = await context.api.get(`GET /repos/{owner}/{repo}/${kind}`, {
    ...repoOf(repository),
    sort: "updated",
    direction: "desc",
    per_page: MAX_LISTED,
  });
  return items
    .filter((item) => !("pull_request" in item))
    .map(({ number, title }) => ({
      uri: uriOf(repository, number),
      name: `${repository}#${number}`,
      description: clip(oneLine(title), 100),
    }));
}
