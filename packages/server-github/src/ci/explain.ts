import { clip, count, exactName, oneLine, quote, quoteVerbatim } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { all } from "../api/pages.ts";
import type { Repo, Schema } from "../api/types.ts";
import { rows, words } from "../render/common.ts";
import { type Check, checkRow, failed } from "./checks.ts";
import { excerpt } from "./excerpt.ts";
import { logBatches } from "./log.ts";

const ANNOTATIONS_SHOWN = 10;
const LONGEST_SUMMARY = 3000;
const CANCELLED_LOOKED_AT = 24;

/**
 * Picks the failures worth explaining, the likeliest cause first. When one job fails, others are often cancelled,
 * and their logs say no more than that. But GitHub also records a job that ran out of time as cancelled.
 */
export async function likelyCauses(api: Api, repo: Repo, failures: readonly Check[]): Promise<Check[]> {
  const others = failures.filter(({ state }) => state !== "cancelled");
  if (others.length === 0) return [...failures];
  const ended = (check: Check) => Date.parse(check.completedAt ?? "");
  const firstFailure = Math.min(...others.map(ended).filter(Number.isFinite));
  const cancelled = failures.filter(({ state }) => state === "cancelled");
  const isCause = await Promise.all(
    cancelled.map(async (check, index) => {
      if (ended(check) < firstFailure) return true;
      if (index >= CANCELLED_LOOKED_AT) return false;
      const notes = await annotationsOf(api, repo, check);
      return notes.some(({ message }) => /exceeded the maximum execution time/.test(message ?? ""));
    }),
  );
  return [...cancelled.filter((_, index) => isCause[index]), ...others];
}

async function annotationsOf(api: Api, repo: Repo, { annotated }: Check) {
  const route = "GET /repos/{owner}/{repo}/check-runs/{check_run_id}/annotations";
  const request = annotated && all(api, route, { ...repo, check_run_id: annotated }, "annotation", 3);
  return (request && (await api.optional("annotations", request))) || [];
}

/** Shows a failed check with its failed steps, its annotations and about `room` tokens of its log. */
export async function explainCheck(api: Api, repo: Repo, check: Check, room: number): Promise<string> {
  const name = oneLine(check.name);
  const [log = "", notes] = await Promise.all([
    check.job ? api.optional(`the steps of ${name}`, failedSteps(api, repo, check, check.job, room)) : "",
    annotationsOf(api, repo, check),
  ]);
  const errors = notes.filter((note) => note.annotation_level === "failure" && !isInLog(note, log));
  const summary = check.summary ?? "";
  const seeGitHub = (what: string) =>
    api.leftOut(`${what} of ${name}`, "too long to show", "See the check on GitHub");
  if (notes.some((note) => note.annotation_level !== "failure"))
    api.leftOut("annotations that only warn", "not failures", "See the check on GitHub");
  if (summary.length > LONGEST_SUMMARY) seeGitHub("the end of the report");
  if (errors.length > ANNOTATIONS_SHOWN)
    seeGitHub(count(errors.length - ANNOTATIONS_SHOWN, "more annotation"));
  return rows(
    checkRow(check, repo),
    quote(clip(summary, LONGEST_SUMMARY)),
    ...errors.slice(0, ANNOTATIONS_SHOWN).map(annotationRows),
    log,
  );
}

async function failedSteps(
  api: Api,
  repo: Repo,
  check: Check,
  job_id: number,
  room: number,
): Promise<string> {
  const what = `the log of ${oneLine(check.name)}`;
  const [{ steps }, body] = await Promise.all([
    check.steps ? check : api.get("GET /repos/{owner}/{repo}/actions/jobs/{job_id}", { ...repo, job_id }),
    api.optional(what, api.log(repo, job_id)),
  ]);
  const broken = (steps ?? []).filter(({ conclusion }) => failed(conclusion));
  const spans = broken.map(
    ({ started_at, completed_at }) => [Date.parse(started_at ?? ""), Date.parse(completed_at ?? "")] as const,
  );
  const found = body && (await api.optional(what, excerpt(logBatches(body), { spans, room })));
  if (found) {
    const how = "Give the job as target, with pattern or :first-last";
    api.leftOut("the rest of each log", "to keep this short", how);
    if (found.hasMore) api.leftOut(`more errors in ${what}`, "too many to show", how);
    for (const line of found.allowedErrors)
      api.leftOut(`an error at line ${line} of ${what}`, "in a step that was allowed to fail", how);
  }
  return rows(
    ...broken.map(({ number, name, conclusion }) => `step ${number} ${conclusion}: ${oneLine(name)}`),
    found?.lines.join("\n"),
  );
}

function isInLog({ path, message }: Schema<"check-annotation">, log: string): boolean {
  const text = message?.trim() ?? "";
  return (
    text.startsWith("Process completed with exit code") ||
    log.split("\n").some((line) => line.includes(text) && (path === ".github" || line.includes(path)))
  );
}

function annotationRows({ path, start_line, title, message }: Schema<"check-annotation">): string {
  return rows(
    words("annotation", path !== ".github" && `${exactName(path)}:${start_line}`, oneLine(title ?? "")),
    quoteVerbatim(clip(message?.trim() ?? "", 600)),
  );
}
