import { expect, test } from "vitest";
import {
  CHART_TEXT,
  chartPart,
  graphic,
  paragraph as p,
  run as r,
  root,
  wordFiles,
  zip,
} from "../../../test/office.js";
import { convertOffice } from "./index.ts";

const convert = (body, related) => convertOffice(zip(wordFiles(body, related)), "a.docx");
const read = async (body, related) => (await convert(body, related)).markdown;
const part = (name, content) => ({ xml: root(`w:${name}`, content) });
const raised = '<w:vertAlign w:val="superscript"/>';
const sym = (font, code) => `<w:r><w:sym w:font="${font}" w:char="${code}"/></w:r>`;
const m = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
const fieldMark = (type, form = "") => `<w:r><w:fldChar w:fldCharType="${type}">${form}</w:fldChar></w:r>`;
const field = (instruction, result, form) =>
  `${fieldMark("begin", form)}<w:r><w:instrText>${instruction}</w:instrText></w:r>${result ? fieldMark("separate") + r(result) : ""}${fieldMark("end")}`;

test.each([
  ["5 µg", r("5 ") + sym("Symbol", "F06D") + r("g")],
  ["-20 ≥ ±", sym("Symbol", "F02D") + r("20") + r(" \uf0b3 ±", '<w:rFonts w:ascii="Symbol"/>')],
  ["☑☐", sym("Wingdings", "F0FE") + sym("Wingdings", "F0A8")],
  [
    "10⁻¹² 2^(k+1) 1st",
    r("10") + r("-1", raised) + r("2 ", raised) + r("2") + r("k+1", raised) + r(" 1") + r("st", raised),
  ],
  ["10⁶", r("10") + r("6", '<w:position w:val="8"/>')],
  ["1250", r("12") + r("50", '<w:position w:val="1"/>')],
  ["5 µg", r("5 \uf06dg", '<w:rFonts w:hAnsi="Symbol"/>')],
  [
    "✔■µ",
    sym("Monotype Sorts", "F034") + r("n", '<w:rFonts w:ascii="ZapfDingbats"/>') + sym("SymbolMT", "F06D"),
  ],
  ["[symbol: MT Extra f06c]", sym("MT Extra", "F06C")],
  ["2-3", `<m:oMath>${m("2")}<m:r><w:sym w:font="Symbol" w:char="F02D"/></m:r>${m("3")}</m:oMath>`],
  ["H₂O", r("H") + r("2", '<w:vertAlign w:val="subscript"/>') + r("O")],
  [
    "[hidden as white text: a]b",
    r("a", '<w:color w:val="FFFFFF"/>') + r("b", '<w:color w:val="FFFFFF"/><w:shd w:fill="000080"/>'),
  ],
  ["-5", `<w:r><w:noBreakHyphen/></w:r>${r("5")}`],
  [
    "~~ten~~ [hidden: six] two",
    r("ten ", "<w:strike/>") + r("six ", "<w:vanish/>") + r("two", '<w:vanish w:val="0"/>'),
  ],
  [
    "[deleted by Al: 90][inserted by Al: 10]",
    `<w:del w:author="Al"><w:r><w:delText>90</w:delText></w:r></w:del><w:ins w:author="Al">${r("1")}</w:ins><w:ins w:author="Al">${r("0")}</w:ins>`,
  ],
  ["[moved away: a][moved here: a]", `<w:moveFrom>${r("a")}</w:moveFrom><w:moveTo>${r("a")}</w:moveTo>`],
  ["2((a+b)/2)", `<m:oMath>${m("2")}<m:f><m:num>${m("a+b")}</m:num><m:den>${m("2")}</m:den></m:f></m:oMath>`],
  [
    "∑_(i=k)ⁿ √(x²)",
    `<m:oMath><m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr><m:sub>${m("i=k")}</m:sub><m:sup>${m("n")}</m:sup><m:e><m:rad><m:e><m:sSup><m:e>${m("x")}</m:e><m:sup>${m("2")}</m:sup></m:sSup></m:e></m:rad></m:e></m:nary></m:oMath>`,
  ],
  ["Table 4", r("Table ") + field("SEQ Table", "4")],
  ["[here](https://example.com/a)", field('HYPERLINK "https://example.com/a"', "here")],
  [
    "☑",
    field(
      "FORMCHECKBOX",
      "",
      '<w:ffData><w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox></w:ffData>',
    ),
  ],
  [
    "No",
    field(
      "FORMDROPDOWN",
      "",
      '<w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val="Yes"/><w:listEntry w:val="No"/></w:ddList></w:ffData>',
    ),
  ],
  ["[field: DATE]", field("DATE") + field('XE "index"')],
  [
    "Oslo[placeholder: Name]",
    `<w:sdt><w:sdtContent>${r("Oslo")}</w:sdtContent></w:sdt><w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>${r("Name")}</w:sdtContent></w:sdt>`,
  ],
  ["\\# of items", r("# of items")],
])("a paragraph reads %s", async (expected, content) => {
  expect(await read(p(content))).toBe(expected);
});

