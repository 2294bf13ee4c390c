import { exactName } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { all } from "../api/pages.ts";
import type { Repo, Schema } from "../api/types.ts";
import { words } from "../render/common.ts";

export type ChangedFile = Schema<"diff-entry">;

/** GitHub lists no more files of a pull request or commit. */
export const FILES_CAP = 3000;

/** GitHub lists no more files of a range. */
export const COMPARE_CAP = 300;

export interface Diff {
  title: string;
  message?: string;
  files: ChangedFile[];
  /** Whether GitHub may have more files than it lists. */
  isCut: boolean;
  /** A pull request's own files. A review can comment only on their lines. */
  reviewable?: ChangedFile[];
}

/** Compares two commits. The files all come with the first page, however few commits it holds. */
export async function compare(api: Api, repo: Repo, basehead: string, per_page = 1) {
  const found = await api.get("GET /repos/{owner}/{repo}/compare/{basehead}", {
    ...repo,
    basehead,
    per_page,
    page: 1,
  });
  return { ...found, files: found.files ?? [] };
}

export async function pullFiles(api: Api, repo: Repo, pull_number: number): Promise<ChangedFile[]> {
  return all(api, "GET /repos/{owner}/{repo}/pulls/{pull_number}/files", { ...repo, pull_number }, "file");
}

/** Gives the commit that a pull request's files were listed at. A removed file's address names the base instead. */
export function headOfFiles(files: readonly ChangedFile[]): string | undefined {
  const kept = files.find(({ status, contents_url }) => status !== "removed" && contents_url);
  return /[?&]ref=([\da-f]{40,64})$/.exec(kept?.contents_url ?? "")?.[1];
}

const LETTERS: Record<string, string> = { added: "A", removed: "D", renamed: "R", copied: "C" };

export function fileRow({ status, filename, previous_filename, additions, deletions }: ChangedFile): string {
  return words(
    LETTERS[status] ?? "M",
    exactName(filename),
    previous_filename && `from ${exactName(previous_filename)}`,
    additions && `+${additions}`,
    deletions && `-${deletions}`,
  );
}

const LOCK_FILE =
  /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|packages\.lock\.json|Package\.resolved)$|\.lock(?:b|file|\.hcl)?$/;
const GENERATED =
  /\.min\.(?:js|css)$|\.(?:js|css)\.map$|\.snap$|\.pb\.(?:go|cc|h)$|_pb2(?:_grpc)?\.py$|[._]generated\.\w+$|\.(?:g|freezed)\.dart$|(?:^|\/)(?:node_modules|__generated__)\/|^(?:dist|vendor)\//;
const GENERATED_MARK = /@generated\b|Code generated .{0,100}DO NOT EDIT/;

/** Why a file's patch is not worth reading, if it is not. */
export function foldReason(file: ChangedFile): string | undefined {
  const { filename } = file;
  const patch = file.patch ?? "";
  if (LOCK_FILE.test(filename)) return "lock";
  const top = /^@@ -\S+ \+1[, ]/.test(patch) ? patch.slice(0, 500).split("\n", 6).join("\n") : "";
  return GENERATED.test(filename) || GENERATED_MARK.test(top) ? "generated" : undefined;
}

export interface Hunk {
  /** The first and last line shown of the old file and of the new one. */
  LEFT: readonly [number, number];
  RIGHT: readonly [number, number];
}

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

export function hunksOf(patch: string): Hunk[] {
  const span = (first?: string, length = "1") => [Number(first), Number(first) + Number(length) - 1] as const;
  return patch.split("\n").flatMap((line) => {
    const header = HUNK.exec(line);
    return header ? [{ LEFT: span(header[1], header[2]), RIGHT: span(header[3], header[4]) }] : [];
  });
}

/** Shows a unified diff. Numbering its added lines spares a reviewer the counting, which models get wrong. */
export function renderPatch(patch: string, isNumbered: (line: number) => boolean): string {
  let next = 0;
  const lines = patch.split("\n").map((line) => {
    const mark = line[0];
    // What a reader might take for a line end gets the line's mark after it, so that code cannot start a row.
    const text = line.replace(/\r(?!$)|[\v\f\u0085\u2028\u2029]/g, `$&${mark}`);
    if (mark === "@") next = Number(HUNK.exec(line)?.[3]);
    if (mark === " " || mark === "+") next++;
    return mark === "+" && isNumbered(next - 1) ? `${next - 1}${text}` : text;
  });
  return lines.join("\n");
}
