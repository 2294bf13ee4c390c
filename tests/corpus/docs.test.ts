import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { analyse } from "../../packages/server-docs/src/analysis/analyser.ts";
import { parseQuery } from "../../packages/server-docs/src/search/query.ts";
import { folder, idsIn } from "../../packages/server-docs/test/world.js";
import { holdsAnswer, ndcg, retrieval } from "../bench/docs/retrieval.js";
import { tokens } from "../bench/harness.js";
import { binary } from "../support/binaries.js";

const data = process.env.FERRULE_DATA;
if (!data) throw new Error("Set FERRULE_DATA to the folder of public test data");
const json = (path) => JSON.parse(readFileSync(join(data, path), "utf8"));
const documents = await launch(binary("docs"), [join(data, "documents")]);
const hardFolder = join(data, "hard-documents");
const [hard, files] = await Promise.all([
  launch(binary("docs"), [hardFolder]),
  launch(binary("fs"), [hardFolder]),
]);
afterAll(() => Promise.all([documents, hard, files].map(({ close }) => close())));
for (const { call } of [documents, hard])
  while ((await call("docs_list")).text.includes("still being indexed"));

const read = async (ref, outline = false) =>
  (await documents.pages("docs_read", { refs: [ref], outline })).map(({ text }) => text).join("\n");

async function searcher(files) {
  const { call, close } = await launch(binary("docs"), [folder(files)]);
  onTestFinished(close);
  while ((await call("docs_list")).text.includes("still being indexed"));
  return async (query) => (await call("docs_search", { query })).text;
}

test.each(json("documents/facts.json"))(
  "$file",
  async ({ file, headings = [], rows = [], text = [], pages = {}, pageCount }) => {
    const whole = await read(file);
    if (file === "ocr_test.pdf") return expect(whole).toContain("[OCR]");
    if (file === "test_mskanji.csv") return expect(whole).toContain("not valid UTF-8");
    const outline = await read(file, true);
    for (const heading of headings) expect(outline).toContain(heading);
    expect(outline).not.toContain("comment in code");
    for (const fact of text) expect(whole).toContain(fact);
    for (const row of rows)
      expect(
        whole.split("\n").some((line) => row.every((cell) => line.includes(cell))),
        `${row}`,
      ).toBe(true);
    for (const [fact, page] of Object.entries(pages)) expect(await read(`${file}#p${page}`)).toContain(fact);
    if (pageCount) expect(whole).toContain(`${pageCount} pages`);
  },
);

test("spellings", async () => {
  const { docs, cases } = json("retrieval/spelling-cases.json");
  const search = await searcher(
    Object.fromEntries(Object.entries(docs).map(([id, text]) => [`${id}.md`, text])),
  );
  for (const { query, top } of cases) expect.soft(idsIn(await search(query))[0], query).toBe(`${top}.md`);
});

test("questions find their pages", async () => {
  const { pages, questions } = retrieval(data);
  const search = await searcher(Object.fromEntries(pages.map(({ id, text }) => [id, text])));
  const mean = { ndcg: 0, answered: 0, tokens: 0 };
  for (const { text, page, answer } of questions) {
    const reply = await search(text);
    mean.ndcg += ndcg(idsIn(reply), page) / questions.length;
    mean.answered += holdsAnswer(reply, answer, { analyse, parseQuery }) / questions.length;
    mean.tokens += tokens(reply) / questions.length;
  }
  expect(mean.ndcg).toBeGreaterThanOrEqual(0.82);
  expect(mean.answered).toBeGreaterThanOrEqual(0.9);
  expect(mean.tokens).toBeLessThanOrEqual(1500);
});

const converted = readdirSync(hardFolder).filter((name) => /\.(?:pdf|docx|xlsx?|pptx|ipynb)$/.test(name));

test.each(converted.filter((name) => !/^(?:scanned|encrypted)/.test(name)))(
  "%s reads as in fs_read",
  async (name) => {
    // A header that a later reply repeats is counted once.
    const quoted = (replies) =>
      [...new Set(replies.flatMap(({ text }) => text.match(/^> .*\S/gm) ?? []))].sort();
    const ours = quoted(await hard.pages("docs_read", { refs: [name] }));
    expect(ours.length).toBeGreaterThan(0);
    expect(ours).toEqual(quoted(await files.pages("fs_read", { paths: [name] })));
  },
);

test.each([
  ["rowspan.html", "|North|nut|5|"],
  ["code-lines.html", "> # start over\n> make clean"],
  ["tabs.html", "yarn add widget"],
  ["code-prop.mdx", "npm install widget-kit"],
  ["alias.md", "status: deprecated"],
  ["plots.ipynb", "ZeroDivisionError"],
  ["encrypted.xlsx", "is encrypted"],
  ["scanned-page.pdf#p2", "[OCR]"],
  ["slides.pptx#p2", "[hidden slide]"],
  ["formats.xlsx#Data", "02134"],
])("%s shows %j", async (ref, text) => {
  expect((await hard.call("docs_read", { refs: [ref] })).text).toContain(text);
});

test.each([
  ["maintenance", "hyphens.pdf", /^hyphens.pdf#p1/],
  ["Kestrel", "", /^alias.md/],
  ["Zürich", "", /^form.pdf#p1/],
  ["合同", "", /^chinese.pdf#p1/],
  ["penalty", "scanned-page.pdf", /^scanned-page.pdf#p2/],
  ["Boeing Long Beach", "", /^layoff-table.pdf.*\n> \|Notice Date\|/],
  ["Köln", "", /^Left out: some characters of excel.csv/m],
])("a search for %s", async (query, within, expected) => {
  expect((await hard.call("docs_search", { query, in: within })).text).toMatch(expected);
});
