import { batch, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { readDiscussion } from "../discussions.ts";
import { readIssue } from "../issues/read.ts";
import { notA, Reference } from "../references/names.ts";

export const getIssue = tool({
  name: "get_issue",
  effect: "read",
  description: "Read issues (owner/repo#12, links) or discussions, with comments, relations and screenshots.",
  input: { issues: z.array(Reference).min(1).max(100) },
  target: ({ issues }) => issues,
  run: ({ issues }, context) =>
    batch(
      issues,
      (given) => {
        const { repo, number, discussion, comment } = context.refs.target(
          given,
          "number",
          "discussion",
          "comment",
        );
        if (discussion) return readDiscussion(context, repo, discussion, comment);
        if (!number) throw notA(given, "an issue or discussion", "owner/repo#12 or its link");
        return readIssue(context, repo, number, { comment, images: issues.length === 1 });
      },
      { noun: "issue" },
    ),
});
