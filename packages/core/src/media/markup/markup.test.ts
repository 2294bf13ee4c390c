import fc from "fast-check";
import { expect, test } from "vitest";
import { isFerruleError } from "../../errors/error.ts";
import { convertMarkup, markupFormat } from "./index.ts";
import { numeral } from "./numeral.ts";

const convert = (text, format) => convertMarkup(Buffer.from(text), "a", format);
const read = async (text, format) => (await convert(text, format)).markdown;

test("front matter gives the title and shows its fields, however the file was saved", async () => {
  const text =
    '---\ntitle: "Café: set-up"\nlayout: x\naliases:\n  - Kestrel\nstatus: deprecated\n---\n## Run\n';
  const clean = await convert(text, "markdown");
  expect(clean).toMatchObject({
    title: "Café: set-up",
    markdown: "aliases: - Kestrel\nstatus: deprecated\n\n## Run\n",
  });
  for (const saved of [
    `\ufeff${text}`,
    text.replaceAll("\n", "\r\n"),
    Buffer.from(`\ufeff${text}`, "utf16le"),
  ])
    expect(await convert(saved, "markdown")).toEqual(clean);
  expect((await convert(Buffer.from(text, "latin1"), "markdown")).omissions[0].why).toContain(
    "not valid UTF-8",
  );
  expect(await convert("+++\ntitle = 'It''s'\ndraft = true\n+++\nx", "markdown")).toMatchObject({
    title: "It's",
    markdown: "draft: true\n\nx",
  });
  expect(await read("---\nJust a rule\n---\n", "markdown")).toBe("---\nJust a rule\n---\n");
  expect(markupFormat("A.MDX")).toBe("mdx");
});

test.each([
  [
    'import { A,\n B } from "x";\n\n<Tab label="npm" on={() => ({ a: 1 > 0 })}>\nUse `<Tab>`.\n</Tab>\n\n```js\nimport y from "y";\n```\n',
    'npm \nUse `<Tab>`.\n\n```js\nimport y from "y";\n```',
  ],
  ['<Code code={`a <b> {\n\nc`} lang="sh" />', "```sh\na <b> {\n\nc\n```"],
  ["export const run = `a\n\nb`;\n\n<Code code={run} />", "```\na\n\nb\n```"],
  [
    '<Field name="port" default={80} required className="x">Listens</Field>',
    "port default: `80` (required) Listens",
  ],
  ["a {/* note */}{' '}b < 3 {open 10<sup>6</sup>", "a  b < 3 {open 10⁶"],
  ["<Tabs>\n    ```\n    <b>{'a'}\n    ```\n</Tabs>", "```\n    <b>{'a'}\n    ```"],
  ["<Warning>Hot</Warning>\n<CodeBlock>{`# a\nb`}</CodeBlock>", "Warning: Hot\n\n```\n# a\nb\n```"],
  ['export const list = ["a"];\n\n<Options items={list} />', 'items: `["a"]`'],
  ["## Set-up {/* #start */}", "## Set-up {/* #start */}"],
])("MDX %j", async (source, expected) => {
  expect(await read(source, "mdx")).toBe(expected);
});

test("MDX names the files that it shows and does not hold", async () => {
  const { omissions } = await convert('import Steps from "./_steps.mdx";\n\n<Steps />', "mdx");
  expect(omissions.map(({ what }) => what)).toEqual(["the import ./_steps.mdx"]);
});

test.each([
  [
    "<h1>API<a href='#api'>¶</a></h1><script>evil()</script><p>Set _max_retry_ now</p><kbd>a_b</kbd><p hidden>unseen</p>",
    "# API\n\nSet _max_retry_ now\n\n`a_b`\n\n[hidden: unseen]",
  ],
  [
    '<p><a href="/x"><img src="i.png"></a><a href="#">Top</a> <a href="javascript:void(0)">Menu</a> <a href="/y">Next</a> <code>new int[](3)</code></p>',
    "Top Menu [Next](/y) `new int[](3)`",
  ],
  [
    "<table><tr><th>#<th colspan=2>Cost<tr><td rowspan=2>North<td><b>bolt<td>-<tr><td>nut<td>5</table>",
    "|#|Cost|←|\n|-|-|-|\n|North|**bolt**|-|\n|North|nut|5|",
  ],
  ["<table><tr><td><h1>Page</h1><table><tr><td>a<td>1</table></table>", "# Page\n\n|a|1|\n|-|-|"],
  [
    '<pre><code class="language-sh"><div># a</div><div>b<br></div></code><button>Copy</button></pre>',
    "```sh\n# a\nb\n```",
  ],
  [
    "<button role=tab id=y>Yarn</button><div role=tabpanel aria-labelledby=y hidden>add</div>",
    "Yarn\n\n[hidden tab: Yarn]\n\nadd",
  ],
  [
    '<h3><button aria-expanded=false>Refunds?</button></h3><div style="display: none">Yes</div><details><summary>When?</summary>Soon</details>',
    "### Refunds?\n\n[hidden: Yes]\n\nWhen?\n\nSoon",
  ],
  [
    "10<sup>6</sup> H<sub>2</sub>O <del>9</del> - <input type=checkbox checked><img alt=Fuse src=f.png>",
    "10⁶ H₂O ~~9~~ - ☑ [picture: Fuse]",
  ],
  ["<ol start=3><li>a<ol type=i><li>b<li value=9>c</ol><li>d</ol>", "3. a\n\n   i. b\n   ix. c\n4. d"],
  [
    "<style>.a{vertical-align:super}.b,.c{display:none}.c.on{display:block}@media print{.d{display:none}}</style>10<span class=a>6</span><p class=b>b<p class='c on'>c<p class=d>d",
    "10⁶\n\n[hidden: b]\n\nc\n\nd",
  ],
  ["<math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math>", "(1/(x²))"],
  ['<script src="a.js"/><p># not a heading</p>', "\\# not a heading"],
])("HTML %j", async (source, expected) => {
  expect(await read(source, "html")).toBe(expected);
});

