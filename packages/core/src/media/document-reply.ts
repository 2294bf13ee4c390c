// Shows a converted document: its text, a part of it, the lines that match, or its outline.
import { FerruleError } from "../errors/error.ts";
import { under } from "../paging/combine.ts";
import { fingerprint, staleCursor } from "../paging/cursor.ts";
import { page } from "../paging/lists.ts";
import { type Entry, type Reply, stream, type View } from "../paging/page.ts";
import { count } from "../text/format.ts";
import { type LineRange, numberLine } from "../text/lines.ts";
import { lineMatcher } from "../text/pattern.ts";
import { oneLine, quoteVerbatim } from "../text/quote.ts";
import {
  type DocumentLine,
  documentLines,
  type Mask,
  type Part,
  partFragment,
  partLabel,
  reportOmissions,
  withWholeWords,
} from "./converted.ts";
import { type Document, omissionsOfText, PAGES_PER_BATCH } from "./document.ts";
import {
  checkPages,
  findSection,
  narrowed,
  outlineRows,
  parsePages,
  type Span,
  sectionsOf,
} from "./fragment.ts";
import { IMAGE_SHARE_OF_BUDGET } from "./image.ts";

export interface Selection {
  range?: LineRange | undefined;
  /** Shows only the lines that match, with a few around them. */
  pattern?: string | undefined;
  /** What follows `#`: pages or slides such as `p3-5`, a sheet's name, or a heading. */
  fragment?: string | undefined;
  /** Lists the headings in place of the text. */
  outline?: boolean | undefined;
  /** Shows a PDF's pages as pictures. */
  image?: boolean | undefined;
  /** Applied to all text before it is matched or shown. */
  mask?: Mask | undefined;
  /** How to see a scanned page that a search or a range leaves out. */
  imageHint?: string | undefined;
}

/** A line of text, or a page to draw. */
interface Row extends DocumentLine {
  isPicture?: boolean;
}

type RowPosition = readonly [print: string, batch: number, row: number];

const CONTEXT_LINES = 2;
const ALL: Span = { first: 1, last: Number.POSITIVE_INFINITY };

export async function documentReply(document: Document, selection: Selection, view: View): Promise<Reply> {
  const { range, pattern, fragment, outline, image } = selection;
  if (image && document.type.kind === "document" && !document.isPdf) {
    view.leftOut(`pictures of ${document.name}`, "as only a PDF's pages can be drawn", "Save it as a PDF");
  }
  const pages = fragment ? parsePages(fragment) : ALL;
  if (document.isPdf && pages && !range && !pattern && !outline) return pdfPages(document, pages, selection);
  const converted = await document.whole();
  const lines = documentLines(converted, selection.mask);
  const span = narrowed(spanOf(lines, converted.parts, fragment, document.name), range, lines.length);
  const selected = lines.slice(span.first - 1, span.last);
  const parts = selected
    .filter(({ part }, at) => part && part !== selected[at - 1]?.part)
    .map(({ part }) => part as Part);
  const showsPictures = !outline && !pattern && (!range || image);
  const how = selection.imageHint ?? "Read such a page to see its picture";
  const omissions = showsPictures ? converted.omissions : omissionsOfText({ ...converted, parts }, how);
  const names = new Set(parts.map(({ name }) => name));
  reportOmissions(
    omissions.filter(({ part }) => !part || names.has(part)),
    document.name,
    view,
  );
  if (outline) return outlineOf(lines, converted.parts, span);

  const rows = pattern
    ? matchingRows(selected, pattern)
    : showsPictures
      ? withPictures(selected, document.isPdf && !!image)
      : selected;
  if (rows.length === 0) return pattern ? `(no match in ${count(selected.length, "line")})` : "(empty)";
  const kind =
    document.type.kind === "archive" ? `archive: ${document.type.mimeType}` : "converted to Markdown";
  const reply = stream<RowPosition>((from, pageView) => {
    const left = (index: number) => count(rows.length - index, "line");
    return entriesOf(
      document,
      rows,
      { batch: 0, from, left, mask: selection.mask, numbered: !showsPictures },
      pageView,
    );
  });
  return under(`(${kind})`, reply);
}

/** Converts only the batches of pages that the reply reaches. */
function pdfPages(document: Document, asked: Span, { image = false, mask }: Selection): Reply {
  return stream<RowPosition>(async function* (from, view) {
    const start = from?.[1] ?? asked.first;
    if (from && !(Number.isInteger(start) && start >= asked.first)) throw staleCursor();
    let { last } = asked;
    for (
      let batch = start;
      batch <= last || batch === start;
      batch += PAGES_PER_BATCH - ((batch - 1) % PAGES_PER_BATCH)
    ) {
      const converted = await document.batchWith(Math.max(1, batch));
      ({ last } = checkPages(asked, converted.pageCount, document.name));
      const omissionsOf = (name: string | undefined) =>
        converted.omissions.filter(({ part }) => part === name);
      reportOmissions(omissionsOf(undefined), document.name, view);
      const isAsked = ({ part }: DocumentLine) => Number(part?.name) >= batch && Number(part?.name) <= last;
      const rows = withPictures(documentLines(converted, mask).filter(isAsked), image);
      const left = (index: number) => {
        const next = Number(rows[index]?.part?.name);
        return next === last ? `page ${last}` : `pages ${next}-${last}`;
      };
      const heading = `(converted to Markdown, ${count(converted.pageCount, "page")})`;
      const options = { batch, from: batch === start ? from : undefined, left, mask };
      for await (const { part, ...entry } of entriesOf(document, rows, options, view)) {
        if (!image) reportOmissions(omissionsOf(part?.name), document.name, view);
        yield { ...entry, headings: [heading, ...(entry.headings ?? [])] };
      }
    }
  });
}

