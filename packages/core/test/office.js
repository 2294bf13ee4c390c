// Builds Word, Excel and PowerPoint files from pieces of XML, laid out as ECMA-376 describes.
import { posix } from "node:path";
import { strToU8, zipSync } from "fflate";

const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATION = `${SCHEMAS}/officeDocument/2006/relationships`;
const NAMESPACES = Object.entries({
  w: "wordprocessingml/2006/main",
  p: "presentationml/2006/main",
  a: "drawingml/2006/main",
  c: "drawingml/2006/chart",
  dgm: "drawingml/2006/diagram",
  pic: "drawingml/2006/picture",
  wp: "drawingml/2006/wordprocessingDrawing",
  xdr: "drawingml/2006/spreadsheetDrawing",
  m: "officeDocument/2006/math",
  r: "officeDocument/2006/relationships",
  mc: "markup-compatibility/2006",
})
  .map(([prefix, path]) => `xmlns:${prefix}="${SCHEMAS}/${path}"`)
  .join(" ");

/** A part's XML. */
export const root = (name, content, attributes = "") =>
  `<${name} xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:v="urn:schemas-microsoft-com:vml" ${NAMESPACES} ${attributes}>${content}</${name}>`;

/**
 * Lists the files of a package. A part is `{ type, xml, related }`, or `{ type, address }` for a link.
 * `related` maps relation ids to further parts.
 */
function filesOf(path, main) {
  const files = { "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types"/>` };
  const add = (from, related) => {
    const list = Object.entries(related).map(([id, { type = id, xml, address, related = {}, path }]) => {
      const start = `<Relationship Id="${id}" Type="${RELATION}/${type}"`;
      if (address) return `${start} Target="${address}" TargetMode="External"/>`;
      const target = path ?? `parts/${id}${Object.keys(files).length}.xml`;
      files[target] = xml;
      add(target, related);
      return `${start} Target="${posix.relative(posix.dirname(from), target)}"/>`;
    });
    files[posix.join(posix.dirname(from), "_rels", `${posix.basename(from)}.rels`)] =
      `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list.join("")}</Relationships>`;
  };
  add("", { officeDocument: { ...main, path } });
  return files;
}

export function zip(files, options) {
  const entries = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === "string" ? strToU8(content) : content,
  ]);
  return Buffer.from(zipSync(Object.fromEntries(entries), options));
}

export const run = (text, properties = "") =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (content, properties = "") =>
  `<w:p><w:pPr>${properties}</w:pPr>${content.startsWith("<") ? content : run(content)}</w:p>`;

export function wordFiles(body, related = {}) {
  return filesOf("word/document.xml", { xml: root("w:document", `<w:body>${body}</w:body>`), related });
}

/** Rows from row 1. A cell is a number, a text, its own XML, or null for none. */
export function sheetRows(rows) {
  const cell = (value) => {
    if (value === null) return "<c/>";
    if (typeof value === "number") return `<c><v>${value}</v></c>`;
    return value.startsWith("<c") ? value : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  return `<sheetData>${rows.map((cells) => `<row>${cells.map(cell).join("")}</row>`).join("")}</sheetData>`;
}

/** `sheets` maps names to `{ xml, state, related }`. Style n of a cell has the nth of `formats`, from 1: a code or a built-in id. */
export function workbookFiles(sheets, { formats = [], settings = "", related = {} } = {}) {
  const entries = Object.entries(sheets);
  const list = entries.map(
    ([name, { state = "visible" }], at) =>
      `<sheet name="${name}" sheetId="${at + 1}" state="${state}" r:id="s${at}"/>`,
  );
  const codes = formats.map((code, at) =>
    typeof code === "string" ? `<numFmt numFmtId="${164 + at}" formatCode='${code}'/>` : "",
  );
  const styles = formats.map((code, at) => `<xf numFmtId="${typeof code === "string" ? 164 + at : code}"/>`);
  return filesOf("xl/workbook.xml", {
    xml: root("workbook", `${settings}<sheets>${list.join("")}</sheets>`),
    related: {
      ...Object.fromEntries(
        entries.map(([, { xml, related }], at) => [
          `s${at}`,
          { type: "worksheet", xml: root("worksheet", xml), related },
        ]),
      ),
      styles: {
        xml: root(
          "styleSheet",
          `<numFmts>${codes.join("")}</numFmts><cellXfs><xf/>${styles.join("")}</cellXfs>`,
        ),
      },
      ...related,
    },
  });
}

export const textParagraph = (text, properties = "") =>
  `<a:p>${properties}<a:r><a:t>${text}</a:t></a:r></a:p>`;

/** `box` is `[x, y, width, height]` on a slide of 1,000 by 1,000. */
export function shape(content, { box, placeholder, attributes = "" } = {}) {
  const [x, y, width = 100, height = 50] = box ?? [];
  const place = box ? `<a:xfrm><a:off x="${x}" y="${y}"/><a:ext cx="${width}" cy="${height}"/></a:xfrm>` : "";
  const names = `<p:nvSpPr><p:cNvPr ${attributes}/><p:nvPr>${placeholder ? `<p:ph ${placeholder}/>` : ""}</p:nvPr></p:nvSpPr>`;
  return `<p:sp>${names}<p:spPr>${place}</p:spPr><p:txBody>${content.startsWith("<") ? content : textParagraph(content)}</p:txBody></p:sp>`;
}

export const shapeTree = (shapes) => `<p:cSld><p:spTree>${shapes}</p:spTree></p:cSld>`;

/** Each slide is `{ shapes, attributes, related }`. */
export function deckFiles(slides, related = {}) {
  const ids = slides.map((_, at) => `<p:sldId id="${256 + at}" r:id="s${at}"/>`).join("");
  const parts = slides.map(({ shapes, attributes, related }, at) => [
    `s${at}`,
    { type: "slide", xml: root("p:sld", shapeTree(shapes), attributes), related },
  ]);
  return filesOf("ppt/presentation.xml", {
    xml: root("p:presentation", `<p:sldIdLst>${ids}</p:sldIdLst><p:sldSz cx="1000" cy="1000"/>`),
    related: { ...Object.fromEntries(parts), ...related },
  });
}

const points = (values) => values.map((value, at) => `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`).join("");

export const chartPart = {
  type: "chart",
  xml: root(
    "c:chartSpace",
    `<c:chart><c:title><c:tx><c:rich>${textParagraph("Share")}</c:rich></c:tx></c:title><c:plotArea><c:barChart><c:ser>
    <c:tx><c:strRef><c:strCache>${points(["2031"])}</c:strCache></c:strRef></c:tx>
    <c:cat><c:strRef><c:strCache>${points(["East", "West"])}</c:strCache></c:strRef></c:cat>
    <c:val><c:numRef><c:numCache><c:formatCode>0%</c:formatCode>${points([0.25, 0.75])}</c:numCache></c:numRef></c:val>
    </c:ser></c:barChart></c:plotArea></c:chart>`,
  ),
};
export const CHART_TEXT = "[bar chart: Share]\n\n||2031|\n|-|-|\n|East|25%|\n|West|75%|";
export const graphic = (content) => `<a:graphic><a:graphicData>${content}</a:graphicData></a:graphic>`;