test("a control shows the data that it is bound to", async () => {
  const settings =
    '<w:sdtPr><w:showingPlcHdr/><w:dataBinding w:xpath="/n:order[1]/n:total[2]"/><w:text/></w:sdtPr>';
  const control = p(`<w:sdt>${settings}<w:sdtContent>${r("Tot") + r("al")}</w:sdtContent></w:sdt>`);
  expect(
    await read(control, { customXml: { xml: "<order><total>1</total><total>950</total></order>" } }),
  ).toBe("950");
});

test("numbers follow the list's levels, styles and restarts", async () => {
  const level = (at, format, text, more = "") =>
    `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/>${more}<w:lvlText w:val="${text}"/></w:lvl>`;
  const numbering = part(
    "numbering",
    `<w:abstractNum w:abstractNumId="0">${level(0, "upperRoman", "Article %1")}${level(1, "decimal", "%1.%2", '<w:pStyle w:val="U2"/><w:isLgl/>')}${level(2, "lowerLetter", "(%3)")}</w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="2"><w:startOverride w:val="27"/></w:lvlOverride></w:num>`,
  );
  const styles = part(
    "styles",
    `<w:style w:styleId="U1"><w:name w:val="heading 1"/><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
    <w:style w:styleId="U2"><w:name w:val="heading 2"/><w:basedOn w:val="U1"/></w:style>`,
  );
  const heading = (at, more = "") => p("H", `<w:pStyle w:val="U${at}"/>${more}`);
  const item = (id) => p("x", `<w:numPr><w:ilvl w:val="2"/><w:numId w:val="${id}"/></w:numPr>`);
  const unnumbered = heading(1, '<w:numPr><w:numId w:val="0"/></w:numPr>');
  const body = [
    heading(1),
    heading(2),
    item(1),
    item(1),
    heading(2),
    item(1),
    item(2),
    item(2),
    unnumbered,
    heading(1),
    heading(2),
  ];
  expect((await read(body.join(""), { numbering, styles })).split(/\n+ */).join(", ")).toBe(
    "# Article I H, ## 1.1 H, (a) x, (b) x, ## 1.2 H, (a) x, (aa) x, (bb) x, # H, # Article II H, ## 2.1 H",
  );
});

test("notes and comments follow their paragraph, and headers and footers are shown once", async () => {
  const section =
    '<w:sectPr><w:headerReference w:type="default" r:id="h"/><w:headerReference w:type="first" r:id="unused"/><w:footerReference w:type="default" r:id="f"/></w:sectPr>';
  const commented = `<w:commentRangeStart w:id="0"/>${r("30 days")}<w:commentRangeEnd w:id="0"/><w:r><w:commentReference w:id="0"/></w:r>`;
  const text = await read(
    p(`${r("Due in ")}${commented}<w:r><w:footnoteReference w:id="7"/></w:r>`, section) + p("Next") + section,
    {
      footnotes: part("footnotes", `<w:footnote w:id="7">${p("Working days.")}</w:footnote>`),
      comments: part("comments", `<w:comment w:id="0" w:author="Al">${p("Too short")}</w:comment>`),
      h: part("hdr", p("Draft")),
      unused: part("hdr", p("Old")),
      f: part("ftr", p(r("Ref 12, ") + field("PAGE", "3"))),
    },
  );
  expect(text.split("\n\n")).toEqual([
    "[header: Draft]",
    "[hidden header: Old]",
    "Due in 30 days[^1]",
    '[comment by Al on "30 days": Too short]',
    "[^1]: Working days.",
    "Next",
    "[footer: Ref 12, [page number]]",
  ]);
});

