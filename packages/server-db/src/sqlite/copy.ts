// Reads a SQLite file from a private copy in memory, so that nothing is written or locked beside the original.
import { count } from "@ferrule/core";
import { unknownName } from "@ferrule/core/text";
import { type Column, quoted, type Table } from "../table.ts";
import type { Engine } from "./engine.ts";

/** A database's bytes, and those of its write-ahead log or journal, by the ending of their names. */
export type DatabaseFiles = readonly (readonly [suffix: string, bytes: Uint8Array])[];

const TABLES = `SELECT name, type FROM pragma_table_list
  WHERE schema = 'source' AND type != 'shadow' AND name NOT GLOB 'sqlite_*' ORDER BY name`;
const COLUMNS = `SELECT name, lower(type) AS type, concat_ws(' ', iif(pk, 'pk', NULL),
    (SELECT '-> ' || "table" || coalesce('.' || "to", '') FROM pragma_foreign_key_list(?1, 'source') WHERE "from" = c.name)) AS keys
  FROM pragma_table_xinfo(?1, 'source') c WHERE hidden != 1`;

function attached<T>(
  { api, db }: Engine,
  files: DatabaseFiles,
  read: (tables: { name: string; type: string }[]) => T,
): T {
  // An empty log or journal counts as none.
  const put = (suffix: string, bytes: Uint8Array) =>
    api.capi.sqlite3_js_posix_create_file(
      `/copy${suffix}`,
      new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length),
    );
  try {
    for (const [suffix, bytes] of files) put(suffix, bytes);
    db.exec("ATTACH '/copy' AS source");
    return read(db.selectObjects(TABLES) as { name: string; type: string }[]);
  } finally {
    if (db.dbFilename("source")) db.exec("DETACH source");
    for (const [suffix] of files) put(suffix, new Uint8Array(0));
  }
}

const columnsOf = ({ db }: Engine, table: string) =>
  db.selectObjects(COLUMNS, [table]) as unknown as Column[];

export function describeDatabase(engine: Engine, files: DatabaseFiles, path: string): Table[] {
  return attached(engine, files, (tables) =>
    tables.map(({ name, type }) => {
      const table = quoted(`${path}#${name}`);
      try {
        const rows = () => Number(engine.db.selectValue(`SELECT count(*) FROM source.${quoted(name)}`));
        return {
          name: table,
          size: type === "view" ? type : count(rows(), "row"),
          columns: columnsOf(engine, name),
        };
      } catch (error) {
        // Such as a virtual table whose module is not here.
        return {
          name: table,
          size: `cannot be read: ${(error as Error).message.replace(/.*\d: /, "")}`,
          columns: [],
        };
      }
    }),
  );
}

/** Copies one table or view, so that it can be masked and joined with other files. */
export function copyTable(
  engine: Engine,
  files: DatabaseFiles,
  { path, part, name: as }: { path: string; part: string | undefined; name: string },
  mask: (text: string) => string,
): Table {
  const { db } = engine;
  return attached(engine, files, (tables) => {
    const names = tables.map(({ name }) => name);
    const table = names.find((name) =>
      part ? name.toLowerCase() === part.toLowerCase() : names.length === 1,
    );
    if (!table)
      throw unknownName(
        "table",
        as,
        names.map((name) => quoted(`${path}#${name}`)),
      );
    const from = `source.${quoted(table)}`;
    const columns = columnsOf(engine, table);
    const columnNames = columns.map(({ name }) => quoted(name));
    const definitions = columns.map(({ name, type }) => {
      // No pragma gives a collation, but a compound query takes that of its first part.
      const probe = `SELECT x = 'a' FROM (SELECT ${quoted(name)} x FROM ${from} WHERE 0 UNION ALL SELECT 'A')`;
      return `${quoted(name)} ${/^(?:any)?$/.test(type) ? "" : quoted(type)} ${db.selectValue(probe) ? "COLLATE NOCASE" : ""}`;
    });
    db.exec(
      `CREATE TABLE main.${quoted(as)} (${definitions}); INSERT INTO main.${quoted(as)} SELECT ${columnNames} FROM ${from}`,
    );
    db.createFunction("masked", (_, value) => {
      const text = typeof value === "string" ? value : Buffer.from(value as Uint8Array).toString("latin1");
      const masked = mask(text);
      return masked === text ? null : masked;
    });
    for (const name of columnNames)
      db.exec(`UPDATE main.${quoted(as)} SET ${name} = masked(${name})
        WHERE typeof(${name}) IN ('text', 'blob') AND octet_length(${name}) >= 8 AND masked(${name}) IS NOT NULL`);
    return {
      name: quoted(as),
      size: count(Number(db.selectValue(`SELECT count(*) FROM ${quoted(as)}`)), "row"),
      columns,
    };
  });
}
