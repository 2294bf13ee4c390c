import { batch, exactName, FerruleError, isFerruleError, type Reply, under, unless, z } from "@ferrule/core";
import { parseRange, splitRange } from "@ferrule/core/text";
import type { Repo } from "../api/types.ts";
import { type Context, tool } from "../define.ts";
import { readPath } from "../files/read.ts";
import type { Selection } from "../files/show.ts";
import { checkPath, checkRef, Reference } from "../references/names.ts";
import type { Target } from "../references/parse.ts";

const MOST_REF_SEGMENTS = 6;

export const readFiles = tool({
  name: "read_files",
  effect: "read",
  description:
    "Read files, documents, images or folders of owner/repo. A path may end in :10-40, :-50 (tail), #Class.method, #p3-5 or #Sheet; a glob such as *.ts lists files. outline: symbols or headings. pattern (regex): only matching lines, also of a glob's files.",
  input: {
    repo: Reference.optional(),
    paths: z.array(z.string().max(2000)).min(1).max(100),
    ref: Reference.optional(),
    outline: z.boolean().optional(),
    pattern: z.string().min(1).max(1000).optional(),
  },
  target: ({ repo, paths }) => [repo ?? [], paths].flat(),
  run({ repo: given, paths, ref: chosen, pattern, outline }, context) {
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
      if (!repo || isLink(item)) return readLink(context, item, { pattern, outline });
      const { path, range } = splitRange(item);
      const readAt = (name: string, fragment?: string) =>
        readPath(context.api, { repo, path: checkPath(name), ref }, { range, pattern, outline, fragment });
      const [, name, fragment] = /^(.*?\.\w+)#(.+)$/s.exec(path) ?? [];
      if (!name) return readAt(path);
      // A file's own name may hold a #.
      return readAt(name, fragment).catch(async (error: unknown) => {
        const literal = isFerruleError(error, "not_found") && (await unless(readAt(path), "not_found"));
        if (literal) return literal;
        throw error;
      });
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

function readLink(context: Context, link: string, selection: Selection): Promise<Reply> {
  const { repo, blob, ref } = context.refs.target(link, "blob", "ref");
  const tail = blob ?? ref;
  if (!tail) throw new FerruleError("invalid", `${link} is not a link to a file`, "Give a path");
  const [, first, last = first] = /#L(\d+)(?:C\d+)?(?:-L(\d+))?/.exec(link) ?? [];
  const fragment = first ? undefined : /#(.+)/.exec(link)?.[1];
  const range = first ? parseRange(`${first}-${last}`) : undefined;
  return readSplit(context, repo, checkPath(tail).split("/"), /^refs\/(?:heads|tags)\//.test(tail) ? 3 : 1, {
    ...selection,
    range,
    fragment,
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
