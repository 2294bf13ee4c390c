import { count, FerruleError } from "@ferrule/core";
import { Masker } from "@ferrule/core/files";
import { readTable, sheetNames } from "@ferrule/core/media";
import { unknownName } from "@ferrule/core/text";
import { tokensOf } from "../references.ts";
import { quoted, type Result, type Table } from "../table.ts";
import { copyTable, describeDatabase } from "./copy.ts";
import { type Engine, keyOf, messageOf } from "./engine.ts";
import { contents, type Source } from "./source.ts";

const KEPT_BYTES = 256 * 1024 * 1024;
const USED_BYTES = `SELECT (page_count - freelist_count) * page_size
  FROM pragma_page_count, pragma_freelist_count, pragma_page_size`;
const BUILT_IN = /^(?:sqlite_|pragma_|dbstat$|bytecode$|tables_used$)/i;

const isReal = (token: string) => /^(?:\d+\.\d*|real|float)$/i.test(token);
/** Whether a division has no decimal number or cast just before or after it. */
const mayTruncate = (tokens: string[]) =>
  tokens.some((token, at) => token === "/" && !tokens.slice(Math.max(0, at - 8), at + 2).some(isReal));
const bytesOf = (source: Source) => contents(source)[0]?.[1] as Uint8Array;

/** The files that have been loaded as tables. A query sees only those that were opened for it. */
export class Tables {
  readonly #engine: Engine;
  readonly #loaded = new Map<string, Table & { version: string }>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  async load(sources: readonly Source[]): Promise<Table[]> {
    const keys = sources.map(({ name }) => keyOf(name));
    if (new Set(keys).size < new Set(sources.map(({ version }) => version)).size)
      throw new FerruleError("invalid", "Two files differ only in letter case", "Write ./ before one's path");
    if (Number(this.#engine.db.selectValue(USED_BYTES)) > KEPT_BYTES)
      for (const key of this.#loaded.keys()) if (!keys.includes(key)) this.#drop(key);
    for (const source of sources) {
      if (this.#loaded.get(keyOf(source.name))?.version === source.version) continue;
      this.#drop(keyOf(source.name));
      this.#loaded.set(keyOf(source.name), { ...(await this.#read(source)), version: source.version });
    }
    return keys.map((key) => this.#loaded.get(key) as Table);
  }

  /** All the tables of a file, unless the source names one. */
  async describe(source: Source): Promise<Table[]> {
    const { kind, part, path, version } = source;
    if (part || kind === "text") return this.load([source]);
    if (kind === "database") return describeDatabase(this.#engine, source);
    const sheets = await sheetNames(bytesOf(source), path);
    return this.load(
      sheets.map((part) => ({ ...source, name: `${path}#${part}`, part, version: version + part })),
    );
  }

  select(sql: string, names: readonly string[]): Result & { omitted: string[] } {
    const tokens = tokensOf(sql);
    // SQLite would run the first statement and say nothing of the others.
    if (tokens.some((token, index) => token !== ";" && tokens[index - 1] === ";"))
      throw new FerruleError("invalid", "There is more than one statement", "Send one SELECT in a call");
    const granted = new Map(names.map((name) => [keyOf(name), this.#loaded.get(keyOf(name)) as Table]));
    const notes = new Set(
      mayTruncate(tokens) ? ["between integers, / drops the fraction; 1.0 * a / b keeps it"] : [],
    );
    let hidden: string | undefined;
    const mayRead = (name: string, column: string) => {
      const table = granted.get(keyOf(name));
      if (!table && this.#loaded.has(keyOf(name))) hidden = name;
      const ofColumn = table?.columns.find((one) => one.name === column)?.notes ?? [];
      for (const text of [...(table?.notes ?? []), ...ofColumn]) notes.add(`${name}: ${text}`);
      return !hidden && !BUILT_IN.test(table ? "" : name);
    };
    try {
      const omitted = [...granted.values()].flatMap((table) => table.omitted ?? []);
      return { ...this.#engine.select(sql, mayRead), notes: [...notes], omitted };
    } catch (error) {
      const missing = hidden ?? /^no such table: (.*)/.exec(messageOf(error))?.[1];
      if (missing && granted.has(keyOf(missing)))
        throw new FerruleError("invalid", `${missing} is empty`, "Query another table");
      if (missing) throw unknownName("table", missing, []);
      const column = /^no such column: "?(.*?)(?:" - should|$)/.exec(messageOf(error))?.[1];
      const known = [...granted.values()].flatMap(({ columns }) => columns.map(({ name }) => quoted(name)));
      throw column && known.length > 0 ? unknownName("column", column, known) : error;
    }
  }

  #drop(key: string): void {
    this.#loaded.delete(key);
    this.#engine.db.exec(`DROP TABLE IF EXISTS ${quoted(key)}`);
  }

  async #read(source: Source): Promise<Table> {
    const { name, path, part, kind } = source;
    if (/^sqlite_/i.test(name))
      throw new FerruleError("invalid", "SQLite keeps names that start with sqlite_", `Write "./${name}"`);
    const masker = Masker.fromData(source.masker);
    const mask = (text: string) => masker.text(text);
    if (kind === "database") return copyTable(this.#engine, source, mask);
    const typed = await readTable(bytesOf(source), path, { part, mask });
    if (typed.columns.length > 0) this.#engine.create(name, typed);
    const columns = typed.columns.map(({ name, type, notes }) => ({
      name,
      type,
      notes: notes.map((text) => `${name}: ${text}`),
    }));
    const size = columns.length > 0 ? count(typed.rowCount, "row") : "empty";
    const omitted = typed.omitted.map((row) => `${row} in ${name}`);
    return { name: quoted(name), size, columns, notes: typed.notes, omitted };
  }
}
