import fc from "fast-check";
import { expect, test } from "vitest";
import { project, xlsx } from "../test/project.js";

const CLEAN = "zip,city,amount,day\n00501,Köln,1234.5,2024-01-15\n10115,Berlin,-0.1,2024-02-03\n";
const ROWS = "zip\tcity\tamount\tday\n00501\tKöln\t1234.5\t2024-01-15\n10115\tBerlin\t-0.1\t2024-02-03";

test("a CSV as people save it gives the rows of a clean one", async () => {
  const files = {
    "clean.csv": CLEAN,
    "bom.CSV": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
    "mac.csv": CLEAN.replaceAll("\n", "\r"),
    "wide.tsv": Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le"),
    "german.csv": "zip;city;amount;day\n00501;Köln;1.234,50;15.01.2024\n10115;Berlin;-0,10;03.02.2024\n",
    "american.csv": 'zip,city,amount,day\n00501,Köln,"1,234.50",1/15/2024\n10115,Berlin,(0.10),2/3/2024\n',
    "named.csv":
      'zip, city, amount, day\n00501, Köln, 1 234.5,15 Jan 2024\n10115,Berlin,−0.1,"February 3, 2024"',
    "spaced.csv": `\n${CLEAN.replaceAll("\n", ",\n,,,,\n\n")}`,
    "hinted.csv": `sep=|\n${CLEAN.replaceAll(",", "|")}`,
  };
  const { query } = await project(files);
  for (const name of Object.keys(files))
    expect(await query(`SELECT * FROM "${name}"`), name).toBe(
      `(${name}: zip: kept as text for the leading zero in "00501")\n${ROWS}`,
    );
});

test("a title is not the header, and a total is not a row", async () => {
  const { query } = await project({
    "a.csv": `Sales, first quarter\n\n${CLEAN}Total,,1234.4,\n\nSource: the shop\n`,
  });
  expect(await query('SELECT sum(amount) s, count(*) n FROM "a.csv"')).toBe(
    [
      '(a.csv: the header is "zip city amount day", below 1 title row)',
      "s\tn\n1234.4\t2",
      'Left out: "Total 1234.4" in a.csv, "Source: the shop" in a.csv, taken for a total or a footnote. Read the file to see it.',
    ].join("\n"),
  );
});

test("a note is shown only when the query uses its column", async () => {
  const { query } = await project({ "a.csv": "id,price\n1,$2\n" });
  expect(await query('SELECT id FROM "a.csv"')).toBe("id\n1");
  expect(await query('SELECT price FROM "a.csv"')).toBe("(a.csv: price: in $)\nprice\n2");
});

test("a file that cannot be read names the cause", async () => {
  const { query } = await project({
    "latin.csv": Buffer.from("city\nKöln\n", "latin1"),
    "quote.csv": 'a,b\n1,2\n"3,4\n',
    "empty.csv": "",
    "bad.xlsx": "not a workbook",
    "bad.db": "not a database, though long enough to be taken for one".repeat(9),
  });
  expect(await query('SELECT * FROM "latin.csv"')).toMatch(
    /^invalid: latin.csv is not UTF-8.*"latin.csv#windows-1252"/,
  );
  expect(await query('SELECT * FROM "latin.csv#windows-1252"')).toBe("city\nKöln");
  expect(await query('SELECT * FROM "quote.csv"')).toMatch(/^invalid: .*unclosed quote in row 3/);
  expect(await query('SELECT * FROM "empty.csv"')).toMatch(/^invalid: empty.csv is empty/);
  expect(await query('SELECT * FROM "bad.xlsx"')).toMatch(/^invalid: bad.xlsx/);
  expect(await query('SELECT * FROM "bad.db#t"')).toMatch(/^invalid: .*not a database/);
});

test("a workbook's sheets are tables", async () => {
  const { query, schema } = await project({
    "book.xlsx": xlsx({
      Sales: [
        ["Report"],
        ["zip", "day", "amount"],
        [{ zip: 501 }, { date: 45306 }, 1.1],
        [{ zip: 10115 }, { date: 45325 }, 2.2],
      ],
      "Q 2": [
        ["a", "b"],
        [1, { formula: "A2*2" }],
      ],
    }),
  });
  expect(await query('SELECT * FROM "book.xlsx#sales"')).toMatch(
    /\nzip\tday\tamount\n00501\t2024-01-15\t1.1\n10115\t2024-02-03\t2.2$/,
  );
  expect(await query('SELECT sum(amount) s FROM "book.xlsx"')).toMatch(
    /this is Sales, the first of 2 sheets.*\ns\n3.3$/s,
  );
  expect(await query('SELECT * FROM "book.xlsx#Q2"')).toBe(
    "not_found: There is no sheet Q2. The nearest are Q 2, Sales.",
  );
  expect(await schema("book.xlsx")).toContain(
    '"book.xlsx#Q 2" (1 row): a int, b text\n(NULL stands for 1 formula with no saved value)',
  );
});

