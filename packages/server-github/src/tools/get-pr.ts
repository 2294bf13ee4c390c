import { z } from "@ferrule/core";
import { tool } from "../define.ts";
import { readPull } from "../pulls/read.ts";
import { Reference } from "../references/names.ts";

export const getPr = tool({
  name: "get_pr",
  effect: "read",
  description:
    "Read a pull request (owner/repo#12 or link; default: the current branch's): description, what blocks it, checks, reviews, unresolved threads, conversation, changed files.",
  input: { pr: Reference.optional(), resolved: z.boolean().optional() },
  target: ({ pr }) => pr,
  async run({ pr, resolved }, { api, refs }) {
    const { repo, number, thread, comment } = await refs.pull(pr, "thread", "comment");
    return readPull(api, repo, number, { resolved, thread, comment });
  },
});
