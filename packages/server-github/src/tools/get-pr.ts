import { z } from "@ferrule/core";
import { tool } from "../define.ts";
import { readPull } from "../pulls/read.ts";
import { Reference } from "../references.ts";

export const getPr = tool({
  name: "get_pr",
  effect: "read",
  description:
    "Read a pull request (owner/repo#12 or link): description, state, checks, reviews, unresolved threads, conversation, changed files.",
  input: { pr: Reference, resolved: z.boolean().optional() },
  target: ({ pr }) => pr,
  run({ pr, resolved }, { api, refs }) {
    const { repo, number, thread } = refs.numbered(pr);
    return readPull(api, repo, number, { resolved, thread });
  },
});
