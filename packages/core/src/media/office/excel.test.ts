import { expect, test } from "vitest";
import { CHART_TEXT, chartPart, graphic, root, sheetRows, workbookFiles, zip } from "../../../test/office.js";
import { convertOffice, openWorkbook } from "./index.ts";

const book = (sheets, options) => zip(workbookFiles(sheets, options));
const convert = (sheets, options) => convertOffice(book(sheets, options), "a.xlsx");
const rowsOf = async (sheet, options) => (await convert({ S: sheet }, options)).markdown.match(/^\|\d.*/gm);
const styled = (value, style = 1) => `<c s="${style}"><v>${value}</v></c>`;

test.each([
  [0.125, "0.0%", "12.5%"],
  [0.125, 9, "13% [0.125]"],
  [2134, "00000", "02134"],
  [1250.5, "#,##0.00 [$€-407]", "1,250.50 €"],
  [1234567, '0.0,,"M"', "1.2M [1234567]"],
  [0.004, "0.00", "0.00 [0.004]"],
  [-5, "0;[Red]0", "5 [-5]"],
  [-5, '0;0" (net)"', "5 (net) [-5]"],
  [1_000_000, "#,##0,", "1,000 [1000000]"],
  [1000, "#,##0", "1,000"],
  [-5, 37, "(5)"],
  [7, ";;;", "[hidden: 7]"],
  [0.1 + 0.2, 0, "0.3"],
  ["12345678901234567890", 0, "12345678901234567890"],
  [45000, 14, "2023-03-15"],
  [45000.75, "dd/mm/yyyy", "15/03/2023 [2023-03-15 18:00:00]"],
  [45000, "d-mmm", "15-Mar [2023-03-15]"],
  [0.75, "h:mm AM/PM", "6:00 PM"],
  [1.5, "[h]:mm", "36:00"],
  [3, "0.0.0[", "3"],
])("%s in the format %s reads %s", async (value, format, expected) => {
  expect(await rowsOf({ xml: sheetRows([[styled(value)]]) }, { formats: [format] })).toEqual([
    `|1|${expected}|`,
  ]);
});

test("dates count from 1904 where the workbook says so", async () => {
  const options = { formats: [14], settings: '<workbookPr date1904="1"/>' };
  expect(
    await rowsOf({ xml: sheetRows([[styled(1), '<c s="1" t="d"><v>2031-02-03</v></c>']]) }, options),
  ).toEqual(["|1|1904-01-02|2031-02-03|"]);
});

test.each([
  [-0.25, "h:mm", "-6:00 [-0.25]"],
  [61 / 86_400, "mm:ss.0", "01:01.0 [00:01:01]"],
])("counting from 1904, %s in the format %s reads %s", async (value, format, expected) => {
  const options = { formats: [format], settings: '<workbookPr date1904="1"/>' };
  expect(await rowsOf({ xml: sheetRows([[styled(value)]]) }, options)).toEqual([`|1|${expected}|`]);
});

test("a formula is shown only where no result is saved", async () => {
  const xml = sheetRows([
    [
      "<c><f>1+1</f><v>2</v></c>",
      '<c t="str"><f>""</f><v></v></c>',
      '<c r="C1"><f t="shared" si="0">A1*2</f><v/></c>',
    ],
    ["<c><f>A1</f><v>0</v></c>", '<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', '<c><f t="shared" si="0"/></c>'],
  ]);
  expect(await rowsOf({ xml })).toEqual(["|1|2||=A1*2|", "|2|0|#DIV/0!|=A1*2 (filled from C1)|"]);
  expect((await rowsOf({ xml }, { settings: '<calcPr fullCalcOnLoad="1"/>' }))[1]).toMatch(/^\|2\|=A1\|/);
});

