import { createHash } from "node:crypto";
import { clip, oneLine } from "@ferrule/core";
import { findHeaderRow, type Omission, withWholeWords } from "@ferrule/core/internal/media";
import { estimateTokens } from "@ferrule/core/text";
import { analyse } from "../analysis/analyser.ts";
import type { Heading, ParsedDocument, Span } from "../formats/document.ts";
import { mapSpans, withoutMarkup } from "../formats/markdown.ts";

export interface Section extends Heading {
  anchor: string;
  /** Where the next section of the same or a higher rank starts. */
  end: number;
}

export interface Outline extends Pick<ParsedDocument, "pages" | "sheets"> {
  sections: Section[];
}

/** A few paragraphs of one section and one page: what a search ranks and shows. */
export interface Passage {
  /** Offsets in the text of its part. */
  start: number;
  end: number;
  anchor?: string | undefined;
  /** The headings above it, below the document's title. */
  trail: string[];
  /** `p3`, or `L120-160` where the section is too long to point to the passage. */
  place?: string | undefined;
  /** Set if it starts with its heading. */
  heading?: true | undefined;
  /** Its code blocks, counted from its start. */
  code?: Span[] | undefined;
  /** Set if it is not Markdown. */
  plain?: boolean | undefined;
  /** The lines that name the columns, where it is in a table. */
  columns?: string | undefined;
}

/** A document, or a piece of a long one: one row of the full-text index. */
export interface IndexPart {
  text: string;
  passages: Passage[];
  /** Analysed: the title, then each passage's headings (after a tab if it continues the last one's section) and body. */
  lines: string[];
}

export interface IndexedDocument {
  title: string;
  /** A hash of the text, by which copies are found. */
  hash: string;
  tokens: number;
  warning: string | undefined;
  omissions: Omission[];
  outline: Outline;
  parts: IndexPart[];
}

const PASSAGE_LENGTH = 1500;
const PART_LENGTH = 32_000;
const LONG_SECTION = 12_000;
const MAX_TITLE = 150;
const MAX_COLUMNS = 600;

/** Makes an anchor by GitHub's rule, so that a link in a document works as a reference. */
export function slugOf(title: string): string {
  return title
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N} _-]/gu, "")
    .trim()
    .replaceAll(" ", "-");
}

function sectionsOf({ headings, text, symbols, pages }: ParsedDocument): Section[] {
  const uses = new Map<string, number>();
  const open: Section[] = [];
  return headings.map((heading) => {
    const title = clip(oneLine(heading.title), MAX_TITLE);
    const name = (symbols || heading.isName ? title : slugOf(title)) || "section";
    let anchor = name;
    while (uses.has(anchor) || (pages && /^p\d+(?:-\d+)?$/.test(anchor))) {
      uses.set(name, (uses.get(name) ?? 0) + 1);
      anchor = `${name}${/^p[\d-]+$/.test(name) ? "_" : "-"}${uses.get(name)}`;
    }
    uses.set(anchor, 0);
    while ((open.at(-1)?.level ?? 0) >= heading.level) {
      const closed = open.pop() as Section;
      closed.end = Math.min(closed.end, heading.start);
    }
    const section = { ...heading, title, anchor, end: heading.end ?? text.length };
    open.push(section);
    return section;
  });
}

/** Finds where a passage that starts at `start` ends: at a paragraph, else a line, else a word. */
function passageEnd(text: string, start: number, limit: number): number {
  if (limit - start <= PASSAGE_LENGTH * 1.3) return limit;
  const window = text.slice(start, start + PASSAGE_LENGTH);
  for (const boundary of ["\n\n", "\n", ". ", "。", " "]) {
    const at = window.lastIndexOf(boundary);
    if (at > PASSAGE_LENGTH / 3) return start + at + boundary.length;
  }
  return start + window.replace(/[\ud800-\udbff]$/, "").length;
}

/** Finds the header of the last table in a text. A table that goes on from another page may start with data. */
function lastHeader(text: string, earlier: string | undefined): string | undefined {
  const row = [...text.matchAll(/^(\|.{1,300})\n\|[ :]*-/gm)].at(-1)?.[1];
  if (!row) return earlier;
  const cells = row.split("|");
  return cells.length === earlier?.split("|").length && findHeaderRow([cells]) < 0 ? earlier : row;
}

