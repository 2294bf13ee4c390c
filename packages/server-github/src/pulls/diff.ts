import { count, exactName, FerruleError, type Page, page, parts, quote } from "@ferrule/core";
import { matchingPaths } from "@ferrule/core/text";
import type { Api } from "../api/client.ts";
import { allPages } from "../api/pages.ts";
import { nameOf } from "../api/types.ts";
import { checkPath, checkRef, splitCompare } from "../references/names.ts";
import type { Target } from "../references/parse.ts";
import { day, rows, short, shortRange, words } from "../render/common.ts";
import { authorOf } from "../render/rows.ts";
import {
  type ChangedFile,
  COMPARE_CAP,
  compare,
  type Diff,
  FILES_CAP,
  fileRow,
  foldReason,
  headOfFiles,
  hunksOf,
  pullFiles,
  renderPatch,
} from "./patch.ts";

/** Lists the files, then their patches. They come from the files route, which has no 406 for a large diff. */
export function showDiff(
  api: Api,
  { title, files, isCut, message, reviewable }: Diff,
  paths: readonly string[] = [],
): Page {
  const wanted = paths.map(checkPath);
  const names = files.map(({ filename }) => filename);
  const byGlob = new Set(
    wanted.filter((path) => path.includes("*")).flatMap((glob) => matchingPaths(glob, names)),
  );
  const isWanted = (name: string | undefined) =>
    !!name &&
    (byGlob.has(name) || wanted.some((path) => !path || name === path || name.startsWith(`${path}/`)));
  const chosen = files.filter(
    (file) => paths.length === 0 || isWanted(file.filename) || isWanted(file.previous_filename),
  );
  const onlyFolded = paths.length > 0 && chosen.every(foldReason);

  const hasPatch = (file: ChangedFile) => {
    const omit = (why: string, how: string) =>
      api.leftOut(`the patch of ${exactName(file.filename)}`, why, how);
    const fold = !onlyFolded && !wanted.includes(file.filename) && foldReason(file);
    if (file.patch && !fold) return true;
    if (file.patch) omit(`a ${fold} file`, "Name it in paths");
    else if (file.changes > 0) omit("too large for GitHub to give", "Use gh_read_files");
    else if (file.status !== "renamed") omit("binary, empty or too large", "Use gh_read_files");
    return false;
  };
  if (isCut)
    api.leftOut(
      `any after the first ${count(files.length, "file")}`,
      "GitHub lists no more",
      "Ask for single commits",
    );
  const sum = (field: "additions" | "deletions") => chosen.reduce((total, file) => total + file[field], 0);
  const share = `${paths.length > 0 ? `${chosen.length} of ` : ""}${count(files.length, "file")}`;
  const patches = chosen.filter(hasPatch);
  const key = ({ filename, sha }: ChangedFile) => filename + sha;
  const inPull = new Map(reviewable?.map(({ filename, patch }) => [filename, patch]));
  const render = ({ filename, patch }: ChangedFile) => {
    const hunks = hunksOf(inPull.get(filename) ?? "");
    return renderPatch(patch as string, (line) =>
      hunks.some(({ RIGHT: [first, last] }) => first <= line && line <= last),
    );
  };
  return parts(
    rows(`${title}: ${share} +${sum("additions")} -${sum("deletions")}`, message),
    page(chosen, fileRow, { noun: "file", key }),
    patches.length > 0 &&
      page(patches, render, {
        noun: "patch",
        heading: ({ filename }) => `== ${exactName(filename)}`,
        key,
      }),
  );
}

export async function loadDiff(api: Api, { repo, number, ref: given, upTo }: Target): Promise<Diff> {
  const name = nameOf(repo);
  if (number && !given && !upTo) {
    const files = await pullFiles(api, repo, number);
    const head = headOfFiles(files);
    api.setCommitRead(repo, number, head);
    return {
      title: words(`${name}#${number}`, head && `at ${short(head)}`),
      files,
      isCut: files.length >= FILES_CAP,
      reviewable: files,
    };
  }
  const pull =
    number &&
    (upTo || given?.endsWith(".HEAD")) &&
    (await api.get("GET /repos/{owner}/{repo}/pulls/{pull_number}", { ...repo, pull_number: number }));
  // In a pull request's link, HEAD is its own last commit.
  const ref = !pull ? given : upTo ? `${pull.base.sha}...${upTo}` : given?.replace(/HEAD$/, pull.head.sha);
  if (!ref) {
    throw new FerruleError(
      "invalid",
      `${name} names no change`,
      `Write ${name}#12, ${name}@commit or ${name}@a...b`,
    );
  }
  const ends = splitCompare(ref);
  if (ends) {
    const basehead = ends.join("...");
    const { files, total_commits } = await compare(api, repo, basehead);
    if (number) api.setCommitRead(repo, number, ends[1]);
    const title = `${name}@${shortRange(basehead)}, ${count(total_commits, "commit")}`;
    return { title, files, isCut: files.length >= COMPARE_CAP, reviewable: number ? files : undefined };
  }
  const pages = await allPages(
    api,
    "GET /repos/{owner}/{repo}/commits/{ref}",
    {
      ...repo,
      ref: checkRef(ref),
    },
    "file",
  );
  const files = pages.flatMap((page) => page.files ?? []);
  const commit = pages[0] as (typeof pages)[number];
  return {
    title: `${name}@${short(commit.sha)} ${authorOf(commit)} ${day(commit.commit.author?.date)}`,
    message: quote(commit.commit.message),
    files,
    isCut: files.length >= FILES_CAP,
  };
}
