import { FerruleError } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { nameOf, type Repo, type Schema, same } from "../api/types.ts";
import type { Context } from "../define.ts";

export type Repository = Awaited<ReturnType<Api["repository"]>>;

/** Loads what every write starts with: who is writing, and the repository under its present name. */
export async function writerAndRepository(
  { api }: Context,
  repo: Repo,
): Promise<{ viewer: string; repository: Repository }> {
  const [viewer, repository] = await Promise.all([api.viewer(), api.repository(repo)]);
  return { viewer, repository };
}

/** Asks the person unless the flags cover these repositories, and then lets the guard pass writes to them. */
export function approveWrite(
  context: Context,
  repositories: readonly Repository[],
  action: string,
  content: string,
  { alwaysAsk = false, isPublic = false } = {},
): void {
  const archived = repositories.find((each) => each.archived);
  if (archived) {
    throw new FerruleError(
      "denied",
      `${archived.full_name} is archived`,
      "Only its owner can make it writable again",
    );
  }
  const to = repositories.map(({ full_name: name, private: isPrivate }) => ({
    name,
    public: isPrivate !== true,
    listed: context.scope.isWriteListed(name),
  }));
  context.approve({
    action: `${action} (${isPublic || to.some((one) => one.public) ? "public" : "private"})`,
    content,
    to: alwaysAsk ? undefined : to,
  });
  for (const { at } of repositories) context.api.allowWrites(at);
}

type Pull = Pick<Schema<"pull-request">, "number" | "draft"> & {
  state: string;
  auto_merge: unknown;
  user: { login: string } | null;
};

/** Says why a change to this pull request could lead to its merge, if it could. `author` requires it to be theirs too. */
export function whyNotDraft(pull: Pull, author?: string): string | false {
  return (
    (!!author && !same(pull.user?.login, author) && "is someone else's") ||
    (pull.state !== "open" && "is closed") ||
    (pull.draft !== true && "is not a draft") ||
    (!!pull.auto_merge && "has auto-merge on")
  );
}

export function requireDraft(pull: Pull, repo: Repo, act: string, author?: string): void {
  const problem = whyNotDraft(pull, author);
  if (!problem) return;
  const what = `${nameOf(repo)}#${pull.number} ${problem}, and this server can ${act} only ${author ? "its own open" : "open"} drafts`;
  throw new FerruleError("denied", what, "Leave that to a person");
}
