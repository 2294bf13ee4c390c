import { z } from "@ferrule/core";
import { type Context, tool } from "../define.ts";
import type { Files } from "../files/folders.ts";
import { filesIn } from "../references.ts";
import { showRows } from "../table.ts";

export async function select({ files, postgres, signal, leftOut }: Context, sql: string) {
  const names = filesIn(sql);
  if (postgres && (!files || names.length === 0))
    return showRows(await postgres.select(sql, signal), leftOut);
  return showRows(await (files as Files).select(sql, names, !!postgres), leftOut);
}

export const query = tool({
  name: "query",
  effect: "read",
  description:
    'Run one SELECT. A file is a table under its quoted path: "sales.csv", "book.xlsx#Sheet", "app.db#users". ' +
    "Files can be joined, and take SQLite's dialect; other tables take PostgreSQL's.",
  input: { sql: z.string().min(1).max(100_000) },
  target: ({ sql }) => filesIn(sql),
  run: ({ sql }, context) => select(context, sql),
});
