import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { afterAll, expect, test } from "vitest";
import { binary } from "../support/binaries.js";

const folder = join(process.env.FERRULE_DATA ?? "", "documents");
const facts = JSON.parse(readFileSync(join(folder, "facts.json"), "utf8"));
const session = await launch(binary("fs"), ["--read-only-dir", folder]);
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
