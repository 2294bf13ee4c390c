import { z } from "@ferrule/core";
import { tool } from "../define.ts";
import { search as searchFiles } from "../find/search.ts";

export const search = tool({
  name: "search",
  effect: "read",
  alwaysLoad: true,
  description:
    "Search text, PDF and Office files by ripgrep regex; \\n spans lines. Hits stand under their #symbol. definitions: only where that name is defined. all: gitignored too.",
  input: {
    pattern: z.string().min(1).max(10_000),
    path: z.string().optional(),
    glob: z.string().max(1000).optional(),
    literal: z.boolean().optional(),
    ignore_case: z.boolean().optional(),
    context: z.int().min(0).max(100).optional(),
    files_only: z.boolean().optional(),
    definitions: z.boolean().optional(),
    encoding: z.string().max(40).optional(),
    all: z.boolean().optional(),
  },
  target: ({ path }) => path ?? ".",
  run: (query, context) => searchFiles(context, query),
});
