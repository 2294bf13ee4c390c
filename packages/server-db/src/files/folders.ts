import { closeSync, existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { type Call, checkSize, FerruleError, type Host, isFerruleError, type LeftOut } from "@ferrule/core";
import { reportSkipped, Whitelist } from "@ferrule/core/files";
import { unknownName } from "@ferrule/core/text";
import { parseReference } from "../references.ts";
import type { Source } from "../sqlite/source.ts";
import { quoted, type Result, type Table } from "../table.ts";
import type { Thread } from "./thread.ts";

const MAX_BYTES = { text: 256 * 2 ** 20, workbook: 100 * 2 ** 20, database: 512 * 2 ** 20 };
const LOGS = ["-wal", "-journal"];

type Shared = { host: Host; thread: Thread; pinned: Map<string, string> };
type Work<T> = (sources: Source[], failures: Map<string, unknown>) => Promise<T>;

const statsOf = (path: string) => statSync(path, { throwIfNoEntry: false });

/** The data files in some folders, and those that were named one by one, for one call. */
export class Files {
  readonly #whitelist: Whitelist;
  readonly #named: readonly string[];
  readonly #thread: Thread;
  readonly #call: Call;

  constructor(sources: readonly string[], shared: Shared, call: Call) {
    this.#named = sources.filter((path) => statsOf(path)?.isFile());
    const folders = sources.filter((path) => !this.#named.includes(path));
    const logs = this.#named.flatMap((path) => LOGS.map((suffix) => path + suffix));
    this.#whitelist = new Whitelist({ ...shared, dirs: [...folders, ...this.#named, ...logs] });
    this.#thread = shared.thread;
    this.#call = call;
  }

  /** The files that git does not ignore, by the names that SQL takes. */
  async list(): Promise<string[]> {
    const found = (await this.#walk(this.#call.leftOut)).map((path) => this.#whitelist.nameOf(path));
    return [...new Set([...this.#named.map((path) => basename(path)), ...found])];
  }

  describe(name: string): Promise<Table[]> {
    return this.#using([name], async ([source], failures) => {
      if (!source) throw await this.#explain(name, failures.get(name));
      return this.#thread.call(this.#call.signal, "describe", source);
    });
  }

  /** `names` may hold a column's name that only looks like a file's, so one that fails counts only if it is used. */
  select(sql: string, names: readonly string[], hasPostgres: boolean): Promise<Result> {
    const { signal, leftOut } = this.#call;
    return this.#using(names, async (sources, failures) => {
      await this.#thread.call(signal, "load", sources);
      const granted = sources.map(({ name }) => name);
      const result = await this.#thread.call(signal, "select", sql, granted).catch(async (error) => {
        const name = isFerruleError(error) && /^There is no table (.*)/.exec(error.what)?.[1];
        if (!name) throw error;
        if (!hasPostgres || parseReference(name)) throw await this.#explain(name, failures.get(name));
        const what = `${name} is not a file, and files cannot be mixed with PostgreSQL`;
        throw new FerruleError("invalid", what, "Query them apart");
      });
      this.#whitelist.masker.report(result.rows.join(), leftOut);
      for (const row of result.omitted)
        leftOut(row, "taken for a total or a footnote", "Read the file to see it");
      return result;
    });
  }

  async #explain(name: string, failure: unknown): Promise<unknown> {
    if (failure && !isFerruleError(failure, "not_found")) return failure;
    return unknownName("table", name, (await this.list()).map(quoted));
  }

  async #walk(leftOut?: LeftOut): Promise<string[]> {
    const options = { signal: this.#call.signal, select: (paths: string[]) => paths.filter(parseReference) };
    const found: string[][] = [];
    for (const { path } of this.#whitelist.roots.filter((root) => statsOf(root.path)?.isDirectory())) {
      const walked = await this.#whitelist.walk(this.#whitelist.placeOf(path), options);
      if (leftOut) reportSkipped(walked, leftOut);
      found.push(walked.files.map((file) => join(path, file)));
    }
    return found.flat();
  }

  /** Opens the files for the worker, which shares this process's descriptors. */
  #using<T>(names: readonly string[], work: Work<T>): Promise<T> {
    return this.#thread.inTurn(async () => {
      const descriptors: number[] = [];
      const sources: Source[] = [];
      const failures = new Map<string, unknown>();
      for (const name of names)
        await this.#open(name, descriptors).then(
          (source) => sources.push(source),
          (error) => failures.set(name, error),
        );
      return work(sources, failures).finally(() => descriptors.map((fd) => closeSync(fd)));
    });
  }

  async #open(name: string, descriptors: number[]): Promise<Source> {
    const whitelist = this.#whitelist;
    const reference = parseReference(name);
    if (!reference) throw unknownName("table", name, []);
    const { path, kind } = reference;
    const place = whitelist.locate(this.#named.find((file) => basename(file) === path) ?? path);
    const suffixes = LOGS.filter((suffix) => kind === "database" && existsSync(place.path + suffix));
    const files = ["", ...suffixes].map((suffix) => {
      const { fd, stats } = whitelist.open({ path: place.path + suffix, name: path + suffix });
      descriptors.push(fd);
      if (!stats.isFile()) throw new FerruleError("invalid", `${path} is a folder`, "Name a file");
      checkSize(path, stats.size, MAX_BYTES[kind], "Split it, or load it into PostgreSQL");
      return { suffix, fd, size: stats.size, mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs };
    });
    // An ignored database is some program's own, and often holds its users' data.
    const isNamed = whitelist.roots.some((root) => root.path === place.path);
    if (kind === "database" && !isNamed && !(await this.#walk()).includes(place.path)) {
      const fix = "The person can name that file among the server's sources";
      throw new FerruleError("denied", `${path} is a database that git ignores`, fix);
    }
    const stamps = files.map(({ fd: _, ...stamp }) => stamp);
    const version = JSON.stringify([place.path, reference.part?.toLowerCase(), stamps]);
    return { ...reference, files, version, masker: whitelist.masker.toData() };
  }
}
