import { fstatSync, readSync } from "node:fs";
import { count, FerruleError } from "@ferrule/core";
import { Masker } from "@ferrule/core/files";
import { readTable, sheetNames } from "@ferrule/core/media";
import { unknownName } from "@ferrule/core/text";
import { quoted, type Result, type Table } from "../table.ts";
import { copyTable, describeDatabase } from "./copy.ts";
import type { Engine } from "./engine.ts";

/** A file that the whitelist has opened. */
export interface Source {
  /** As the query names it: `book.xlsx#Sheet`. */
  name: string;
  path: string;
  part: string | undefined;
  kind: "text" | "workbook" | "database";
  files: { suffix: string; fd: number; size: number; mtimeMs: number }[];
  /** Changes with the file. */
  version: string;
  masker: ReturnType<Masker["toData"]>;
}

interface Loaded {
  version: string;
  table: Table;
  /** Each has the column that it is about, if any. */
  notes: [column: string | undefined, text: string][];
  omitted: string[];
}

const KEPT_BYTES = 256 * 1024 * 1024;
/** SQLite ignores the case of A to Z in names. */
const keyOf = (name: string) => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

function contents({ path, files }: Source) {
  const read = files.map(({ suffix, fd, size }) => {
    const bytes = new Uint8Array(size);
    return [suffix, bytes.subarray(0, readSync(fd, bytes, 0, size, 0))] as const;
  });
  if (files.every(({ fd, mtimeMs }) => fstatSync(fd).mtimeMs === mtimeMs)) return read;
  throw new FerruleError("conflict", `${path} changed while it was read`, "Try again");
}

/** The files that have been loaded as tables. A query sees only those that were opened for it. */
export class Tables {
  readonly #engine: Engine;
  readonly #loaded = new Map<string, Loaded>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  async load(sources: readonly Source[]): Promise<Table[]> {
    const keys = sources.map(({ name }) => keyOf(name));
    if (new Set(keys).size < new Set(sources.map(({ version }) => version)).size)
      throw new FerruleError(
        "invalid",
        "Two files differ only in letter case",
        "Write one's path with ./ before it",
      );
    const used =
      "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    if (Number(this.#engine.db.selectValue(used)) > KEPT_BYTES)
      for (const key of this.#loaded.keys()) if (!keys.includes(key)) this.#drop(key);
    for (const source of sources) {
      if (this.#loaded.get(keyOf(source.name))?.version === source.version) continue;
      this.#drop(keyOf(source.name));
      this.#loaded.set(keyOf(source.name), await this.#read(source));
    }
    return keys.map((key) => (this.#loaded.get(key) as Loaded).table);
  }

  /** All the tables of a file, unless the source names one. */
  async describe(source: Source): Promise<Table[]> {
    const { kind, part, path, version } = source;
    if (kind === "database" && !part) return describeDatabase(this.#engine, contents(source), path);
    if (kind !== "workbook" || part) return this.load([source]);
    const sheets = await sheetNames(contents(source)[0]?.[1] as Uint8Array, path);
    return this.load(
      sheets.map((name) => ({ ...source, name: `${path}#${name}`, part: name, version: version + name })),
    );
  }

  select(sql: string, names: readonly string[]): Result & { omitted: string[] } {
    const granted = new Map(names.map((name) => [keyOf(name), this.#loaded.get(keyOf(name)) as Loaded]));
    const notes = new Set<string>();
    const mayRead = (table: string, column: string) => {
      const loaded = granted.get(keyOf(table));
      for (const [about = column, text] of loaded?.notes ?? [])
        if (about === column) notes.add(`${table}: ${text}`);
      return (
        !!loaded ||
        !(
          this.#loaded.has(keyOf(table)) || /^(?:sqlite_|pragma_|dbstat$|bytecode$|tables_used$)/i.test(table)
        )
      );
    };
    try {
      const omitted = [...granted.values()].flatMap((loaded) => loaded.omitted);
      return { ...this.#engine.select(sql, mayRead), notes: [...notes], omitted };
    } catch (error) {
      const column = /no such column: "?(.*?)(?:" - should|$)/.exec((error as Error).message)?.[1];
      const known = [...granted.values()].flatMap(({ table }) =>
        table.columns.map(({ name }) => quoted(name)),
      );
      throw column && known.length > 0 ? unknownName("column", column, known) : error;
    }
  }

  #drop(key: string): void {
    this.#loaded.delete(key);
    this.#engine.db.exec(`DROP TABLE IF EXISTS ${quoted(key)}`);
  }

  async #read(source: Source): Promise<Loaded> {
    const { name, path, part, kind, version } = source;
    const masker = Masker.fromData(source.masker);
    const mask = (text: string) => masker.text(text);
    const files = contents(source);
    if (kind === "database") {
      const table = copyTable(this.#engine, files, { path, part, name }, mask);
      return { version, table, notes: [], omitted: [] };
    }
    const typed = await readTable(files[0]?.[1] as Uint8Array, path, { part, mask });
    const { columns, rowCount, notes: general, omitted } = typed;
    if (columns.length > 0) this.#engine.create(name, typed);
    const notes: Loaded["notes"] = [
      ...general.map((text): [undefined, string] => [undefined, text]),
      ...columns.flatMap((column) =>
        column.notes.map((text): [string, string] => [column.name, `${column.name}: ${text}`]),
      ),
    ];
    const table = {
      name: quoted(name),
      size: columns.length > 0 ? count(rowCount, "row") : "empty",
      columns: columns.map((column) => ({ name: column.name, type: column.type })),
      notes: [
        ...notes.map(([, text]) => text),
        ...omitted.map((row) => `${row} is a total or a footnote, and is left out`),
      ],
    };
    return { version, table, notes, omitted: omitted.map((row) => `${row} in ${name}`) };
  }
}
