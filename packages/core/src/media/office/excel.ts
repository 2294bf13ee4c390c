import { byteSize } from "../../text/format.ts";
import type { Converted, Omission } from "../converted.ts";
import { link, mark, markBlock, oneLine } from "../markup/marks.ts";
import { columnLetters, sheetTable } from "../markup/sheet.ts";
import { LimitError, MERGED_LEFT } from "../markup/table.ts";
import { richText } from "./cells.ts";
import { shapeProperties, shapeText } from "./drawing.ts";
import { Grid } from "./grid.ts";
import { withExact } from "./number-format.ts";
import type { Package } from "./package.ts";
import { joinParts, type PartText } from "./parts.ts";
import { Source } from "./source.ts";
import { readSheets, type Sheet } from "./workbook.ts";
import { attribute, child, children, indexBy, integer, isTrue, prefixedAttribute, type Xml } from "./xml.ts";

/** Many cells may share one long string, so the text can be far larger than the file. */
const MAX_TEXT_LENGTH = 128 * 1024 * 1024;
const ROUNDED_NOTE = "A value in [ ] is the stored one, where the cell shows less.";
const FORMULA_NOTE = "A formula is shown where the file has no result for it.";

async function addComments(
  grid: Grid,
  zip: Package,
  source: Source,
  people: Map<string | undefined, Xml>,
): Promise<void> {
  const by = (kind: string, author = "") => (author ? `${kind} by ${oneLine(author)}` : kind);
  const threads = children(await zip.related(source.relations, "threadedComment"), "threadedComment");
  for (const comment of threads) {
    const { ref, personId, parentId, done } = comment.attributes;
    const kind = parentId ? "reply" : isTrue(done) ? "resolved comment" : "comment";
    grid.append(
      ref,
      mark(by(kind, attribute(people.get(personId), "displayName")), child(comment, "text")?.text),
    );
  }
  // Excel saves a copy of each thread as a note, for older programs.
  const threaded = indexBy(threads, "ref");
  const notes = await zip.related(source.relations, "comments");
  const authors = children(child(notes, "authors"), "author");
  for (const note of children(child(notes, "commentList"), "comment")) {
    const { ref, authorId } = note.attributes;
    const content = richText(child(note, "text"));
    const text = typeof content === "string" ? content : content.text;
    const author = authors[integer(authorId, 0)]?.text;
    if (!threaded.has(ref))
      grid.append(
        ref,
        mark(by("comment", author), text.startsWith(`${author}:`) ? text.slice(`${author}:`.length) : text),
      );
  }
}

/** Writes the pictures, charts and text boxes that lie on a sheet, each with the cell at its top left corner. */
async function drawingTexts(zip: Package, path: string, omissions: Omission[]): Promise<string[]> {
  const source = await Source.load(zip, path, omissions);
  const texts = (shape: Xml): string => {
    const text =
      shape.name === "grpSp"
        ? shape.children.map(texts).filter(Boolean).join("\n\n")
        : shapeText(shape, source);
    const framed = child(shape, "txBody") ? markBlock("text box", text) : text;
    return isTrue(attribute(shapeProperties(shape), "hidden")) ? markBlock("hidden", framed) : framed;
  };
  return ((await zip.xml(path))?.children ?? []).flatMap((anchor) => {
    const [column, row] = ["col", "row"].map((name) =>
      Math.max(0, integer(child(anchor, "from", name)?.text, 0)),
    ) as [number, number];
    const text = anchor.children.map(texts).join("");
    return text ? `${child(anchor, "from") ? `At ${columnLetters(column)}${row + 1}: ` : ""}${text}` : [];
  });
}