/** The lines that a fragment names. */
function spanOf(lines: DocumentLine[], parts: Part[], fragment: string | undefined, name: string): Span {
  if (!fragment) return { first: 1, last: lines.length };
  const linesOf = (chosen: Part[]) => {
    const set = new Set<string | undefined>(chosen.map((part) => part.name));
    const isChosen = ({ part }: DocumentLine) => set.has(part?.name);
    return { first: lines.findIndex(isChosen) + 1 || 1, last: lines.findLastIndex(isChosen) + 1 };
  };
  const sheets = parts.filter(({ kind }) => kind === "sheet");
  const sheet = sheets.find((part) => part.name.toLowerCase() === fragment.toLowerCase());
  if (sheet) return linesOf([sheet]);
  const pages = parsePages(fragment);
  if (pages && parts.length > 0) {
    const { first, last } = checkPages(pages, parts.length, name, parts[0]?.kind);
    return linesOf(parts.slice(first - 1, last));
  }
  const sections = sectionsOf(lines.map(({ text }) => text));
  if (pages && !sections.some(({ anchor }) => anchor === fragment)) {
    throw new FerruleError("invalid", `${name} has no fixed pages`, "Name a heading, or a range of lines");
  }
  return findSection(sections, fragment, name);
}

function matchingRows(rows: Row[], pattern: string): Row[] {
  const shown = new Set<Row>();
  for (const index of lineMatcher(pattern)(withWholeWords(rows.map(({ text }) => text)))) {
    // A table's row stands by itself.
    const reach = rows[index]?.text.startsWith("|") ? 0 : CONTEXT_LINES;
    for (const row of rows.slice(Math.max(0, index - reach), index + reach + 1)) shown.add(row);
  }
  return rows.filter((row) => shown.has(row));
}

/** Drops the blank lines that end each part, and adds a picture for each scan, or gives only pictures. */
function withPictures(lines: DocumentLine[], onlyPictures: boolean): Row[] {
  const rows: Row[] = [];
  let start = 0;
  for (const [index, line] of lines.entries()) {
    const { part } = line;
    if (!onlyPictures) rows.push(line);
    if (index + 1 < lines.length && lines[index + 1]?.part === part) continue;
    while (rows.length > start && rows.at(-1)?.text === "") rows.pop();
    if (onlyPictures || part?.scan) rows.push({ ...line, isPicture: true });
    else if (part && rows.length === start) rows.push({ ...line, text: "[blank]" });
    start = rows.length;
  }
  return rows;
}

interface RowsOptions {
  batch: number;
  from: RowPosition | undefined;
  left(index: number): string;
  mask: Mask | undefined;
  numbered?: boolean;
}

async function* entriesOf(
  document: Document,
  rows: Row[],
  options: RowsOptions,
  view: View,
): AsyncGenerator<Entry & { part: Part | undefined }> {
  const { batch, from, left, mask, numbered } = options;
  const print = fingerprint(document.hash);
  const start = from?.[2] ?? 0;
  if (from && (from[0] !== print || !rows[start])) throw staleCursor();
  let headings: string[] = [];
  for (let index = start; index < rows.length; index++) {
    const { text, part, number, isPicture } = rows[index] as Row;
    if (index === start || part !== rows[index - 1]?.part) headings = headingsAbove(rows, index);
    const rest = () => ({ at: [print, batch, index], left: left(index) });
    const line = numbered
      ? numberLine(number, text, rows.length === 1 ? 0 : text.length)
      : quoteVerbatim(text);
    yield {
      content: isPicture ? await pictureOf(document, Number(part?.name), mask, view) : line,
      headings,
      rest,
      part,
    };
  }
}

/** Names the part that a row is in, and repeats a sheet's header unless the rows that follow have it. */
function headingsAbove(rows: Row[], index: number): string[] {
  const { part, text } = rows[index] as Row;
  if (!part) return [];
  // A sheet starts with its name as a heading.
  const label = part.kind === "sheet" && text.startsWith("## ") ? [] : [`[${oneLine(partLabel(part))}]`];
  const following = rows.slice(index, index + 30).filter((row) => row.part === part);
  const missing = part.header?.split("\n").filter((line) => !following.some((row) => row.text === line));
  return missing?.length ? [...label, quoteVerbatim(missing.join("\n"))] : label;
}

/** Draws a page, unless that would show what the mask hides. */
async function pictureOf(document: Document, number: number, mask: Mask | undefined, view: View) {
  if (mask) {
    const converted = await document.batchWith(number);
    const masked = documentLines(converted, mask);
    const isHidden = documentLines(converted).some(
      ({ text, part }, index) => part?.name === `${number}` && text !== masked[index]?.text,
    );
    if (isHidden) {
      view.leftOut(
        `the picture of page ${number} of ${document.name}`,
        "as it shows masked text",
        "Read its text",
      );
      return "(no picture)";
    }
  }
  return document.picture(number, Math.floor(view.budget * IMAGE_SHARE_OF_BUDGET));
}

function outlineOf(lines: DocumentLine[], parts: Part[], span: Span): Reply {
  const sections = sectionsOf(lines.map(({ text }) => text));
  const rows = outlineRows(sections, span, (section) => {
    const { part } = lines[section.first - 1] as DocumentLine;
    return part && part.kind !== "sheet" ? partFragment(part) : `lines ${section.first}-${section.last}`;
  });
  const size = parts[0] ? count(parts.length, parts[0].kind) : count(lines.length, "line");
  return under(`(outline, ${size})`, page(rows, String, { noun: "heading", empty: "No headings." }));
}
