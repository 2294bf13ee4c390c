import { expect, test } from "vitest";
import { sheetRows, workbookFiles, zip } from "../../../test/office.js";
import { readTable } from "./index.ts";

/** A file's table, with bars between cells and spaces between rows. */
async function read(text) {
  const { columns, rowCount } = await readTable(Buffer.from(text), "a.csv");
  const rows = Array.from({ length: rowCount }, (_, row) => columns.map(({ values }) => values[row]));
  return [columns.map(({ name }) => name), ...rows].map((row) => row.join("|")).join(" ");
}

test.each([
  ["numbers with exponents are no header", "1e-02,2e+00\n3e-02,4e+00", "column_1|column_2 0.01|2 0.03|4"],
  [
    "nor is a row like the next",
    "Ann,Rome,5\nBob,Oslo,6",
    "column_1|column_2|column_3 Ann|Rome|5 Bob|Oslo|6",
  ],
  [
    "nor one with a date like the next's",
    "2024-01-05,Ann\n2024-02-06,Bob",
    "column_1|column_2 2024-01-05|Ann 2024-02-06|Bob",
  ],
  ["or a code", "Ann,Rome,00184\nBob,Oslo,0150", "column_1|column_2|column_3 Ann|Rome|00184 Bob|Oslo|0150"],
  [
    "a header may lack a name",
    "Census\ntown,zone,\nAlba,11,5\nBra,12,6",
    "town|zone|column_3 Alba|11|5 Bra|12|6",
  ],
  [
    "a summary beside the first row is no header",
    "a,b,,,,\n1,2,,kind,sum,mean\n3,4,,x,4,2",
    "a|b|column_4|column_5|column_6 1|2|kind|sum|mean 3|4|x|4|2",
  ],
  ["years are one", "land,2019,2020\nDE,1,2", "land|2019|2020 DE|1|2"],
  ["comments are none", "# one, two, three\n# more\na,b,c\n1,2,3", "a|b|c 1|2|3"],
  ["a header may start with #", "# of items,price\n1,2", "# of items|price 1|2"],
  ["a row with a stray comma is none", "a,n\nx,1\ny,z,2\nw,3", "a|n|column_3 x|1| y|z|2 w|3|"],
  ["R's row names shift no column", '"a","b","c"\n"1",5,6,7\n"2",8,9,10', "row_name|a|b|c 1|5|6|7 2|8|9|10"],
  ["nor does a comma at each row's end", "a,b\n1,2,\n3,4,", "a|b 1|2 3|4"],
  ["a repeated header is no row", "a,b\n1,2\na,b\n3,4", "a|b 1|2 3|4"],
  ["one column has decimal commas", "amount\n1,5\n2\n3,25", "amount 1.5 2 3.25"],
  ["a quote follows a space", 'a, b\n1, "x,y"\n2,"p, ""q"", r"', 'a|b 1|x,y 2|p, "q", r'],
  ["a TSV has no quoting", 'a\tb\n"Hi"there\t1\nx\t2', 'a|b "Hi"there|1 x|2'],
  ["a size is no unit", "size,n\nm,\nl,2", "size|n m| l|2"],
  ["a short last row is no footnote", "name,n\nAnn A,1\n\nBob B,2\n\nCy C,", "name|n Ann A|1 Bob B|2 Cy C|"],
  ["a code fence is no row", "```csv\na,b\n1,2\n```", "a|b 1|2"],
  ["Total is a company", "firm,n\nShell,5\nTotal,4", "firm|n Shell|5 Total|4"],
  ["a total has a longer label", "item,n\na,1\nb,2\nTotal sales,3", "item|n a|1 b|2"],
  ["or one in another script", "item,n\na,1\nb,2\n合計,3", "item|n a|1 b|2"],
  ["or none", "item,n\na,0.1\nb,0.2\n,0.3", "item|n a|0.1 b|0.2"],
  ["a row that only adds up is kept", "item,n\na,1\nb,2\nc,3", "item|n a|1 b|2 c|3"],
  ["a code written for Excel is its text", 'id,n\n="007",1\n="12",2', "id|n 007|1 12|2"],
  [
    "a currency is in letters",
    "a;b;c\n1 200 kr;USD 5,50;R$ 3\n300 kr;USD 12,25;R$10",
    "a|b|c 1200|5.5|3 300|12.25|10",
  ],
  ["but not two of them", "a,n\nUSD 5,1\nEUR 6,2", "a|n USD 5|1 EUR 6|2"],
  ["a version keeps its zero", "version,n\n4.10,1\n4.1,2", "version|n 4.10|1 4.1|2"],
])("%s", async (_, text, table) => expect(await read(text)).toBe(table));

test("a last row that adds up is named, whatever its label", async () => {
  const { notes } = await readTable(Buffer.from("item,n\na,1\nb,2\nc,4\nYhteensä,7"), "a.csv");
  expect(notes).toEqual(['rows such as "Yhteensä 7" may be totals, and count like any other']);
});

test.each([
  ["AVERAGE(B2:B4)", 3],
  ["SUBTOTAL(109,Sales[n])", 3],
  ["SUM(C2:C4)", 4],
])("a closing row with the formula %s leaves %i rows", async (formula, expected) => {
  const last = ["Result", `<c r="B5"><f>${formula}</f><v>3</v></c>`];
  const xml = sheetRows([["item", "n"], ["a", 1], ["b", 2], ["c", 6], last]);
  const { rowCount, omitted } = await readTable(zip(workbookFiles({ S: { xml } })), "a.xlsx");
  expect([rowCount, omitted.length]).toEqual([expected, 4 - expected]);
});