/** Writes the headers and footers of the printed sheet, without the codes for fonts, page numbers and the like. */
function marginTexts(sheet: Xml | undefined): string[] {
  const texts = (child(sheet, "headerFooter")?.children ?? []).flatMap(({ name, text }) => {
    const shown = text.replace(/(?:Page )?&P(?: of &N)?|&(?:"[^"]*"|K[\dA-F+-]{6}|\d+|.)/gi, (code) =>
      code === "&&" ? "&" : /^&[LCR]$/.test(code) ? " " : "",
    );
    return /[\p{L}\d]/u.test(shown)
      ? mark(name.endsWith("Header") ? "header" : "footer", shown.replaceAll("_x000D_", " "))
      : [];
  });
  return [...new Set(texts)];
}

async function sheetText(
  zip: Package,
  sheet: Sheet,
  people: Map<string | undefined, Xml>,
  omissions: Omission[],
  room: number,
): Promise<PartText> {
  const grid = new Grid();
  const notes = new Set<string>();
  let rest: Xml | undefined;
  let length = 0;
  const batches = sheet.rows((root) => {
    rest = root;
  });
  for await (const rows of batches) {
    for (const { number, hidden, cells } of rows) {
      const texts: string[] = [];
      for (const cell of cells) {
        const text = cell.link ? link(withExact(cell), cell.link) : withExact(cell);
        texts[cell.column] = text;
        length += text.length;
        if (cell.exact && cell.text) notes.add(ROUNDED_NOTE);
        if (cell.formula) notes.add(FORMULA_NOTE);
      }
      grid.add(number, texts, hidden);
    }
    if (length > room) throw new LimitError(`its text is over ${byteSize(MAX_TEXT_LENGTH)}`);
  }
  const source = await Source.load(zip, sheet.path, omissions);
  for (const merged of children(child(rest, "mergeCells"), "mergeCell")) grid.merge(attribute(merged, "ref"));
  for (const hyperlink of children(child(rest, "hyperlinks"), "hyperlink")) {
    const location = attribute(hyperlink, "location");
    const address =
      (source.link(prefixedAttribute(hyperlink, "id")) ?? "") + (location ? `#${location}` : "");
    if (address)
      grid.change(attribute(hyperlink, "ref"), (text) =>
        text && text !== MERGED_LEFT ? link(text, address) : text,
      );
  }
  await addComments(grid, zip, source, people);
  const hiddenColumns = children(rest, "cols")
    .flatMap((list) => list.children)
    .map(({ attributes }) => attributes)
    .filter(({ hidden, width }) => isTrue(hidden) || width === "0");
  const { table, header } = sheetTable(grid, (column) =>
    hiddenColumns.some(({ min, max }) => Number(min) <= column + 1 && column < Number(max)),
  );
  const drawing = zip.relatedPath(source.relations, "drawing");
  const lead = [...notes].join(" ").replace(/.$/, "$&\n\n");
  const blocks = [
    `## ${oneLine(sheet.name)}`,
    sheet.hidden ? mark("hidden sheet") : "",
    lead + table,
    ...(drawing ? await drawingTexts(zip, drawing, omissions) : []),
    child(rest, "oleObjects") ? source.unread("embedded object") : "",
    child(rest, "controls") ? source.unread("form control") : "",
    ...marginTexts(rest),
  ];
  const repeated = header && (sheet.hidden ? `${mark("hidden sheet")}\n` : "") + lead + header;
  // Unlike `join`, this does not copy the table.
  const text = blocks.reduce((all, block) => (block ? `${all}\n\n${block}` : all));
  return { kind: "sheet", name: sheet.name, header: repeated, text };
}

export async function convertExcel(zip: Package, path: string): Promise<Converted> {
  const relations = await zip.relations(path);
  const people = indexBy(children(await zip.related(relations, "person"), "person"), "id");
  const omissions: Omission[] = [];
  const parts: PartText[] = [];
  let room = MAX_TEXT_LENGTH;
  for (const sheet of await readSheets(zip, path, relations)) {
    const part = await sheetText(zip, sheet, people, omissions, room);
    room -= part.text.length;
    parts.push(part);
  }
  return joinParts(parts, omissions);
}
