import { clip } from "../../text/format.ts";
import { escapeBlocks, mark, markBlock, oneLine } from "../markup/marks.ts";
import { MERGED_LEFT, markdownTable, mergedFromAbove } from "../markup/table.ts";
import { bodyText, description, graphicText, shapeProperties } from "./drawing.ts";
import { equationText } from "./equation.ts";
import { inFont, joinRuns, type Run, symbolText } from "./runs.ts";
import type { Source } from "./source.ts";
import { type Field, fieldLink, fieldText, isPageNumber, PAGE_NUMBER } from "./word-fields.ts";
import type { Numbering } from "./word-numbering.ts";
import { headingLevel, isColoured, isShaded, isWhite, property, type Styles } from "./word-styles.ts";
import {
  attribute,
  child,
  find,
  findAll,
  integer,
  isOn,
  isTrue,
  prefixedAttribute,
  val,
  type Xml,
} from "./xml.ts";

/** What all the stories of a document share. */
export interface WordDocument {
  styles: Styles;
  numbering: Numbering;
  /** Numbers a footnote or endnote, and returns its mark. */
  note(reference: Xml): string;
  comment(id: string | undefined, about: string): string;
}

export interface Block {
  text: string;
  isListItem?: boolean;
}

/** A paragraph while it is read. */
interface Line {
  styles: Xml[];
  isShaded: boolean;
  runs: Run[];
  /** Text boxes and charts, which follow the paragraph that they are anchored in. */
  floating: Block[];
}

const CHANGES = new Map([
  ["ins", "inserted"],
  ["del", "deleted"],
  ["cellIns", "inserted"],
  ["cellDel", "deleted"],
  ["moveTo", "moved here"],
  ["moveFrom", "moved away"],
]);
const CHARACTERS = new Map([
  ["tab", "\t"],
  ["ptab", "\t"],
  ["br", "\n"],
  ["cr", "\n"],
  ["noBreakHyphen", "-"],
]);
const TINY_HALF_POINTS = 2;
/** Text that is moved less, or is longer, is only being lined up. */
const SCRIPT_HALF_POINTS = 4;
const LONGEST_SCRIPT = 4;
const MAX_COLUMNS = 64;
const MAX_OPEN = 64;
const QUOTE_LENGTH = 60;

export function joinBlocks(blocks: readonly Block[]): string {
  return blocks
    .map(
      ({ text, isListItem }, at) =>
        (at ? (isListItem && blocks[at - 1]?.isListItem ? "\n" : "\n\n") : "") + text,
    )
    .join("");
}

/** Adds the mark that an element puts on its content, if it is a pending change or an unfilled control. */
function marksInside(element: Xml, marks: readonly string[]): readonly string[] {
  const author = CHANGES.has(element.name) && attribute(element, "author");
  const isPlaceholder = element.name === "sdt" && isOn(child(element, "sdtPr", "showingPlcHdr"));
  const name = isPlaceholder ? "placeholder" : CHANGES.get(element.name);
  const label = author ? `${name} by ${oneLine(author)}` : name;
  return label && !marks.includes(label) ? [...marks, label] : marks;
}

/** Adds the pending changes that the properties of a row or cell record. */
function marksFrom(properties: Xml | undefined, marks: readonly string[]): readonly string[] {
  return (properties?.children ?? []).reduce((all, setting) => marksInside(setting, all), marks);
}

/** Whether a run is raised or lowered: as a script, or by hand if its paragraph's style does not move all the text. */
function scriptOf(run: Xml, holders: readonly Xml[], paragraphStyles: readonly Xml[]): string | undefined {
  const alignment = attribute(property(holders, "rPr", "vertAlign"), "val");
  if (alignment === "superscript" || alignment === "subscript") return alignment;
  const own = holders.slice(0, holders.length - paragraphStyles.length);
  const rise = integer(attribute(property(own, "rPr", "position"), "val"), 0);
  if (Math.abs(rise) < SCRIPT_HALF_POINTS || (child(run, "t")?.text.length ?? 0) > LONGEST_SCRIPT)
    return undefined;
  return rise > 0 ? "superscript" : "subscript";
}

