import { z } from "@ferrule/core";
import { tool } from "../define.ts";
import { runSearch } from "../finding/search.ts";

export const search = tool({
  name: "search",
  effect: "read",
  description: "Search messages or files. Give a hit's ref to slack_read for its thread.",
  input: {
    query: z
      .string()
      .trim()
      .min(1)
      .max(1000)
      .describe('Words, "phrase", in:#channel, from:@handle, to:me, after:2027-01-31, has:link'),
    kind: z.enum(["messages", "files"]).optional(),
    sort: z.enum(["score", "time"]).optional(),
  },
  // The words searched for are content, which stays out of the audit log.
  target: ({ kind = "messages" }) => kind,
  run: ({ query, kind = "messages", sort }, context) => runSearch(context, query, kind, sort === "time"),
});
