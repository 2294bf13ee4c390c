import { batch, count, exactName, FerruleError, oneLine, page, parts, under, z } from "@ferrule/core";
import { splitRange } from "@ferrule/core/text";
import type { Api } from "../api/client.ts";
import { nameOf, type Repo } from "../api/types.ts";
import {
  type Check,
  checkRow,
  checksOfCommit,
  checksOfRun,
  failing,
  fromJob,
  isPending,
  tally,
} from "../ci/checks.ts";
import { explainCheck, likelyCauses } from "../ci/explain.ts";
import { logBatches } from "../ci/log.ts";
import { searchLog } from "../ci/search.ts";
import { tool } from "../define.ts";
import { checkRef, Reference } from "../references/names.ts";
import type { Target } from "../references/parse.ts";
import { rows, short, words } from "../render/common.ts";
import { stateOf } from "../render/rows.ts";

/** Tokens of log for one job. */
const LEAST_ROOM = 600;
const MOST_ROOM = 2200;
const LONGEST_TAIL = 10_000;

export const getCi = tool({
  name: "get_ci",
  effect: "read",
  description:
    "Why CI failed: failing jobs, steps and the log lines around the error. target: pull request (default: the current branch's), owner/repo@ref, run or job; owner/repo/job/5:100-200 reads those log lines. pattern (regex) searches the logs.",
  input: { target: Reference.optional(), pattern: z.string().min(1).max(1000).optional() },
  target: ({ target }) => target,
  async run({ target: given, pattern }, { api, refs, budget }) {
    // The numbers of a link's #step:4:12 are not lines of the whole log.
    const { path, range } = given?.includes("#step:")
      ? { path: given, range: undefined }
      : splitRange(given ?? "");
    const target = path
      ? refs.target(path, "number", "ref", "run", "attempt", "job", "workflow")
      : await refs.current();
    const { repo, job } = target;
    if (target.number && target.ref)
      api.leftOut("the checks of the link's commits", "only the latest are shown", "Give owner/repo@commit");
    const logOf = (id: number) => searchLog(async () => logBatches(await api.log(repo, id)), pattern, range);
    if (range && (!job || ("tail" in range && range.tail > LONGEST_TAIL))) {
      throw new FerruleError(
        "invalid",
        `A line range needs a job, and a tail is at most ${LONGEST_TAIL} lines`,
        "Write owner/repo/job/5:100-200",
      );
    }
    if (job && (range || pattern)) return logOf(job);

    const { title, checks: found } = await findChecks(api, target);
    const checks = found ?? [];
    const failures = failing(checks);
    const head = rows(title, tally(found));
    const label = ({ name }: Check) => name;
    const row = (check: Check) => checkRow(check, repo);
    if (pattern) {
      const jobs = (failures.length > 0 ? failures : checks).filter(
        (check) => check.job && check.state !== "skipped",
      );
      const others = checks.filter((check) => check.state !== "skipped").length - jobs.length;
      if (others > 0) {
        api.leftOut(
          count(others, "check"),
          "not searched: they have no log, or did not fail",
          "Give a job as target",
        );
      }
      return parts(
        head,
        batch(jobs, (check) => under(row(check), logOf(check.job as number)), { noun: "job", label }),
      );
    }
    const causes = await likelyCauses(api, repo, failures);
    const cancelled = failures.filter((check) => !causes.includes(check));
    if (cancelled.length > 0)
      api.leftOut(
        `the logs of ${count(cancelled.length, "cancelled job")}`,
        "likely stopped by a failure",
        "Give one as target",
      );
    const others = [...cancelled, ...checks.filter((check) => failures.length === 0 || isPending(check))];
    const room = Math.max(LEAST_ROOM, Math.min(MOST_ROOM, (budget * 0.7) / causes.length));
    return parts(
      head,
      causes.length > 0 &&
        batch(causes, (check) => explainCheck(api, repo, check, room), { noun: "failed check", label }),
      others.length > 0 && page(others, row, { noun: "check", key: label }),
    );
  },
});

async function findChecks(
  api: Api,
  { repo, job, run, attempt, workflow, number, ref }: Target,
): Promise<{ title: string; checks: Check[] | undefined }> {
  const name = nameOf(repo);
  if (job) {
    const found = await api.get("GET /repos/{owner}/{repo}/actions/jobs/{job_id}", { ...repo, job_id: job });
    return {
      title: `${name}/run/${found.run_id} at ${short(found.head_sha)}`,
      checks: [fromJob(found)],
    };
  }
  if (run ?? workflow) {
    const found = await findRun(api, repo, run, attempt, workflow);
    const title = `${name}/run/${found.id}${attempt ? `/attempts/${attempt}` : ""} at ${short(found.head_sha)}: ${oneLine(found.name ?? "")}`;
    return { title, checks: await checksOfRun(api, repo, found, attempt) };
  }
  const pull = number
    ? await api.get("GET /repos/{owner}/{repo}/pulls/{pull_number}", { ...repo, pull_number: number })
    : undefined;
  const sha = pull
    ? pull.head.sha
    : (
        await api.get("GET /repos/{owner}/{repo}/commits", {
          ...repo,
          sha: ref && checkRef(ref),
          per_page: 1,
        })
      )[0]?.sha;
  if (!sha) throw new FerruleError("not_found", `${name} has no such commit`, "Check the ref");
  const subject = name + (number ? `#${number}` : ref ? `@${exactName(ref)}` : "");
  return {
    title: words(subject, pull?.state === "closed" && `(${stateOf(pull)})`, `at ${short(sha)}`),
    checks: await checksOfCommit(api, repo, sha),
  };
}

/** Loads a run, one attempt of it, or a workflow's latest run. */
async function findRun(api: Api, repo: Repo, run_id?: number, attempt_number?: number, workflow_id = "") {
  if (run_id && attempt_number) {
    return api.get("GET /repos/{owner}/{repo}/actions/runs/{run_id}/attempts/{attempt_number}", {
      ...repo,
      run_id,
      attempt_number,
    });
  }
  if (run_id) return api.get("GET /repos/{owner}/{repo}/actions/runs/{run_id}", { ...repo, run_id });
  const route = "GET /repos/{owner}/{repo}/actions/workflows/{workflow_id}/runs";
  const [latest] = (await api.get(route, { ...repo, workflow_id, per_page: 1 })).workflow_runs;
  if (latest) return latest;
  throw new FerruleError("not_found", `${workflow_id} has not run in ${nameOf(repo)}`, "Check the name");
}
