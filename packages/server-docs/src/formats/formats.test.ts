import fc from "fast-check";
import { expect, test } from "vitest";
import { docx, pdf, pptx } from "../../../core/test/documents.js";
import { docs } from "../../test/world.js";
import { toIndexedDocument } from "../index/layout.ts";
import { loadDocument } from "./load.ts";
import { paginate } from "./pagination.ts";

const load = (text, format) => loadDocument(Buffer.from(text), "a", format);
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
  expect((await load(Buffer.from(text, "latin1"), "markdown")).warning).toContain("UTF-8");
});

test("MDX loses its imports and tags, and keeps its code", async () => {
  const mdx =
    'import { A,\n B } from "x";\n\n<Tab label="npm" on={() => ({ a: 1 > 0 })}>\nUse `<Tab>`.\n</Tab>\n\n```js\nimport y from "y";\n```\n';
  const { read } = await docs({ "a.MDX": mdx });
  expect(await read("a.MDX")).toBe('a.MDX\n> npm \n> Use `<Tab>`.\n>\n> ```js\n> import y from "y";\n> ```');
});

test("reStructuredText, HTML and notebooks have their headings", async () => {
  expect(await titles("=====\nTop\n=====\n\nPart\n----\n\ntext\n\nNext\n----\n", "text")).toEqual([
    "1 Top",
    "2 Part",
    "2 Next",
  ]);
  const html =
    "<nav>menu</nav><h1>API</h1><script>evil()</script><p>Set _max_retry_ now</p><kbd>a_b</kbd><p hidden>unseen</p>";
  expect((await load(html, "html")).text).toBe("# API\n\nSet _max_retry_ now\n\n`a_b`");
  const cells = [
    { cell_type: "markdown", source: ["# Book"] },
    { cell_type: "code", source: "# note\n```\n# more" },
  ];
  expect(await titles(JSON.stringify({ cells }), "notebook")).toEqual(["1 Book"]);
});

test("a contents page does not claim the headings that it lists", () => {
  const pages = paginate(
    "Contents\nAlpha part\nBeta part\n# Alpha part\nfirst text\n# Beta part\nsecond text",
    ["Contents Alpha part Beta part", "", "Alpha part first text", "Beta part second text"],
  );
  expect(pages).toEqual([
    "Contents\nAlpha part\nBeta part",
    "",
    "# Alpha part\nfirst text",
    "# Beta part\nsecond text",
  ]);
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
    "scan.pdf": pdf([[]]),
    "locked.pdf": pdf([["x"]], { encrypted: true }),
    "cut.docx": docx(["x"]).subarray(0, 200),
    "huge.txt": Buffer.alloc(17 * 2 ** 20, "a"),
  });
  expect(await search("walrus")).toMatch(/^r.pdf#p2\n> A walrus.*\nLeft out: cut.docx, huge.txt, /);
  expect(await search("narwhal")).toContain("d.pptx#p3\n> Untitled narwhal");
  expect(await search("max_beluga_count")).toContain("> Set max_beluga_count");
  expect(await search("orca")).toMatch(/t.csv#L\d+-3002\n> name,city\n[\s\S]*Orca,Bergen/);
  expect(await read("r.pdf#p2")).toMatch(/^r.pdf#p2 \| 2 pages\n\[page 2\]\n> A walrus[^\n]*$/);
  expect(await read("scan.pdf")).toContain("no text layer");
  expect(await list()).toMatch(
    /cut.docx \| skipped.*\nhuge.txt .*over the limit.*\nlocked.pdf .*encrypted\nscan.pdf .*no text layer/,
  );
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

test("HTML loses links that show nothing or lead nowhere, and keeps its code", async () => {
  const html =
    '<p><a href="/x"><img src="i.png"></a><a href="#">Top</a> <a href="javascript:void(0)">Menu</a> ' +
    '<a href="/y">Next</a> <code>new int[](3)</code></p>';
  expect((await load(html, "html")).text.trim()).toBe("Top Menu [Next](/y) `new int[](3)`");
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
