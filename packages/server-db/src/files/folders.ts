import { closeSync, existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { type Call, checkSize, FerruleError, type Host, isFerruleError, type LeftOut } from "@ferrule/core";
import { reportSkipped, Whitelist } from "@ferrule/core/files";
import { unknownName } from "@ferrule/core/text";
import type { Source } from "../sqlite/tables.ts";
import { quoted, type Result, type Table } from "../table.ts";
import { parseReference } from "./references.ts";
import type { Thread } from "./thread.ts";

const MAX_BYTES = { text: 256 * 2 ** 20, workbook: 100 * 2 ** 20, database: 512 * 2 ** 20 };

/** The data files in some folders, and those that were named one by one, for one call. */
export class Files {
  readonly #whitelist: Whitelist;
  readonly #named: readonly string[];
  readonly #thread: Thread;
  readonly #call: Call;

  constructor(
    sources: readonly string[],
    shared: { host: Host; thread: Thread; pinned: Map<string, string> },
    call: Call,
  ) {
    this.#named = sources.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
    const folders = sources.filter((path) => !this.#named.includes(path));
    const logs = this.#named.flatMap((path) => [`${path}-wal`, `${path}-journal`]);
    this.#whitelist = new Whitelist({ ...shared, dirs: [...folders, ...this.#named, ...logs] });
    this.#thread = shared.thread;
    this.#call = call;
  }

  /** The files that git does not ignore, by the names that SQL takes. */
  async list(): Promise<string[]> {
    return [
      ...this.#named.map((path) => basename(path)),
      ...(await this.#walk(this.#call.leftOut)).map((path) => this.#whitelist.nameOf(path)),
    ];
  }

  describe(name: string): Promise<Table[]> {
    return this.#using([name], async ([source], [failure]) => {
      if (!source) throw await this.#explain(name, failure?.[1]);
      return this.#thread.call(this.#call.signal, "describe", source);
    });
  }

  /** `names` may hold a column's name that only looks like a file's, so one that fails counts only if it is used. */
  select(sql: string, names: readonly string[], hasPostgres: boolean): Promise<Result> {
    const { signal, leftOut } = this.#call;
    return this.#using(names, async (sources, failures) => {
      const tables = await this.#thread.call(signal, "load", sources);
      const granted = sources.map(({ name }) => name);
      const { omitted, ...result } = await this.#thread
        .call(signal, "select", sql, granted)
        .catch(async (error) => {
          if (!isFerruleError(error, "invalid", "denied")) throw error;
          const missing = /^no such table: (.*)/.exec(error.what)?.[1];
          const [name = missing, failure] =
            failures.find(([one]) => (missing ? one === missing : error.kind === "denied")) ?? [];
          if (!name) throw error;
          if (granted.includes(name) && tables[granted.indexOf(name)]?.columns.length === 0)
            throw new FerruleError("invalid", `${name} is empty`, "Query another table");
          if (hasPostgres && !parseReference(name))
            throw new FerruleError(
              "invalid",
              `${name} is not a file, and files cannot be mixed with PostgreSQL`,
              "Query them apart",
            );
          throw await this.#explain(name, failure);
        });
      this.#whitelist.masker.report(result.rows.join(), leftOut);
      for (const row of omitted) leftOut(row, "taken for a total or a footnote", "Read the file to see it");
      return result;
    });
  }

  async #explain(name: string, failure: unknown): Promise<unknown> {
    return !failure || isFerruleError(failure, "not_found")
      ? unknownName("table", name, (await this.list()).map(quoted))
      : failure;
  }

  async #walk(leftOut?: LeftOut): Promise<string[]> {
    const roots = this.#whitelist.roots.filter(({ path }) =>
      statSync(path, { throwIfNoEntry: false })?.isDirectory(),
    );
    const lists = roots.map(async ({ path }) => {
      const options = {
        signal: this.#call.signal,
        select: (paths: string[]) => paths.filter(parseReference),
      };
      const walked = await this.#whitelist.walk(this.#whitelist.placeOf(path), options);
      if (leftOut) reportSkipped(walked, leftOut);
      return walked.files.map((file) => join(path, file));
    });
    return [...new Set((await Promise.all(lists)).flat())];
  }

  /** Opens the files for the worker, which shares this process's descriptors. */
  #using<T>(
    names: readonly string[],
    work: (sources: Source[], failures: [string, unknown][]) => Promise<T>,
  ): Promise<T> {
    return this.#thread.inTurn(async () => {
      const descriptors: number[] = [];
      const sources: Source[] = [];
      const failures: [string, unknown][] = [];
      for (const name of names)
        await this.#open(name, descriptors).then(
          (source) => sources.push(source),
          (error) => failures.push([name, error]),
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
    const suffixes =
      kind === "database" ? ["-wal", "-journal"].filter((suffix) => existsSync(place.path + suffix)) : [];
    const files = ["", ...suffixes].map((suffix) => {
      const { fd, stats } = whitelist.open({ path: place.path + suffix, name: path + suffix });
      descriptors.push(fd);
      if (!stats.isFile()) throw new FerruleError("invalid", `${path} is a folder`, "Name a file");
      checkSize(path, stats.size, MAX_BYTES[kind], "Split it, or load it into PostgreSQL");
      return { suffix, fd, size: stats.size, mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs };
    });
    // An ignored database is some program's own, and often holds its users' data.
    const isNamed = whitelist.roots.some((root) => root.path === place.path);
    if (kind === "database" && !isNamed && !(await this.#walk()).includes(place.path))
      throw new FerruleError(
        "denied",
        `${path} is a database that git ignores`,
        "The person can name that file among the server's sources",
      );
    const version = JSON.stringify([
      place.path,
      reference.part?.toLowerCase(),
      files.map(({ fd: _, ...file }) => file),
    ]);
    return { ...reference, files, version, masker: whitelist.masker.toData() };
  }
}
