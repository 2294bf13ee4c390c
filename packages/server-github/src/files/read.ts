import {
  batch,
  byteSize,
  checkSize,
  count,
  exactName,
  FerruleError,
  matchingLines,
  page,
  parts,
  type Reply,
  under,
} from "@ferrule/core";
import { lineMatcher } from "@ferrule/core/internal";
import { matchingPaths, splitLines } from "@ferrule/core/text";
import { type Api, MAX_FILE_BYTES } from "../api/client.ts";
import type { Repo, Schema } from "../api/types.ts";
import { short, words } from "../render/common.ts";
import { type Selection, showFile } from "./show.ts";

const CONTENTS = "GET /repos/{owner}/{repo}/contents/{path}";
const FOLDER_CAP = 1000;
const MOST_SEARCHED = 100;

export interface FileLocation {
  repo: Repo;
  path: string;
  ref?: string | undefined;
}

interface Item {
  path: string;
  type: string;
  size?: number;
}

/** Reads a file, a folder, or the paths that match a glob. */
export async function readPath(api: Api, place: FileLocation, selection: Selection = {}): Promise<Reply> {
  const { repo, path, ref } = place;
  if (path.includes("*")) return readGlob(api, place, selection);
  const found = await api.get(CONTENTS, { ...repo, path, ref });
  if (Array.isArray(found)) {
    refuseSelection(path, selection);
    // GitHub lists a submodule as a file that cannot be downloaded.
    const typeOf = ({ type, download_url }: (typeof found)[number]) =>
      type === "file" && download_url === null ? "submodule" : type;
    if (found.length < FOLDER_CAP)
      return listing(found.map((item) => ({ path: item.name, type: typeOf(item), size: item.size })));
    return listing(await readTree(api, repo, `${ref ?? "HEAD"}:${path}`, false));
  }
  if (found.type === "symlink") return `(symbolic link to ${exactName(found.target)})`;
  if (found.type === "submodule")
    return `(submodule ${exactName(found.submodule_git_url)} at ${short(found.sha)})`;
  return readFile(api, place, found, selection);
}

/** Lists the paths that match a glob or, with a pattern, searches them at any ref. */
async function readGlob(
  api: Api,
  { repo, path, ref }: FileLocation,
  { pattern, ...others }: Selection,
): Promise<Reply> {
  refuseSelection(path, others);
  const items = await readTree(api, repo, ref ?? "HEAD", true);
  const paths = items.map((item) => item.path);
  const matches = new Set(matchingPaths(path, paths));
  const found = items.filter((item) => matches.has(item.path));
  if (pattern === undefined) return listing(found);
  const files = found.filter(({ type }) => type === "blob");
  if (files.length > MOST_SEARCHED) {
    const what = `${path} matches ${count(files.length, "file")}, and one call searches ${MOST_SEARCHED}`;
    throw new FerruleError("too_large", what, "Narrow the glob, or use gh_search for code");
  }
  const match = lineMatcher(pattern);
  const { toContent } = await import("@ferrule/core/media");
  const search = async (file: (typeof files)[number]) => {
    checkFileSize(file.path, file.size ?? 0);
    const blob = await api.get("GET /repos/{owner}/{repo}/git/blobs/{file_sha}", {
      ...repo,
      file_sha: file.sha,
    });
    const bytes = Buffer.from(blob.content, "base64");
    if (lfsNote(api, file.path, bytes)) return "";
    const content = await toContent(bytes, file.path);
    if (content.kind === "document")
      for (const { what, why, how } of content.omissions)
        api.leftOut(`${what} of ${exactName(file.path)}`, why, how);
    if (!("text" in content)) {
      api.leftOut(exactName(file.path), "not text, so not searched", "Read it without pattern");
      return "";
    }
    if (content.kind === "text" && content.lossy) {
      api.leftOut(
        `the accented letters of ${exactName(file.path)}`,
        "not valid UTF-8",
        "Search for plain letters",
      );
    }
    if (match(splitLines(content.text)).length === 0) return "";
    return under(`== ${exactName(file.path)}`, matchingLines(content.text, pattern));
  };
  return parts(
    batch(files, search, { noun: "file", label: (file) => file.path, concurrency: 8 }),
    `(${count(files.length, "file")} searched)`,
  );
}

export async function readFile(
  api: Api,
  { repo, ref }: Omit<FileLocation, "path">,
  found: Schema<"content-file">,
  selection: Selection = {},
): Promise<Reply> {
  const { path } = found;
  checkFileSize(path, found.size);
  // Above 1 MB the content is left out, and comes only in the raw media type.
  const bytes =
    found.encoding === "base64"
      ? Buffer.from(found.content, "base64")
      : await api.bytes(CONTENTS, { ...repo, path, ref });
  const note = lfsNote(api, path, bytes);
  if (note) return note;
  return showFile(bytes, path, selection);
}

/** Describes a file that Git LFS stores, of which the repository holds only a pointer. */
function lfsNote(api: Api, path: string, bytes: Uint8Array): string | undefined {
  const text = bytes.length < 1024 ? new TextDecoder().decode(bytes) : "";
  const size =
    text.startsWith("version ") &&
    /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n.*^size (\d+)/ms.exec(text)?.[1];
  if (!size) return undefined;
  api.leftOut(`the content of ${exactName(path)}`, "stored in Git LFS", "Use a clone with git lfs");
  return `(Git LFS file, ${byteSize(Number(size))})`;
}

export function checkFileSize(path: string, size: number): void {
  checkSize(path, size, MAX_FILE_BYTES, "Use a clone of the repository");
}

async function readTree(api: Api, repo: Repo, tree_sha: string, recursive: boolean) {
  const { tree, truncated } = await api.get("GET /repos/{owner}/{repo}/git/trees/{tree_sha}", {
    ...repo,
    tree_sha,
    recursive: recursive ? "1" : undefined,
  });
  if (truncated)
    api.leftOut(
      `all but the first ${count(tree.length, "path")}`,
      "GitHub lists no more",
      "Read the folders one by one",
    );
  return tree;
}

function refuseSelection(path: string, selection: Selection): void {
  if (!Object.values(selection).some(Boolean)) return;
  throw new FerruleError(
    "invalid",
    `${path || "The root"} is not one file`,
    "Name files; pattern also takes a glob such as src/**",
  );
}

function listing(items: readonly Item[]): Reply {
  const render = ({ path, type, size }: Item) =>
    type === "dir" || type === "tree"
      ? exactName(`${path}/`)
      : words(
          exactName(path),
          type === "file" || type === "blob"
            ? byteSize(size ?? 0)
            : `(${type === "commit" ? "submodule" : type})`,
        );
  return page(items, render, { noun: "path", empty: `(${count(0, "path")})` });
}
