import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { convertMarkup, markupFormat } from "../../packages/core/dist/media/markup/index.js";
import { convertOffice } from "../../packages/core/dist/media/office/index.js";

const data = process.env.FERRULE_DATA;
if (!data) throw new Error("Set FERRULE_DATA to the folder of public test data");

function convert(path, encoding) {
  const [bytes, format] = [readFileSync(join(data, path)), markupFormat(path)];
  return format ? convertMarkup(bytes, path, format, encoding) : convertOffice(bytes, path);
}

test.each([
  ["symbol.docx", "5 µg", "-20 degrees", "Approved ☑", "Rejected ☐"],
  ["superscript.docx", "10⁶ cycles"],
  [
    "numbered-headings.docx",
    "# 1. Section 1\n",
    "## 1.1. Section 1.1",
    "## 1.2. Section 1.2",
    "# 2. Section 2",
  ],
  ["equation.docx", "The fee is k=3n+7 per month."],
  ["comment.docx", "[comment by Reviewer", "Finance wants sixty days]"],
  ["tracked.docx", "[deleted by R: ninety][inserted by R: ten] days"],
  ["figure.docx", "as shown:", "[picture]", "Then restart."],
  ["formats.xlsx", "|12.5%|", "|1,250.50 €|", "|$1,250.50|", "|02134|", "|987654321.125|"],
  ["formulas.xlsx", "|2|bolts|4|3|=B2*C2|", "=SUM(D2:D2)"],
  ["cell-notes.xlsx", "renewal needs approval", "[contract](https://files.example/contract-77)"],
  ["slides.pptx", "pelican", "## Old prices\n\n[hidden slide]", "Step one", "Step two", "Step three"],
  ["html-report.xls", "|Total|41|"],
  ["rowspan.html", "|Zone|Item|Cost|", "|North|nut|5|"],
  ["code-lines.html", "# start over\nmake clean"],
  ["tabs.html", "npm install widget", "[hidden tab]", "yarn add widget"],
  ["code-prop.mdx", "```bash\nnpm install widget-kit\n```"],
  ["alias.md", "Kestrel", "status: deprecated"],
  ["plots.ipynb", "plot(series_0)", "[picture]", "plot(series_5)", "ZeroDivisionError: division by zero"],
])("%s shows these texts, in order", async (file, ...texts) => {
  const { markdown, omissions } = await convert(`hard-documents/${file}`);
  let at = 0;
  for (const text of texts) {
    expect(markdown.slice(at)).toContain(text);
    at = markdown.indexOf(text, at);
  }
  expect(omissions).toEqual([]);
  expect(markdown.length).toBeLessThan(2000);
});

test("encrypted.xlsx is called encrypted", async () => {
  await expect(convert("hard-documents/encrypted.xlsx")).rejects.toThrow(/^denied: .* is encrypted/);
});

test("excel.csv says that it is not UTF-8, and is read with its encoding", async () => {
  expect((await convert("hard-documents/excel.csv")).omissions[0].why).toContain("not valid UTF-8");
  expect((await convert("hard-documents/excel.csv", "windows-1252")).markdown).toContain("|2|Müller|Köln|");
});

const facts = JSON.parse(readFileSync(join(data, "documents/facts.json"), "utf8"));

test.each(facts.filter(({ file }) => !file.endsWith(".pdf")))(
  "$file",
  async ({ file, headings = [], rows = [], text = [], pages = {} }) => {
    const { markdown, parts } = await convert(
      `documents/${file}`,
      file.includes("kanji") ? "shift_jis" : undefined,
    );
    const lines = markdown.split("\n");
    expect(markdown.length).toBeGreaterThan(50);
    for (const heading of headings)
      expect(lines.filter((line) => line.startsWith("#")).join("\n")).toContain(heading);
    for (const fact of text) expect(markdown).toContain(fact);
    for (const row of rows)
      expect(
        lines.some((line) => row.every((cell) => line.includes(cell))),
        `${row}`,
      ).toBe(true);
    for (const [fact, page] of Object.entries(pages))
      expect(markdown.slice(parts[page - 1].start, parts[page]?.start)).toContain(fact);
  },
);
