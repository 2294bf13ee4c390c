import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { afterAll, expect, test } from "vitest";
import { binary } from "../support/binaries.js";

const folder = join(process.env.FERRULE_DATA ?? "", "documents");
const facts = JSON.parse(readFileSync(join(folder, "facts.json"), "utf8"));
const hard = join(folder, "../hard-documents");
const session = await launch(binary("fs"), ["--read-only-dir", folder, "--read-only-dir", hard]);
afterAll(() => session.close());

const read = async (args) => (await session.pages("fs_read", args)).map(({ text }) => text).join("\n");
const converted = facts.filter(
  ({ file }) => /\.(?:pdf|docx|pptx|xlsx|epub)$/.test(file) && file !== "ocr_test.pdf",
);

test.each(converted)(
  "fs_read gives the words of $file",
  async ({ file, headings = [], text = [], rows = [] }) => {
    const reply = await read({ paths: [file] });
    expect(reply).toContain("Markdown");
    expect([...headings, ...text, ...rows.flat()].filter((fact) => !reply.includes(fact))).toEqual([]);
  },
);

test("a Shift JIS table says that it is not UTF-8, and reads with encoding", async () => {
  const paths = ["test_mskanji.csv"];
  expect(await read({ paths })).toContain("Pass encoding");
  expect(await read({ paths, encoding: "shift_jis" })).toContain("名前,年齢,住所");
});

// PDF files, notebooks and images are read through fs_read in pdf.test.ts.
test.each([
  ["symbol.docx", /5 µg.*-20 degrees.*☑.*☐/s],
  ["superscript.docx", /10⁶/],
  ["numbered-headings.docx", /# 1\. .*## 1\.1.*## 1\.2/s],
  ["equation.docx", /3n\+7/],
  ["comment.docx", /Finance wants sixty days/],
  ["tracked.docx", /deleted by R: ninety.*inserted by R: ten/],
  ["figure.docx", /\[picture/],
  ["formats.xlsx", /12\.5%.*€.*\$1,250.*02134/s],
  ["formulas.xlsx", /=B2\*C2/],
  ["cell-notes.xlsx", /renewal needs approval.*contract-77/s],
  ["slides.pptx", /hidden slide.*Step one.*Step two.*Step three/s],
  ["encrypted.xlsx", /is encrypted/],
  ["html-report.xls", /\|Total\|41\|/],
  ["layoff-table.pdf#p3", /^\(converted[^\n]*\n\[page 3\](?!.*\[page 4)/s],
])("fs_read shows what %s says", async (file, expected) => {
  expect((await session.call("fs_read", { paths: [join(hard, file)] })).text).toMatch(expected);
});

test.each([
  ["hyphens.pdf", "maintenance", /mainte-\n\d+:nance/],
  ["excel.csv", "Köln", /Left out: .*excel.csv, not UTF-8/],
  ["scanned-page.pdf", "nothing here", /Left out: page 2 of .*no text layer/],
  ["encrypted.xlsx", "a", /Left out: .*encrypted/],
])("fs_search in %s for %s", async (file, pattern, expected) => {
  expect((await session.call("fs_search", { pattern, path: join(hard, file) })).text).toMatch(expected);
});

test("one search gives every row that names Boeing", async () => {
  const path = join(hard, "layoff-table.pdf");
  const rows = (text) => text.match(/\|.*Boeing.*/g);
  const { text } = await session.call("fs_search", { pattern: "Boeing", path });
  expect(rows(text).length).toBeGreaterThan(3);
  expect(rows(text)).toEqual(rows(await read({ paths: [path] })));
});

test("fs_read and docs_read give the same text", async ({ onTestFinished }) => {
  const docs = await launch(binary("docs"), [hard]);
  onTestFinished(() => docs.close());
  const quoted = (text) => text.match(/^> .*\S/gm);
  for (const file of ["symbol.docx", "formats.xlsx", "slides.pptx", "invoice-numbers.pdf"]) {
    const ours = quoted(await read({ paths: [join(hard, file)] }));
    expect(ours.length).toBeGreaterThan(0);
    expect(quoted((await docs.call("docs_read", { refs: [file] })).text), file).toEqual(ours);
  }
}, 120_000);
