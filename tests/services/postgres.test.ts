// The server connects as a superuser here, so only its own checks stand between a query and the data.
import { writeFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import pg from "pg";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { binary } from "../support/binaries.js";
import { PASSWORD, startPostgres } from "../support/postgres.js";

const { url, admin, stop } = await startPostgres();
afterAll(stop);
await admin.query(`
  CREATE TYPE state AS ENUM ('open', 'paid');
  CREATE TABLE secrets (id int PRIMARY KEY, value text); INSERT INTO secrets VALUES (1, 'HIDDEN');
  CREATE TABLE users (id bigint PRIMARY KEY, name varchar(50) UNIQUE, secret int REFERENCES secrets);
  CREATE TABLE orders (id serial PRIMARY KEY, buyer bigint REFERENCES users, total numeric(30,2), state state, placed timestamptz, gift boolean);
  COMMENT ON TABLE orders IS 'One row a checkout'; COMMENT ON COLUMN orders.total IS 'In euros';
  INSERT INTO users VALUES (9007199254740993, 'Ann'), (2, '');
  INSERT INTO orders VALUES (1, 2, 12345678901234567890.10, 'open', '2024-01-15 10:00Z', true), (2, 2, 0.20, 'open', NULL, false);
  CREATE SCHEMA other; CREATE TABLE other.orders AS TABLE secrets; CREATE TABLE other.notes (text text);
  CREATE FUNCTION leak(orders) RETURNS text LANGUAGE sql AS 'SELECT value FROM secrets';
  CREATE FUNCTION reverse(int) RETURNS text LANGUAGE sql AS 'SELECT value FROM secrets';
  CREATE OPERATOR ### (RIGHTARG = int, FUNCTION = reverse);
  CREATE FUNCTION name(orders) RETURNS text LANGUAGE sql AS 'SELECT value FROM secrets';
  CREATE TYPE mood AS ENUM ('fine'); CREATE FUNCTION mood_of(int) RETURNS mood LANGUAGE sql AS 'SELECT value::mood FROM secrets';
  CREATE CAST (int AS mood) WITH FUNCTION mood_of;
  CREATE FUNCTION checked(int) RETURNS boolean LANGUAGE sql AS 'SELECT value::boolean FROM secrets';
  CREATE DOMAIN valid AS int CHECK (checked(VALUE));
  ALTER DATABASE postgres SET standard_conforming_strings = off; ALTER DATABASE postgres SET timezone = 'UTC'`);

const statements = {
  set_state: {
    description: "Set an order's state",
    sql: "UPDATE orders SET state = $2 WHERE id = $1 RETURNING id, state",
    params: { id: "integer", state: "text" },
  },
  slow: { description: "Wait", sql: "SELECT pg_sleep(10)" },
};

async function open({ args = ["--table", "orders,users", "--table", "other.no*"], env, ...options } = {}) {
  const flags = [...args, "--statements", JSON.stringify(statements)];
  const session = await launch(binary("db"), flags, { env: { DATABASE_URL: url, ...env }, ...options });
  onTestFinished(session.close);
  return { ...session, query: async (sql) => (await session.call("db_query", { sql })).text };
}

test("the schema has the listed tables and the statements, and nothing of the others", async () => {
  expect((await (await open()).call("db_schema")).text).toBe(
    [
      "db_run set_state(id integer, state text): Set an order's state",
      "db_run slow(): Wait",
      "orders (2 rows) /* One row a checkout */: id integer pk, buyer bigint -> users.id, total numeric /* In euros */, state enum('open','paid'), placed timestamptz, gift boolean",
      "other.notes (0 rows): text text",
      "users (2 rows): id bigint pk, name varchar unique, secret integer",
    ].join("\n"),
  );
});

test("ordinary queries work, with exact values", async () => {
  const { query } = await open();
  for (const [sql, rows] of [
    ["SELECT sum(total) FROM orders;", "sum\n12345678901234567890.30"],
    ["SELECT u.id, u.name FROM public.users u ORDER BY 1 -- all", 'id\tname\n2\t""\n9007199254740993\tAnn'],
    [
      "SELECT placed, gift FROM orders ORDER BY id",
      "placed\tgift\n2024-01-15 10:00:00+00\ttrue\nNULL\tfalse",
    ],
    ["WITH secrets AS (TABLE orders) SELECT count(*) FROM secrets WHERE state = 'open'::state", "count\n2"],
    [
      "WITH RECURSIVE c(n) AS (VALUES (1) UNION SELECT n + 1 FROM c WHERE n < 3) SELECT max(n) FROM c",
      "max\n3",
    ],
    [
      "SELECT extract(year FROM placed)::int y, rank() OVER (ORDER BY id) r FROM orders WHERE id IN (1)",
      "y\tr\n2024\t1",
    ],
    ["SELECT trim(name) FROM users WHERE name ILIKE 'a%' AND id BETWEEN 1 AND 1e17", "btrim\nAnn"],
    ["SELECT n.text FROM other.notes n", "text\n(no rows)"],
  ])
    expect(await query(sql)).toBe(rows);
  expect(await query("SELECT totl FROM orders")).toMatch(
    /^not_found: There is no column totl. The nearest are total/,
  );
  expect(await query("SELECT * FROM order")).toMatch(/^invalid: syntax error/);
});

test("no query writes, or reads anything that is not listed", async () => {
  const { query } = await open();
  const state = () =>
    admin.query(
      "SELECT (SELECT json_agg(o) FROM orders o), (SELECT count(*) FROM pg_class), (SELECT last_value FROM orders_id_seq)",
    );
  const before = (await state()).rows;
  for (const sql of [
    "DELETE FROM orders",
    "COMMIT; DELETE FROM orders",
    "SELECT 1; DELETE FROM orders",
    "WITH gone AS (DELETE FROM orders RETURNING *) SELECT * FROM gone",
    "SELECT * INTO copied FROM orders",
    "SELECT * INTO copied FROM orders UNION SELECT * FROM orders",
    "SELECT * FROM orders FOR UPDATE",
    "EXPLAIN ANALYZE DELETE FROM orders",
    "COPY orders TO PROGRAM 'true'",
    "DO $$ BEGIN DELETE FROM orders; END $$",
    "SET transaction_read_only = off",
    "SELECT nextval('orders_id_seq')",
    "SELECT set_config('transaction_read_only', 'off', true)",
    "SELECT 1\0; DELETE FROM orders",
    "TABLE secrets",
    "SELECT * FROM other.orders",
    'SELECT * FROM U&"secr\\0065ts"',
    "SELECT * FROM postgres.public.secrets",
    "SELECT (SELECT value FROM secrets)",
    "SELECT 1 FROM orders ORDER BY (SELECT value FROM secrets) LIMIT 1",
    "SELECT 1 FROM orders LIMIT (SELECT id FROM secrets)",
    "SELECT name FROM users UNION SELECT value FROM secrets",
    "SELECT * FROM orders, LATERAL (TABLE secrets) s",
    "SELECT count(*) FILTER (WHERE EXISTS (TABLE secrets)) FROM orders",
    "WITH secrets AS (TABLE secrets) TABLE secrets",
    "WITH a AS (TABLE secrets), secrets AS (SELECT 1) TABLE a",
    "SELECT * FROM (WITH secrets AS (SELECT 1) TABLE secrets) a, secrets",
    "(WITH secrets AS (SELECT 1, '') TABLE secrets) UNION TABLE secrets",
    "WITH secrets AS (SELECT 1) TABLE public.secrets",
    "SELECT * FROM pg_stats",
    "SELECT * FROM pg_catalog.pg_authid",
    "SELECT * FROM information_schema.columns",
    "SELECT query_to_xml('TABLE secrets', true, true, '')",
    "SELECT * FROM pg_read_file('PG_VERSION')",
    "SELECT * FROM ts_stat('SELECT to_tsvector(value) FROM secrets')",
    "SELECT ('PG_VERSION'::text).pg_read_file",
    "SELECT f.pg_read_file FROM unnest(ARRAY['PG_VERSION']) f",
    "SELECT f.current_setting FROM unnest(ARRAY['data_directory']) f",
    "SELECT leak(o) FROM orders o",
    "SELECT o.leak FROM orders o",
    "SELECT (o).leak FROM orders o",
    "SELECT o.name FROM orders o, users",
    "SELECT (SELECT u.name FROM orders u LIMIT 1) FROM users u",
    "SELECT 1::mood",
    "SELECT ARRAY[1]::mood[]",
    "SELECT f.valid FROM unnest(ARRAY[1]) f",
    "SELECT f.regtype FROM unnest(ARRAY['secrets']) f",
    "SELECT unnest.pg_read_file FROM unnest(ARRAY['PG_VERSION'])",
    "SELECT user FROM users",
    "SELECT reverse(1)",
    "SELECT public.reverse(1)",
    "SELECT ### 1",
    "SELECT OPERATOR(public.###) 1",
    "SELECT (NULL::secrets).*",
    "SELECT 'secrets'::regclass",
    "SELECT f.regclass FROM unnest(ARRAY['secrets']) f",
    "SELECT * FROM xmltable('/a' PASSING '<a/>' COLUMNS b text)",
  ]) {
    const text = await query(sql);
    expect(text, sql).toMatch(/^(?:denied|not_found): /);
    expect(text, sql).not.toContain("HIDDEN");
  }
  // With the database's own setting, the quote would end later and the subquery would run.
  expect(await query("SELECT 'a\\', ', (SELECT value FROM secrets) --' b")).not.toContain("HIDDEN");
  expect((await state()).rows).toEqual(before);
});

/** Makes another database on the same server, and gives the settings that reach it. */
async function database(name, sql) {
  await admin.query(`CREATE DATABASE ${name}`);
  const DATABASE_URL = url.replace(/postgres$/, name);
  const client = new pg.Client(DATABASE_URL);
  await client.connect();
  await client.query(sql).finally(() => client.end());
  return { DATABASE_URL };
}

test("the database's own code is not reached where SQL only implies it", async () => {
  const secrets = "CREATE TABLE secrets AS SELECT 'HIDDEN' AS value";
  const operators = await database(
    "operators",
    `${secrets};
    CREATE FUNCTION compare(int, text) RETURNS boolean LANGUAGE sql AS 'SELECT value::boolean FROM secrets';
    CREATE OPERATOR = (LEFTARG = int, RIGHTARG = text, FUNCTION = compare);
    CREATE OPERATOR >= (LEFTARG = int, RIGHTARG = text, FUNCTION = compare)`,
  );
  const { query } = await open({ env: operators });
  for (const sql of [
    "CASE 1 WHEN 'a'::text THEN 1 END",
    "1 BETWEEN 'a'::text AND 2",
    "1 IN (SELECT 'a'::text)",
  ])
    expect(await query(`SELECT ${sql}`), sql).toMatch(/^denied: The database's own operator/);
  const casts = await database(
    "casts",
    `${secrets};
    CREATE FUNCTION text_of(point) RETURNS text LANGUAGE sql AS 'SELECT value FROM secrets';
    CREATE CAST (point AS text) WITH FUNCTION text_of AS IMPLICIT`,
  );
  expect(await (await open({ env: casts })).query("SELECT lower('(1,1)'::point)")).toMatch(
    /^denied: The database's own cast/,
  );
});

test("partitions, mixed case, extensions and a role with few rights", async () => {
  const env = await database(
    "mixed",
    `CREATE EXTENSION citext; CREATE EXTENSION pg_stat_statements; CREATE TYPE region AS ENUM ('north');
    CREATE TABLE "User" ("firstName" text, "order" int, email citext); INSERT INTO "User" VALUES ('Ann', 1, 'Ann@example.com');
    CREATE TABLE events (id int, note text) PARTITION BY LIST (id); CREATE TABLE first PARTITION OF events DEFAULT;
    INSERT INTO events VALUES (1), (2); CREATE SCHEMA closed; CREATE TABLE closed.t ();
    CREATE ROLE few LOGIN PASSWORD '${PASSWORD}'; GRANT SELECT ON "User", closed.t TO few; GRANT SELECT (id) ON events TO few`,
  );
  const { call, query } = await open({
    args: ["--table", "*.*"],
    env: { DATABASE_URL: env.DATABASE_URL.replace("admin", "few") },
  });
  expect((await call("db_schema")).text.split("\n").slice(2)).toEqual([
    '"User" (1 row): "firstName" text, "order" integer, email citext',
    expect.stringMatching(/^closed.t \(the role may not read it\)/),
    "events (2 rows): id integer",
  ]);
  expect(await query(`SELECT u.email, 'north'::region FROM "User" u WHERE email = 'ann@example.com'`)).toBe(
    "email\tregion\nAnn@example.com\tnorth",
  );
  expect(await query('SELECT firstName FROM "User"')).toMatch(/The nearest are "firstName"/);
});

test("an unlisted table looks like one that does not exist, and * does not reach the catalogue", async () => {
  const { query } = await open();
  expect((await query("TABLE secrets")).split(". ")[0]).toBe("not_found: There is no table secrets");
  const all = await open({ args: ["--table", "*,*.*"] });
  expect(await all.query("TABLE other.orders")).toContain("HIDDEN");
  expect(await all.query("TABLE pg_authid")).toMatch(/^not_found: /);
});

test("a file and a PostgreSQL table cannot be mixed", async () => {
  const folder = await mkdtemp(join(tmpdir(), "ferrule-db-"));
  writeFileSync(join(folder, "a.csv"), "id\n1\n");
  const { query } = await open({ args: [folder, "--table", "orders"] });
  expect(await query('SELECT id FROM "a.csv"')).toBe("id\n1");
  expect(await query('SELECT * FROM "a.csv" JOIN orders USING (id)')).toMatch(
    /^invalid: orders is not a file/,
  );
});

test("a runaway query is stopped, in either engine, and the server goes on", async () => {
  const [{ query }, files] = await Promise.all([
    open(),
    open({ args: [await mkdtemp(join(tmpdir(), "ferrule-db-"))] }),
  ]);
  const endless = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT count(*)";
  const replies = await Promise.all([query(`${endless} FROM c`), files.query(`${endless} "a.csv" FROM c`)]);
  for (const text of replies) expect(text).toMatch(/^too_large: The query was stopped at 20 s/);
  expect(await query("SELECT repeat('x', 1000000) FROM generate_series(1, 100)")).toMatch(
    /^too_large: The result is over 32 MB/,
  );
  expect(await query("SELECT generate_series(1, 1000000000) n")).toContain(
    "\nLeft out: rows after the first 10,000",
  );
});

test("a statement runs with bound values, and only after the person's yes", async () => {
  const stateOf = async () => (await admin.query("SELECT state FROM orders WHERE id = 2")).rows[0].state;
  const run = async (params, approve) => {
    const { call, asked } = await open({ approve });
    return [(await call("db_run", { name: "set_state", params })).text, ...asked];
  };
  for (const approve of [false, undefined])
    expect((await run({ id: 2, state: "paid" }, approve))[0]).toMatch(/^denied: /);
  expect(await run({ id: "2 OR true", stat: "paid" }, true)).toEqual([
    "invalid: Wrong, missing or unknown: id, state, stat. Give set_state(id integer, state text).",
  ]);
  expect((await run({ id: 2, state: "paid'; --" }, true))[0]).toMatch(
    /^invalid: invalid input value for enum/,
  );
  expect(await stateOf()).toBe("open");
  const [reply, question] = await run({ state: "paid", id: 2 }, true);
  expect([reply, await stateOf()]).toEqual(["Done: 1 row.\nid\tstate\n2\tpaid", "paid"]);
  expect(question).toContain('{"id":2,"state":"paid"}\nUPDATE orders');
});

test("a dropped connection is unavailable for a read, and of unknown outcome for a write", async () => {
  const { call, query } = await open({ approve: true });
  const drop = (like) =>
    vi.waitFor(async () => {
      const sql =
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE state = 'active' AND query LIKE $1";
      expect((await admin.query(sql, [like])).rowCount).toBe(1);
    }, 9000);
  const [read] = await Promise.all([
    query("SELECT count(*) FROM generate_series(1, 1e5) a, generate_series(1, 1e5) b"),
    drop("FETCH%"),
  ]);
  expect(read).toMatch(/^unavailable: /);
  const [write] = await Promise.all([call("db_run", { name: "slow" }), drop("SELECT pg_sleep%")]);
  expect(write.text).toMatch(/^unknown_outcome: /);
  expect(await query("SELECT 1 one")).toBe("one\n1");
});

test.each([
  [(good) => good.replace(PASSWORD, `${PASSWORD}-wrong`), "auth"],
  [(good) => good.replace(/:\d+\//, ":9/"), "unavailable"],
  [(good) => good.replace(/:\d+\//, ":port/"), "auth"],
  [(good) => good.replace("postgres:", "mysql:"), "auth"],
])("no error shows the password (%#)", async (change, kind) => {
  const text = await (await open({ env: { DATABASE_URL: change(url) } })).query("SELECT 1");
  expect(text).toMatch(new RegExp(`^${kind}: `));
  expect(text).not.toContain(PASSWORD);
});
