import { clip, count, exactName, isFerruleError, oneLine, quote, quoteVerbatim } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { notRead, optional } from "../api/optional.ts";
import type { Repo, Schema } from "../api/types.ts";
import { rows, words } from "../render/common.ts";
import { type Check, checkRow, failed } from "./checks.ts";
import { excerpt } from "./excerpt.ts";
import { logBatches } from "./log.ts";

const ANNOTATIONS_SHOWN = 10;

/** A failed check with its failed steps, its annotations and at most `room` lines of each such step. */
export async function explainCheck(api: Api, repo: Repo, check: Check, room: number): Promise<string> {
  const route = "GET /repos/{owner}/{repo}/check-runs/{check_run_id}/annotations";
  const [found, notes] = await Promise.all([
    check.job ? optional(failedSteps(api, repo, check, check.job, room)) : "",
    check.annotated
      ? optional(api.page(route, { ...repo, check_run_id: check.annotated, per_page: 100 }))
      : undefined,
  ]);
  const log = isFerruleError(found) ? notRead("log", found) : found;
  return rows(
    checkRow(check, repo),
    quote(clip(check.summary ?? "", 1500)),
    isFerruleError(notes) ? notRead("annotations", notes) : notes && annotations(notes, log),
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
  const [{ steps = [] }, body] = await Promise.all([
    check.steps ? check : api.get("GET /repos/{owner}/{repo}/actions/jobs/{job_id}", { ...repo, job_id }),
    optional(api.log(repo, job_id)),
  ]);
  const broken = steps.filter(({ conclusion }) => failed(conclusion));
  const spans = broken.map(
    ({ started_at, completed_at }) => [Date.parse(started_at ?? ""), Date.parse(completed_at ?? "")] as const,
  );
  const lines = isFerruleError(body) ? body : await optional(excerpt(logBatches(body), { spans, room }));
  return rows(
    ...broken.map(({ number, name, conclusion }) => `step ${number} ${conclusion}: ${oneLine(name)}`),
    isFerruleError(lines) ? notRead("log", lines) : lines.join("\n"),
  );
}

/** The failures that the log does not show already. */
function annotations({ data, link }: { data: Schema<"check-annotation">[]; link: string }, log: string) {
  const isShown = ({ path, message }: Schema<"check-annotation">) => {
    const text = message?.trim() ?? "";
    return (
      text.startsWith("Process completed with exit code") ||
      log.split("\n").some((line) => line.includes(text) && (path === ".github" || line.includes(path)))
    );
  };
  const errors = data.filter((each) => each.annotation_level === "failure" && !isShown(each));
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
