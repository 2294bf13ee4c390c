import { z } from "@ferrule/core";
import { prompt } from "./define.ts";
import { parseReference } from "./references.ts";
import { completeTable } from "./resources.ts";
import { describe } from "./schema.ts";
import { quoted } from "./table.ts";
import { select } from "./tools/query.ts";

export const explore = prompt({
  name: "explore_table",
  description: "Find out what a table holds, and what is odd about it.",
  input: { table: z.string().describe("A table, or a file such as sales.csv") },
  complete: { table: completeTable },
  run: async ({ table }, context) => [
    await describe(context, table),
    await select(context, `SELECT * FROM ${parseReference(table) ? quoted(table) : table} LIMIT 5`),
    "Those are a table's columns and first rows. With db_query, find each column's range or commonest values, and " +
      "its missing and repeated ones. Then say what the table holds, what looks wrong, and what it could answer.",
  ],
});