test("HTML follows its declared encoding, names its dropped menus, and refuses endless nesting", async () => {
  const page = Buffer.from(
    '<meta charset="windows-1252"><title>Köln</title><nav>Home</nav><p>Köln',
    "latin1",
  );
  expect(await convert(page, "html")).toMatchObject({
    title: "Köln",
    markdown: "Köln",
    omissions: [{ what: "the menus and site footer" }],
  });
  await expect(convert("<div>".repeat(100_000), "html")).rejects.toThrow(
    /^too_large: .*nested over 512 deep/,
  );
});

test("a notebook shows its cells, errors and pictures, and says what it cuts", async () => {
  const code = (source, ...outputs) => ({ cell_type: "code", source, outputs });
  const cells = [
    { cell_type: "markdown", source: ["# Book\n", "![plan](data:image/png;base64,AAAA)\n```"] },
    code(
      "# note\n```",
      { data: { "image/png": "AAAA", "text/plain": ["<Figure>"] } },
      { text: "1%\r\u001b[1m100%\n" },
    ),
    code("f()", { ename: "KeyError", evalue: "'a'", traceback: ["line 1"] }),
    code("df", { data: { "text/html": "<table><tr><th>a<th>b</table>", "text/plain": "a ..." } }),
  ];
  expect(
    await read(JSON.stringify({ cells, metadata: { kernelspec: { language: "python" } } }), "notebook"),
  ).toBe(
    "[cell 1]\n# Book\n[picture: plan]\n```\n```\n\n[cell 2]\n````python\n# note\n```\n````\n\n[picture]\n\n```output\n100%\n```\n\n" +
      "[cell 3]\n```python\nf()\n```\n\n```error\nline 1\nKeyError: 'a'\n```\n\n[cell 4]\n```python\ndf\n```\n\n|a|b|\n|-|-|",
  );
  const long = await convert(
    JSON.stringify({ cells: [code("", { text: `${"step\n".repeat(9000)}done` })] }),
    "notebook",
  );
  expect(long.markdown).toMatch(/…\n[^…]*done\n```$/);
  expect(long.omissions[0].what).toBe("the middle of cell 1's output");
  await expect(convert("{", "notebook")).rejects.toThrow("not valid JSON");
  await expect(convert('{"worksheets":[]}', "notebook")).rejects.toThrow("version 4");
});

test.each([",", ";", "\t", "|"])("a CSV split by %j has its header below its title", async (delimiter) => {
  const { markdown, parts } = await convert(
    'Sales\n\nName_Cost_Note\nAnn_"1,5"_"a\n""b"""\nBo_007_\n'.replaceAll("_", delimiter),
    "csv",
  );
  const letters = "|row|A|B|C|\n|-|-|-|-|";
  expect(markdown).toBe(`${letters}\n|1|Sales|\n|3|Name|Cost|Note|\n|4|Ann|1,5|a<br>"b"|\n|5|Bo|007|`);
  expect(parts[0].header).toBe(`${letters}\n|3|Name|Cost|Note|`);
});

test.each([
  ["Exported,today\nName,City,Cost\nAnn,Oslo,4", "|2|Name|City|Cost|"],
  [",2030,2031\nSales,4,5", "|1||2030|2031|"],
  ["some,notes,here\nName,City,Age,Cost\nAnn,Oslo,3,4", "|2|Name|City|Age|Cost|"],
  ["Ann,4,5\nBo,6,7", "|-|-|-|-|"],
])("the header of %j ends with %s", async (text, row) => {
  expect((await convert(text, "csv")).parts[0].header.split("\n").at(-1)).toBe(row);
});

test("a CSV keeps its rows after a stray quote, and its decimal commas", async () => {
  expect(await read('a,"5 inch\nb,6\n', "csv")).toMatch(/\|1\|a\|"5 inch\|\n\|2\|b\|6\|$/);
  expect(await read("a;1,5\nb;2,5\n", "csv")).toMatch(/\|2\|b\|2,5\|$/);
  expect(await read("sep=:\na:b\n", "csv")).toMatch(/\|1\|a\|b\|$/);
});

test.each([
  [1994, "upperRoman", "MCMXCIV"],
  [112, "ordinal", "112th"],
  [22, "ordinalText", "Twenty-second"],
  [12, "ordinalText", "Twelfth"],
  [21, "chineseCounting", "二十一"],
  [0, "lowerLetter", "0"],
])("%i as %s is %s", (number, format, expected) => {
  expect(numeral(number, format)).toBe(expected);
});

test("any text is converted or refused with a cause, and keeps its last word", async () => {
  const pieces =
    '# a~\n~\n\n~```~---~a: b~<A b={~}>~{~`~"~,~;~😀~\\~<table>~<td rowspan=0>~<ol>~<li>~<pre>~<sup>~<math>~<p hidden>~</table>';
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...pieces.split("~")), { size: "medium" }),
      fc.constantFrom("markdown", "mdx", "html", "csv", "notebook"),
      async (text, format) => {
        const result = await read(`${text.join("")}>\n\nzebra`, format).catch((error) => error);
        if (format === "notebook") expect(isFerruleError(result, "invalid")).toBe(true);
        else expect(result.isWellFormed() && result).toContain("zebra");
      },
    ),
    { seed: 1, endOnFailure: true, numRuns: 600 },
  );
});
