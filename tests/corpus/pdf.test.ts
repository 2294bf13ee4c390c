import { readFileSync } from "node:fs";
import { join } from "node:path";
import { convert, withWholeWords } from "@ferrule/core/internal/media";
import { launch } from "@ferrule/core/testing";
import { afterAll, expect, test } from "vitest";
import { binary } from "../support/binaries.js";

const data = process.env.FERRULE_DATA;
if (!data) throw new Error("Set FERRULE_DATA to the folder of public test data");

const session = await launch(binary("fs"), [data]);
afterAll(() => session.close());

const converted = (path, options) => convert(readFileSync(join(data, path)), path, options);

/** What `fs_read` gives on all its pages. */
async function read(path) {
  const replies = await session.pages("fs_read", { paths: [path] });
  const images = replies.flatMap(({ content }) => content.filter(({ type }) => type === "image"));
  return { text: replies.map(({ text }) => text).join("\n"), images };
}

test.each([
  ["invoice-numbers.pdf", "> 4821\n", "> 950"],
  ["three-columns.pdf", "The FAA must receive comments on this proposed AD by September 21, 2020."],
  ["hebrew.pdf", "ההסכם נכנס לתוקף בחודש הבא"],
  ["chinese.pdf", "本合同自签署之日起生效。"],
  ["form.pdf", "[field city: Zürich]"],
  ["hyphens.pdf", "mainte-\n> nance"],
  ["ocr-layer.pdf", "[OCR]", "penalty for late delivery at nine hundred"],
  ["owner-password.pdf", "Hello World"],
  ["plots.ipynb", "> plot(series_5)", "ZeroDivisionError"],
])("fs_read shows what %s says", async (file, ...texts) => {
  const { text } = await read(`hard-documents/${file}`);
  for (const expected of texts) expect(text).toContain(expected);
});

test("each of the 633 rows of layoff-table.pdf has its seven cells in order", async () => {
  const { text } = await read("hard-documents/layoff-table.pdf");
  expect(text).toContain("|Notice Date|Effective|Received|Company|City|No. Of|Layoff/Closure|");
  const rows = text.match(/^> \|\d\d\/.*/gm);
  const shape = /^> \|(?:[\d/]{10}\|){3}[^|]+\|[^|]+\|\d+\|(?:Layoff|Closure)[^|]*\|$/;
  expect(rows.filter((row) => !shape.test(row))).toEqual([]);
  expect(rows).toHaveLength(633);
  expect(text).not.toMatch(/^> \|\d\d\/.*\n> \|-/m);
});

test("the broken word of hyphens.pdf can be searched for", async () => {
  const { markdown } = await converted("hard-documents/hyphens.pdf");
  expect(withWholeWords(markdown.split("\n"))[0]).toContain("maintenance");
});

test.each([
  ["hard-documents/scanned-page.pdf", 1, "[page 2]"],
  ["documents/ocr_test.pdf", 1, "[page 1]"],
  ["hard-documents/photo.heic", 1, "image/hei"],
  ["hard-documents/shot.bmp", 1, "image/bmp"],
  ["hard-documents/two-pages.tiff", 2, "page 2 of 2"],
])("%s gives %i pictures", async (path, pictures, label) => {
  const { text, images } = await read(path);
  expect(images).toHaveLength(pictures);
  expect(text).toContain(label);
});

test("OCR reads a real scan", async () => {
  const { markdown } = await converted("documents/ocr_test.pdf", { ocr: true });
  expect(markdown).toMatch(/^\[OCR\]\nDocling bundles PDF document conversion/);
});

const facts = JSON.parse(readFileSync(join(data, "documents/facts.json"), "utf8"));

test.each(facts.filter(({ file, expect: note }) => file.endsWith(".pdf") && !note))(
  "$file has its headings, text, pages and rows",
  async ({ file, headings = [], text = [], pages = {}, rows = [] }) => {
    const { markdown, parts } = await converted(`documents/${file}`);
    const found = markdown.match(/(?<=^#+ ).*/gm);
    for (const heading of headings) expect(found).toContain(heading);
    for (const fact of text) expect(markdown).toContain(fact);
    for (const cells of rows) expect(markdown).toContain(`|${cells.join("|")}|`);
    for (const [fact, page] of Object.entries(pages)) {
      expect(markdown.slice(parts[page - 1].start, parts[page]?.start)).toContain(fact);
    }
  },
);
