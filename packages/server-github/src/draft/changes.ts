// Works out a commit's files without writing anything.

import { isUtf8 } from "node:buffer";
import { byteSize, exactName, FerruleError, type LeftOut } from "@ferrule/core";
import { editFile, type FileEdit, shortDiff, syntaxWarnings } from "@ferrule/core/edit";
import type { Api } from "../api/client.ts";
import type { Repo } from "../api/types.ts";
import { checkFileSize } from "../files/read.ts";
import { invalid } from "../references/names.ts";
import { rows, words } from "../render/common.ts";
import { type GitCommit, Snapshot, type TreeEntry } from "./snapshot.ts";

export interface RequestedChanges {
  edits: readonly (FileEdit & { path: string })[];
  files: readonly { path: string; content?: string | undefined; executable?: boolean | undefined }[];
  delete: readonly string[];
}

type Mode = "100644" | "100755" | "120000";

export interface Change {
  path: string;
  mode: Mode;
  old: TreeEntry | undefined;
  before?: Buffer;
  /** Absent when only the mode changes, or the file is deleted. */
  after?: Buffer;
  deleted?: boolean;
}

/** A model that sends a larger file whole tends to drop parts of it. */
const LARGEST_OVERWRITE = 8 * 1024;
const EMPTY = Buffer.alloc(0);

export const pathsOf = (wanted: RequestedChanges) => [
  ...new Set([...[...wanted.edits, ...wanted.files].map(({ path }) => path), ...wanted.delete]),
];

export async function planChanges(
  api: Api,
  repo: Repo,
  parent: GitCommit,
  wanted: RequestedChanges,
): Promise<Change[]> {
  const paths = pathsOf(wanted);
  const nested = paths.find((path) => paths.some((other) => other.startsWith(`${path}/`)));
  if (nested) throw invalid(`${nested} is named as a file and as a folder`, "Name only files");
  const snapshot = new Snapshot(api, repo, parent);
  for (const path of new Set(wanted.edits.map((edit) => edit.path))) snapshot.prefetch(path);
  const changes = await Promise.all(paths.map((path) => planChange(snapshot, path, wanted)));
  const real = changes.filter(
    ({ old, mode, before, after, deleted }) =>
      deleted || mode !== old?.mode || (after && !before?.equals(after)),
  );
  if (real.length > 0) return real;
  throw invalid("That would change nothing", "Check the edits against the file as it is now");
}

async function planChange(snapshot: Snapshot, path: string, wanted: RequestedChanges): Promise<Change> {
  const { entry: old, similar } = await snapshot.find(path);
  // Two such names cannot be checked out side by side on macOS or Windows.
  if (similar && !wanted.delete.includes(similar)) {
    const what = `${path} differs from the existing ${similar} only in case or accents`;
    throw invalid(what, "Use the existing spelling, or to rename a file, name the old one in delete");
  }
  const edits = wanted.edits.filter((edit) => edit.path === path);
  const [file, repeated] = wanted.files.filter((each) => each.path === path);
  const deleted = wanted.delete.includes(path);
  const content = file?.content;
  if (
    repeated ||
    (edits.length > 0 && (deleted || content !== undefined)) ||
    (deleted && file && content === undefined)
  ) {
    throw invalid(`${path} is changed in two ways at once`, "Give edits, or content, or delete it");
  }
  if (old && old.type !== "blob") throw invalid(`${path} is a folder or submodule`, "Name files one by one");
  if (!old && content === undefined) {
    throw new FerruleError(
      "not_found",
      `${path} does not exist`,
      "Check the path; a new file needs content in files",
    );
  }
  if (deleted && !file) return { path, old, mode: old?.mode as Mode, deleted };
  if (old?.mode === "120000")
    throw invalid(`${path} is a symbolic link`, "Change the file that it points to");
  const mode = (file?.executable ?? old?.mode === "100755") ? "100755" : "100644";
  if (edits.length === 0 && content === undefined) return { path, old, mode };

  const size = old?.size ?? 0;
  if (content !== undefined && size > LARGEST_OVERWRITE && !deleted) {
    const what = `${path} exists (${byteSize(size)}), and sending it whole risks losing parts`;
    throw new FerruleError("conflict", what, "Use edits; to replace it on purpose, name it in delete too");
  }
  checkFileSize(path, size);
  const before = old && (await snapshot.read(path, old));
  const after = content === undefined ? await editFile(before ?? EMPTY, edits, path) : Buffer.from(content);
  return { path, old, mode, before, after };
}

/** Text is sent inside the tree, which saves a request for each file. Other bytes are uploaded once each. */
export async function treeEntries(api: Api, repo: Repo, changes: readonly Change[]) {
  const blobs = new Map<string, string>();
  const upload = async (content: string) => {
    const route = "POST /repos/{owner}/{repo}/git/blobs";
    if (!blobs.has(content))
      blobs.set(content, (await api.write(route, { ...repo, content, encoding: "base64" })).sha);
    return blobs.get(content);
  };
  const entries = [];
  for (const { path, mode, old, after, deleted } of changes) {
    const entry = { path, mode, type: "blob" } as const;
    if (!after) entries.push({ ...entry, sha: deleted ? null : old?.sha });
    else if (after.length > 0 && isUtf8(after) && !after.includes(0))
      entries.push({ ...entry, content: after.toString() });
    else entries.push({ ...entry, sha: await upload(after.toString("base64")) });
  }
  return entries;
}

function changeRow({ path, mode, old, deleted }: Change): string {
  const modeNote = mode === "100755" ? "(executable)" : "(no longer executable)";
  return words(
    deleted ? "D" : old ? "M" : "A",
    exactName(path),
    mode !== (old?.mode ?? "100644") && modeNote,
  );
}

/** Shows the model where each edit landed, and which files gained a syntax error. */
export async function summarize(changes: readonly Change[], leftOut: LeftOut): Promise<string> {
  const maxLines = Math.max(2, Math.floor(20 / changes.length));
  const lines = changes.map((change) => {
    const diff = change.after && shortDiff(change.before ?? EMPTY, change.after, { maxLines });
    return rows(
      words(changeRow(change), diff && `+${diff.added} -${diff.removed}`),
      change.old && diff?.text,
    );
  });
  const written = changes.flatMap(({ path, before = EMPTY, after }) =>
    after ? { path, before, after } : [],
  );
  return rows(...lines, ...(await syntaxWarnings(written, leftOut)));
}

/** Shows the person every character that will be sent. */
export function approvalText(
  { title, body }: { title: string; body: string | undefined },
  changes: readonly Change[],
  wanted: RequestedChanges,
): string {
  const marked = (mark: string, text: string) => text.replace(/^/gm, `${mark} `);
  const sections = changes.map((change) =>
    rows(
      changeRow(change),
      ...wanted.files.map(({ path, content }) => path === change.path && content && marked("+", content)),
      ...wanted.edits.map(
        (edit) =>
          edit.path === change.path &&
          rows(
            edit.symbol && `(${edit.old === undefined ? "in place of" : "in"} ${exactName(edit.symbol)})`,
            edit.all && "(everywhere)",
            edit.old !== undefined && marked("-", edit.old),
            marked("+", edit.new),
          ),
      ),
    ),
  );
  return [title, body, ...sections].filter(Boolean).join("\n\n");
}
