// DrawingML (ECMA-376, 20 and 21): the text, tables and pictures that slides, sheets and documents share.
import { escapeBlocks, mark } from "../markup/marks.ts";
import { numeral } from "../markup/numeral.ts";
import { MERGED_LEFT, markdownTable, mergedFromAbove } from "../markup/table.ts";
import { equationText } from "./equation.ts";
import { bullet, inFont, joinRuns, type Run } from "./runs.ts";
import type { Source } from "./source.ts";
import { attribute, child, children, find, integer, isTrue, prefixedAttribute, type Xml } from "./xml.ts";

function runOf(element: Xml, source: Source): Run | [] {
  if (element.name === "br") return { text: "\n", marks: [] };
  if (element.name === "m") return { text: element.children.map(equationText).join(""), marks: [] };
  const text = child(element, "t")?.text;
  if (!text) return [];
  const properties = child(element, "rPr");
  const address = source.link(prefixedAttribute(child(properties, "hlinkClick"), "id"));
  const baseline = integer(attribute(properties, "baseline"), 0);
  const marks = [
    address && `link ${address}`,
    /^(?:sng|dbl)/.test(attribute(properties, "strike") ?? "") && "struck",
    baseline !== 0 && (baseline > 0 ? "superscript" : "subscript"),
  ].filter((name) => typeof name === "string");
  // The symbol font applies only to characters of the private range.
  const symbols = text.replace(/[\uf020-\uf0ff]/g, (sign) =>
    inFont(sign, attribute(child(properties, "sym"), "typeface")),
  );
  return { text: inFont(symbols, attribute(child(properties, "latin"), "typeface")), marks };
}

function autoNumber(number: number, scheme: string): string {
  const [, letters, letterCase] = /^(alpha|roman)(Lc|Uc)/.exec(scheme) ?? [];
  const format = letters
    ? (letterCase === "Lc" ? "lower" : "upper") + (letters === "alpha" ? "Letter" : "Roman")
    : "";
  const text = numeral(number, format);
  if (scheme.endsWith("ParenBoth")) return `(${text})`;
  return text + (scheme.endsWith("ParenR") ? ")" : ".");
}

/** Writes a text body's paragraphs. `inherited` are the list styles of its layout and master, the nearest first. */
export function bodyText(body: Xml | undefined, source: Source, inherited: (Xml | undefined)[] = []): string {
  const styles = [child(body, "lstStyle"), ...inherited];
  const counters: ({ scheme: string; number: number } | undefined)[] = [];
  const lines = children(body, "p").flatMap((paragraph) => {
    const text = joinRuns(paragraph.children.flatMap((element) => runOf(element, source))).trim();
    if (!text) return [];
    const own = child(paragraph, "pPr");
    const level = Math.min(8, Math.max(0, integer(attribute(own, "lvl"), 0)));
    const properties = [own, ...styles.map((style) => child(style, `lvl${level + 1}pPr`))].flatMap(
      (found) => found?.children ?? [],
    );
    const marker = properties.find(({ name }) => /^bu(?:None|Char|AutoNum|Blip)$/.test(name));
    const previous = counters[level];
    counters.length = level;
    if (!marker || marker.name === "buNone") return text;
    const font = properties.find(({ name }) => name === "buFont");
    let label = bullet(attribute(marker, "char") ?? "", attribute(font, "typeface"));
    if (marker.name === "buAutoNum") {
      const { type = "", startAt = "1" } = marker.attributes;
      const scheme = `${type} ${startAt}`;
      const number = previous?.scheme === scheme ? previous.number + 1 : integer(startAt, 1);
      counters[level] = { scheme, number };
      label = autoNumber(number, type);
    }
    return `${"  ".repeat(level)}${label} ${text}`;
  });
  return lines.join("\n");
}

function tableText(table: Xml, source: Source): string {
  let above: string[] = [];
  const grid = children(table, "tr").map((row) => {
    above = children(row, "tc").map((cell, column) => {
      if (isTrue(attribute(cell, "hMerge"))) return MERGED_LEFT;
      if (isTrue(attribute(cell, "vMerge"))) return mergedFromAbove(above[column] ?? "");
      return bodyText(child(cell, "txBody"), source);
    });
    return above;
  });
  return markdownTable(grid);
}

/** The name, description and visibility of a shape. */
export function shapeProperties(shape: Xml): Xml | undefined {
  return (
    child(shape, "cNvPr") ??
    child(
      shape.children.find(({ name }) => name.startsWith("nv")),
      "cNvPr",
    )
  );
}

export function description(properties: Xml | undefined): string {
  const text = attribute(properties, "descr") || attribute(properties, "title") || "";
  // Office adds such a sentence to every description that it writes itself.
  return text.replace(/\n\n(?:Description automatically generated|AI-generated content).*/s, "");
}

/** Writes what a graphic frame holds: a table, a chart, a diagram or an object of another program. */
export function graphicText(data: Xml | undefined, source: Source): string {
  const [content] = data?.children ?? [];
  switch (content?.name) {
    case "tbl":
      return tableText(content, source);
    case "chart":
      return source.content(prefixedAttribute(content, "id"), "chart");
    case "relIds":
      return source.content(prefixedAttribute(content, "dm"), "diagram");
    default:
      return source.unread("embedded object", attribute(content, "progId") ?? content?.name);
  }
}

/** Writes one shape that is not a group. */
export function shapeText(shape: Xml, source: Source, inherited?: (Xml | undefined)[]): string {
  const properties = shapeProperties(shape);
  const address = source.link(prefixedAttribute(child(properties, "hlinkClick"), "id"));
  let text = escapeBlocks(bodyText(child(shape, "txBody"), source, inherited));
  if (shape.name === "graphicFrame") text = graphicText(child(shape, "graphic", "graphicData"), source);
  else if (shape.name === "contentPart") text = source.unread("handwriting");
  else if (find(shape, "videoFile") ?? find(shape, "audioFile"))
    text = mark("recording", description(properties));
  else if (shape.name === "pic" || (!text && child(shape, "spPr", "blipFill")))
    text = mark("picture", description(properties));
  return address ? `${text} ${mark("link", address)}`.trim() : text;
}
