import { count } from "@ferrule/core";
import { SEARCH_PARTS } from "@ferrule/core/files";
import manifest from "../package.json" with { type: "json" };
import { server } from "./define.ts";
import { loadParser } from "./postgres/parse.ts";
import { explore } from "./prompts.ts";
import { tableSchema } from "./resources.ts";
import { query } from "./tools/query.ts";
import { run } from "./tools/run.ts";
import { schema } from "./tools/schema.ts";

export default server({
  version: manifest.version,
  instructions:
    "For a total, count, lookup or join over CSV, Excel, SQLite or PostgreSQL data, use db_query instead of reading rows.",
  brief: { subject: "SQL on CSV, Excel and databases", hint: "Use db_query for totals and joins." },
  tools: [schema, query, run],
  resources: [tableSchema],
  prompts: [explore],
  nativeParts: {
    ...SEARCH_PARTS,
    "sqlite-wasm": async () => (await import("./sqlite/engine.ts")).startEngine(),
    "libpg-query": loadParser,
  },
  async check({ files, postgres, signal }) {
    await files?.select("SELECT 1", [], false);
    const tables = postgres && count((await postgres.names(signal)).length, "PostgreSQL table");
    return [files && count((await files.list()).length, "data file"), tables].filter(Boolean).join(", ");
  },
});
