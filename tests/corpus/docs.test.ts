import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { folder, idsIn } from "../../packages/server-docs/test/world.js";
import { ndcg, retrieval } from "../bench/docs/retrieval.js";
import { binary } from "../support/binaries.js";

const data = process.env.FERRULE_DATA;
if (!data) throw new Error("Set FERRULE_DATA to the folder of public test data");
const json = (path) => JSON.parse(readFileSync(join(data, path), "utf8"));
const documents = await launch(binary("docs"), [join(data, "documents")]);
afterAll(documents.close);

const read = async (ref, outline = false) =>
  (await documents.pages("docs_read", { refs: [ref], outline })).map(({ text }) => text).join("\n");

async function searcher(files) {
  const { call, close } = await launch(binary("docs"), [folder(files)]);
  onTestFinished(close);
  while ((await call("docs_list")).text.includes("still being indexed"));
  return async (query) => idsIn((await call("docs_search", { query, limit: 10 })).text);
}

test.each(json("documents/facts.json"))(
  "$file",
  async ({ file, headings = [], rows = [], text = [], pages = {}, pageCount }) => {
    const whole = await read(file);
    if (file === "ocr_test.pdf") return expect(whole).toMatch(/^invalid: .*no text layer/);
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
  for (const { query, top } of cases) expect.soft((await search(query))[0], query).toBe(`${top}.md`);
});

test("questions find their pages", async () => {
  const { pages, questions } = retrieval(data);
  const search = await searcher(Object.fromEntries(pages.map(({ id, text }) => [id, text])));
  let sum = 0;
  for (const { text, page } of questions) sum += ndcg(await search(text), page);
  expect(sum / questions.length).toBeGreaterThanOrEqual(0.8);
});
