import type { Converted, Omission } from "../converted.ts";
import { mark, markBlock, oneLine } from "../markup/marks.ts";
import { bodyText, shapeProperties, shapeText } from "./drawing.ts";
import { damaged } from "./errors.ts";
import type { Package } from "./package.ts";
import { joinParts, type PartText } from "./parts.ts";
import { type Box, readingOrder } from "./reading-order.ts";
import { Source } from "./source.ts";
import {
  attribute,
  child,
  children,
  findAll,
  indexBy,
  integer,
  isTrue,
  prefixedAttribute,
  type Xml,
} from "./xml.ts";

/** A slide, or the layout or master that it is based on (ECMA-376, 19.3). */
interface Page {
  root: Xml | undefined;
  shapes: Xml[];
  source: Source;
  base: Page | undefined;
}

const SHAPE = /^(?:sp|pic|grpSp|graphicFrame|contentPart)$/;

function placeholderOf(shape: Xml): { type: string; index: string | undefined } | undefined {
  const element = child(
    shape.children.find(({ name }) => name.startsWith("nv")),
    "nvPr",
    "ph",
  );
  return (
    element && {
      type: attribute(element, "type")?.replace("ctrTitle", "title") ?? "body",
      index: attribute(element, "idx"),
    }
  );
}

/** The placeholders of the layout and the master from which a shape takes its position and its bullets. */
function basesOf(shape: Xml, page: Page | undefined): Xml[] {
  const own = placeholderOf(shape);
  if (!own || !page) return [];
  const isLayout = page.base !== undefined;
  const type = isLayout || /^(?:title|dt|ftr|sldNum)$/.test(own.type) ? own.type : "body";
  const base =
    (isLayout && own.index
      ? page.shapes.find((other) => placeholderOf(other)?.index === own.index)
      : undefined) ?? page.shapes.find((other) => placeholderOf(other)?.type === type);
  return [...(base ? [base] : []), ...basesOf(base ?? shape, page.base)];
}

function boxOf(shape: Xml): Box | undefined {
  const transform = child(child(shape, "spPr") ?? child(shape, "grpSpPr") ?? shape, "xfrm");
  if (!transform) return undefined;
  const read = (element: string, name: string) => integer(attribute(child(transform, element), name), 0);
  return { x: read("off", "x"), y: read("off", "y"), width: read("ext", "cx"), height: read("ext", "cy") };
}

/** Writes shapes in reading order. Only those outside any group have positions that compare with `slideSize`. */
function shapesText(shapes: Xml[], page: Page, slideSize?: Box): string {
  const placed = shapes.flatMap((shape) => {
    const type = placeholderOf(shape)?.type;
    if (!SHAPE.test(shape.name) || type === "sldNum") return [];
    const bases = basesOf(shape, page.base);
    const isBody = type && !/^(?:title|subTitle|dt|ftr|hdr)$/.test(type);
    const styles = [
      ...bases.map((base) => child(base, "txBody", "lstStyle")),
      isBody ? child(page.base?.base?.root, "txStyles", "bodyStyle") : undefined,
    ];
    let text =
      shape.name === "grpSp" ? shapesText(shape.children, page) : shapeText(shape, page.source, styles);
    if (!text) return [];
    const box = [shape, ...bases].map(boxOf).find(Boolean) ?? { x: 0, y: 0, width: 0, height: 0 };
    const isOutside =
      slideSize &&
      (box.x >= slideSize.width ||
        box.y >= slideSize.height ||
        box.x + box.width < 0 ||
        box.y + box.height < 0);
    if (type === "title") text = `## ${oneLine(text)}`;
    if (type === "ftr" || type === "dt") text = mark("footer", text);
    if (isTrue(attribute(shapeProperties(shape), "hidden"))) text = markBlock("hidden", text);
    else if (isOutside) text = markBlock("hidden off the slide", text);
    // A picture may lie behind several boxes. As a point, it does not bridge the gaps between them.
    const isBackdrop =
      shape.name === "pic" && slideSize && box.width * box.height > (slideSize.width * slideSize.height) / 2;
    return { text, box: isBackdrop ? { ...box, width: 0, height: 0 } : box, isTitle: type === "title" };
  });
  const ordered = [
    ...placed.filter(({ isTitle }) => isTitle),
    ...readingOrder(placed.filter(({ isTitle }) => !isTitle)),
  ];
  return ordered.map(({ text }) => text).join("\n\n");
}

