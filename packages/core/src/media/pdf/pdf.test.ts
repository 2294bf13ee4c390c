import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { pdf, pdfString, rule, SCAN, textAt } from "../../../test/documents.js";
import { isFerruleError } from "../../errors/error.ts";
import { convert } from "../document.ts";
import { Pdf } from "./index.ts";

async function read(bytes) {
  const file = await Pdf.open(bytes, "it.pdf");
  try {
    return file.convert(1, 100);
  } finally {
    file.close();
  }
}

const textOf = async (content, annotations = []) =>
  (await read(pdf([{ content, annotations }]))).markdown.trimEnd();
const column = (x, y, lines, options) =>
  lines.map((line, at) => (line ? textAt(x, y - 13 * at, line, options) : "")).join("");
const reversed = (text) => [...text].reverse().join("");

const XS = [72, 200, 300];
const CELLS = [
  ["Item", "Debit", "Credit"],
  ["Rent", "950", ""],
  ["Refund", "", "12.50"],
  ["Power", "61", ""],
  ["Water", "20", "3"],
];
const TABLE = "|Item|Debit|Credit|\n|-|-|-|\n|Rent|950||\n|Refund||12.50|\n|Power|61||\n|Water|20|3|";
const cellAt = (row, at) => (CELLS[row][at] ? textAt(XS[at], 700 - 14 * row, CELLS[row][at]) : "");
const byRow = CELLS.map((_, row) => [0, 1, 2].map((at) => cellAt(row, at)).join("")).join("");
const byColumn = [0, 1, 2].map((at) => CELLS.map((_, row) => cellAt(row, at)).join("")).join("");
const walls = [68, 196, 296, 380].map((x) => rule(x, 711, x, 640)).join("");
const floors = (ys) => ys.map((y) => rule(68, y, 380, y)).join("");

test.each([
  ["row by row", byRow],
  ["column by column", byColumn],
  ["from the right", CELLS.map((_, row) => [2, 0, 1].map((at) => cellAt(row, at)).join("")).join("")],
  ["in a grid", byRow + walls + floors([711, 697, 683, 669, 655, 640])],
  ["with rules only between columns", byRow + walls + floors([711, 697, 640])],
  ["by column, with rules only between columns", byColumn + walls + floors([711, 697, 640])],
  ["sideways", `0 1 -1 0 760 0 cm\n${byRow}`],
])("a table drawn %s keeps each cell in its column", async (_, content) => {
  expect(await textOf(content)).toBe(TABLE);
});

test("a cell that wraps stays in its row, with or without rules", async () => {
  const cells = `${textAt(72, 700, "Part") + textAt(200, 700, "Work") + textAt(300, 700, "Cost")}${textAt(72, 680, "Pump")}${column(200, 680, ["clean the", "housing"])}${textAt(300, 680, "80")}`;
  for (const rules of ["", walls + floors([711, 694, 640])]) {
    expect(await textOf(cells + rules)).toBe("|Part|Work|Cost|\n|-|-|-|\n|Pump|clean the housing|80|");
  }
});

test("a table that goes on from the page before has no header, and its figures stay apart", async () => {
  const content =
    textAt(72, 700, "12") + textAt(200, 700, "340") + textAt(72, 686, "5") + textAt(200, 686, "6");
  expect(await textOf(content)).toBe("|||\n|-|-|\n|12|340|\n|5|6|");
});

test("on such a page, a debit in the first row stays out of the column of credits", async () => {
  const row = (y, day, x, amount) => textAt(72, y, day) + textAt(x, y, amount);
  const content = row(700, "1.3.", 200, "950") + row(686, "2.3.", 300, "12") + row(672, "3.3.", 300, "40");
  expect(await textOf(content)).toBe("||||\n|-|-|-|\n|1.3.|950||\n|2.3.||12|\n|3.3.||40|");
});

const rowsAt = (xs, y, rows, options) =>
  rows
    .map((row, down) =>
      row.map((text, at) => (text ? textAt(xs[at], y - 14 * down, text, options) : "")).join(""),
    )
    .join("");
const FRUIT = [
  ["Fruit", "Kg"],
  ["Apple", "12"],
  ["Pear", "7"],
];
const TOWNS = [
  ["Town", "Staff", "Rent"],
  ["Oslo", "4", "900"],
  ["Rome", "9", "750"],
];

