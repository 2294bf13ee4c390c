import { mkdirSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { loadNativeSync } from "@ferrule/core/internal";
import { errorCode } from "@ferrule/core/internal/files";
import type Libsql from "libsql";
import { markUsed } from "./prune.ts";

/** Raise this with any change to the schema, the analyser or a format's text. It is part of the file's name. */
export const INDEX_VERSION = 5;

const SCHEMA = `
  CREATE TABLE documents (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, stamp TEXT NOT NULL,
    title TEXT, hash TEXT, tokens INTEGER, warning TEXT, omissions TEXT, problem TEXT);
  CREATE INDEX incomplete ON documents (path) WHERE problem IS NOT NULL OR omissions IS NOT NULL;
  CREATE TABLE outlines (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, outline TEXT);
  CREATE TABLE parts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, document INTEGER REFERENCES documents ON DELETE CASCADE,
    number INTEGER, length INTEGER);
  CREATE INDEX parts_of_document ON parts (document);
  CREATE TABLE contents (
    part INTEGER PRIMARY KEY REFERENCES parts ON DELETE CASCADE, terms TEXT, passages TEXT, text TEXT);
  CREATE VIRTUAL TABLE search USING fts5 (
    title, headings, body, content = '', contentless_delete = 1, tokenize = "ascii tokenchars '_+#'");
  CREATE VIRTUAL TABLE vocabulary USING fts5vocab (search, row);
  INSERT INTO search (search, rank) VALUES ('hashsize', 16777216);
  PRAGMA user_version = ${INDEX_VERSION};`;

const BUSY_MS = 20_000;

type Value = string | number | null;

function isBusy(error: unknown): boolean {
  return /database (?:table )?is locked/.test(String(error));
}

/** Whether an error means that the file is not a sound index of this version. */
export function isCorruption(error: unknown): boolean {
  return /malformed|not a database|corrupt|no such (?:table|column)|vtable constructor|fts5|another version|JSON/i.test(
    String(error),
  );
}

/** A connection to one index file, which other processes may be reading, writing or replacing. */
export class Database {
  file: string;
  #open:
    | { connection: Libsql.Database; inode: number; statements: Map<string, Libsql.Statement> }
    | undefined;

  constructor(file: string) {
    this.file = file;
  }

  rows<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#statement(sql).all(values) as Row[];
  }

  /** Returns the id of the row that was inserted. */
  run(sql: string, ...values: Value[]): number {
    return Number(this.#statement(sql).run(values).lastInsertRowid);
  }

  transaction<T>(work: () => T): T {
    return inTransaction(this.#connect().connection, work);
  }

  /** Lets go of a file that was deleted or replaced since it was opened, and says whether it did. */
  closeIfReplaced(): boolean {
    if (!this.#open || this.#open.inode === statSync(this.file, { throwIfNoEntry: false })?.ino) return false;
    this.close();
    return true;
  }

  /** Deletes a damaged file, unless another process has already put a new one in its place. */
  discard(): void {
    if (this.closeIfReplaced()) return;
    this.close();
    try {
      for (const suffix of ["-wal", "-shm", ""]) rmSync(this.file + suffix, { force: true });
    } catch (error) {
      if (!/^(?:EBUSY|EPERM)$/.test(errorCode(error) ?? "")) throw error;
      // Windows cannot delete an open file, and libsql lets go of it only when its statements are collected.
      // Each process that meets the damage moves on to this same name.
      this.file = this.file.replace(/\.db$/, "+.db");
    }
  }

  close(): void {
    this.#open?.connection.close();
    this.#open = undefined;
  }

  #statement(sql: string): Libsql.Statement {
    const { connection, statements } = this.#connect();
    if (!statements.has(sql)) statements.set(sql, connection.prepare(sql));
    return statements.get(sql) as Libsql.Statement;
  }

  #connect() {
    if (this.#open) return this.#open;
    mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
    const connection = new (loadLibsql())(this.file);
    const version = () => (connection.prepare("PRAGMA user_version").raw().all() as number[][])[0]?.[0];
    try {
      connection.exec(
        `PRAGMA busy_timeout = ${BUSY_MS}; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON`,
      );
      if (version() === 0) {
        useWriteAheadLog(connection);
        inTransaction(connection, () => version() === 0 && connection.exec(SCHEMA));
      }
      if (version() !== INDEX_VERSION) throw new Error("The index is of another version");
    } catch (error) {
      connection.close();
      throw error;
    }
    markUsed(this.file);
    this.#open = { connection, inode: statSync(this.file).ino, statements: new Map() };
    return this.#open;
  }
}

export function loadLibsql(): typeof Libsql {
  return loadNativeSync("libsql", () => createRequire(import.meta.url)("libsql"));
}

function inTransaction<T>(connection: Libsql.Database, work: () => T): T {
  connection.exec("BEGIN IMMEDIATE");
  try {
    const result = work();
    connection.exec("COMMIT");
    return result;
  } finally {
    if (connection.inTransaction) connection.exec("ROLLBACK");
  }
}

/** SQLite does not wait for this one change: of two processes that make it at once, one is refused. */
function useWriteAheadLog(connection: Libsql.Database): void {
  for (const deadline = Date.now() + BUSY_MS; ; ) {
    try {
      connection.exec("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}
