import { FerruleError } from "../errors/error.ts";
import type { LeftOut } from "../paging/omissions.ts";
import { count } from "../text/format.ts";
import { ripgrep, type TreeOptions } from "./ripgrep.ts";

export type WalkOptions = Pick<TreeOptions, "all" | "signal" | "onUnreadable">;

/** What a walk did not reach. */
export interface Skipped {
  /** Names of files and folders, as replies show them. */
  unreadable: readonly string[];
  protected: number;
  denied: number;
}

const MAX_FILES = 1_000_000;

/**
 * Lists the files below a folder, sorted, as relative paths with `/` separators. It follows no link and checks
 * no rule: `Whitelist.walk` does that.
 */
export async function walk(folder: string, options: WalkOptions = {}): Promise<string[]> {
  const files: string[] = [];
  for await (const batch of ripgrep(folder, ["--files"], options)) {
    for (const path of batch) files.push(path);
    if (files.length > MAX_FILES) {
      throw new FerruleError(
        "too_large",
        `The folder holds over ${count(MAX_FILES, "file")}`,
        "Name a folder inside it",
      );
    }
  }
  return files.sort();
}

/**
 * Says under `Left out:` what a walk did not reach.
 * @example
 * reportSkipped(await whitelist.walk(whitelist.locate(".")), leftOut);
 */
export function reportSkipped(skipped: Partial<Skipped>, leftOut: LeftOut): void {
  for (const name of skipped.unreadable ?? [])
    leftOut(name, "unreadable", "Check the permissions and the name");
  if (skipped.protected)
    leftOut(
      count(skipped.protected, "protected file"),
      "which may hold secrets",
      "Only the person can open those",
    );
  if (skipped.denied)
    leftOut(count(skipped.denied, "file"), "under a deny rule", "Only the person can change that");
}