test.each([
  ["touch", rowsAt([72, 250], 700, FRUIT) + rowsAt([72, 170, 330], 658, TOWNS)],
  ["stand side by side", rowsAt([72, 140], 700, FRUIT) + rowsAt([220, 290, 360], 700, TOWNS)],
])("tables that %s stay two", async (_, content) => {
  expect(await textOf(content)).toBe(
    "|Fruit|Kg|\n|-|-|\n|Apple|12|\n|Pear|7|\n\n|Town|Staff|Rent|\n|-|-|-|\n|Oslo|4|900|\n|Rome|9|750|",
  );
});

test("a label that is centred beside its rows goes in the first", async () => {
  const content =
    rowsAt(XS, 700, [["Region", "Town", "Staff"]]) +
    textAt(72, 672, "North") +
    rowsAt(XS.slice(1), 686, [
      ["Oslo", "4"],
      ["Umea", "2"],
      ["Oulu", "3"],
    ]);
  expect(await textOf(content)).toBe("|Region|Town|Staff|\n|-|-|-|\n|North|Oslo|4|\n||Umea|2|\n||Oulu|3|");
});

test("a name that is centred above two columns goes in the first", async () => {
  const content =
    rowsAt([214, 314], 700, [["Spring", "Autumn"]]) +
    rowsAt([72, 200, 230, 300, 332], 686, [
      ["Item", "In", "Outgoing", "In", "Outgoing"],
      ["Rent", "1", "2", "3", "4"],
    ]);
  expect(await textOf(content)).toContain("||Spring||Autumn||\n");
});

test("columns that are lined up with spaces stay as typed", async () => {
  const lines = ["name     mean    sd", "width  161170 505.2", "age         3   0.1"];
  expect(await textOf(column(72, 700, lines, { font: "M" }))).toBe(["```", ...lines, "```"].join("\n"));
});

test("numbered headings are no rows of the table below them", async () => {
  const heading = textAt(72, 720, "2.1", { font: "B" }) + textAt(97, 720, "Costs", { font: "B" });
  expect(await textOf(heading + byRow)).toBe(`#### 2.1 Costs\n\n${TABLE}`);
});

test("a header whose names almost touch has its columns", async () => {
  expect(
    await textOf(
      rowsAt([72, 96], 700, [["Fruit", "Kg"]]) +
        rowsAt([72, 100], 686, [
          ["Fig", "7"],
          ["Nut", "2"],
        ]),
    ),
  ).toBe("|Fruit|Kg|\n|-|-|\n|Fig|7|\n|Nut|2|");
});

test.each([
  ["before its letter", textAt(72, 700, "M") + textAt(80.3, 700, "¨") + textAt(80.4, 700, "unster")],
  ["after its word", textAt(72, 700, "Munster") + textAt(80.3, 700, "¨")],
])("an accent that is drawn %s joins the letter", async (_, content) => {
  expect(await textOf(content)).toBe("Münster");
});

const LEFT = [
  "the first column starts here and runs on",
  "down the page for as long as it has any",
  "more words to say about the matter in",
  "hand, and then it comes to its own end.",
];
const RIGHT = [
  "the second column takes up the thread",
  "at the top of the page once again and",
  "carries the argument a little further on",
  "until the whole of the story is told now.",
];

test.each([
  ["one after the other", column(72, 700, LEFT) + column(320, 700, RIGHT)],
  [
    "line by line",
    LEFT.map((line, at) => textAt(72, 700 - 13 * at, line) + textAt(320, 700 - 13 * at, RIGHT[at])).join(""),
  ],
])("columns of prose drawn %s are read one after the other", async (_, content) => {
  expect((await textOf(content)).split(/\n+/)).toEqual([LEFT.join(" "), RIGHT.join(" ")]);
});

test("a footer that is drawn first is read last, and no lone number is dropped", async () => {
  const content = textAt(72, 40, "950") + textAt(72, 750, "4821") + textAt(72, 400, "Amount due");
  expect(await textOf(content)).toBe("4821\n\nAmount due\n\n950");
});

