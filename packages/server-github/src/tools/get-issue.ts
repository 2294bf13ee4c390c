import { batch, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { readIssue } from "../issues/read.ts";
import { Reference } from "../references/names.ts";

export const getIssue = tool({
  name: "get_issue",
  effect: "read",
  description: "Read issues (owner/repo#12 or links) with their comments and linked pull requests.",
  input: { issues: z.array(Reference).min(1).max(100) },
  target: ({ issues }) => issues,
  run: ({ issues }, context) =>
    batch(
      issues,
      (given) => {
        const { repo, number, comment } = context.refs.numbered(given, "comment");
        return readIssue(context, repo, number, comment);
      },
      { noun: "issue" },
    ),
});
