import type { Socket } from "node:net";
import { FerruleError, type Host, isFerruleError } from "@ferrule/core";
import type { DatabaseError, Pool, PoolClient, QueryArrayConfig } from "pg";
import { MAX_RESULT_BYTES, QUERY_SECONDS, type Result, resultTooLarge } from "../table.ts";

/** Runs one statement. Every value comes as PostgreSQL's own text, so none is rounded. */
export type Query = (sql: string, values?: unknown[]) => Promise<Result & { changed: number | null }>;

const BOOLEAN = 16;
const types = {
  getTypeParser: (id: number) => (text: string) => (id === BOOLEAN ? String(text === "t") : text),
};
// With `pipeline`, statements that do not wait for each other share a round trip.
const POOL = {
  max: 4,
  pipeline: true,
  connectionTimeoutMillis: 10_000,
  query_timeout: (QUERY_SECONDS + 5) * 1000,
};
// The parser that checks a query reads strings in the standard way, so the server must too.
// Compiling a query over the catalogue takes seconds longer than running it.
const SETTINGS = `SET LOCAL statement_timeout = '${QUERY_SECONDS}s'; SET LOCAL standard_conforming_strings = on;
  SET LOCAL jit = off; SET LOCAL DateStyle = ISO; SET LOCAL cursor_tuple_fraction = 1`;

export async function openPool(url: string | undefined, host: Host): Promise<Pool> {
  const fix = "Set it to postgres://user:password@host/name";
  if (!url || !/^postgres(?:ql)?:\/\//.test(url) || !URL.canParse(url.replace("@/", "@localhost/")))
    throw new FerruleError("auth", "DATABASE_URL names no PostgreSQL database", fix);
  const { default: pg } = await import("pg");
  const pool = new pg.Pool({ ...POOL, connectionString: url, application_name: "ferrule", types });
  // A broken connection also fails the query that is using it, and an idle one is replaced.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  host.onClose(() => pool.end());
  return pool;
}

/** Runs `work` in a transaction that is committed only if it may write. */
export async function transaction<T>(
  pool: Pool,
  { writes, signal }: { writes: boolean; signal: AbortSignal },
  work: (query: Query) => Promise<T>,
): Promise<T> {
  const client = await pool.connect().catch((error) => Promise.reject(failure(error, false)));
  const { stream } = (client as PoolClient & { connection: { stream: Socket } }).connection;
  const limit = stream.bytesRead + MAX_RESULT_BYTES;
  const checkSize = () => stream.bytesRead > limit && stream.destroy(resultTooLarge());
  const cancel = () => writes || stream.destroy();
  stream.on("data", checkSize);
  signal.addEventListener("abort", cancel);
  let [isSent, isClean] = [false, false];
  try {
    const begun = client.query(`BEGIN ${writes ? "" : "READ ONLY"}; ${SETTINGS}`);
    // A read starts with our own questions to the catalogue, which need not wait.
    if (writes) await begun;
    isSent = writes;
    const result = await work(async (text, values) => {
      // The extended protocol takes one statement, so `COMMIT; DELETE …` cannot leave the transaction.
      const config = { text, values, rowMode: "array", queryMode: "extended" } as QueryArrayConfig;
      const [, { fields, rows, rowCount }] = await Promise.all([begun, client.query(config)]);
      return { columns: fields.map(({ name }) => name), rows, changed: rowCount };
    });
    await client.query(writes ? "COMMIT" : "ROLLBACK");
    isClean = true;
    return result;
  } catch (error) {
    throw failure(error as Error, isSent);
  } finally {
    stream.off("data", checkSize);
    signal.removeEventListener("abort", cancel);
    // Closing the connection rolls back whatever is left.
    client.release(!isClean);
  }
}

function failure(error: Error & Partial<Omit<DatabaseError, "name">>, isSent: boolean): FerruleError {
  if (isFerruleError(error)) return error;
  const { message, code = "", severity, hint } = error;
  if (code === "57014")
    return new FerruleError("too_large", `The query was stopped at ${QUERY_SECONDS} s`, "Narrow it");
  if (/^(?:28|3D)/.test(code)) return new FerruleError("auth", message, "Check DATABASE_URL");
  if (severity && !/^(?:08|53|57)/.test(code)) {
    const kind = code === "42501" ? "denied" : /^(?:23|40)/.test(code) ? "conflict" : "invalid";
    return new FerruleError(kind, message, hint ?? "Check it against db_schema", { cause: error });
  }
  const what = `The connection to PostgreSQL failed (${message || code})`;
  if (isSent) return new FerruleError("unknown_outcome", what, "Check whether the change was made");
  return new FerruleError("unavailable", what, "Check DATABASE_URL and the network, then try again");
}
