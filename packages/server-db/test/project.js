import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { connect } from "@ferrule/core/testing";
import { zipSync } from "fflate";
import Database from "libsql";
import { onTestFinished } from "vitest";
import server from "../src/server.ts";

/** A folder of files and a client for it. A function in place of a file's content is given its path. */
export async function project(files, { settings, ...options } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ferrule-db-")));
  const at = (name) => join(root, "project", name);
  mkdirSync(at(""));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(at(name)), { recursive: true });
    if (typeof content === "function") content(at(name));
    else writeFileSync(at(name), content);
  }
  const sources = (settings?.sources ?? [""]).map(at);
  const session = await connect(server, { ...options, settings: { ...settings, sources } });
  onTestFinished(() => session.close().then(() => rmSync(root, { recursive: true, force: true })));
  const query = async (sql) => (await session.call("db_query", { sql })).text;
  const schema = async (...tables) => (await session.call("db_schema", tables[0] ? { tables } : {})).text;
  return { ...session, at, query, schema };
}

export const sqlite = (sql) => (path) => {
  const database = new Database(path);
  database.exec(sql);
  database.close();
};

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** A workbook from rows by sheet name. A cell is text, a number, or `{ date }`, `{ zip }`, `{ hours }` or `{ formula }`. */
export function xlsx(sheets, afterRows = "", tableRange = undefined) {
  const body = (cell) => {
    if (typeof cell === "string") return ` t="inlineStr"><is><t>${cell}</t></is>`;
    if (cell.hours) return ` s="3"><v>${cell.hours}</v>`;
    if (cell.formula) return `><f>${cell.formula}</f>`;
    return `${cell.date ? ' s="1"' : cell.zip ? ' s="2"' : ""}><v>${cell.date ?? cell.zip ?? cell}</v>`;
  };
  const row = (cells, at) =>
    `<row r="${at + 1}">${cells.map((cell, column) => `<c r="${"ABCDEFGH"[column]}${at + 1}"${body(cell)}</c>`).join("")}</row>`;
  const relations = (list) =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${list
      .map(
        ([type, target], id) => `<Relationship Id="r${id}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
      )
      .join("")}</Relationships>`;
  const names = Object.keys(sheets);
  const parts = {
    "[Content_Types].xml": `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Override PartName="/xl/workbook.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>`,
    "_rels/.rels": relations([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${names.map((name, id) => `<sheet name="${name}" sheetId="${id + 1}" r:id="r${id}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations([
      ...names.map((_, id) => ["worksheet", `s${id}.xml`]),
      ["styles", "styles.xml"],
    ]),
    "xl/styles.xml": `<styleSheet xmlns="${MAIN}"><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="46"/></cellXfs></styleSheet>`,
  };
  for (const [id, name] of names.entries())
    parts[`xl/s${id}.xml`] =
      `<worksheet xmlns="${MAIN}"><sheetData>${sheets[name].map(row).join("")}</sheetData>${afterRows}</worksheet>`;
  if (tableRange) {
    parts["xl/_rels/s0.xml.rels"] = relations([["table", "table.xml"]]);
    parts["xl/table.xml"] = `<table xmlns="${MAIN}" ref="${tableRange}"/>`;
  }
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, Buffer.from(xml)])));
}
