import {
  count,
  exactName,
  FerruleError,
  isFerruleError,
  once,
  oneLine,
  type Page,
  page,
  parts,
  quote,
  type Reply,
  under,
} from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { resultOrError } from "../api/errors.ts";
import { all, onePage } from "../api/pages.ts";
import { nameOf, type Repo, type Schema } from "../api/types.ts";
import { checkRow, checksOfCommit, failing, tally } from "../ci/checks.ts";
import { conversation } from "../issues/comments.ts";
import { byId, day, fields, labelList, people, rows, short, who, words } from "../render/common.ts";
import { stateOf } from "../render/rows.ts";
import { blockerRows } from "./blockers.ts";
import { fileRow } from "./patch.ts";
import { renderThread, type Thread, threadStates, toThreads } from "./threads.ts";

const FAILURES_NAMED = 10;

export interface PullOptions {
  resolved?: boolean | undefined;
  /** Show only the thread that holds this comment. */
  thread?: number | undefined;
  /** Show this comment before the others. */
  comment?: number | undefined;
}

/** All parts are asked for together on the first page. A later page fetches only the parts that it shows. */
export function readPull(api: Api, repo: Repo, pull_number: number, options: PullOptions = {}): Page {
  const at = { ...repo, pull_number };
  const comments = conversation(api, repo, pull_number);
  const reviews = once(() => readReviews(api, at));
  const threads = once(() => readThreads(api, repo, pull_number, options));
  const files = once(() => readFileList(api, at));
  if (options.thread) return parts(threads);
  const optional = (what: string, load: () => Promise<Reply>) => async () =>
    (await api.optional(what, load())) ?? "";
  return parts(
    async () => {
      for (const start of [comments.start, reviews, threads, files]) void start();
      const pull = await api.get("GET /repos/{owner}/{repo}/pulls/{pull_number}", at);
      // This shows no code, so it does not replace the commit of a diff that was read.
      if (!api.commitRead(repo, pull_number)) api.setCommitRead(repo, pull_number, pull.head.sha);
      const loadingChecks = checksOfCommit(api, repo, pull.head.sha);
      const [checks, blockers] = await Promise.all([
        loadingChecks,
        blockerRows(api, repo, pull, loadingChecks),
      ]);
      const failures = failing(checks ?? []);
      if (failures.length > FAILURES_NAMED)
        api.leftOut(
          count(failures.length - FAILURES_NAMED, "more failed check"),
          "too many to name",
          "Use gh_get_ci",
        );
      return rows(
        header(pull, repo),
        blockers,
        tally(checks),
        ...failures.slice(0, FAILURES_NAMED).map((check) => checkRow(check, repo)),
        quote(pull.body ?? ""),
      );
    },
    optional("reviews", reviews),
    optional("threads", threads),
    comments.list("conversation:", options.comment),
    optional("files", files),
  );
}

function mergeability({ state, mergeable }: Schema<"pull-request">) {
  if (state !== "open") return undefined;
  if (typeof mergeable !== "boolean") return "conflicts not computed yet";
  return mergeable ? "no conflicts" : "has conflicts";
}

function header(pull: Schema<"pull-request">, repo: Repo): string {
  const { head, base } = pull;
  const from = head.repo?.full_name === base.repo?.full_name ? head.ref : (head.label ?? head.ref);
  return rows(
    `${nameOf(repo)}#${pull.number} ${stateOf(pull)}: ${oneLine(pull.title)}`,
    fields(
      `${who(pull.user)} ${day(pull.created_at)}`,
      `${exactName(from)}${head.repo ? "" : " (its fork is deleted)"} at ${short(head.sha)} into ${exactName(base.ref)}`,
      `${count(pull.commits, "commit")}, ${count(pull.changed_files, "file")} +${pull.additions} -${pull.deletions}`,
      mergeability(pull),
      pull.closed_at && `${pull.merged_at ? "merged" : "closed"} ${day(pull.closed_at)}`,
      pull.auto_merge && "auto-merge is on",
      labelList(pull.labels),
      pull.milestone && `milestone ${oneLine(pull.milestone.title)}`,
      people("assigned", pull.assignees),
      people("review asked of", [
        ...(pull.requested_reviewers ?? []),
        ...(pull.requested_teams ?? []).map(({ slug }) => ({ login: `${repo.owner}/${slug}` })),
      ]),
    ),
  );
}

type PullParams = Repo & { pull_number: number };

async function readReviews(api: Api, at: PullParams): Promise<Reply> {
  const items = await all(api, "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews", at, "review");
  // Every reply in a thread leaves an empty review behind.
  const reviews = items.filter(({ state, body }) => state !== "COMMENTED" || body);
  const render = ({ user, state, submitted_at, commit_id, body }: Schema<"pull-request-review">) =>
    rows(
      words(who(user), state.toLowerCase(), day(submitted_at), commit_id && `at ${short(commit_id)}`),
      quote(body ?? ""),
    );
  return under("reviews:", page(reviews, render, { noun: "review", key: byId }));
}

async function readThreads(api: Api, repo: Repo, pull_number: number, options: PullOptions): Promise<Reply> {
  const name = `${nameOf(repo)}#${pull_number}`;
  const [items, states, viewer] = await Promise.all([
    all(
      api,
      "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments",
      { ...repo, pull_number },
      "review comment",
    ),
    resultOrError(threadStates(api, repo, pull_number)),
    api.viewerIfAny(),
  ]);
  const threads = toThreads(items);
  if (threads.length > 0 && isFerruleError(states)) api.leftOutBecause("which threads are resolved", states);
  const known = isFerruleError(states) ? undefined : states;
  const isResolved = ([first]: Thread) => known?.get(byId(first))?.isResolved;
  const render = (thread: Thread) => renderThread(thread, name, known, viewer);
  if (options.thread) {
    const thread = threads.find((each) => each.some(({ id }) => id === options.thread));
    if (thread) return render(thread);
    throw new FerruleError("not_found", `${name} has no thread r${options.thread}`, "Read the pull request");
  }
  if (threads.length === 0) return "";
  const open = threads.filter((thread) => !isResolved(thread));
  const resolved = threads.length - open.length;
  if (resolved > 0 && !options.resolved)
    api.leftOut(count(resolved, "thread"), "resolved", "Pass resolved=true");
  return parts(
    `threads: ${isFerruleError(states) ? threads.length : `${open.length} unresolved, ${resolved} resolved`}`,
    page(options.resolved ? threads : open, render, { noun: "thread", key: ([first]) => byId(first) }),
  );
}

async function readFileList(api: Api, at: PullParams): Promise<Reply> {
  const { data: items, next } = await onePage(
    api,
    "GET /repos/{owner}/{repo}/pulls/{pull_number}/files",
    at,
    undefined,
  );
  if (next)
    api.leftOut(`all but the first ${count(items.length, "file")}`, "too many to name", "Use gh_get_diff");
  return under("files:", page(items, fileRow, { noun: "file" }));
}