test.each([
  ["本合同自签署之日起生效。", "本合同自签署之日起生效。"],
  [reversed("שלום עולם"), "שלום עולם"],
  [`${reversed("שקלים")} 1,250.50 ${reversed("המחיר")}`, "המחיר 1,250.50 שקלים"],
  [`${reversed("בחנות")} iPhone 15 ${reversed("קניתי")}`, "קניתי iPhone 15 בחנות"],
  [`${reversed("מעלות")} -20 ${reversed("היום")}`, "היום -20 מעלות"],
  [`${reversed("מעלות")} 20-${reversed("כ")}`, "כ-20 מעלות"],
  [`%15 ${reversed("بنسبة")}`, "بنسبة 15%"],
  [`The word ${reversed("שלום עולם")} is a common greeting`, "The word שלום עולם is a common greeting"],
  [`${reversed("ראשון")} (${reversed("א")}`, "א) ראשון"],
  [
    `${reversed("כאן")} (${reversed("וגם")} (${reversed("זה")}) ${reversed("את")}) ${reversed("ראו")}`,
    "ראו (את (זה) וגם) כאן",
  ],
  [`${reversed("מחזירה")} f(x) ${reversed("הפונקציה")}`, "הפונקציה f(x) מחזירה"],
  ["5 µg at −20 °C, oﬃce", "5 µg at −20 °C, office"],
])("%s is read in its script's order", async (drawn, meant) => {
  expect(await textOf(textAt(72, 700, drawn))).toBe(meant);
});

test("text that is set downwards is read in columns from the right", async () => {
  const down = (x, text) => [...text].map((character, at) => textAt(x, 700 - 10 * at, character)).join("");
  expect(await textOf(down(300, "吾輩は猫である") + down(285, "名前はまだ無い"))).toBe(
    "吾輩は猫である\n名前はまだ無い",
  );
});

test.each([
  ["at full size", textAt(72, 700, "10") + textAt(83.2, 704, "6") + textAt(88.8, 700, " cells"), "10⁶ cells"],
  [
    "after the rest of the page",
    textAt(72, 700, "10") +
      textAt(87.4, 700, " cells") +
      textAt(72, 600, "End") +
      textAt(83.2, 704, "6", { size: 7.5 }),
    "10⁶ cells\n\nEnd",
  ],
  [
    "in Hebrew",
    textAt(72, 700, reversed("מטר")) +
      textAt(94, 700, "10") +
      textAt(105.2, 704, "6", { size: 7 }) +
      textAt(113, 700, reversed("השטח")),
    "השטח 10⁶ מטר",
  ],
])("a power that is drawn %s stays a power", async (_, content, expected) => {
  expect(await textOf(content)).toBe(expected);
});

test.each([
  ["through it", rule(72, 703, 88.7, 703), "~~100~~ 80 euros"],
  ["under it", rule(72, 699, 88.7, 699), "100 80 euros"],
  ["across the page", rule(20, 703, 500, 703), "100 80 euros"],
])("a price with a line %s", async (_, line, expected) => {
  expect(await textOf(textAt(72, 700, "100 80 euros") + line)).toBe(expected);
});

test("a heading that is set sideways stays in its column", async () => {
  const sideways = (x, text) => `q 0 1 -1 0 ${x} 700 cm ${textAt(0, 0, text)} Q\n`;
  const grid = [68, 196, 296, 380].map((x) => rule(x, 740, x, 668)).join("") + floors([740, 697, 683, 668]);
  const cells = [1, 2].map((row) => [0, 1, 2].map((at) => cellAt(row, at)).join("")).join("");
  expect(await textOf(cellAt(0, 0) + sideways(210, "Debit") + sideways(310, "Credit") + cells + grid)).toBe(
    "|Item|Debit|Credit|\n|-|-|-|\n|Rent|950||\n|Refund||12.50|",
  );
});

test("cells that almost touch stay apart", async () => {
  const row = (y, ...cells) =>
    cells.map((text, at) => (text ? textAt([72, 160, 181][at], y, text) : "")).join("");
  const content =
    row(700, "Name of the part", "In", "Out") +
    row(686, "Large steel bolt", "300", "400") +
    row(672, "Small nut", "", "7");
  expect(await textOf(content)).toBe(
    "|Name of the part|In|Out|\n|-|-|-|\n|Large steel bolt|300|400|\n|Small nut||7|",
  );
});

test("a gap after an Indic syllable is no space where the page has real ones", async () => {
  expect(await textOf(textAt(72, 700, "यह क") + textAt(99, 700, "लम"))).toBe("यह कलम");
});

