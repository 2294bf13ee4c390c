import { batch, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { describe, overview } from "../schema.ts";

export const schema = tool({
  name: "schema",
  effect: "read",
  description: "List the tables, with their columns, types, keys and row counts.",
  input: {
    tables: z.array(z.string().min(1)).min(1).max(100).optional().describe("Only these tables or files"),
  },
  target: ({ tables }) => tables,
  run: ({ tables }, context) =>
    tables
      ? batch(tables, (name) => describe(context, name), { noun: "table", concurrency: 1 })
      : overview(context),
});
