import { expect, test } from "vitest";
import {
  CHART_TEXT,
  chartPart,
  deckFiles,
  graphic,
  root,
  shape,
  shapeTree,
  textParagraph,
  zip,
} from "../../../test/office.js";
import { convertOffice } from "./index.ts";

async function read(slides, related) {
  const { markdown, parts } = await convertOffice(zip(deckFiles(slides, related)), "a.pptx");
  return parts.map(({ start }, at) => markdown.slice(start, parts[at + 1]?.start).trim());
}
const frame = (content) => `<p:graphicFrame>${graphic(content)}</p:graphicFrame>`;

test.each([
  [
    "a column",
    [
      [0, 0],
      [0, 100],
      [0, 200],
    ],
  ],
  [
    "an uneven row",
    [
      [0, 12],
      [200, 0],
      [400, 6],
    ],
  ],
  [
    "a grid",
    [
      [0, 0],
      [500, 0],
      [0, 100],
      [500, 100],
    ],
  ],
  [
    "columns with headings",
    [
      [0, 0],
      [0, 60, 100, 400],
      [500, 0],
      [500, 60, 100, 400],
    ],
  ],
])("shapes in %s are read as they are seen", async (_, boxes) => {
  const shapes = boxes
    .map((box, at) => shape(`${at}`, { box }))
    .reverse()
    .join("");
  expect(await read([{ shapes }])).toEqual([boxes.map((_, at) => at).join("\n\n")]);
});

test("placeholders take their place and bullets from the layout and master", async () => {
  const bullets =
    '<p:txStyles><p:bodyStyle><a:lvl1pPr><a:buChar char="•"/></a:lvl1pPr></p:bodyStyle></p:txStyles>';
  const slideLayout = {
    xml: root("p:sldLayout", shapeTree(shape("Click to add", { placeholder: 'idx="1"', box: [0, 500] }))),
    related: { slideMaster: { xml: root("p:sldMaster", shapeTree(shape("Internal")) + bullets) } },
  };
  const numbered = '<a:pPr lvl="1"><a:buAutoNum type="alphaLcParenR" startAt="2"/></a:pPr>';
  const body = shape(textParagraph("Do") + textParagraph("x", numbered).repeat(2), {
    placeholder: 'idx="1"',
  });
  const shapes =
    body + shape("Above", { box: [0, 100] }) + shape("Plan", { placeholder: 'type="title"', box: [0, 900] });
  const text = "## Plan\n\nAbove\n\n- Do\n  b) x\n  c) x";
  const slide = { shapes, related: { slideLayout } };
  expect((await read([slide]))[0]).toBe(`${text}\n\n[on each slide of this layout: Internal]`);
});

test("notes and comments are read, what is hidden is marked, and an empty slide keeps its number", async () => {
  const related = {
    notesSlide: {
      xml: root(
        "p:notes",
        shapeTree(
          shape("Smile", { placeholder: 'type="body"' }) + shape("3", { placeholder: 'type="sldNum"' }),
        ),
      ),
    },
    comments: { xml: root("p:cmLst", '<p:cm authorId="4"><p:text>Old price</p:text></p:cm>') },
  };
  const shapes = shape("a", { attributes: 'hidden="1"' }) + shape("b", { box: [0, 1200] });
  const commentAuthors = { xml: root("p:cmAuthorLst", '<p:cmAuthor id="4" name="Al"/>') };
  expect(
    await read([{ shapes: "" }, { shapes, attributes: 'show="0"', related }], { commentAuthors }),
  ).toEqual([
    "",
    "[hidden slide]\n\n[hidden: a]\n\n[hidden off the slide: b]\n\n[notes: Smile]\n\n[comment by Al: Old price]",
  ]);
});

test("charts, diagrams, tables, groups and arrows are read", async () => {
  const point = (id) => `<dgm:pt modelId="${id}"><dgm:t>${textParagraph(id)}</dgm:t></dgm:pt>`;
  const edge = (from, to, order) => `<dgm:cxn srcId="${from}" destId="${to}" srcOrd="${order}"/>`;
  const model = `<dgm:ptLst><dgm:pt modelId="0" type="doc"/>${["Ship", "Pack", "Sales"].map(point).join("")}</dgm:ptLst>
    <dgm:cxnLst>${edge("Sales", "Ship", 1)}${edge("Sales", "Pack", 0)}${edge(0, "Sales", 0)}</dgm:cxnLst>`;
  const arrow =
    '<p:cxnSp><p:nvCxnSpPr><p:cNvCxnSpPr><a:stCxn id="2"/><a:endCxn id="1"/></p:cNvCxnSpPr></p:nvCxnSpPr><p:spPr><a:ln><a:tailEnd type="arrow"/></a:ln></p:spPr></p:cxnSp>';
  const slides = [
    { shapes: frame('<c:chart r:id="c"/>'), related: { c: chartPart } },
    {
      shapes: frame('<dgm:relIds r:dm="diagramData"/>'),
      related: { diagramData: { xml: root("dgm:dataModel", model) } },
    },
    {
      shapes: frame(
        `<a:tbl><a:tr><a:tc gridSpan="2"><a:txBody>${textParagraph("Wide")}</a:txBody></a:tc><a:tc hMerge="1"/></a:tr><a:tr><a:tc/><a:tc><a:txBody>${textParagraph("2")}</a:txBody></a:tc></a:tr></a:tbl>`,
      ),
    },
    {
      shapes: `<p:grpSp>${shape("End", { attributes: 'id="1"', box: [300, 0] })}${shape("Start", { attributes: 'id="2"', box: [0, 0] })}</p:grpSp>${arrow}`,
    },
  ];
  expect(await read(slides)).toEqual([
    CHART_TEXT,
    "[diagram]\n- Sales\n  - Pack\n  - Ship",
    "|Wide|←|\n|-|-|\n||2|",
    "Start\n\nEnd\n\n[connected: Start → End]",
  ]);
});
