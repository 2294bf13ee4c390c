import fc from "fast-check";
import { expect, test } from "vitest";
import {
  chartPart,
  deckFiles,
  graphic,
  paragraph,
  root,
  run,
  shape,
  sheetRows,
  textParagraph,
  wordFiles,
  workbookFiles,
  zip,
} from "../../../test/office.js";
import { isFerruleError } from "../../errors/error.ts";
import { convertOffice, openWorkbook } from "./index.ts";

const numbering =
  '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="upperRoman"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>';
const note = '<w:r><w:footnoteReference w:id="1"/><w:sym w:font="Symbol" w:char="F06D"/></w:r>';
const SAMPLES = {
  docx: wordFiles(
    `${paragraph(run("Café") + note, '<w:pStyle w:val="A"/><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>')}
    <w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>${paragraph("a")}</w:tc><w:tc/></w:tr></w:tbl>`,
    {
      numbering: { xml: root("w:numbering", numbering) },
      styles: {
        xml: root(
          "w:styles",
          '<w:style w:styleId="A"><w:basedOn w:val="A"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>',
        ),
      },
      footnotes: { xml: root("w:footnotes", `<w:footnote w:id="1">${paragraph(note)}</w:footnote>`) },
    },
  ),
  xlsx: workbookFiles(
    {
      S: {
        xml: `${sheetRows([["Café", '<c r="B1" s="1"><v>45000</v></c>', '<c s="2" t="n"><v>2.5</v></c>']])}<mergeCells><mergeCell ref="C1:D2"/></mergeCells>`,
      },
    },
    { formats: [14, "0.0%"] },
  ),
  pptx: deckFiles([
    {
      shapes: `${shape(textParagraph("Café", '<a:pPr lvl="1"><a:buAutoNum type="romanUcPeriod" startAt="4"/></a:pPr>'), { box: [1, 2] })}<p:graphicFrame>${graphic('<c:chart r:id="c"/>')}</p:graphicFrame>`,
      related: { c: chartPart },
    },
  ]),
};
const KINDS = Object.keys(SAMPLES);
const changed = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, change(xml)]));

test.each(KINDS)(
  "a %s file reads alike in strict form, with other prefixes, in UTF-16 and under another name",
  async (kind) => {
    const files = SAMPLES[kind];
    const clean = await convertOffice(zip(files), `a.${kind}`);
    expect(clean.markdown).toContain("Café");
    const variants = [
      changed(files, (xml) =>
        xml.replace(/schemas.openxmlformats.org\/(officeDocument|\w+ml)\/2006/g, "purl.oclc.org/ooxml/$1"),
      ),
      changed(files, (xml) =>
        xml.replace(/(<\/?| )([wapr]):/g, "$1ns$2:").replace(/xmlns:([wapr])=/g, "xmlns:ns$1="),
      ),
      changed(files, (xml) => Buffer.from(`\ufeff${xml}`, "utf16le")),
      Object.fromEntries(
        Object.entries(files).map(([name, xml]) => [name.toUpperCase().replaceAll("/", "\\"), xml]),
      ),
    ];
    for (const variant of variants) expect(await convertOffice(zip(variant), "a.doc")).toEqual(clean);
  },
);

test("a page or a tab-separated text saved as .xls gives its table", async () => {
  const read = async (text) => (await convertOffice(Buffer.from(text), "a.xls")).markdown;
  expect(await read("\ufeff <table><tr><td>Total</td><td>41</td></tr></table>")).toContain("|Total|41|");
  expect(await read("Total\t41\r\n")).toContain("|1|Total|41|");
  await expect(convertOffice(Buffer.from("<p>Sign in"), "a.xlsx")).rejects.toThrow("a.xlsx is a web page");
  await expect(read("")).rejects.toThrow("a.xls is empty");
});

test("an older format says what its reader drops", async () => {
  const { markdown, omissions } = await convertOffice(Buffer.from("{\\rtf1\\ansi Caf\\'e9\\par}"), "a.rtf");
  expect(markdown).toContain("Café");
  expect(omissions[0].what).toContain("text boxes");
});

