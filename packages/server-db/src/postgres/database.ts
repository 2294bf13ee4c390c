import { count, type Host, isFerruleError, once } from "@ferrule/core";
import { matchesWildcard, unknownName } from "@ferrule/core/text";
import { columnName, MAX_ROWS, type Result, type Table } from "../table.ts";
import { DESCRIBE, FORBIDDEN, RELATIONS } from "./catalogue.ts";
import { openPool, type Query, transaction } from "./connection.ts";
import { FUNCTIONS } from "./functions.ts";
import { notAllowed, parseSelect } from "./parse.ts";

type Described = Table & { isSmall: boolean; estimate: number };

/** A PostgreSQL database, of which only the listed tables can be seen. */
export class Postgres {
  readonly #patterns: readonly string[];
  readonly #pool: () => ReturnType<typeof openPool>;

  constructor(url: string | undefined, patterns: readonly string[], host: Host) {
    this.#patterns = patterns;
    this.#pool = once(() => openPool(url, host));
  }

  async transaction<T>(signal: AbortSignal, work: (query: Query) => Promise<T>, writes = false): Promise<T> {
    return transaction(await this.#pool(), { writes, signal }, work);
  }

  async names(signal: AbortSignal): Promise<string[]> {
    const listed = await this.transaction(signal, (query) => this.#listed(query));
    return listed.map(({ name }) => name).sort();
  }

  /** The tables of these names, or all. */
  describe(names: readonly string[] | undefined, signal: AbortSignal): Promise<Table[]> {
    return this.transaction(signal, async (query) => {
      const listed = (await this.#listed(query)).map(({ id }) => id);
      const ids = names ? await this.#resolve(query, names) : listed;
      const { rows } = await query(DESCRIBE, [ids, listed]);
      const tables = rows.map(([json]) => JSON.parse(json as string) as Described);
      const small = tables.filter(({ isSmall }) => isSmall);
      const counts = small.map(({ name }) => `(SELECT count(*) FROM ${name})`);
      const exact = (await query(`SELECT unnest(ARRAY[${counts}]::bigint[])`)).rows;
      return tables.map((table) => {
        const rows = count(Number(exact[small.indexOf(table)]?.[0] ?? table.estimate), "row");
        return { ...table, size: table.isSmall ? rows : (table.size ?? `about ${rows}`) };
      });
    });
  }

  async select(sql: string, signal: AbortSignal): Promise<Result> {
    const { tables, functions, operators, fields, types } = await parseSelect(sql);
    try {
      return await this.transaction(signal, async (query) => {
        const values = [functions, operators, JSON.stringify(fields), types, [...FUNCTIONS]];
        const [, checked] = await Promise.all([this.#resolve(query, tables), query(FORBIDDEN, values)]);
        const forbidden = checked.rows[0]?.[0];
        if (forbidden) throw notAllowed(forbidden);
        const [, answer] = await Promise.all([
          query(`DECLARE answer NO SCROLL CURSOR FOR ${sql}`),
          query(`FETCH ${MAX_ROWS + 1} FROM answer`),
        ]);
        return answer;
      });
    } catch (error) {
      const column = isFerruleError(error) && /^column "?(.*?)"? does not exist/.exec(error.what)?.[1];
      if (!column) throw error;
      const known = (await this.describe(tables, signal)).flatMap(({ columns }) => columns.map(columnName));
      throw unknownName("column", column, known);
    }
  }

  /** A pattern without a schema matches on the search path, and no wildcard reaches the catalogue. */
  async #listed(query: Query, names?: readonly string[]) {
    const rows = (await query(RELATIONS, [names])).rows as string[][];
    return rows.flatMap(([id = "", name = "", schema = "", table = "", visible, given, isInternal]) => {
      const needsName = /^pg_|^information_schema$/.test(schema) || isInternal === "true";
      const matches = (pattern: string) =>
        !(needsName && pattern.includes("*")) &&
        (pattern.includes(".")
          ? matchesWildcard(pattern, `${schema}.${table}`)
          : visible === "true" && matchesWildcard(pattern, table));
      return this.#patterns.some(matches) ? [{ id, name, given }] : [];
    });
  }

  /** A table that is not listed gets the same answer as one that does not exist. */
  async #resolve(query: Query, names: readonly string[]): Promise<string[]> {
    const found = await this.#listed(query, names);
    const missing = names.find((name) => !found.some(({ given }) => given === name));
    if (missing === undefined) return found.map(({ id }) => id);
    const known = (await this.#listed(query)).map(({ name }) => name);
    throw unknownName("table", missing.replaceAll('"', ""), known);
  }
}
