import { count, oneLine, type Page, page, quoteVerbatim, stream } from "@ferrule/core";
import { fingerprint, staleCursor } from "@ferrule/core/internal";
import { type Part, partLabel } from "@ferrule/core/internal/media";
import { estimateTokens } from "@ferrule/core/text";
import type { Document } from "../sources/catalog.ts";
import type { TextRange } from "./fragment.ts";

const BLOCK_LENGTH = 1000;
const LONGEST_BLOCK = 8000;

/** Gives the number of the page that holds an offset. */
export function pageAt(pages: readonly Part[], offset: number): number {
  return pages.findLastIndex(({ start }) => start <= offset) + 1;
}

/** Estimates a range's tokens as its share of the document's, which saves counting them again. */
export function tokensIn({ text, summary }: Document, { start, end }: TextRange): number {
  return Math.ceil(((end - start) / Math.max(1, text.length)) * (summary.tokens ?? estimateTokens(text)));
}

/** Lists the pages or slides that a range touches. */
export function pagesIn({ pages = [], text }: Document, { start, end }: TextRange): Part[] {
  return pages.filter((part, at) => part.start < end && (pages[at + 1]?.start ?? text.length) > start);
}

/** Gives a sheet's name and column names, for a block of rows that lies below them. */
function sheetHeading({ text, sheets }: Document, offset: number): string[] {
  const sheet = sheets?.findLast(({ start }) => start <= offset);
  if (!sheet?.header) return [];
  const names = sheet.header.slice(sheet.header.lastIndexOf("\n") + 1);
  if (text.indexOf(names, sheet.start) >= offset) return [];
  return [...(sheet.name ? [`[${oneLine(partLabel(sheet))}]`] : []), quoteVerbatim(sheet.header)];
}

/** Shows the text, quoted, with a line above each page or slide. */
export function textOf(document: Document, { start, end }: TextRange): Page {
  const { text, pages = [], sheets = [], summary } = document;
  const print = fingerprint(summary.hash ?? "");
  const last = start + text.slice(start, end).trimEnd().length;
  const first = last - text.slice(start, last).replace(/^\n+/, "").length;
  return stream<readonly [offset: number, fingerprint: string]>(function* (from) {
    if (from && from[1] !== print) throw staleCursor();
    if (first === last) yield { content: "(no text)", rest: () => ({ at: [first, print], left: "1 line" }) };
    const resumeAt = Math.max(first, from?.[0] ?? 0);
    for (let next = resumeAt; next < last; ) {
      const at = next;
      const number = pageAt(pages, at);
      const [current, following] = [
        pages[number - 1],
        pages[number] ?? sheets.find((sheet) => sheet.start > at),
      ];
      const limit = Math.min(last, following?.start ?? last);
      const window = text.slice(at, Math.min(limit, at + LONGEST_BLOCK));
      const cut =
        window.indexOf("\n", BLOCK_LENGTH) + 1 || (at + window.length < limit && window.lastIndexOf(" ") + 1);
      const block = cut ? window.slice(0, cut) : window.replace(/(?<=.)[\ud800-\udbff]$/s, "");
      next += block.length;
      yield {
        content: quoteVerbatim(next === limit ? block.trimEnd() : block.replace(/\n$/, "")),
        headings: current
          ? [`[${oneLine(partLabel(current))}]`]
          : at === resumeAt
            ? sheetHeading(document, at)
            : [],
        rest: () => ({
          at: [at, print],
          left: `about ${count(tokensIn(document, { start: at, end }), "token")}`,
        }),
      };
    }
  });
}

/** Shows one row for each section: its fragment, its title where that says more, its page and its size. */
export function outlineOf(document: Document, { start, end }: TextRange): Page {
  const { pages, text } = document;
  const sections = document.sections.filter((section) => section.start >= start && section.start < end);
  const firstWith = new Map(document.sections.toReversed().map((section) => [section.title, section]));
  const top = sections.reduce((least, { level }) => Math.min(least, level), 9);
  const whole = pages ? `#p1-${pages.length}` : `#L1-${text.trimEnd().split("\n").length}`;
  return page(
    sections,
    (section) => {
      const { level, anchor, title } = section;
      // A title names its section too, unless an earlier one has it.
      const name =
        firstWith.get(title) === section && !/^[pL]\d|%/.test(title) ? title : `${anchor} ${title}`;
      const place = pages ? `p${pageAt(pages, section.start)}, ` : "";
      return `${" ".repeat(level - top)}#${name} (${place}${tokensIn(document, section)})`;
    },
    { noun: "section", empty: `No headings. Read any range within ${whole}.`, key: ({ anchor }) => anchor },
  );
}