function* passagesOf(parsed: ParsedDocument, sections: Section[], title: string): Generator<Passage> {
  const { text, pages = [], sheets = [], code = [], plain } = parsed;
  const open: Section[] = [];
  let [section, page, span, line] = [0, 0, 0, 1];
  let columns: string | undefined;
  for (let start = 0; start < text.length; ) {
    for (let next = sections[section]; next && next.start <= start; next = sections[++section]) {
      while ((open.at(-1)?.level ?? 0) >= next.level) open.pop();
      open.push(next);
    }
    while ((open.at(-1)?.end ?? text.length) <= start) open.pop();
    while ((pages[page]?.start ?? text.length) <= start) page++;
    while ((code[span]?.[1] ?? text.length) <= start) span++;
    const sectionEnd = Math.min(sections[section]?.start ?? text.length, open.at(-1)?.end ?? text.length);
    const end = passageEnd(text, start, Math.min(sectionEnd, pages[page]?.start ?? text.length));
    const body = text.slice(start, end);
    const first = line;
    for (let at = body.indexOf("\n"); at >= 0; at = body.indexOf("\n", at + 1)) line++;
    const long = sectionEnd - (open.at(-1)?.start ?? 0) > LONG_SECTION;
    const header = sheets.findLast((sheet) => sheet.start <= start)?.header?.replace(/\n[|-]+$/m, "");
    const blocks: Span[] = [];
    for (let next = span; (code[next]?.[0] ?? end) < end; next++) {
      const [from, to] = code[next] as Span;
      blocks.push([Math.max(from, start) - start, Math.min(to, end) - start]);
    }
    yield {
      start,
      end,
      anchor: open.at(-1)?.anchor,
      trail: open.map((above) => above.title).filter((above) => above !== title),
      place: page ? `p${page}` : long ? `L${first}-${body.endsWith("\n") ? line - 1 : line}` : undefined,
      code: blocks.length > 0 ? blocks : undefined,
      heading: open.at(-1)?.start === start || undefined,
      plain,
      columns: header ? clip(header, MAX_COLUMNS) : /^\n*\|/.test(body) ? columns : undefined,
    };
    columns = lastHeader(body, columns);
    start = end;
  }
}

/** Gives the words of a passage as a reader sees them, with those that a line end broke made whole. */
function searchableText(body: string, { plain, code = [] }: Passage): string {
  const text = plain ? body : mapSpans(body, code, withoutMarkup);
  return text.includes("-\n") ? withWholeWords(text.split(/\n+/)).join("\n") : text;
}

/** Cuts a document into what the index stores. */
export function toIndexedDocument(parsed: ParsedDocument, path: string): IndexedDocument {
  const { text, pages, sheets, warning, omissions = [] } = parsed;
  const sections = sectionsOf(parsed);
  const [first, ...later] = sections;
  // In pages that were joined, the first title is only the first page's.
  const isJoined = !!pages || /llms-\w+\.txt$/.test(path);
  const leads =
    first && ((first.level === 1 && !isJoined) || later.every(({ level }) => level > first.level));
  const title = clip(oneLine(parsed.title ?? (leads ? first.title : "")), MAX_TITLE);
  const titleTerms = analyse(`${title} ${path.replace(/\.\w+$/, "").replaceAll("/", " ")}`);
  const parts: IndexPart[] = [];
  const partLength = text.length / Math.ceil(text.length / PART_LENGTH);
  let offset = 0;
  for (const passage of passagesOf(parsed, sections, title)) {
    const { start, end, trail } = passage;
    let part = parts.at(-1);
    if (!part || start - offset >= partLength) {
      part = { text: "", passages: [], lines: [titleTerms] };
      parts.push(part);
      offset = start;
    }
    const body = text.slice(start, end);
    const last = part.passages.at(-1);
    const continues = last && last.anchor === passage.anchor && last.place === passage.place;
    part.text += body;
    part.passages.push({ ...passage, start: start - offset, end: end - offset });
    part.lines.push(
      (continues ? "\t" : "") + analyse(trail.join(" ")),
      analyse(searchableText(body, passage)),
    );
  }
  if (parts.length === 0) {
    parts.push({ text, passages: [{ start: 0, end: 0, trail: [] }], lines: [titleTerms, " ", " "] });
  }
  const hash = createHash("sha1")
    .update(parsed.symbols ? "" : `${title}\n`)
    .update(text)
    .digest("base64url");
  return {
    title,
    hash,
    tokens: estimateTokens(text),
    warning,
    omissions,
    outline: { sections, pages, sheets },
    parts,
  };
}
