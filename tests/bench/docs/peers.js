// What one would build instead: a library in the same process, with no server around it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "rolldown";
import { repository } from "../../support/binaries.js";
import { peer } from "../harness.js";

const server = join(repository, "packages/server-docs");
const { stem } = createRequire(join(server, "package.json"))("porter2");
const Database = createRequire(join(server, "package.json"))("libsql");

/** The server's own analyser and query parser, so that a peer can be given the same. */
export async function textTools(folder) {
  const input = {
    analyser: join(server, "src/analysis/analyser.ts"),
    query: join(server, "src/search/query.ts"),
  };
  await build({
    input,
    platform: "node",
    output: { dir: folder, entryFileNames: "[name].mjs", chunkFileNames: "[hash].mjs" },
  });
  const load = (name) => import(pathToFileURL(join(folder, `${name}.mjs`)));
  return { ...(await load("analyser")), ...(await load("query")) };
}

/** A question's words without its stop words. */
export function keywordsOf(question, parseQuery) {
  return (question.match(/\w+/g) ?? []).filter((word) => parseQuery(`${word} x0x`).terms.size > 1);
}

/** Each peer indexes the files, and returns a search that gives ids and what a reader would be shown first. */
export function peers(root, pages, work, { analyse, parseQuery }) {
  const MiniSearch = createRequire(join(peer("minisearch", "7.2.0"), "package.json"))("minisearch");
  const read = (id) => readFileSync(join(root, id), "utf8");
  const keywords = (question) => keywordsOf(question, parseQuery);
  let files = 0;

  function fts5(tokenizer, prepare, termsOf, show) {
    const database = new Database(join(work, `fts5-${files++}.db`));
    database.exec(`CREATE VIRTUAL TABLE t USING fts5 (id UNINDEXED, title, body, tokenize = "${tokenizer}")`);
    const insert = database.prepare("INSERT INTO t VALUES (?, ?, ?)");
    database.transaction(() => {
      for (const { id, title } of pages) insert.run(id, prepare(title), prepare(read(id)));
    })();
    const select = database.prepare(
      `SELECT id, ${show} AS text FROM t WHERE t MATCH ? AND rank MATCH 'bm25(0, 4, 1)' ORDER BY rank LIMIT 10`,
    );
    return (question) =>
      select.all(
        termsOf(question)
          .map((term) => `"${term}"`)
          .join(" OR "),
      );
  }
  const firstPage = (rows) => ({ ids: rows.map(({ id }) => id), reply: rows[0] ? read(rows[0].id) : "" });

  return {
    "FTS5, porter, no stop words (5 snippets)"() {
      const search = fts5("porter unicode61", (text) => text, keywords, "snippet(t, 2, '', '', '…', 64)");
      return (question) => {
        const rows = search(question);
        return {
          ids: rows.map(({ id }) => id),
          reply: rows
            .slice(0, 5)
            .map(({ id, text }) => `${id}\n${text}`)
            .join("\n"),
        };
      };
    },
    "FTS5, same analyser (top page)"() {
      const search = fts5(
        "ascii tokenchars '_+#'",
        analyse,
        (question) => [...parseQuery(question).terms.keys()],
        "''",
      );
      return (question) => firstPage(search(question));
    },
    "MiniSearch, stemmed, no stop words (top page)"() {
      const stems = new Map();
      const index = new MiniSearch({
        fields: ["title", "text"],
        processTerm(word) {
          if (!stems.has(word)) stems.set(word, keywords(word).length > 0 && stem(word.toLowerCase()));
          return stems.get(word);
        },
      });
      index.addAll(pages.map(({ id, title }) => ({ id, title, text: read(id) })));
      return (question) => firstPage(index.search(question, { boost: { title: 2 } }).slice(0, 10));
    },
  };
}
