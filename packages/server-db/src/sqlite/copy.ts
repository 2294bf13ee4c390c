// Reads a SQLite file from a private copy in memory, so that nothing is written or locked beside the original.
import { count } from "@ferrule/core";
import { unknownName } from "@ferrule/core/text";
import { type Column, quoted, type Table } from "../table.ts";
import { type Engine, keyOf, messageOf } from "./engine.ts";
import { contents, type Source } from "./source.ts";

type Stored = { name: string; type: string; wr: number };

const TABLES = `SELECT name, type, wr FROM pragma_table_list
  WHERE schema = 'source' AND type != 'shadow' AND name NOT GLOB 'sqlite_*' ORDER BY name`;
const COLUMNS = `SELECT name, lower(type) AS type, concat_ws(' ', iif(pk, 'pk', NULL),
    (SELECT '-> ' || "table" || coalesce('.' || "to", '') FROM pragma_foreign_key_list(?1, 'source') WHERE "from" = c.name)) AS keys
  FROM pragma_table_xinfo(?1, 'source') c WHERE hidden != 1`;

function attached<T>({ api: { capi }, db }: Engine, source: Source, read: (tables: Stored[]) => T): T {
  try {
    for (const [suffix, bytes] of contents(source))
      capi.sqlite3_js_posix_create_file(`/copy${suffix}`, bytes);
    // Many programs' views write text in double quotes. In the model's query, that would hide a misspelt column.
    capi.sqlite3_db_config(db, capi.SQLITE_DBCONFIG_DQS_DML, 1, 0);
    db.exec("ATTACH '/copy' AS source");
    return read(db.selectObjects(TABLES) as Stored[]);
  } finally {
    capi.sqlite3_db_config(db, capi.SQLITE_DBCONFIG_DQS_DML, 0, 0);
    if (db.dbFilename("source")) db.exec("DETACH source");
    // An empty log or journal counts as none.
    for (const { suffix } of source.files)
      capi.sqlite3_js_posix_create_file(`/copy${suffix}`, new Uint8Array(0));
  }
}

function describe({ db }: Engine, path: string, { name, type }: Stored): Table {
  const rows = () => count(Number(db.selectValue(`SELECT count(*) FROM source.${quoted(name)}`)), "row");
  const columns = db.selectObjects(COLUMNS, [name]) as unknown as Column[];
  return { name: quoted(`${path}#${name}`), size: type === "view" ? type : rows(), columns };
}

export function describeDatabase(engine: Engine, source: Source): Table[] {
  return attached(engine, source, (tables) =>
    tables.map((table) => {
      try {
        return describe(engine, source.path, table);
      } catch (error) {
        // Such as a virtual table whose module is not here.
        const size = `cannot be read: ${messageOf(error)}`;
        return { name: quoted(`${source.path}#${table.name}`), size, columns: [] };
      }
    }),
  );
}

/** Copies one table or view, so that it can be masked and joined with other files. */
export function copyTable(engine: Engine, source: Source, mask: (text: string) => string): Table {
  const { db } = engine;
  const { path, part } = source;
  db.createFunction("masked", (_, bytes) => {
    const text = Buffer.from(bytes as Uint8Array).toString();
    const masked = mask(text);
    return masked === text ? null : masked;
  });
  return attached(engine, source, (tables) => {
    const stored = tables.find(({ name }) => (part ? keyOf(name) === keyOf(part) : tables.length === 1));
    const known = tables.map(({ name }) => quoted(`${path}#${name}`));
    if (!stored) throw unknownName("table", source.name, known);
    const table = describe(engine, path, stored);
    const [from, to] = [`source.${quoted(stored.name)}`, `main.${quoted(source.name)}`];
    const names = table.columns.map(({ name }) => quoted(name));
    const definitions = table.columns.map(({ name, type }) => {
      // No pragma gives a collation, but a compound query takes that of its first part.
      const collation =
        db.selectValue(`SELECT CASE x WHEN 'a' THEN 'NOCASE' WHEN 'A ' THEN 'RTRIM' ELSE 'BINARY' END
        FROM (SELECT ${quoted(name)} x FROM ${from} WHERE 0 UNION ALL SELECT 'A')`);
      return `${quoted(name)} ${/^(?:any)?$/.test(type) ? "" : quoted(type)} COLLATE ${collation}`;
    });
    // Other tables may refer to a row by its rowid.
    const copied = stored.type === "view" || stored.wr ? names : ["_rowid_", ...names];
    db.exec(
      `CREATE TABLE ${to} (${definitions}); INSERT INTO ${to} (${copied}) SELECT ${copied} FROM ${from}`,
    );
    // As bytes, since text would end at a NUL character.
    for (const name of names)
      db.exec(`UPDATE ${to} SET ${name} = masked(CAST(${name} AS BLOB)) WHERE typeof(${name}) IN ('text', 'blob')
        AND octet_length(${name}) >= 8 AND masked(CAST(${name} AS BLOB)) IS NOT NULL`);
    return table;
  });
}
