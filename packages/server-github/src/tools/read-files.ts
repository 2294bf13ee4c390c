import { batch, exactName, FerruleError, isFerruleError, type Reply, under, z } from "@ferrule/core";
import { parseRange, splitRange } from "@ferrule/core/text";
import type { Repo } from "../api/types.ts";
import { type Context, tool } from "../define.ts";
import { readPath, type Selection } from "../files/read.ts";
import { checkPath, checkRef, Reference } from "../references/names.ts";
import type { Target } from "../references/parse.ts";

const MOST_REF_SEGMENTS = 6;

export const readFiles = tool({
  name: "read_files",
  effect: "read",
  description:
    "Read files, images or folders of owner/repo. A path may end in :10-40 or :-50 (tail); a glob such as **/*.ts lists files. pattern (regex) shows only matching lines, also of a glob's files.",
  input: {
    repo: Reference.optional(),
    paths: z.array(z.string().max(2000)).min(1).max(100),
    ref: Reference.optional(),
    pattern: z.string().min(1).max(1000).optional(),
  },
  target: ({ repo, paths }) => [repo ?? [], paths].flat(),
  run({ repo: given, paths, ref: chosen, pattern }, context) {
    const isLink = (item: string) => /^https?:\/\//.test(item);
    // A link names its own repository.
    const {
      repo,
      number,
      ref: pasted,
    } = !given && paths.every(isLink) ? ({} as Partial<Target>) : context.refs.target(given, "ref", "number");
    const ref = chosen ?? pasted ?? (number ? `refs/pull/${number}/head` : undefined);
    if (ref) checkRef(ref);
    const read = async (item: string) => {
      if (!repo || isLink(item)) return readLink(context, item, pattern);
      const { path, range } = splitRange(item);
      return readPath(context.api, { repo, path: checkPath(path), ref }, { range, pattern });
    };
    return context.refs.withRepoName(
      batch(
        paths,
        async (item) => (paths.length > 1 ? under(`== ${exactName(item)}`, await read(item)) : read(item)),
        { noun: "path", concurrency: 6 },
      ),
    );
  },
});

function readLink(context: Context, link: string, pattern: string | undefined): Promise<Reply> {
  const { repo, blob, ref } = context.refs.target(link, "blob", "ref");
  const tail = blob ?? ref;
  if (!tail) throw new FerruleError("invalid", `${link} is not a link to a file`, "Give a path");
  const [, first, last = first] = /#L(\d+)(?:C\d+)?(?:-L(\d+))?/.exec(link) ?? [];
  const range = first ? parseRange(`${first}-${last}`) : undefined;
  return readSplit(context, repo, checkPath(tail).split("/"), /^refs\/(?:heads|tags)\//.test(tail) ? 3 : 1, {
    range,
    pattern,
  });
}

/** A link does not say where a branch name with slashes ends and the path begins. */
async function readSplit(
  context: Context,
  repo: Repo,
  segments: string[],
  at: number,
  selection: Selection,
): Promise<Reply> {
  const place = { repo, ref: checkRef(segments.slice(0, at).join("/")), path: segments.slice(at).join("/") };
  return readPath(context.api, place, selection).catch((error: unknown) => {
    const refIsUnknown = isFerruleError(error, "not_found") && error.what.includes("No commit found");
    if (!refIsUnknown || at >= Math.min(segments.length, MOST_REF_SEGMENTS)) throw error;
    return readSplit(context, repo, segments, at + 1, selection);
  });
}
