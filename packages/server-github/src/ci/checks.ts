import { clip, count, oneLine } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { allPages } from "../api/pages.ts";
import { nameOf, type Repo, type Schema } from "../api/types.ts";
import { words } from "../render/common.ts";

/** A job, a check run, a commit status, or a workflow run that never got as far as a job. */
export interface Check {
  name: string;
  /** The conclusion, or else the status. */
  state: string;
  /** The id of an Actions job, which is also that of its check run. */
  job?: number;
  steps?: Schema<"job">["steps"];
  /** The id of a check run that may have annotations. */
  annotated?: number;
  /** A line, and Markdown, in which the check describes its result. */
  title?: string | null;
  summary?: string | null;
  url?: string | null;
  completedAt?: string | null;
}

const PAGES = 10;
/** The states that count as failures, those most likely to be the cause first. */
const FAILURES = ["failure", "error", "timed_out", "startup_failure", "action_required", "cancelled"];
const SETTLED = ["success", "skipped", "neutral", "stale"];

export const failed = (state: string | null | undefined) => FAILURES.includes(state ?? "");
export const isPending = ({ state }: Check) => !failed(state) && !SETTLED.includes(state);

export function failing(checks: readonly Check[]): Check[] {
  return FAILURES.flatMap((state) => checks.filter((check) => check.state === state));
}

export function fromJob({ id, name, conclusion, status, steps, completed_at }: Schema<"job">): Check {
  return {
    name,
    state: conclusion ?? status,
    job: Number(id),
    annotated: Number(id),
    steps,
    completedAt: completed_at,
  };
}

function fromCheckRun({
  id,
  name,
  conclusion,
  status,
  app,
  output,
  details_url,
  completed_at: completedAt,
}: Schema<"check-run">): Check {
  const annotated = output.annotations_count > 0 ? Number(id) : undefined;
  const state = conclusion ?? status;
  // A step can publish a report of its own under the same app, and that has no log.
  const isJob = app?.slug === "github-actions" && (!output.title || details_url?.includes("/job/"));
  if (isJob) return { name, state, annotated, job: Number(id), completedAt };
  const summary = [output.summary, output.text].filter(Boolean).join("\n\n");
  return { name, state, annotated, title: output.title, summary, url: details_url, completedAt };
}

function fromRun({ name, path, conclusion, status, html_url }: Schema<"workflow-run">): Check {
  return {
    name: name ?? path,
    state: conclusion ?? status ?? "queued",
    title: `no job started from ${path}`,
    url: html_url,
  };
}

export async function checksOfRun(
  api: Api,
  repo: Repo,
  run: Schema<"workflow-run">,
  attempt_number?: number,
): Promise<Check[]> {
  const at = { ...repo, run_id: Number(run.id) };
  const pages = await (attempt_number
    ? allPages(
        api,
        "GET /repos/{owner}/{repo}/actions/runs/{run_id}/attempts/{attempt_number}/jobs",
        { ...at, attempt_number },
        "job",
        PAGES,
      )
    : allPages(api, "GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs", at, "job", PAGES));
  const checks = pages.flatMap(({ jobs }) => jobs.map(fromJob));
  return checks.length > 0 ? checks : [fromRun(run)];
}

/**
 * Loads a commit's checks from three routes: the combined status leaves out check runs, and a run that cannot
 * start has neither. Gives nothing if no check was found and some could not be read.
 */
export async function checksOfCommit(api: Api, repo: Repo, ref: string): Promise<Check[] | undefined> {
  const at = { ...repo, ref };
  const [checkRuns, statuses, workflows] = await Promise.all([
    api.optional(
      "checks from outside Actions",
      allPages(api, "GET /repos/{owner}/{repo}/commits/{ref}/check-runs", at, "check", PAGES),
    ),
    api.optional(
      "commit statuses",
      allPages(api, "GET /repos/{owner}/{repo}/commits/{ref}/status", at, "status", PAGES),
    ),
    api.optional(
      "workflow runs",
      allPages(api, "GET /repos/{owner}/{repo}/actions/runs", { ...repo, head_sha: ref }, "run", PAGES),
    ),
  ]);
  const checks: Check[] = [];
  const runs = workflows?.flatMap((page) => page.workflow_runs) ?? [];
  // Newest first. A workflow that was triggered again leaves its earlier, often cancelled, run behind.
  const kindOf = (run: Schema<"workflow-run">) => `${run.workflow_id} ${run.event} ${run.head_branch}`;
  const latest = [...new Map(runs.toReversed().map((run) => [kindOf(run), run])).values()];

  if (!checkRuns) {
    const jobsOf = async (run: Schema<"workflow-run">) =>
      (await api.optional(`the jobs of run ${run.id}`, checksOfRun(api, repo, run))) ?? [];
    checks.push(...(await Promise.all(latest.map(jobsOf))).flat());
  } else {
    const found = checkRuns.flatMap((page) => page.check_runs);
    const outdated = new Set(runs.filter((run) => !latest.includes(run)).map((run) => run.check_suite_id));
    if (outdated.size > 0)
      api.leftOut(
        count(outdated.size, "earlier run"),
        "replaced by a later one",
        "Use gh_list with kind runs",
      );
    const started = new Set<unknown>(found.map((check) => check.check_suite?.id));
    checks.push(
      ...found.filter(({ check_suite }) => !check_suite || !outdated.has(check_suite.id)).map(fromCheckRun),
      ...latest
        .filter((run) => !started.has(run.check_suite_id) && !SETTLED.includes(run.conclusion ?? ""))
        .map(fromRun),
    );
  }
  for (const { context, state, description, target_url } of statuses?.flatMap((page) => page.statuses) ??
    []) {
    checks.push({ name: context, state, title: description, url: target_url });
  }
  return checks.length > 0 || (checkRuns && statuses && workflows) ? checks : undefined;
}

/** Counts checks by state, as `checks: 1 failure, 2 in_progress, 14 success`. */
export function tally(checks: readonly Check[] | undefined): string {
  if (!checks) return "checks: unknown";
  const totals = new Map<string, number>();
  for (const { state } of [...failing(checks), ...checks.filter(({ state }) => !failed(state))]) {
    totals.set(state, (totals.get(state) ?? 0) + 1);
  }
  const line = [...totals].map(([state, total]) => `${total} ${state}`).join(", ");
  return `checks: ${line || "none"}`;
}

export function checkRow({ state, name, job, title, url }: Check, repo: Repo): string {
  return words(
    `${state}: ${oneLine(name)}`,
    title && `- ${clip(oneLine(title), 200)}`,
    job ? `${nameOf(repo)}/job/${job}` : failed(state) && oneLine(url ?? ""),
  );
}