/** Writes which shapes the arrows join, since that is what a flow chart says. */
function arrowsText({ root, source }: Page): string {
  const byId = new Map(findAll(root, "sp").map((shape) => [attribute(shapeProperties(shape), "id"), shape]));
  const arrows = findAll(root, "cxnSp").flatMap((line) => {
    const [from, to] = ["stCxn", "endCxn"].map((end) => {
      const id = attribute(child(line, "nvCxnSpPr", "cNvCxnSpPr", end), "id");
      return id && oneLine(bodyText(child(byId.get(id), "txBody"), source));
    });
    const [back, forward] = ["headEnd", "tailEnd"].map(
      (end) => (attribute(child(line, "spPr", "ln", end), "type") ?? "none") !== "none",
    );
    return from && to ? `${from} ${back ? (forward ? "↔" : "←") : forward ? "→" : "—"} ${to}` : [];
  });
  return arrows.length ? mark("connected", arrows.join("; ")) : "";
}

/** Writes the fixed text that a slide takes from its layout and master. */
function templateTexts({ root, base }: Page): string[] {
  if (!base || !isTrue(attribute(root, "showMasterSp") ?? "1")) return [];
  const fixed = findAll(child(base.root, "cSld"), "sp").filter((shape) => !placeholderOf(shape));
  const hasWords = (shape: Xml) => findAll(shape, "r").length > 0;
  return [
    ...fixed.filter(hasWords).map((shape) => bodyText(child(shape, "txBody"), base.source)),
    ...templateTexts(base),
  ];
}

function commentTexts(
  list: Xml | undefined,
  authors: Map<string | undefined, Xml>,
  source: Source,
): string[] {
  return children(list, "cm").flatMap((comment) =>
    [comment, ...findAll(comment, "reply")].map((entry) => {
      const author = attribute(authors.get(attribute(entry, "authorId")), "name");
      const kind =
        entry !== comment
          ? "reply"
          : attribute(entry, "status") === "resolved"
            ? "resolved comment"
            : "comment";
      return mark(
        author ? `${kind} by ${oneLine(author)}` : kind,
        child(entry, "text")?.text ?? bodyText(child(entry, "txBody"), source),
      );
    }),
  );
}

export async function convertSlides(zip: Package, path: string): Promise<Converted> {
  const omissions: Omission[] = [];
  const presentation = await zip.xml(path);
  const relations = await zip.relations(path);
  const targets = new Map<string | undefined, string>(relations.map(({ id, target }) => [id, target]));
  const size = (name: string) =>
    integer(attribute(child(presentation, "sldSz"), name), Number.MAX_SAFE_INTEGER);
  const slideSize = { x: 0, y: 0, width: size("cx"), height: size("cy") };
  const authorLists = [
    await zip.related(relations, "commentAuthors"),
    await zip.related(relations, "authors"),
  ];
  const authors = indexBy(
    authorLists.flatMap((list) => list?.children ?? []),
    "id",
  );
  const templates = new Map<string, Page>();
  const load = async (part: string, [baseType, ...further]: string[] = []): Promise<Page> => {
    const [root, source] = [await zip.xml(part), await Source.load(zip, part, omissions)];
    const basePath = baseType && zip.relatedPath(source.relations, baseType);
    if (basePath && !templates.has(basePath)) templates.set(basePath, await load(basePath, further));
    return {
      root,
      source,
      shapes: child(root, "cSld", "spTree")?.children ?? [],
      base: templates.get(basePath ?? ""),
    };
  };

  const shownTemplateTexts = new Set<string>();
  const parts: PartText[] = [];
  for (const entry of children(child(presentation, "sldIdLst"), "sldId")) {
    const name = `${parts.length + 1}`;
    const part = targets.get(prefixedAttribute(entry, "id"));
    if (!part) throw damaged(zip.name, `slide ${name} is missing`);
    const slide = await load(part, ["slideLayout", "slideMaster"]);
    const notesPath = zip.relatedPath(slide.source.relations, "notesSlide");
    const notes = notesPath ? await load(notesPath) : undefined;
    const spoken = notes?.shapes.filter((shape) => (placeholderOf(shape)?.type ?? "body") === "body") ?? [];
    const template = templateTexts(slide).filter(
      (text) => text && !shownTemplateTexts.has(text) && shownTemplateTexts.add(text),
    );
    const hidden = isTrue(attribute(slide.root, "show") ?? "1") ? "" : mark("hidden slide");
    // The mark follows the title, so that a reader who starts at the heading sees it.
    const [, title = "", content = ""] =
      /^(## [^\n]*)?\n*(.*)/s.exec(shapesText(slide.shapes, slide, slideSize)) ?? [];
    const blocks = [
      title,
      hidden,
      content,
      child(slide.root, "cSld", "bg", "bgPr", "blipFill") ? mark("picture", "background") : "",
      arrowsText(slide),
      markBlock("on each slide of this layout", template.join("; ")),
      notes ? markBlock("notes", shapesText(spoken, notes)) : "",
      ...commentTexts(await zip.related(slide.source.relations, "comments"), authors, slide.source),
    ];
    parts.push({ kind: "slide", name, text: blocks.filter(Boolean).join("\n\n") });
  }
  return joinParts(parts, omissions);
}
