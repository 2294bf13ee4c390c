import { Masker } from "@ferrule/core/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { docx, pdf, pptx, SCAN } from "../../../core/test/documents.js";
import { sheetRows, workbookFiles, zip } from "../../../core/test/office.js";
import { docs } from "../../test/world.js";
import { toIndexedDocument } from "../index/layout.ts";
import { loadDocument } from "./load.ts";

const load = (text, format) => loadDocument(Buffer.from(text), "a", format, new Masker());
const titles = async (text, format) =>
  (await load(text, format)).headings.map(({ level, title }) => `${level} ${title}`);

test("front matter gives the title, and a comment in code is no heading, however the file was saved", async () => {
  const text = '---\ntitle: "Café: set-up"\nlayout: x\n---\n## Run\n\n```sh\n# comment\n```\n\nOld\n---\n';
  const clean = await load(text, "markdown");
  expect(clean.title).toBe("Café: set-up");
  expect(clean.text).not.toContain("layout");
  expect(await titles(text, "markdown")).toEqual(["2 Run", "2 Old"]);
  for (const saved of [
    `\ufeff${text}`,
    text.replaceAll("\n", "\r\n"),
    Buffer.from(`\ufeff${text}`, "utf16le"),
  ]) {
    expect(await load(saved, "markdown")).toEqual(clean);
  }
  expect((await load(Buffer.from(text, "latin1"), "markdown")).omissions[0].why).toContain("UTF-8");
});

test("reStructuredText, HTML and notebooks have their headings", async () => {
  expect(await titles("=====\nTop\n=====\n\nPart\n----\n\ntext\n\nNext\n----\n", "text")).toEqual([
    "1 Top",
    "2 Part",
    "2 Next",
  ]);
  expect(await titles("<nav><h1>menu</h1></nav><h1>API</h1><h2>max_retry</h2>", "html")).toEqual([
    "1 API",
    "2 max_retry",
  ]);
  const cells = [
    { cell_type: "markdown", source: ["# Book"] },
    { cell_type: "code", source: "# note\n```\n# more" },
  ];
  expect(await titles(JSON.stringify({ cells }), "notebook")).toEqual(["1 Book"]);
});

