import { type ErrorKind, FerruleError } from "@ferrule/core";
import type { Omission } from "@ferrule/core/internal/media";
import { Database } from "./database.ts";
import type { IndexedDocument, Outline, Passage } from "./layout.ts";

export type Problem = readonly [kind: ErrorKind, what: string, fix: string];

/** What becomes of one path: indexed, skipped for a reason, or (with neither) removed. */
export interface Change {
  path: string;
  stamp: string;
  document?: IndexedDocument;
  problem?: Problem | undefined;
  /** It replaces a failed attempt at the same version. */
  isRetry?: boolean | undefined;
}

export interface Summary {
  path: string;
  stamp: string;
  title: string | null;
  hash: string | null;
  tokens: number | null;
  warning: string | null;
  /** JSON: read it with `omissionsOf`. */
  omissions: string | null;
  /** JSON: read it with `errorOf`. */
  problem: string | null;
}

export interface Candidate {
  part: number;
  /** BM25, from the full-text index: lower is better. */
  bm25: number;
  /** The part's place in its document. */
  number: number;
  path: string;
  title: string;
  hash: string;
  warning: string | null;
}

const SUMMARY = "SELECT path, stamp, title, hash, tokens, warning, omissions, problem FROM documents";
const MAX_COUNTED_TERMS = 10_000;

export function errorOf(problem: string): FerruleError {
  return new FerruleError(...(JSON.parse(problem) as Problem));
}

export function omissionsOf(summary: Summary | undefined): Omission[] {
  return JSON.parse(summary?.omissions ?? "[]");
}

/** Stores one source's documents. All of the server's queries are here. */
export class Store extends Database {
  #statistics: ReturnType<Store["measure"]> | undefined;

  apply(all: readonly Change[]): void {
    this.transaction(() => {
      const stored = this.stamps(all.map(({ path }) => path));
      // Another process may have stored the same version meanwhile, and be searching it.
      const changes = all.filter(({ path, stamp, isRetry }) => isRetry || stored.get(path) !== stamp);
      // Removals come first: each one makes the full-text index write out what it has gathered.
      for (const { path } of changes.filter(({ path }) => stored.has(path))) {
        const parts = "SELECT parts.id FROM parts JOIN documents ON documents.id = document WHERE path = ?";
        this.run(`DELETE FROM search WHERE rowid IN (${parts})`, path);
        this.run("DELETE FROM documents WHERE path = ?", path);
      }
      const rows = changes.flatMap((change) => this.#insert(change));
      for (const row of rows)
        this.run("INSERT INTO search (rowid, title, headings, body) VALUES (?, ?, ?, ?)", ...row);
    });
  }

  #insert({ path, stamp, document, problem }: Change): (string | number)[][] {
    if (problem) {
      this.run(
        "INSERT INTO documents (path, stamp, problem) VALUES (?, ?, ?)",
        path,
        stamp,
        JSON.stringify(problem),
      );
    }
    if (!document) return [];
    const { title, hash, tokens, warning = null, omissions, outline, parts } = document;
    const id = this.run(
      "INSERT INTO documents (path, stamp, title, hash, tokens, warning, omissions) VALUES (?, ?, ?, ?, ?, ?, ?)",
      ...[path, stamp, title, hash, tokens, warning, omissions.length > 0 ? JSON.stringify(omissions) : null],
    );
    this.run("INSERT INTO outlines VALUES (?, ?)", id, JSON.stringify(outline));
    return parts.map(({ text, passages, lines }, number) => {
      const terms = lines.join("\n");
      const part = this.run("INSERT INTO parts VALUES (NULL, ?, ?, ?)", id, number, terms.length);
      this.run("INSERT INTO contents VALUES (?, ?, ?, ?)", part, terms, JSON.stringify(passages), text);
      const headings = new Set(
        lines.filter((_, line) => line % 2 === 1).map((line) => line.replace("\t", "")),
      );
      const bodies = lines.filter((_, line) => line > 0 && line % 2 === 0);
      return [part, lines[0] as string, [...headings].join(""), bodies.join("")];
    });
  }

  summary(path: string): Summary | undefined {
    return this.rows<Summary>(`${SUMMARY} WHERE path = ?`, path)[0];
  }

  /** Gets the stamps of these paths, or of all. */
  stamps(paths?: readonly string[]): Map<string, string> {
    // One row of JSON, since the driver is slow for each row.
    const sql = "SELECT json_group_array(json_array(path, stamp)) AS list FROM documents";
    const [row] = paths
      ? this.rows<{ list: string }>(
          `${sql} WHERE path IN (SELECT value FROM json_each(?))`,
          JSON.stringify(paths),
        )
      : this.rows<{ list: string }>(sql);
    return new Map(JSON.parse(row?.list as string));
  }

