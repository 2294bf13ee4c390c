import { createHash } from "node:crypto";
import { FerruleError } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import type { Repo, Schema } from "../api/types.ts";

export interface GitCommit {
  sha: string;
  tree: { sha: string };
  message: string;
}

type Tree = Schema<"git-tree">;
export type TreeEntry = Tree["tree"][number];

const DEEPEST_GUESS = 16;

const folded = (name: string) => name.normalize().toLowerCase();
const blobId = (bytes: Buffer) =>
  createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");

/**
 * The files of one commit. A recursive tree may be truncated, so it reads folder by folder. To save a round
 * trip for each, folders and files are first asked for by path, and an answer is used if its hash is the right one.
 */
export class Snapshot {
  readonly #api: Api;
  readonly #repo: Repo;
  readonly #commit: GitCommit;
  readonly #trees = new Map<string, Promise<Tree>>();
  readonly #files = new Map<string, Promise<Buffer | undefined>>();

  constructor(api: Api, repo: Repo, commit: GitCommit) {
    this.#api = api;
    this.#repo = repo;
    this.#commit = commit;
  }

  /** Starts to load a file that `read` will be asked for. */
  prefetch(path: string): void {
    const params = { ...this.#repo, path, ref: this.#commit.sha };
    const bytes = this.#api.get("GET /repos/{owner}/{repo}/contents/{path}", params).then(
      (found) => ("content" in found && found.content ? Buffer.from(found.content, "base64") : undefined),
      () => undefined,
    );
    this.#files.set(path, bytes);
  }

  async read(path: string, { sha }: TreeEntry): Promise<Buffer> {
    const guess = await this.#files.get(path);
    if (guess && blobId(guess) === sha) return guess;
    const route = "GET /repos/{owner}/{repo}/git/blobs/{file_sha}";
    return Buffer.from((await this.#api.get(route, { ...this.#repo, file_sha: sha })).content, "base64");
  }

  /** Finds the entry at a path. If there is none, `similar` is a path that differs only in case or accents. */
  async find(path: string): Promise<{ entry?: TreeEntry; similar?: string }> {
    const names = path.split("/");
    const guesses = names
      .slice(0, DEEPEST_GUESS)
      .map((_, depth) =>
        depth === 0
          ? undefined
          : this.#tree(`${this.#commit.sha}:${names.slice(0, depth).join("/")}`).catch(() => undefined),
      );
    let entry: TreeEntry = { path: "", mode: "040000", type: "tree", sha: this.#commit.tree.sha };
    for (const [depth, name] of names.entries()) {
      if (entry.type !== "tree")
        throw new FerruleError("invalid", `${entry.path} in ${path} is not a folder`, "Choose another path");
      const guess = await guesses[depth];
      const { tree, truncated }: Tree = guess?.sha === entry.sha ? guess : await this.#tree(entry.sha);
      const next = tree.find((each) => each.path === name);
      if (next) entry = next;
      else if (truncated)
        throw new FerruleError("too_large", `A folder above ${path} is too large to list`, "Use a clone");
      else {
        const similar = tree.find((each) => folded(each.path) === folded(name));
        return { similar: similar && [...names.slice(0, depth), similar.path].join("/") };
      }
    }
    return { entry };
  }

  #tree(tree_sha: string): Promise<Tree> {
    const tree =
      this.#trees.get(tree_sha) ??
      this.#api.get("GET /repos/{owner}/{repo}/git/trees/{tree_sha}", { ...this.#repo, tree_sha });
    this.#trees.set(tree_sha, tree);
    return tree;
  }
}