test("shared strings keep superscripts and escapes, and lose pronunciation guides", async () => {
  const strings =
    '<si><r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r></si><si><t>東京_x000A_b</t><rPh><t>トウキョウ</t></rPh></si>';
  const xml = sheetRows([['<c t="s"><v>0</v></c>', '<c t="s"><v>1</v></c>']]);
  expect(await rowsOf({ xml }, { related: { sharedStrings: { xml: root("sst", strings) } } })).toEqual([
    "|1|10⁶|東京<br>b|",
  ]);
  await expect(rowsOf({ xml })).rejects.toThrow(/a.xlsx is damaged \(the text of cell/);
});

test("each sheet is a part whose header is the row below the title", async () => {
  const xml = `${sheetRows([["Sales"], [], ["Zone", null, "Item", "Cost"], ["North", null, "bolt", 3], [null, null, "nut", 5]])}
    <mergeCells><mergeCell ref="A1:D1"/><mergeCell ref="A4:A5"/></mergeCells>`;
  const { markdown, parts } = await convert({ One: { xml }, Two: { xml: sheetRows([[1, 2]]) } });
  const letters = "|row|A|C|D|\n|-|-|-|-|";
  expect(markdown.slice(0, parts[1].start)).toBe(
    `## One\n\n${letters}\n|1|Sales|←|←|\n|3|Zone|Item|Cost|\n|4|North|bolt|3|\n|5|North|nut|5|\n\n`,
  );
  expect(parts.map(({ name, header }) => [name, header])).toEqual([
    ["One", `${letters}\n|3|Zone|Item|Cost|`],
    ["Two", "|row|A|B|\n|-|-|-|"],
  ]);
});

test("a header of two rows is repeated whole", async () => {
  const xml = `${sheetRows([
    ["Zone", "Sales"],
    [null, "Units", "Value"],
    ["North", 4, 5],
  ])}<mergeCells><mergeCell ref="B1:C1"/></mergeCells>`;
  expect((await convert({ S: { xml } })).parts[0].header).toMatch(
    /\n\|1\|Zone\|Sales\|←\|\n\|2\|\|Units\|Value\|$/,
  );
});

test("hidden sheets, rows and columns are marked", async () => {
  const xml =
    '<cols><col min="28" max="28" hidden="1"/></cols><sheetData><row r="9" hidden="1"><c r="AB9"><v>1</v></c></row></sheetData>';
  expect((await convert({ S: { xml, state: "veryHidden" } })).markdown).toBe(
    "## S\n\n[hidden sheet]\n\n|row|AB [hidden]|\n|-|-|\n|9 [hidden]|1|\n\n",
  );
});

test("links, notes, threads, charts and footers are read", async () => {
  const note = (ref, text) => `<comment ref="${ref}" authorId="0"><text><t>${text}</t></text></comment>`;
  const anchor = `<xdr:oneCellAnchor><xdr:from><xdr:col>3</xdr:col><xdr:row>1</xdr:row></xdr:from><xdr:graphicFrame>${graphic('<c:chart r:id="c"/>')}</xdr:graphicFrame></xdr:oneCellAnchor>`;
  const { markdown } = await convert({
    S: {
      xml: `${sheetRows([["deal", "x"]])}<hyperlinks><hyperlink ref="A1" r:id="hyperlink"/></hyperlinks><headerFooter><oddFooter>&amp;L&amp;"Arial"&amp;12R&amp;&amp;D&amp;RPage &amp;P</oddFooter></headerFooter>`,
      related: {
        hyperlink: { address: "https://example.com/7" },
        comments: {
          xml: root(
            "comments",
            `<authors><author>Al</author></authors><commentList>${note("B1", "copy")}${note("A3", "Al: fill in")}</commentList>`,
          ),
        },
        threadedComment: {
          xml: root("ThreadedComments", '<threadedComment ref="B1"><text>Why?</text></threadedComment>'),
        },
        drawing: { xml: root("xdr:wsDr", anchor), related: { c: chartPart } },
      },
    },
  });
  expect(markdown).toContain(
    `|1|[deal](https://example.com/7)|x [comment: Why?]|\n|3|[comment by Al: fill in]|\n\nAt D2: ${CHART_TEXT}\n\n[footer: R&D]`,
  );
});

test("typed cells come in batches, and can be read again", async () => {
  const first = [styled(45000.5), styled(0.125, 2), '<c t="b"><v>1</v></c>', "<c><f>A1</f></c>", "007"];
  const xml = sheetRows([first, ...Array.from({ length: 2000 }, (_, at) => [at])]);
  const { sheets } = await openWorkbook(book({ S: { xml } }, { formats: [22, 9] }), "a.xlsx");
  for (const _ of ["once", "again"]) {
    const batches = [];
    for await (const rows of sheets[0].rows()) batches.push(rows);
    expect(batches.length).toBeGreaterThan(1);
    expect(batches.flat()).toHaveLength(2001);
    expect(batches[0][0].cells).toEqual([
      { column: 0, value: 45000.5, text: "2023-03-15 12:00", date: "2023-03-15 12:00:00" },
      { column: 1, value: 0.125, text: "13%", exact: "0.125" },
      { column: 2, value: true, text: "TRUE" },
      { column: 3, value: null, text: "=A1", formula: "=A1" },
      { column: 4, value: "007", text: "007" },
    ]);
  }
});
