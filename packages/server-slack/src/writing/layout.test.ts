import fc from "fast-check";
import { expect, test } from "vitest";
import { plain } from "./inline.ts";
import { layOut } from "./layout.ts";
import { toPieces } from "./markdown.ts";
import { parseMarkdown } from "./parse.ts";

const linker = { isLive: () => true, mentions: (text) => [plain(text)] };
const draftsOf = async (markdown) =>
  JSON.parse(JSON.stringify(layOut(toPieces(parseMarkdown(markdown), linker))));
const partsOf = async (markdown) => (await draftsOf(markdown))[0].blocks[0].elements;
const text = (value, style) => ({ type: "text", text: value, style });
const section = (...elements) => ({ type: "rich_text_section", elements });
const textIn = (node) => node.text ?? (node.elements ?? node.rows?.flat() ?? []).map(textIn).join("");

test("paragraphs keep their blank line, with styles, links and emoji", async () => {
  expect(await partsOf("# Title\r\n\r\n~~a~~ [b](https://example.com) :tada: 10:30:45 <b> \\*")).toEqual([
    section(
      text("Title", { bold: true }),
      text("\n\n"),
      text("a", { strike: true }),
      text(" "),
      { type: "link", url: "https://example.com", text: "b" },
      text(" "),
      { type: "emoji", name: "tada" },
      text(" 10:30:45 <b> "),
      text("*"),
    ),
  ]);
});

test("a nested list keeps its levels, and its numbers go on after the inner list", async () => {
  expect(await partsOf("1. one\n   - [x] inner\n2. two\n3. three")).toEqual([
    { type: "rich_text_list", style: "ordered", indent: 0, elements: [section(text("one"))] },
    { type: "rich_text_list", style: "bullet", indent: 1, elements: [section(text("☑ "), text("inner"))] },
    {
      type: "rich_text_list",
      style: "ordered",
      indent: 0,
      offset: 1,
      elements: [section(text("two")), section(text("three"))],
    },
  ]);
});

test("quotes and code become Slack's own", async () => {
  expect(await partsOf("> said\n\n```js\n\tif (a < b) **x**\n```")).toEqual([
    { type: "rich_text_quote", elements: [text("said")] },
    { type: "rich_text_preformatted", elements: [text("\tif (a < b) **x**")] },
  ]);
});

test("a table is a table, and a long one goes on in another message under the same head", async () => {
  const drafts = await draftsOf(
    `| n | note |\n|--:|---|\n${Array.from({ length: 150 }, (_, n) => `| ${n} | |`).join("\n")}`,
  );
  expect(drafts.map(({ blocks }) => [blocks.length, blocks[0].type, blocks[0].rows.length])).toEqual([
    [1, "table", 100],
    [1, "table", 52],
  ]);
  const { rows, column_settings } = drafts[1].blocks[0];
  expect(rows.slice(0, 2).map((row) => row.map(textIn))).toEqual([
    ["n", "note"],
    ["99", " "],
  ]);
  expect(column_settings[0].align).toBe("right");
});

test("a link that is not to the web or to mail stays text", async () => {
  expect(await partsOf("[run](javascript:go)")).toEqual([section(text("[run](javascript:go)"))]);
});

test("a path in code is not an emoji, and emoji can follow one another", async () => {
  const emoji = (name) => ({ type: "emoji", name });
  expect(await partsOf("Box::new::x is :+1::skin-tone-2::tada:")).toEqual([
    section(text("Box::new::x is "), emoji("+1::skin-tone-2"), emoji("tada")),
  ]);
});

test("Markdown that is nested without end is refused, but not inside a code block", async () => {
  for (const nested of ["> ".repeat(5000), "> ".repeat(40), "- ".repeat(40)])
    await expect(draftsOf(`${nested}x`)).rejects.toThrow(/^too_large: /);
  const log = `${">".repeat(60)}\n${"- ".repeat(40)}`;
  expect((await partsOf(`\`\`\`\n${log}\n\`\`\``)).map(textIn)).toEqual([log]);
});

test("any Markdown fits Slack's limits, and keeps every word in order", async () => {
  const marks = [
    "\n",
    "\n\n",
    "\n- ",
    "\n  - ",
    "\n> ",
    "\n# ",
    "\n\n---\n\n",
    "**",
    "`",
    "<!here>",
    " ",
    "\n\n|a|b|\n|-|-|\n\n",
    "\n\n```\ncode\n```\n\n",
    "long 🎉 ".repeat(900),
  ];
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...marks), { maxLength: 60, size: "max" }),
    async (list) => {
      const drafts = await draftsOf(list.map((mark, n) => `${mark}w${n}w`).join(""));
      for (const { blocks, text: fallback } of drafts) {
        const json = JSON.stringify(blocks);
        expect(json.length).toBeLessThanOrEqual(12_000);
        expect(json).not.toMatch(/"text":""|"elements":\[\]|\\ud83c/);
        expect(blocks.length).toBeLessThanOrEqual(50);
        expect(blocks.filter(({ type }) => type === "table").length).toBeLessThanOrEqual(1);
        expect(fallback).toMatch(/^[^<>]{1,4000}$/);
      }
      const words =
        drafts
          .flatMap(({ blocks }) => blocks.map(textIn))
          .join("")
          .match(/w\d+w/g) ?? [];
      expect(words).toEqual(list.map((_, n) => `w${n}w`));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
});

test("what Markdown would hide is not lost", async () => {
  const [{ elements }] = await partsOf(
    "<div> is **bold**, see [it][a]\n\n[a]: https://a.example\n[b]: https://b.example",
  );
  expect(elements).toContainEqual(text("bold", { bold: true }));
  expect(elements.flatMap(({ url }) => url ?? [])).toEqual(["https://a.example", "https://b.example"]);
  expect(await partsOf("see __init__.py")).toEqual([section(text("see __init__.py"))]);
  expect((await partsOf("run[0]() in main.py &amp; more")).map(textIn)).toEqual([
    "run[0]() in main.py &amp; more",
  ]);
  await expect(draftsOf("| a |\n|---|\n| `x | y` |")).rejects.toThrow(/^invalid: .*more cells/);
});