/** Writes one flow of text (ECMA-376, 17.3 and 17.4): the body, a header, a note or a comment. */
export class Story {
  readonly #document: WordDocument;
  readonly #source: Source;
  /** A field or a comment's range may span paragraphs. */
  readonly #fields: Field[] = [];
  readonly #commented = new Map<string | undefined, { text: string; open: boolean }>();
  /** Nothing is drawn behind the text, so white letters cannot be seen. */
  #isOnPaper: boolean;
  #isCellShaded = false;
  #tableDepth = 0;

  constructor(document: WordDocument, source: Source, isOnPaper = false) {
    this.#isOnPaper = isOnPaper;
    this.#document = document;
    this.#source = source;
  }

  blocks(elements: readonly Xml[], marks: readonly string[] = []): Block[] {
    return elements.flatMap((element) => {
      if (element.name === "p") return this.#paragraph(element, marks);
      if (element.name === "tbl") return this.#table(element, marks);
      if (element.name === "altChunk")
        return { text: this.#source.content(prefixedAttribute(element, "id"), "included file") };
      if (element.name.startsWith("oMath")) return { text: equationText(element) };
      return element.name.endsWith("Pr") ? [] : this.blocks(element.children, marksInside(element, marks));
    });
  }

  #paragraph(paragraph: Xml, marks: readonly string[]): Block[] {
    const holders = this.#document.styles.ofParagraph(paragraph);
    const ending = child(paragraph, "pPr", "rPr");
    // A paragraph that is deleted or hidden takes no number from those that stay.
    const isGone = child(ending, "del") ?? child(ending, "moveFrom") ?? isOn(child(ending, "vanish"));
    const item = isGone && !child(ending, "specVanish") ? undefined : this.#document.numbering.next(holders);
    const line: Line = {
      styles: holders.slice(1),
      isShaded: isShaded(holders, "pPr"),
      runs: [],
      floating: [],
    };
    this.#inline(paragraph, line, marks);
    this.#quote(" ");
    const content = joinRuns(line.runs).trim();
    const label = item?.label ? `${item.label} ` : "";
    if (!content && !/[\p{L}\d]/u.test(label)) return line.floating;
    const level = this.#tableDepth ? 0 : headingLevel(holders);
    const text = level
      ? `${"#".repeat(level)} ${oneLine(label + content)}`
      : "  ".repeat(item?.depth ?? 0) + label + (this.#tableDepth ? content : escapeBlocks(content));
    return [{ text, isListItem: !!item && !level }, ...line.floating];
  }

  #inline(parent: Xml, line: Line, marks: readonly string[]): void {
    for (const element of parent.children) {
      const { name } = element;
      if (name === "r") this.#run(element, line, marks);
      else if (name.startsWith("oMath")) this.#add(line, equationText(element), marks);
      else if (name === "commentRangeStart") {
        if (this.#commented.size < MAX_OPEN)
          this.#commented.set(attribute(element, "id"), { text: "", open: true });
      } else if (name === "commentRangeEnd") {
        const range = this.#commented.get(attribute(element, "id"));
        if (range) range.open = false;
      } else if (name === "fldSimple") {
        this.#beginField({
          instruction: attribute(element, "instr") ?? "",
          inResult: true,
          hasResult: false,
        });
        this.#inline(element, line, marks);
        this.#endField(line, marks);
      } else if (name === "hyperlink") {
        const address = this.#source.link(prefixedAttribute(element, "id"));
        const anchor = attribute(element, "anchor");
        this.#inline(
          element,
          line,
          address ? [...marks, `link ${address}${anchor ? `#${anchor}` : ""}`] : marks,
        );
      } else if (name === "subDoc") this.#add(line, this.#source.unread("included file"), marks);
      else if (!name.endsWith("Pr")) this.#inline(element, line, marksInside(element, marks));
    }
  }

  #run(run: Xml, line: Line, outer: readonly string[]): void {
    const holders = [run, ...this.#document.styles.chain(val(run, "rPr", "rStyle")), ...line.styles];
    const setting = (name: string) => property(holders, "rPr", name);
    const address = this.#fields.map(fieldLink).findLast(Boolean);
    const marks = [...outer];
    if (isOn(setting("vanish")) || integer(attribute(setting("sz"), "val"), 20) <= TINY_HALF_POINTS)
      marks.push("hidden");
    else if (this.#isOnPaper && !this.#isCellShaded && !line.isShaded && isWhite(holders))
      marks.push("hidden as white text");
    if (address) marks.push(`link ${address}`);
    const textMarks = [...marks];
    if (isOn(setting("strike")) || isOn(setting("dstrike"))) textMarks.push("struck");
    const script = scriptOf(run, holders, line.styles);
    if (script) textMarks.push(script);
    // Each font is inherited apart. Characters past ASCII take the second.
    const [font, highFont] = ["ascii", "hAnsi"].map((name) =>
      holders.map((holder) => attribute(child(holder, "rPr", "rFonts"), name)).find(Boolean),
    );
    for (const element of run.children) {
      const field = this.#fields.at(-1);
      switch (element.name) {
        case "t":
        case "delText":
          this.#add(
            line,
            element.text.replace(/([ -~]+)|[^ -~]+/g, (piece, ascii) =>
              inFont(piece, ascii ? font : (highFont ?? font)),
            ),
            textMarks,
          );
          break;
        case "sym":
        case "symEx":
          this.#add(line, symbolText(element), textMarks);
          break;
        case "instrText":
        case "delInstrText":
          if (field && !field.inResult) field.instruction += element.text;
          break;
        case "fldChar": {
          const type = attribute(element, "fldCharType");
          if (type === "begin")
            this.#beginField({
              instruction: "",
              inResult: false,
              hasResult: false,
              form: child(element, "ffData"),
            });
          else if (type === "end") this.#endField(line, marks);
          else if (field) field.inResult = true;
          break;
        }
        case "footnoteReference":
        case "endnoteReference":
          this.#add(line, this.#document.note(element), marks);
          break;
        case "commentReference": {
          const id = attribute(element, "id");
          const about = clip(oneLine(this.#commented.get(id)?.text ?? ""), QUOTE_LENGTH);
          this.#commented.delete(id);
          line.floating.push({ text: this.#document.comment(id, about) });
          break;
        }
        case "ruby":
          for (const name of ["rubyBase", "rt"]) {
            const text = findAll(child(element, name), "t")
              .map((piece) => piece.text)
              .join("");
            this.#add(line, name === "rt" ? `(${text})` : text, marks);
          }
          break;
        case "object":
          this.#add(
            line,
            this.#source.unread("embedded object", attribute(child(element, "OLEObject"), "ProgID")),
            marks,
          );
          break;
        case "drawing":
        case "pict":
        case "contentPart":
          this.#drawing(element, line, marks, "");
          break;
        default:
          this.#add(line, CHARACTERS.get(element.name) ?? "", marks);
      }
    }
  }

  #add(line: Line, text: string, marks: readonly string[]): void {
    if (!text) return;
    // The result of a field inside an instruction is part of that instruction.
    const unfinished = this.#fields.findLast(({ inResult }) => !inResult);
    if (unfinished) unfinished.instruction += text;
    if (unfinished || this.#fields.some(isPageNumber)) return;
    for (const field of this.#fields) field.hasResult = true;
    this.#quote(text);
    line.runs.push({ text, marks });
  }

  /** Keeps the start of the text that each open comment is about. */
  #quote(text: string): void {
    for (const range of this.#commented.values())
      if (range.open && range.text.length <= QUOTE_LENGTH) range.text += text;
  }

  #beginField(field: Field): void {
    if (this.#fields.push(field) > MAX_OPEN) this.#fields.shift();
  }

  #endField(line: Line, marks: readonly string[]): void {
    const field = this.#fields.pop();
    if (field && !field.hasResult)
      this.#add(line, isPageNumber(field) ? PAGE_NUMBER : fieldText(field), marks);
  }

  /** Finds the pictures, text boxes and charts in a drawing, which may be DrawingML or the older VML. */
  #drawing(element: Xml, line: Line, outer: readonly string[], outerAlt: string): void {
    if (isTrue(element.attributes.behindDoc)) this.#isOnPaper = false;
    const properties = child(element, "docPr") ?? shapeProperties(element);
    const isHidden =
      isTrue(attribute(properties, "hidden")) || /visibility: *hidden/.test(element.attributes.style ?? "");
    const marks = isHidden && !outer.includes("hidden") ? [...outer, "hidden"] : outer;
    const alt = outerAlt || description(properties) || (element.attributes.alt ?? "");
    const floating = this.#floatingText(element);
    if (floating) line.floating.push({ text: joinRuns([{ text: floating, marks }]) });
    else if (/^(?:pic|blipFill|imagedata)$/.test(element.name)) this.#add(line, mark("picture", alt), marks);
    else if (element.name === "contentPart") this.#add(line, this.#source.unread("handwriting"), marks);
    else if (floating === undefined)
      for (const inner of element.children)
        this.#drawing(inner, line, marks, element.name === "wgp" ? "" : alt);
  }

  /** The text of a text box, chart or diagram. Nothing, for any other element. */
  #floatingText(element: Xml): string | undefined {
    switch (element.name) {
      case "txbxContent":
        return markBlock(
          "text box",
          joinBlocks(new Story(this.#document, this.#source).blocks(element.children)),
        );
      case "txBody":
        return markBlock("text box", bodyText(element, this.#source));
      case "textpath":
        return markBlock("text box", attribute(element, "string") ?? "");
      default:
        return element.name === "graphicData" && (child(element, "chart") ?? child(element, "relIds"))
          ? graphicText(element, this.#source)
          : undefined;
    }
  }

  #table(table: Xml, marks: readonly string[]): Block[] {
    const rows = findAll(table, "tr").map((row) => ({ row, cells: findAll(row, "tc") }));
    // A table of one cell is a frame around ordinary text.
    if (rows.length === 1 && rows[0]?.cells.length === 1)
      return new Story(this.#document, this.#source).blocks(rows[0].cells, marks);
    const span = (value: string | undefined, least: number) =>
      Math.min(MAX_COLUMNS, Math.max(least, integer(value, least)));
    const continues = (cell: Xml, name: string) =>
      child(cell, "tcPr", name) && val(cell, "tcPr", name) !== "restart";
    let above: string[] = [];
    const wasShaded = this.#isCellShaded;
    // Which cells a table's style shades is not worked out, so any shading counts for all of them.
    const holders = [table, ...this.#document.styles.chain(val(table, "tblPr", "tblStyle"))];
    const hasShading = holders.some((holder) => findAll(holder, "shd").some(isColoured));
    this.#isCellShaded ||= hasShading;
    this.#tableDepth++;
    const grid = rows.map(({ row, cells }) => {
      const settings = child(row, "trPr");
      const rowMarks = marksFrom(settings, marks);
      const cellMarks = isOn(find(settings, "hidden")) ? [...rowMarks, "hidden"] : rowMarks;
      const texts = Array<string>(span(val(settings, "gridBefore"), 0)).fill("");
      for (const cell of cells) {
        let text = joinBlocks(this.blocks(cell.children, marksFrom(child(cell, "tcPr"), cellMarks)));
        if (!text && continues(cell, "vMerge")) text = mergedFromAbove(above[texts.length] ?? "");
        if (!text && continues(cell, "hMerge")) text = MERGED_LEFT;
        texts.push(
          text,
          ...Array<string>(span(val(cell, "tcPr", "gridSpan"), 1) - 1).fill(text && MERGED_LEFT),
        );
      }
      above = texts;
      return texts;
    });
    this.#isCellShaded = wasShaded;
    const text = markdownTable(grid, --this.#tableDepth > 0);
    return text ? [{ text }] : [];
  }
}
