import { z } from "@ferrule/core";
import { tool } from "../define.ts";
import { loadDiff, showDiff } from "../pulls/diff.ts";
import { sinceReview } from "../pulls/since-review.ts";
import { Reference } from "../references/names.ts";

export const getDiff = tool({
  name: "get_diff",
  effect: "read",
  description:
    "Read the diff of a pull request (default: the current branch's), owner/repo@commit or owner/repo@a...b. paths: files, folders or globs. since_review: only what changed since my last review.",
  input: {
    target: Reference.optional(),
    paths: z.array(z.string().max(2000)).max(300).optional(),
    since_review: z.boolean().optional(),
  },
  target: ({ target }) => target,
  async run({ target: given, paths, since_review }, { api, refs }) {
    if (given && !since_review)
      return showDiff(api, await loadDiff(api, refs.target(given, "number", "ref", "upTo")), paths);
    const { repo, number } = await refs.pull(given);
    return showDiff(
      api,
      await (since_review ? sinceReview(api, repo, number) : loadDiff(api, { repo, number })),
      paths,
    );
  },
});