  outline(path: string): Outline {
    const sql = "SELECT outline FROM documents JOIN outlines ON id = document WHERE path = ?";
    const [row] = this.rows<{ outline: string }>(sql, path);
    if (!row) throw new Error("The index is corrupt");
    return JSON.parse(row.outline);
  }

  text(path: string): string {
    const sql = `SELECT text FROM documents JOIN parts ON documents.id = document JOIN contents ON parts.id = part
      WHERE path = ? ORDER BY parts.id`;
    return this.rows<{ text: string }>(sql, path)
      .map(({ text }) => text)
      .join("");
  }

  /** Finds the parts that hold any of the terms, best first, below a prefix or in a list of paths. */
  candidates(terms: readonly string[], within: string | readonly string[], limit: number): Candidate[] {
    const isPrefix = typeof within === "string";
    const paths = isPrefix
      ? "path >= ?3 AND path < ?3 || char(1114111)"
      : "path IN (SELECT value FROM json_each(?3))";
    const selection = `AND +rowid IN (SELECT parts.id FROM documents JOIN parts ON documents.id = document WHERE ${paths})`;
    const sql = `SELECT json_group_array(json_object('part', parts.id, 'bm25', score, 'number', number, 'path', path,
        'title', title, 'hash', hash, 'warning', warning) ORDER BY score, path, number) AS list
      FROM (SELECT rowid, bm25(search, 4, 2, 1) AS score FROM search WHERE search MATCH ?1 ${within && selection}
        ORDER BY score LIMIT ?2) AS best
      JOIN parts ON parts.id = best.rowid JOIN documents ON documents.id = document`;
    const match = terms.map((term) => `"${term}"`).join(" OR ");
    return JSON.parse(
      this.rows<{ list: string }>(
        sql,
        match,
        limit,
        ...(within ? [isPrefix ? within : JSON.stringify(within)] : []),
      )[0]?.list as string,
    );
  }

  terms(part: number): string {
    return this.rows<{ terms: string }>("SELECT terms FROM contents WHERE part = ?", part)[0]?.terms ?? "";
  }

  passages(part: number): { text: string; passages: Passage[] } {
    const sql = "SELECT text, passages FROM contents WHERE part = ?";
    const [{ text = "", passages = "[]" } = {}] = this.rows<{ text: string; passages: string }>(sql, part);
    return { text, passages: JSON.parse(passages) };
  }

  /** Finds the commonest term that starts with a prefix. */
  completion(prefix: string): string | undefined {
    const sql =
      "SELECT term FROM vocabulary WHERE term >= ?1 AND term <= ?1 || 'zzzz' ORDER BY doc DESC LIMIT 1";
    return this.rows<{ term: string }>(sql, prefix)[0]?.term;
  }

  /** Finds the commonest of these terms, if any is indexed. */
  commonest(terms: readonly string[], limit: number): string[] {
    const sql =
      "SELECT term FROM vocabulary WHERE term IN (SELECT value FROM json_each(?)) ORDER BY doc DESC, term LIMIT ?";
    return this.rows<{ term: string }>(sql, JSON.stringify(terms), limit).map(({ term }) => term);
  }

  /** Counts for ranking, kept until any process changes the file. */
  statistics() {
    const version = this.rows<{ data_version: number }>("PRAGMA data_version")[0]?.data_version;
    if (!this.#statistics || this.#statistics.version !== version) this.#statistics = this.measure(version);
    return this.#statistics;
  }

  private measure(version: number | undefined) {
    const sql = "SELECT count(*) AS parts, total(length) AS length FROM parts";
    const counted = new Map<string, number>();
    const partsWith = (term: string): number => {
      if (counted.size > MAX_COUNTED_TERMS) counted.clear();
      if (!counted.has(term)) {
        // Not from `vocabulary`, which reads every occurrence to count them too.
        const holders = "SELECT count(*) AS parts FROM search WHERE search MATCH ?";
        counted.set(term, this.rows<{ parts: number }>(holders, `"${term}"`)[0]?.parts ?? 0);
      }
      return counted.get(term) as number;
    };
    const totals = this.rows<{ parts: number; length: number }>(sql)[0] as { parts: number; length: number };
    const incomplete = this.rows<Summary>(
      `${SUMMARY} WHERE problem IS NOT NULL OR omissions IS NOT NULL ORDER BY path`,
    );
    let all: Map<string, Summary> | undefined;
    const summaries = () => {
      all ??= new Map(this.rows<Summary>(SUMMARY).map((summary) => [summary.path, summary]));
      return all;
    };
    return { version, ...totals, incomplete, summaries, partsWith };
  }

  override close(): void {
    this.#statistics = undefined;
    super.close();
  }
}