test.each([
  ["SymbolMT", "5 m", "5 µ"],
  ["Wingdings-Regular", "þ ¨", "☑ ☐"],
  ["SegoeUISymbol", "5 m", "5 m"],
])("in the font %s, %s reads %s", async (font, codes, expected) => {
  const file = pdf([{ content: textAt(72, 700, codes, { font: "M" }) }])
    .toString("latin1")
    .replace("/Type1 /BaseFont /Courier", `/TrueType /BaseFont /${font} /Encoding /WinAnsiEncoding`);
  expect((await read(Buffer.from(file, "latin1"))).markdown.trim()).toBe(expected);
});

test("raised and lowered figures do not join the number before them", async () => {
  const content =
    "BT /F 10 Tf 72 700 Td (10) Tj /F 7 Tf 4 Ts (6) Tj /F 10 Tf 0 Ts ( cells in H) Tj /F 7 Tf -2 Ts (2) Tj /F 10 Tf 0 Ts (O) Tj ET";
  expect(await textOf(content)).toBe("10⁶ cells in H₂O");
});

test("headings come from the size of type or from bookmarks, and other text cannot pass for one", async () => {
  const body = column(72, 600, LEFT);
  const content =
    textAt(72, 700, "Report", { size: 20 }) +
    textAt(72, 660, "2.1 Scope") +
    body +
    textAt(72, 400, "# 5 on the list") +
    textAt(72, 300, "# adduser", { font: "M" });
  const rest = `${LEFT.join(" ")}\n\n\\# 5 on the list\n\n\`\`\`\n# adduser\n\`\`\``;
  expect(await textOf(content)).toBe(`# Report\n\n2.1 Scope\n\n${rest}`);
  const { markdown } = await read(pdf([{ content }], { bookmarks: [["Scope", 1]] }));
  expect(markdown).toContain("\n# 2.1 Scope\n");
});

const secret = (options) => textAt(72, 600, "Secret", options);
const BLACK_BOX = "q 0 g 60 590 100 30 re f Q\n";

test.each([
  ["white", secret({ before: "1 g" })],
  ["not painted", secret({ before: "3 Tr" })],
  ["tiny", secret({ size: 0.5 })],
  ["off the page", textAt(72, -50, "Secret")],
  ["under a box", secret() + BLACK_BOX],
  ["black on black", BLACK_BOX + secret()],
  ["in a layer that is off", `/OC /Off BDC ${secret()} EMC`],
])("text that is %s is marked as hidden", async (_, content) => {
  expect(await textOf(textAt(72, 700, "Open") + content)).toBe("Open\n\n[hidden: Secret]");
});

test.each([
  ["white on black", BLACK_BOX + secret({ before: "1 g" })],
  ["inside a frame that is drawn later", `${secret()}q 50 580 120 50 re 60 590 100 30 re f* Q`],
])("text that is %s is not", async (_, content) => {
  expect(await textOf(content)).toBe("Secret");
});

test("form values follow their labels, and notes and links follow the page", async () => {
  const field = (y, entries) => `/Subtype /Widget /Rect [100 ${y - 4} 200 ${y + 10}] ${entries}`;
  const text = await textOf(textAt(72, 700, "City") + textAt(72, 500, "Pay in ninety days"), [
    field(700, `/FT /Tx /T (f1) /TU (Town) /V ${pdfString("Zürich")}`),
    field(660, "/FT /Btn /T (agreed) /V /Yes /AS /Yes /AP << /N << /Yes 1 0 R >> >>"),
    field(620, "/FT /Ch /Ff 131072 /T (plan) /Opt [[(a) (Basic)] [(b) (Gold)]] /V (b)"),
    field(580, "/FT /Tx /Ff 8192 /T (pin) /V (1234)"),
    "/Subtype /StrikeOut /Rect [100 495 129 510] /QuadPoints [100 510 129 510 100 495 129 495] /T (Legal) /Contents (Make it ten)",
    "/Subtype /Text /Rect [0 0 9 9] /Contents (Checked)",
    "/Subtype /Link /Rect [70 495 90 510] /A << /S /URI /URI (https://pay.example/) >>",
  ]);
  expect(text.split(/\n+/)).toEqual([
    "City [field Town: Zürich]",
    "[field agreed: ☒]",
    "[field plan: Gold]",
    "[field pin: (a password)]",
    "Pay in ninety days",
    '[struck out by Legal: "ninety" Make it ten]',
    "[comment: Checked]",
    "[Pay](https://pay.example/)",
  ]);
});

