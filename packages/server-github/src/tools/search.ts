import { z } from "@ferrule/core";
import { tool } from "../define.ts";
import { KINDS } from "../policy/query.ts";
import { searchGitHub } from "../search.ts";

export const search = tool({
  name: "search",
  effect: "read",
  description:
    "Search with qualifiers such as repo:o/r is:open label:bug. Code: default branches only, no regex or globs; path: is a prefix; filename:, extension:.",
  input: { query: z.string().trim().min(1).max(2000), kind: z.enum(KINDS) },
  target: ({ kind }) => kind,
  run: ({ query, kind }, context) => searchGitHub(context, kind, query),
});
