// SQLite as WebAssembly. It has no file system but one in memory, so no query can open a real file.
import { createRequire } from "node:module";
import { FerruleError, loadNative } from "@ferrule/core";
import type { TypedTable } from "@ferrule/core/media";
import type { Database, Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import { MAX_RESULT_BYTES, MAX_ROWS, quoted, type Result, resultTooLarge } from "../table.ts";
import { replaceFunctions } from "./functions.ts";

declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => object };

const PAGES_IN_1_GB = 16_384;
/** With 2,000 columns, this stays within SQLite's 32,766 parameters. */
const ROWS_AN_INSERT = 16;
const STORED_AS = { int: "INTEGER", real: "REAL", date: "TEXT", text: "TEXT", mixed: "NUMERIC" };

/** SQLite ignores the case of A to Z in names. */
export const keyOf = (name: string) => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
export const messageOf = (error: unknown) =>
  (error as Error).message.replace(/^SQLITE_\w+: (?:sqlite3 result code \d+: )?/, "");

export async function startEngine(): Promise<Engine> {
  Object.assign(globalThis, { sqlite3ApiConfig: { warn() {} } });
  const wasmMemory = new WebAssembly.Memory({ initial: 256, maximum: PAGES_IN_1_GB });
  const api = await loadNative<Sqlite3Static>("sqlite-wasm", () => {
    // Not an import: in the bundle, its default export would be the whole module.
    const { default: init } = createRequire(import.meta.url)("@sqlite.org/sqlite-wasm");
    return init({ wasmMemory, print() {} });
  });
  return new Engine(api);
}

export class Engine {
  readonly api: Sqlite3Static;
  readonly db: Database;

  constructor(api: Sqlite3Static) {
    this.api = api;
    this.db = new api.oo1.DB(":memory:");
    // Without shared memory, a write-ahead log can be read only under an exclusive lock.
    this.db.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = OFF");
    replaceFunctions(api, this.db);
  }

  /** Creates a table. It binds through the C interface, which is several times faster. */
  create(name: string, { columns, rowCount }: TypedTable): void {
    const { wasm, capi } = this.api;
    const c = wasm.exports;
    const definitions = columns.map((one) => `${quoted(one.name)} ${STORED_AS[one.type]}`);
    this.db.exec(`CREATE TABLE ${quoted(name)} (${definitions})`);
    let heap = Buffer.from(wasm.heap8u().buffer);
    const bind = (statement: unknown, index: number, value: unknown) => {
      if (typeof value === "string") {
        const pointer = wasm.alloc(value.length * 3 + 1);
        // A view is emptied when the memory grows.
        if (heap.length === 0) heap = Buffer.from(wasm.heap8u().buffer);
        const length = heap.write(value, pointer, value.length * 3);
        c.sqlite3_bind_text(statement, index, pointer, length, capi.SQLITE_WASM_DEALLOC);
      } else if (typeof value === "bigint") c.sqlite3_bind_int64(statement, index, value);
      else if (typeof value !== "number") c.sqlite3_bind_null(statement, index);
      else if ((value | 0) === value) c.sqlite3_bind_int(statement, index, value);
      else if (Number.isSafeInteger(value)) c.sqlite3_bind_int64(statement, index, BigInt(value));
      else c.sqlite3_bind_double(statement, index, value);
    };
    const insert = (from: number, to: number, rowsAtOnce: number) => {
      const rows = Array(rowsAtOnce).fill(`(${columns.map(() => "?")})`);
      const prepared = this.db.prepare(`INSERT INTO ${quoted(name)} VALUES ${rows}`);
      const statement = prepared.pointer;
      for (let row = from; row < to; ) {
        for (let index = 1, end = row + rowsAtOnce; row < end; row++)
          for (const { values } of columns) bind(statement, index++, values[row]);
        c.sqlite3_step(statement);
        this.db.checkRc(c.sqlite3_reset(statement));
      }
      prepared.finalize();
    };
    const whole = rowCount - (rowCount % ROWS_AN_INSERT);
    this.db.transaction(() => {
      insert(0, whole, ROWS_AN_INSERT);
      insert(whole, rowCount, 1);
    });
  }

  /** Runs a SELECT. SQLite asks `mayRead` about each table and column as it compiles it. */
  select(sql: string, mayRead: (table: string, column: string) => boolean): Result {
    const { capi } = this.api;
    const harmless: number[] = [capi.SQLITE_SELECT, capi.SQLITE_FUNCTION, capi.SQLITE_RECURSIVE];
    const authorize = (_: number, action: number, table: string | 0, column: string | 0) =>
      harmless.includes(action) || (action === capi.SQLITE_READ && mayRead(table || "", column || ""))
        ? 0
        : capi.SQLITE_DENY;
    capi.sqlite3_set_authorizer(this.db, authorize, 0);
    let statement: ReturnType<Database["prepare"]> | undefined;
    try {
      const query = this.db.prepare(sql);
      statement = query;
      if (query.parameterCount > 0)
        throw new FerruleError("invalid", "A parameter has no value", "Write the value in the SQL");
      const columns = query.columnCount > 0 ? query.getColumnNames() : [];
      // Text is read as bytes, or it would end at a NUL character.
      const cell = (_: string, index: number) =>
        capi.sqlite3_column_type(query, index) === capi.SQLITE_TEXT
          ? Buffer.from(query.getBlob(index) ?? []).toString()
          : show(query.get(index));
      const rows: Result["rows"] = [];
      for (let size = 0; rows.length <= MAX_ROWS && query.step(); ) {
        const row = columns.map(cell);
        size += row.reduce((sum, cell) => sum + (cell?.length ?? 0), 0);
        if (size > MAX_RESULT_BYTES) throw resultTooLarge();
        rows.push(row);
      }
      return { columns, rows };
    } finally {
      statement?.finalize();
      this.api.wasm.exports.sqlite3_set_authorizer(this.db.pointer, 0, 0);
    }
  }
}

function show(value: unknown): string | null {
  if (value instanceof Uint8Array) return `\\x${Buffer.from(value).toString("hex")}`;
  if (typeof value !== "number" || Number.isInteger(value)) return value === null ? null : String(value);
  // Arithmetic leaves noise in the last digit: 3 * 1.1 is 3.3000000000000003.
  const rounded = Number(value.toPrecision(12));
  return String(Math.abs(rounded - value) <= Math.abs(value) * 3e-16 ? rounded : value);
}
