import { z } from "@ferrule/core";
import { tool } from "../define.ts";
import { readDiff } from "../pulls/diff.ts";
import { Reference } from "../references/names.ts";

export const getDiff = tool({
  name: "get_diff",
  effect: "read",
  description:
    "Read the diff of a pull request, owner/repo@commit or owner/repo@a...b: file list, then patches. paths: files, folders or globs.",
  input: { target: Reference.optional(), paths: z.array(z.string().max(2000)).max(300).optional() },
  target: ({ target }) => target,
  run: async ({ target, paths }, { api, refs }) =>
    readDiff(api, target ? refs.target(target, "number", "ref", "upTo") : await refs.pull(undefined), paths),
});
