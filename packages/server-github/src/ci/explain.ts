import { clip, count, exactName, isFerruleError, oneLine, quote, quoteVerbatim } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { notRead, optional } from "../api/errors.ts";
import type { Repo } from "../api/types.ts";
import { rows, words } from "../render/common.ts";
import { type Check, checkRow, failed } from "./checks.ts";
import { excerpt } from "./excerpt.ts";
import { logBatches, renderLine } from "./log.ts";

const ANNOTATIONS_SHOWN = 10;

/** A failed check with its failed steps, its annotations and at most `room` lines of each such step. */
export async function explainCheck(api: Api, repo: Repo, check: Check, room: number): Promise<string> {
  const [log, notes] = await Promise.all([
    check.job ? optional(failedSteps(api, repo, check, check.job, room)) : undefined,
    check.annotated ? optional(annotations(api, repo, check.annotated)) : undefined,
  ]);
  return rows(
    checkRow(check, repo),
    quote(clip(check.summary ?? "", 1500)),
    isFerruleError(notes) ? notRead("annotations", notes) : notes,
    isFerruleError(log) ? notRead("log", log) : log,
  );
}

async function failedSteps(
  api: Api,
  repo: Repo,
  check: Check,
  job_id: number,
  room: number,
): Promise<string> {
  const [{ steps = [] }, body] = await Promise.all([
    check.steps ? check : api.get("GET /repos/{owner}/{repo}/actions/jobs/{job_id}", { ...repo, job_id }),
    optional(api.log(repo, job_id)),
  ]);
  const broken = steps.filter(({ conclusion }) => failed(conclusion));
  const starts = broken.map(({ started_at }) => Date.parse(started_at ?? ""));
  const lines = isFerruleError(body) ? body : await optional(excerpt(logBatches(body), { starts, room }));
  return rows(
    ...broken.map(({ number, name, conclusion }) => `step ${number} ${conclusion}: ${oneLine(name)}`),
    isFerruleError(lines) ? notRead("log", lines) : lines.map((line) => renderLine(line)).join("\n"),
  );
}

async function annotations(api: Api, repo: Repo, check_run_id: number): Promise<string> {
  const route = "GET /repos/{owner}/{repo}/check-runs/{check_run_id}/annotations";
  const { data, link } = await api.page(route, { ...repo, check_run_id, per_page: 100 });
  const errors = data.filter(
    ({ annotation_level, message }) =>
      annotation_level === "failure" && !message?.startsWith("Process completed with exit code"),
  );
  const hidden = errors.length - ANNOTATIONS_SHOWN;
  return rows(
    ...errors
      .slice(0, ANNOTATIONS_SHOWN)
      .flatMap(({ path, start_line, title, message }) => [
        words("annotation", path !== ".github" && `${exactName(path)}:${start_line}`, oneLine(title ?? "")),
        quoteVerbatim(clip(message?.trim() ?? "", 600)),
      ]),
    hidden > 0 && `(${link.includes('rel="next"') ? "over " : ""}${count(hidden, "more annotation")})`,
  );
}
