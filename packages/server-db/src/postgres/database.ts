import { count, type Host, isFerruleError, once } from "@ferrule/core";
import { matchesWildcard, unknownName } from "@ferrule/core/text";
import { type Column, MAX_ROWS, type Result, type Table } from "../table.ts";
import { openPool, type Query, transaction } from "./connection.ts";
import { FUNCTIONS } from "./functions.ts";
import { notAllowed, parseSelect, type Uses } from "./parse.ts";

const RELATIONS = `SELECT c.oid, c.oid::regclass, nspname, relname, pg_table_is_visible(c.oid), relispartition, given
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace LEFT JOIN unnest($1::text[]) given ON c.oid = to_regclass(given)
  WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND ($1 IS NULL OR c.oid = ANY (ARRAY(SELECT to_regclass(unnest($1)))))`;

// Rows are counted where that is cheap. A foreign key is shown only if it leads to a listed table.
const DESCRIBE = `SELECT c.oid::regclass, relkind, reltuples::bigint, obj_description(c.oid, 'pg_class'),
    relkind = 'r' AND pg_relation_size(c.oid) < 1e7 AND has_table_privilege(c.oid, 'SELECT'),
    (SELECT json_agg(json_build_object('name', attname, 'comment', col_description(c.oid, attnum),
      'type', coalesce((SELECT 'enum(' || string_agg(quote_literal(enumlabel), ',' ORDER BY enumsortorder) || ')'
        FROM pg_enum WHERE enumtypid = atttypid), regexp_replace(format_type(atttypid, NULL),
        '^(?:character (var)ying|(timestamp) with(?:out)? time zone)$', t.typname)),
      'keys', (SELECT string_agg(CASE contype WHEN 'p' THEN 'pk' WHEN 'u' THEN 'unique' ELSE '-> ' || confrelid::regclass || '.' ||
          (SELECT f.attname FROM pg_attribute f WHERE f.attrelid = confrelid AND f.attnum = confkey[array_position(conkey, a.attnum)]) END, ' ')
        FROM pg_constraint WHERE conrelid = c.oid AND attnum = ANY (conkey)
          AND (contype = 'p' OR (contype = 'u' AND cardinality(conkey) = 1) OR confrelid = ANY ($2::oid[])))) ORDER BY attnum)
    FROM pg_attribute a JOIN pg_type t ON t.oid = atttypid WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped)
  FROM pg_class c WHERE c.oid = ANY ($1::oid[]) ORDER BY c.oid::regclass::text`;

// Code that someone added to the database may read any table, and can be reached under an allowed function's name,
// as an operator, or as `row.name`. A cast to a table's type or to a reg* type would tell of unlisted tables.
const FORBIDDEN = `WITH added AS NOT MATERIALIZED (SELECT oid, proname FROM pg_proc p WHERE pronamespace <> 'pg_catalog'::regnamespace
    AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_proc'::regclass AND objid = p.oid AND deptype = 'e'))
  SELECT 'The database''s own function ' || proname FROM added WHERE proname = ANY ($1) AND pg_function_is_visible(oid)
  UNION ALL SELECT 'The database''s own operator ' || oprname FROM pg_operator
    WHERE oprname = ANY ($2) AND pg_operator_is_visible(oid) AND oprcode IN (SELECT oid FROM added)
  UNION ALL SELECT 'The function ' || proname FROM pg_proc WHERE proname = ANY ($3) AND pg_function_is_visible(oid)
    AND pronargs > 0 AND pronargs - pronargdefaults <= 1
    AND NOT (pronamespace = 'pg_catalog'::regnamespace AND (provolatile = 'i' OR proname = ANY ($6)))
    AND NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = ANY ($5::oid[]) AND attname = proname)
  UNION ALL SELECT 'The type ' || name FROM unnest($4::text[]) name WHERE name ~ '^_|^reg|^aclitem'
    OR (SELECT coalesce(bool_or(typtype IN ('c', 'd')), true) FROM pg_type WHERE typname = name)`;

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

  names(signal: AbortSignal): Promise<string[]> {
    return this.transaction(signal, async (query) =>
      (await this.#listed(query)).map(({ name }) => name).sort(),
    );
  }

  /** The tables of these names, or all. */
  describe(names: readonly string[] | undefined, signal: AbortSignal): Promise<Table[]> {
    return this.transaction(signal, async (query) => {
      const listed = (await this.#listed(query)).map(({ id }) => id);
      const ids = names ? await this.#resolve(query, names) : listed;
      const { rows } = await query(DESCRIBE, [ids, listed]);
      const small = rows.filter((row) => row[4] === "true").map(([name]) => name);
      const counts = await query(
        `SELECT unnest(ARRAY[${small.map((name) => `(SELECT count(*) FROM ${name})`)}]::bigint[])`,
      );
      return rows.map(([name, kind, estimate, comment, , columns]): Table => {
        const exact = counts.rows[small.indexOf(name)]?.[0];
        const about = Number(estimate) < 0 ? "not counted" : `about ${count(Number(estimate), "row")}`;
        const size = exact ? count(Number(exact), "row") : kind === "v" ? "view" : about;
        return { name: name as string, size, comment, columns: JSON.parse(columns ?? "[]") as Column[] };
      });
    });
  }

  async select(sql: string, signal: AbortSignal): Promise<Result> {
    const uses = await parseSelect(sql);
    try {
      return await this.transaction(signal, async (query) => {
        await this.#check(query, uses);
        await query(`DECLARE answer NO SCROLL CURSOR FOR ${sql}`);
        return query(`FETCH ${MAX_ROWS + 1} FROM answer`);
      });
    } catch (error) {
      const column = isFerruleError(error) && /^column "?(.*?)"? does not exist/.exec(error.what)?.[1];
      if (!column) throw error;
      const tables = await this.describe(uses.tables, signal);
      throw unknownName(
        "column",
        column,
        tables.flatMap(({ columns }) => columns.map(({ name }) => name)),
      );
    }
  }

  async #check(query: Query, { tables, functions, operators, fields, types }: Uses): Promise<void> {
    const ids = await this.#resolve(query, tables);
    if (functions.length + operators.length + fields.length + types.length === 0) return;
    const { rows } = await query(FORBIDDEN, [functions, operators, fields, types, ids, [...FUNCTIONS]]);
    if (rows[0]?.[0]) throw notAllowed(rows[0][0]);
  }

  /** A pattern without a schema matches on the search path, and no wildcard reaches the catalogue. */
  async #listed(query: Query, names?: readonly string[]) {
    const rows = (await query(RELATIONS, [names])).rows as string[][];
    return rows.flatMap(([id = "", name = "", schema = "", table = "", visible, partition, given]) => {
      const needsName = /^pg_|^information_schema$/.test(schema) || partition === "true";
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
