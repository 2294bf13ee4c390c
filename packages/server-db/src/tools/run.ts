import { count, parts, z } from "@ferrule/core";
import { tool } from "../define.ts";
import type { Query } from "../postgres/connection.ts";
import type { Postgres } from "../postgres/database.ts";
import { bind } from "../postgres/statements.ts";
import { showRows } from "../table.ts";

export const run = tool({
  name: "run",
  effect: "destroy",
  description: "Run one of the named statements that db_schema lists. The person is asked first.",
  input: { name: z.string(), params: z.looseObject({}).optional() },
  when: ({ statements }) => Object.keys(statements).length > 0,
  target: ({ name }) => name,
  confirm({ name, params }, { statements }) {
    const { description, sql, values } = bind(statements, name, params);
    return { action: `Run ${name}: ${description}`, content: `${JSON.stringify(values)}\n${sql}` };
  },
  async run({ name, params }, { statements, postgres, signal, leftOut }) {
    const { sql, values } = bind(statements, name, params);
    const work = (query: Query) => query(sql, Object.values(values));
    const result = await (postgres as Postgres).transaction(signal, work, true);
    const done = result.changed === null ? "Done." : `Done: ${count(result.changed, "row")}.`;
    return parts(done, result.rows.length > 0 && showRows(result, leftOut));
  },
});