test("an encrypted file is called so, also when its bytes start at an odd address", async () => {
  const wrapped = Buffer.concat([
    Buffer.from("00d0cf11e0a1b11ae1", "hex"),
    Buffer.from("EncryptedPackage\0", "utf16le"),
  ]).subarray(1);
  for (const open of [convertOffice, openWorkbook])
    await expect(open(wrapped, "a.xlsx")).rejects.toThrow(/^denied: a.xlsx is encrypted/);
});

test("an xls file with a password is called encrypted", async () => {
  const records = Buffer.from(`d0cf11e0a1b11ae10908100000060500${"00".repeat(12)}2f003600`, "hex");
  await expect(convertOffice(records, "a.xls")).rejects.toThrow(/^denied: a.xls is encrypted/);
});

test("a damaged file is refused with the cause", async () => {
  const fails = (bytes, cause) => expect(convertOffice(bytes, "a.docx")).rejects.toThrow(cause);
  const { "word/document.xml": main, ...rest } = SAMPLES.docx;
  await fails(zip(SAMPLES.docx).subarray(0, 300), /a.docx is damaged .*cut short/);
  await fails(zip(rest), "word/document.xml: the part is missing");
  await fails(
    zip({ ...rest, "word/document.xml": main.slice(0, -30) }),
    /word\/document.xml: .*unclosed tag/,
  );
  const stored = zip(SAMPLES.docx, { level: 0 });
  stored.write("K", stored.indexOf("Café"));
  await fails(stored, "checksum is wrong");
});

test("a file past a limit is refused", async () => {
  const fails = (bytes, cause) => expect(convertOffice(bytes, "a")).rejects.toThrow(cause);
  const claiming = (size) => {
    const bytes = zip(SAMPLES.docx);
    // The unpacked size stands 22 bytes before the name in the zip's directory.
    bytes.writeUInt32LE(size, bytes.lastIndexOf("word/document.xml") - 22);
    return bytes;
  };
  await fails(claiming(2 ** 30), /^too_large: .*unpacks to 1 GB/);
  await fails(claiming(10), /^invalid: .*too many bytes/);
  await fails(zip(wordFiles("<w:sdt>".repeat(300))), /^too_large: .*nested/);
  const merged = `${sheetRows(Array(1300).fill([1]))}<mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>`;
  await fails(zip(workbookFiles({ S: { xml: merged } })), /^too_large: .*tables span over/);
});

const survives = async (bytes) => {
  const result = await convertOffice(bytes, "a").catch((error) => error);
  if (result instanceof Error)
    return expect(isFerruleError(result, "invalid", "too_large", "denied"), result.stack).toBe(true);
  expect(result.markdown).not.toMatch(/undefined|NaN|\[object/);
  expect(result.markdown.length).toBeLessThan(10_000);
};

test.each(KINDS)("a %s file with any values or missing elements is read or refused", async (kind) => {
  const values = fc.constantFrom(
    "",
    "0",
    "-1",
    "9",
    "999999999",
    "1e999",
    "0.5",
    "constructor",
    "A1:A2",
    "ZZZ1",
    "../..",
    "%",
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(150), values), { minLength: 1, maxLength: 6 }),
      async (changes) => {
        const chosen = new Map(changes);
        let at = 0;
        const change = (xml) =>
          xml.startsWith("<Relationships")
            ? xml
            : xml
                .replace(/(?<= (?!xmlns)[\w:]+=["'])[^"']*|(?<=v>)[\d.]+/g, (old) => chosen.get(at++) ?? old)
                .replace(/<[\w:]+( [^<>]*)?\/>/g, (element) => (chosen.has(at++) ? "" : element));
        await survives(zip(changed(SAMPLES[kind], change), { level: 0 }));
      },
    ),
    { seed: 1, endOnFailure: true, numRuns: 120 },
  );
});

test.each(KINDS)("a %s file with changed bytes is read or refused", async (kind) => {
  const whole = zip(SAMPLES[kind]);
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 }),
      async (changes) => {
        const bytes = Buffer.from(whole);
        for (const [at, byte] of changes) bytes[at] = byte;
        await survives(bytes);
      },
    ),
    { seed: 1, endOnFailure: true, numRuns: 60 },
  );
});