test("a page must be seen if it is a scan, even with a stamp, or if its font names no characters", async () => {
  const pages = [
    { content: SCAN },
    { content: SCAN + textAt(72, 40, "ABC-0002") },
    { content: textAt(72, 700, "\u0003\u0011\u0012\u0013", { font: "X" }) },
    { content: SCAN + column(72, 700, LEFT, { before: "3 Tr" }) },
    { content: "" },
  ];
  const { parts, markdown } = await read(pdf(pages, { catalog: "/PageLabels << /Nums [0 << /S /r >>] >>" }));
  expect(parts.map(({ scan }) => scan)).toEqual([true, true, true, false, false]);
  expect(parts[3].printedNumber).toBe("iv");
  expect(markdown.trim().split(/\n+/)).toEqual(["ABC-0002", "[OCR]", LEFT.join(" ")]);
});

test("a few unknown characters, and attached files, are named", async () => {
  const content = column(72, 700, LEFT) + textAt(72, 600, "\u0011", { font: "X" });
  const catalog = "/Names << /EmbeddedFiles << /Names [(a.xml) << /F (a.xml) >>] >> >>";
  const { omissions } = await read(pdf([{ content }], { catalog }));
  expect(omissions.map(({ what }) => what)).toEqual(["1 attached file", "characters on page 1"]);
});

test("OCR reads a scan and says so, and a page that it cannot read stays named", async () => {
  const original = await Pdf.open(pdf([["# The walrus account is overdue"]]), "original");
  const { bytes, width, height } = await original.picture(1);
  const picture = { jpeg: await sharp(bytes).jpeg().toBuffer(), width, height };
  const scans = pdf([{ content: SCAN }, { content: "9 9 m 300 300 l 9 300 300 9 500 500 c S" }], { picture });
  expect((await convert(scans, "a.pdf")).omissions).toMatchObject([{ what: "pages 1-2" }]);
  const { markdown, omissions } = await convert(scans, "a.pdf", { ocr: true });
  expect(markdown.trim()).toBe("[OCR]\nThe walrus account is overdue");
  expect(omissions).toMatchObject([{ what: "page 2" }]);
}, 60_000);

test("wherever words are drawn, each is read exactly once", async () => {
  const word = fc.record({
    x: fc.nat(9),
    y: fc.nat(30),
    size: fc.constantFrom(7, 10, 14),
    isNumber: fc.boolean(),
  });
  const line = fc.tuple(fc.nat(9), fc.nat(30), fc.nat(9), fc.boolean());
  const words = fc.uniqueArray(word, {
    selector: ({ x, y }) => `${x} ${y}`,
    minLength: 1,
    maxLength: 80,
    size: "max",
  });
  const property = fc.asyncProperty(
    words,
    fc.array(line, { maxLength: 40, size: "max" }),
    async (drawn, lines) => {
      const texts = drawn.map(({ isNumber }, at) => `${isNumber ? "" : "ab"}${100 + at}`);
      const rules = lines.map(([x, y, length, across]) =>
        rule(
          18 + 55 * x,
          46 + 15 * y,
          18 + 55 * (across ? x + length : x),
          46 + 15 * (across ? y : y + 2 * length),
        ),
      );
      const content = drawn.map(({ x, y, size }, at) =>
        textAt(20 + 55 * x, 50 + 15 * y, texts[at], { size }),
      );
      const text = await textOf(content.join("") + rules.join(""));
      expect(text.match(/(?:ab)?\d+/g).sort()).toEqual(texts.sort());
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 150 });
});

test("a file with changed or missing bytes is read, or refused with a reason", async () => {
  const whole = pdf([{ content: byRow + walls + secret() + BLACK_BOX + SCAN }, ["# Two"]], {
    bookmarks: [["Two", 2]],
  });
  const changes = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.constantFrom(..."09-.[]<>/( \0")), {
    maxLength: 60,
    size: "max",
  });
  const property = fc.asyncProperty(
    changes,
    fc.option(fc.nat(whole.length), { freq: 2 }),
    async (list, length) => {
      const bytes = Buffer.from(whole.subarray(0, length ?? whole.length));
      for (const [at, character] of list) bytes[at] = character.charCodeAt(0);
      const result = await read(bytes).catch((error) => error);
      expect(isFerruleError(result, "invalid") || result.parts?.length > 0, String(result)).toBe(true);
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 200 });
});
