import { clip, exactName, quoteVerbatim } from "@ferrule/core";
import { nextCursor, nodesOf } from "../api/answers.ts";
import type { Api } from "../api/client.ts";
import type { Repo, Schema } from "../api/types.ts";
import { comment, rows, words } from "../render/common.ts";

type ReviewComment = Schema<"pull-request-review-comment">;
/** A thread's first comment, then the replies. */
export type Thread = [ReviewComment, ...ReviewComment[]];

type ThreadStates = Awaited<ReturnType<typeof threadStates>>;

const PAGES = 30;
const CODE_LINES = 4;
const MOST_CODE_LINES = 20;

/** Loads each review comment's thread, and why the comment is hidden if it is, by the comment's id. */
export async function threadStates(api: Api, repo: Repo, number: number) {
  const states = new Map<string, { id: string; isResolved: boolean; hiddenAs: string | null }>();
  let after: string | undefined;
  for (let page = 0; page < PAGES && (page === 0 || after); page++) {
    const answer = await api.graphql("threads", { ...repo, number, after });
    const threads = answer.repository?.pullRequest?.reviewThreads;
    for (const { id, isResolved, comments } of nodesOf(threads)) {
      for (const { fullDatabaseId, minimizedReason: hiddenAs } of nodesOf(comments))
        states.set(String(fullDatabaseId), { id, isResolved, hiddenAs });
    }
    after = nextCursor(threads);
  }
  return states;
}

export function toThreads(comments: readonly ReviewComment[]): Thread[] {
  const threads = new Map<string, Thread>();
  for (const each of comments.toSorted((a, b) => Number(a.id) - Number(b.id))) {
    const root = String(each.in_reply_to_id ?? each.id);
    if (!threads.get(root)?.push(each)) threads.set(root, [each]);
  }
  return [...threads.values()];
}

export function renderThread(
  thread: Thread,
  pull: string,
  states: ThreadStates | undefined,
  viewer?: string,
): string {
  const [{ id, path, line, start_line, original_line, original_start_line, side, subject_type, diff_hunk }] =
    thread;
  const onFile = subject_type === "file";
  const [first, last] = line ? [start_line, line] : [original_start_line, original_line];
  const span = first && last ? last - first + 1 : 1;
  // The hunk ends at the line that was commented on.
  const code = diff_hunk
    .split("\n")
    .slice(1)
    .slice(-Math.min(MOST_CODE_LINES, Math.max(CODE_LINES, span)));
  return rows(
    words(
      `thread ${pull}:r${id}`,
      exactName(path) + (onFile || !last ? "" : `:${span > 1 ? `${first}-` : ""}${last}`),
      side === "LEFT" && "(old side)",
      !onFile && !line && "(outdated)",
      states?.get(String(id))?.isResolved && "(resolved)",
    ),
    !onFile &&
      code.length > 0 &&
      quoteVerbatim(code.map((text) => clip(text.replace(/\r$/, ""), 300)).join("\n")),
    ...thread.map((each) => {
      const reason = states?.get(String(each.id))?.hiddenAs;
      return comment({ ...each, minimized: reason ? { reason } : null }, viewer, `${pull}:r`);
    }),
  );
}
