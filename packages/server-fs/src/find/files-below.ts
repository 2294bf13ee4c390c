import { type NamedPath, reportSkipped } from "@ferrule/core/files";
import type { Context } from "../define.ts";
import { matchingBelow } from "./glob.ts";

export interface WalkFilter {
  glob?: string | undefined;
  depth?: number | undefined;
  all?: boolean | undefined;
}

/** Lists relative paths, and says what was skipped. Show a name only once a checked read has found it. */
export async function filesBelow(
  context: Context,
  top: NamedPath,
  { glob, depth, all }: WalkFilter,
): Promise<string[]> {
  const { whitelist, signal, leftOut } = context;
  const select = (paths: string[]) => {
    const inReach = depth ? paths.filter((path) => path.split("/").length <= depth) : paths;
    return glob ? matchingBelow(whitelist, top, glob, inReach) : inReach;
  };
  const walked = await whitelist.walk(top, { all, signal, select, checkFiles: false });
  reportSkipped(walked, leftOut);
  return walked.files;
}