test("a label merged over rows belongs to each, and a merged number counts once", async () => {
  const rows = [
    ["region", "n", "fee"],
    ["North", 1, 10],
    ["", 2],
    ["South", 4, 20],
  ];
  const merged = '<mergeCells><mergeCell ref="A2:A3"/><mergeCell ref="C2:C3"/></mergeCells>';
  const { query } = await project({ "a.xlsx": xlsx({ Sales: rows }, merged) });
  expect(await query('SELECT region, sum(n) n, sum(fee) fee FROM "a.xlsx" GROUP BY 1')).toMatch(
    /merged.*\nregion\tn\tfee\nNorth\t3\t10\nSouth\t4\t20$/,
  );
});

test("words around a formatted table are not its data, but a row typed below it is", async () => {
  const rows = [
    ["", "see the wiki"],
    ["who", "team", "fee"],
    ["Ann", "a", 1],
    ["Bo", "b", 2],
    ["Cy", "c", 4],
    ["draft"],
  ];
  const merged = '<mergeCells><mergeCell ref="B1:C1"/></mergeCells>';
  const { query } = await project({ "a.xlsx": xlsx({ Sales: rows }, merged, "A2:C4") });
  expect(await query('SELECT count(*) n, sum(fee) fee FROM "a.xlsx"')).toMatch(/\n3\t7\nLeft out: "draft"/);
});

test("a header of two rows names each column by both, and a duration is not shown in days", async () => {
  const rows = [
    ["Report"],
    ["", "Plan", "", "Actual"],
    ["who", "Q1", "Q2", "Q1", "Q2"],
    ["Ann", 1, 2, 3, { hours: 1.25 }],
  ];
  const merged = ["A1:E1", "B2:C2", "D2:E2"].map((range) => `<mergeCell ref="${range}"/>`).join("");
  const { query } = await project({ "a.xlsx": xlsx({ Sales: rows }, `<mergeCells>${merged}</mergeCells>`) });
  expect(await query('SELECT * FROM "a.xlsx"')).toMatch(
    /\nwho\tPlan Q1\tPlan Q2\tActual Q1\tActual Q2\nAnn\t1\t2\t3\t30:00:00$/,
  );
});

test("rounding is decimal, and a division that may drop its fraction is pointed out", async () => {
  const { query } = await project({});
  expect(
    await query("SELECT round(2.675, 2) a, round(-1.005, 2) b, round(5, 1) * 1.0 / 2 c, round(NULL, 1) d"),
  ).toBe("a\tb\tc\td\n2.68\t-1.01\t2.5\tNULL");
  expect(await query("SELECT 1 / 2 * 100.0 a")).toMatch(/^\(between integers.*\na\n0$/);
});

test("a sum of amounts is exact, whole and as a running total", async () => {
  const write = (cents) => (Number(cents) / 100).toFixed(2);
  const lists = fc.sample(fc.array(fc.integer({ min: -1e11, max: 1e11 }), { minLength: 2, size: "medium" }), {
    seed: 19,
    numRuns: 15,
  });
  const { query } = await project(
    Object.fromEntries(lists.map((cents, id) => [`${id}.csv`, `v\n${cents.map(write).join("\n")}`])),
  );
  const sum = (cents) => String(Number(write(cents.reduce((a, b) => a + b))));
  for (const [id, cents] of lists.entries()) {
    expect(await query(`SELECT sum(v) s FROM "${id}.csv"`)).toBe(`s\n${sum(cents)}`);
    const pairs = cents.map((_, at) => sum(cents.slice(Math.max(0, at - 1), at + 1)));
    expect(await query(`SELECT sum(v) OVER (ROWS 1 PRECEDING) s FROM "${id}.csv"`)).toBe(
      `s\n${pairs.join("\n")}`,
    );
  }
});

test("a row of units is not data, and day numbers are pointed out", async () => {
  const { query } = await project({ "a.csv": "date,mass\n,kg\n45306,2\n" });
  expect(await query('SELECT date(date + 2415018.5) d, mass FROM "a.csv"')).toMatch(
    /"kg", below the header, is taken for units.*Excel's day numbers.*\nd\tmass\n2024-01-15\t2$/s,
  );
});

test("a sum stays exact past the range of a float", async () => {
  const { query } = await project({ "a.csv": `n\n${"999999999999999\n".repeat(20)}9007199254740993\n` });
  expect(await query('SELECT sum(n) s FROM "a.csv"')).toBe("s\n29007199254740973");
});
