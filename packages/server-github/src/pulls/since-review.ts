import { count, exactName, FerruleError, unless } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { all } from "../api/pages.ts";
import { nameOf, type Repo, type Schema, same } from "../api/types.ts";
import { short } from "../render/common.ts";
import { type ChangedFile, COMPARE_CAP, compare, type Diff, pullFiles } from "./patch.ts";

/** Gives what a pull request has changed since the commit of the user's last review. */
export async function sinceReview(api: Api, repo: Repo, pull_number: number): Promise<Diff> {
  const name = `${nameOf(repo)}#${pull_number}`;
  const [viewer, { base, head }, reviews, current] = await Promise.all([
    api.viewer(),
    api.get("GET /repos/{owner}/{repo}/pulls/{pull_number}", { ...repo, pull_number }),
    all(api, "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews", { ...repo, pull_number }, "review"),
    pullFiles(api, repo, pull_number),
  ]);
  const own = reviews.filter(({ user, state }) => same(user?.login, viewer) && state !== "PENDING");
  const reviewed = (await lastRealReview(api, repo, pull_number, own))?.commit_id;
  if (!reviewed)
    throw new FerruleError("not_found", `@${viewer} has not reviewed ${name}`, "Leave since_review out");
  const title = `${name} at ${short(head.sha)}, since your review at ${short(reviewed)}`;
  const since = await unless(compare(api, repo, `${reviewed}...${head.sha}`, 100), "not_found");
  if (!since)
    throw new FerruleError(
      "not_found",
      `The commit ${short(reviewed)} of your review is gone`,
      "Leave since_review out",
    );
  api.setCommitRead(repo, pull_number, head.sha);

  if (since.status === "ahead" || since.status === "identical") {
    const names = new Set(current.map(({ filename }) => filename));
    const hasMerge =
      since.total_commits > since.commits.length || since.commits.some(({ parents }) => parents.length > 1);
    // Without a merge, a file that the pull request no longer changes was put back by its author.
    const files = since.files.filter(({ filename }) => !hasMerge || names.has(filename));
    if (files.length < since.files.length) {
      const what = count(since.files.length - files.length, "file");
      api.leftOut(
        what,
        "now the same as in the base",
        `Give ${nameOf(repo)}@${short(reviewed)}...${short(head.sha)} as target`,
      );
    }
    return {
      title: hasMerge ? `${title} (after a merge, so a patch may hold the base's changes)` : title,
      files,
      isCut: since.files.length >= COMPARE_CAP,
      reviewable: current,
    };
  }
  // After a rebase, a comparison would hold the base's changes too. So each file's patch is compared with its old one.
  const earlier = await compare(api, repo, `${base.sha}...${reviewed}`);
  const changedLines = ({ patch, sha }: ChangedFile) => patch?.match(/^[+-].*/gm)?.join("\n") ?? sha;
  const before = new Map(earlier.files.map((file) => [file.filename, changedLines(file)]));
  const files = current.filter((file) => before.get(file.filename) !== changedLines(file));
  for (const { filename } of current) before.delete(filename);
  for (const filename of before.keys())
    api.leftOut(exactName(filename), "no longer changed by the pull request", "Use gh_read_files");
  return {
    title: `${title} (force-pushed, so each file that differs is shown whole)`,
    files,
    isCut: false,
    reviewable: current,
  };
}

/** Every reply in a thread leaves an empty review behind, which does not mean that its commit was read. */
async function lastRealReview(
  api: Api,
  repo: Repo,
  pull_number: number,
  own: readonly Schema<"pull-request-review">[],
) {
  const isEmpty = ({ state, body }: Schema<"pull-request-review">) => state === "COMMENTED" && !body;
  const route = "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments";
  const comments = own.slice(-1).some(isEmpty)
    ? await all(api, route, { ...repo, pull_number }, "review comment")
    : [];
  const starters = new Set(
    comments.filter((each) => !each.in_reply_to_id).map((each) => each.pull_request_review_id),
  );
  return own.findLast((review) => !isEmpty(review) || starters.has(review.id));
}
