// The data server beside DBHub on one PostgreSQL, and on CSV files, which DBHub does not read.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { startPostgres } from "../../support/postgres.js";
import {
  memory,
  peer,
  percentile,
  race,
  ratio,
  requireFacts,
  scratch,
  table,
  target,
  tokens,
  toolListTokens,
} from "../harness.js";
import { newerNode } from "../newer-node.js";
import { startServer } from "../ours.js";

const folder = join(scratch, "db");

const SHOP = `
  CREATE TABLE customers (id serial PRIMARY KEY, name text NOT NULL, email text UNIQUE, country char(2), created timestamptz);
  CREATE TABLE products (id serial PRIMARY KEY, sku text UNIQUE, title text, price numeric(10,2), stock int);
  CREATE TABLE orders (id serial PRIMARY KEY, customer_id int REFERENCES customers, status text, total numeric(10,2), placed date);
  CREATE TABLE items (order_id int REFERENCES orders, product_id int REFERENCES products, quantity int, PRIMARY KEY (order_id, product_id));
  INSERT INTO customers SELECT n, 'Customer ' || n, 'c' || n || '@example.com', 'DE', '2026-01-01' FROM generate_series(1, 500) n;
  INSERT INTO orders SELECT n, n % 500 + 1, (ARRAY['open', 'paid', 'sent'])[n % 3 + 1], n * 1.37, date '2026-01-01' + n % 365
    FROM generate_series(1, 5000) n; ANALYZE`;
const SCHEMA_FACTS = [
  "customers",
  "products",
  "orders",
  "items",
  "customer_id",
  "quantity",
  "sku",
  "numeric",
];
const COLUMNS = `SELECT table_name t, string_agg(column_name||' '||udt_name, ', ') c FROM information_schema.columns WHERE table_schema='public' GROUP BY 1`;
const HUNDRED_ROWS = `SELECT o.id, c.name, status, total, placed FROM orders o JOIN customers c ON c.id = customer_id ORDER BY o.id LIMIT 100`;

async function besideDbHub() {
  const { url, admin, stop } = await startPostgres();
  await admin.query(SHOP);
  const ours = await startServer("db", ["--table", "*"], { env: { DATABASE_URL: url } });
  const script = join(peer("@bytebase/dbhub", "2.1.0"), "dist/index.js");
  const theirs = await launch(newerNode(), [script, "--transport", "stdio", "--dsn", url], {
    stderr: "ignore",
  });
  const jobs = {
    "the schema": {
      facts: SCHEMA_FACTS,
      Ferrule: ["db_schema", {}],
      DBHub: ["search_objects", { object_type: "column", detail_level: "summary", limit: 1000 }],
    },
    // Cheaper for DBHub, though it gives no keys and no counts of rows.
    "the schema, DBHub by SQL": {
      facts: SCHEMA_FACTS,
      Ferrule: ["db_schema", {}],
      DBHub: ["execute_sql", { sql: COLUMNS }],
    },
    "100 rows": {
      facts: ["Customer 101", "137.00"],
      Ferrule: ["db_query", { sql: HUNDRED_ROWS }],
      DBHub: ["execute_sql", { sql: HUNDRED_ROWS }],
    },
  };
  const sessions = { Ferrule: ours, DBHub: theirs };
  const rows = [];
  try {
    for (const [job, { facts, ...calls }] of Object.entries(jobs)) {
      const row = { job };
      const send = (name) => () => sessions[name].call(...calls[name]);
      const times = await race({ Ferrule: send("Ferrule"), DBHub: send("DBHub") }, 50);
      for (const [name, [, args]] of Object.entries(calls)) {
        const { text } = await send(name)();
        requireFacts(`${name}, ${job}`, text, facts);
        row[`${name} tokens`] = tokens(JSON.stringify(args) + text);
        row[`${name} ms`] = times[name].median;
      }
      rows.push({ ...row, "our time over its": ratio(times.Ferrule, times.DBHub) });
    }
    rows.push({
      job: "the tool list",
      "Ferrule tokens": await toolListTokens(ours),
      "DBHub tokens": await toolListTokens(theirs),
    });
  } finally {
    await Promise.all([ours.close(), theirs.close()]).then(stop);
  }
  table("PostgreSQL, four tables (tokens count arguments and replies)", rows);
  console.log();
  for (const row of rows.slice(0, -1))
    target(`tokens for ${row.job}, as a share of DBHub's`, row["Ferrule tokens"] / row["DBHub tokens"], {
      atMost: 0.5,
    });
  const statements = JSON.stringify({ noop: { description: "Nothing", sql: "SELECT 1" } });
  const full = await startServer("db", ["--statements", statements]);
  target("tokens of the tool list, with db_run", await toolListTokens(full), { atMost: 400 });
  await full.close();
}

async function totalOver(length) {
  let cents = 0;
  const lines = Array.from({ length }, (_, n) => {
    const amount = (n * 7919) % 100_000;
    cents += amount;
    return `${n},2026-${String((n % 12) + 1).padStart(2, "0")}-15,Customer ${n % 977},${["North", "South", "East"][n % 3]},${n % 9},${(amount / 100).toFixed(2)}`;
  });
  writeFileSync(join(folder, "sales.csv"), `id,day,customer,region,quantity,amount\n${lines.join("\n")}\n`);
  const samples = [];
  for (let round = 0; round < 3; round++) {
    const { call, close, pid } = await startServer("db", [folder]);
    const timed = async (sql, fact) => {
      const started = performance.now();
      const { text } = await call("db_query", { sql });
      requireFacts(sql, text, [fact]);
      return { ms: performance.now() - started, tokens: tokens(text) };
    };
    const first = await timed('SELECT sum(amount) FROM "sales.csv"', `\n${cents / 100}`);
    const second = await timed('SELECT region, sum(amount) FROM "sales.csv" GROUP BY 1', "South");
    samples.push({
      "first ms": first.ms,
      "second ms": second.ms,
      tokens: first.tokens,
      "peak MB": memory(pid),
    });
    await close();
  }
  const median = (column) =>
    percentile(
      samples.map((sample) => sample[column]),
      0.5,
    );
  return {
    rows: length,
    ...Object.fromEntries(Object.keys(samples[0]).map((column) => [column, median(column)])),
  };
}

export default async function () {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await besideDbHub();
  const [small, large] = [await totalOver(100_000), await totalOver(1_000_000)];
  table("A total over a CSV of six columns in a new process, then totals by region", [small, large]);
  console.log();
  target("tokens of the total", small.tokens, { atMost: 100 });
  target("the first query, ms", small["first ms"], { atMost: 1000 });
  target("the second query, ms", small["second ms"], { atMost: 100 });
  target("ten times the rows, as a multiple of the time", large["first ms"] / small["first ms"], {
    atMost: 12,
  });
}