test("pages and slides are numbered, and files that cannot be read are skipped and named", async () => {
  const { search, read, list } = await docs({
    "r.pdf": pdf([
      ["The harbour opened in spring with four berths."],
      ["A walrus was seen on the second berth in June."],
    ]),
    "d.pptx": pptx(["Opening", "", "Untitled narwhal"]),
    "w.docx": docx(["Set max_beluga_count"]),
    "t.csv": `name,city\n${"Ann,Oslo\n".repeat(3000)}Orca,Bergen\n`,
    "locked.pdf": pdf([["x"]], { encrypted: true }),
    "cut.docx": docx(["x"]).subarray(0, 200),
    "huge.txt": Buffer.alloc(17 * 2 ** 20, "a"),
  });
  expect(await search("walrus")).toMatch(/^r.pdf#p2\n> A walrus.*\nLeft out: cut.docx, huge.txt, /);
  expect(await search("narwhal")).toContain("d.pptx#p3\n> Untitled narwhal");
  expect(await search("max_beluga_count")).toContain("> Set max_beluga_count");
  expect(await search("orca")).toMatch(/t.csv#L\d+-3002\n> name,city\n[\s\S]*Orca,Bergen/);
  expect(await read("r.pdf#p2")).toMatch(/^r.pdf#p2 \| 2 pages\n\[page 2\]\n> A walrus[^\n]*$/);
  expect(await list()).toMatch(/cut.docx \| skipped.*\nhuge.txt .*over the limit.*\nlocked.pdf .*encrypted/);
});

test("any text is laid out whole, with distinct anchors", async () => {
  const piece = fc.constantFrom(
    ..."# a|## a|a-1|\n|\n\n|```|.. data:: a\n|\n  |---|===|<A b={|}>|[|](|)|<!--|-->|😀|\\|`".split("|"),
    "word ".repeat(500),
    "😀".repeat(1111),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(piece, { size: "medium" }),
      fc.constantFrom("markdown", "mdx", "text", "asciidoc", "html"),
      async (pieces, format) => {
        const loaded = await load(pieces.join(""), format);
        const { parts, outline } = toIndexedDocument(loaded, "a.md");
        const passages = parts.flatMap(({ text, passages }) =>
          passages.map(({ start, end }) => text.slice(start, end)),
        );
        expect(passages.join("")).toBe(loaded.text);
        expect(passages.every((passage) => passage.isWellFormed())).toBe(true);
        expect(new Set(outline.sections.map(({ anchor }) => anchor)).size).toBe(outline.sections.length);
      },
    ),
    { seed: 1, endOnFailure: true, numRuns: 150 },
  );
});

test("a heading is what a Markdown renderer takes for one", async () => {
  const text =
    "- item\n  ```\n  code\n\n# After\n\n    # indented\n\n````\n```\n# inside\n````\n\n## **A** [b](c) ##\n";
  expect(await titles(text, "markdown")).toEqual(["1 After", "2 A b"]);
});

test("AsciiDoc has its sections and ids, and a listing holds no title", async () => {
  const text =
    "= Guide\n\n[[setup]]\n== Install it\n\nLike so\n----\n== no\n----\n\nOPTIONS\n-------\nwalrus\n";
  expect(await titles(text, "asciidoc")).toEqual(["1 Guide", "2 Install it", "2 OPTIONS"]);
  const { search, read } = await docs({ "a.adoc": text });
  expect(await search("walrus")).toBe("a.adoc#options | Guide > OPTIONS\n> walrus");
  expect(await read("a.adoc#setup")).toMatch(/^a.adoc#install-it\n> == Install it/);
});

test("a Sphinx entry is a section that ends with its indentation", async () => {
  const { read, search } = await docs({
    "a.rst": `API
===

.. confval:: max_size

   The walrus limit.

Other narwhal text.

.. option:: -k EXPR, --keyword=EXPR

   Filters.

.. py:class:: Pool(size=1)

   .. method:: drain(now: bool)

      Waits.
`,
  });
  expect(await read("a.rst#max_size")).toBe(
    "a.rst#max_size\n> .. confval:: max_size\n>\n>    The walrus limit.",
  );
  expect(await search("walrus")).toMatch(/^a.rst#max_size /);
  expect(await search("narwhal")).toMatch(/^a.rst#api /);
  expect(await read("a.rst#-k")).toMatch(/^a.rst#--keyword\n.*Filters\.$/s);
  expect(await read("a.rst#Pool.drain")).toMatch(/^a.rst#Pool.drain\n.*Waits\.$/s);
});

test("a table's hits and later pages show the row that names its columns, below any title", async () => {
  const rows = [
    ["Staff list"],
    ["name", "city"],
    ...Array.from({ length: 3000 }, (_, at) => [`Ann${at}`, "Oslo"]),
    ["Orca", "Bergen"],
  ];
  const { search, pages, read } = await docs({
    "t.csv": rows.map((row) => row.join(";")).join("\n"),
    "b.xlsx": zip(
      workbookFiles({ First: { xml: sheetRows([["walrus"]]) }, Staff: { xml: sheetRows(rows) } }),
    ),
  });
  expect(await search("orca", { in: "t.csv" })).toMatch(/^t.csv#L\d+-3003\n> name;city\n/);
  expect(await search("orca", { in: "b.xlsx" })).toContain("> |row|A|B|\n> |2|name|city|\n");
  expect(await read("b.xlsx#First")).toMatch(/walrus\|$/);
  for (const ref of ["t.csv", "b.xlsx#Staff"]) {
    const replies = await pages("docs_read", { refs: [ref] });
    expect(replies.length).toBeGreaterThan(1);
    for (const { text } of replies) expect(text.match(/name.city/g)).toHaveLength(1);
  }
});

test("a word that a line end broke is found and shown as it is, and so is an alias", async () => {
  const { search, ids } = await docs({
    "a.pdf": pdf([["The pump needs its yearly mainte-", "nance before the winter."]]),
    "b.md": "---\naliases: [narwhal]\n---\nText",
  });
  expect(await search("maintenance")).toMatch(/mainte-\n> nance/);
  expect(await ids("narwhal")).toEqual(["b.md"]);
});

test("a search names a file whose letters could not all be read", async () => {
  const { search, read } = await docs({ "a.csv": Buffer.from("Stadt\nKöln", "latin1") });
  const line = "Left out: some characters of a.csv, as the file is not valid UTF-8.";
  expect(await search("Köln")).toContain(line);
  expect(await read("a.csv")).toContain(line);
});

test("a page with no text is named in a search, and read as a picture", async () => {
  const { search, call } = await docs({
    "a.pdf": pdf([["A walrus was seen on the second berth."], { content: SCAN }]),
  });
  expect(await search("narwhal")).toContain("Left out: page 2 of a.pdf, with no text layer");
  const types = async (ref) => (await call("docs_read", { refs: [ref] })).content.map(({ type }) => type);
  expect(await types("a.pdf#p2")).toContain("image");
  expect(await types("a.pdf#p1")).toEqual(["text"]);
});