test("merged cells keep their columns, and a table inside a cell keeps its rows", async () => {
  const cell = (content, properties = "") =>
    `<w:tc><w:tcPr>${properties}</w:tcPr>${content.startsWith("<") ? content : p(content)}</w:tc>`;
  const table = (...rows) => `<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join("")}</w:tbl>`;
  const [start, below] = ['<w:vMerge w:val="restart"/>', cell("", "<w:vMerge/>")];
  const inner = table(cell("a") + cell("1"), cell("b") + cell("2"));
  const body = table(
    cell("#") + cell("Cost", '<w:gridSpan w:val="2"/>'),
    cell("North", start) + cell("40", start) + cell("a|b"),
    below + below + cell(inner),
    `<w:trPr><w:gridBefore w:val="2"/><w:del/></w:trPr><w:sdt><w:sdtContent>${cell("late")}</w:sdtContent></w:sdt>`,
  );
  expect(await read(body)).toBe(
    "|#|Cost|←|\n|-|-|-|\n|North|40|a\\|b|\n|North|↑|[table: a ¦ 1; b ¦ 2]|\n|||[deleted: late]|",
  );
});

test("text boxes, pictures and charts are read once, and an object that is not read is named", async () => {
  const box = `<w:txbxContent>${p("Beware")}</w:txbxContent>`;
  const drawing = (content) =>
    `<w:r><w:drawing><wp:inline><wp:docPr descr="A fuse"/>${graphic(content)}</wp:inline></w:drawing></w:r>`;
  const either = `<w:r><mc:AlternateContent><mc:Choice><w:drawing>${box}</w:drawing></mc:Choice><mc:Fallback><w:pict>${box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>`;
  const { markdown, omissions } = await convert(
    p(either + drawing("<pic:pic><pic:blipFill/></pic:pic>")) +
      p(drawing('<c:chart r:id="c"/>')) +
      p("<w:r><w:object/></w:r>"),
    { c: chartPart },
  );
  expect(markdown).toBe(`[picture: A fuse]\n\n[text box: Beware]\n\n${CHART_TEXT}\n\n[embedded object]`);
  expect(omissions.map(({ what }) => what)).toEqual(["the content of each [embedded object]"]);
});

test.each([
  ["", "[hidden as white text: b]"],
  ['<w:shd w:fill="000080"/>', "b"],
  ['<w:shd w:val="solid" w:color="000080" w:fill="auto"/>', "b"],
  ['<w:cellDel w:author="Al"/>', "[deleted by Al: [hidden as white text: b]]"],
])("white text in a cell with the properties '%s' reads %s", async (properties, expected) => {
  const white = p(r("b", '<w:color w:val="FFFFFF"/>'));
  const cells = `<w:tc>${p("a")}</w:tc><w:tc><w:tcPr>${properties}</w:tcPr>${white}</w:tc>`;
  expect(await read(`<w:tbl><w:tr>${cells}</w:tr></w:tbl>`)).toContain(`|a|${expected}|`);
});

test.each([
  ["", "[hidden as white text: a]"],
  ['<w:background w:color="000000"/>', "a"],
])("white text on the background '%s' reads %s", async (background, expected) => {
  const xml = root("w:document", `${background}<w:body>${p(r("a", '<w:color w:val="FFFFFF"/>'))}</w:body>`);
  const files = wordFiles("", { settings: part("settings", "<w:displayBackgroundShape/>") });
  const { markdown } = await convertOffice(zip({ ...files, "word/document.xml": xml }), "a.docx");
  expect(markdown).toBe(expected);
});
