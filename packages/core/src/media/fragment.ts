// What follows `#` in a reference to a file: pages, a sheet or a heading.
import { FerruleError } from "../errors/error.ts";
import { clip, count } from "../text/format.ts";
import { type LineRange, pastTheEnd } from "../text/lines.ts";
import { markdownBlocks } from "../text/markdown.ts";
import { exactName, oneLine } from "../text/quote.ts";

/** Lines or pages `first` to `last`, counted from 1. */
export interface Span {
  first: number;
  last: number;
}

/** A heading, with the lines from it to the next one of its level or above. */
export interface Section extends Span {
  level: number;
  title: string;
  /** Its name in a link, as on GitHub. No two are the same. */
  anchor: string;
}

const SUGGESTIONS = 12;

function slugOf(title: string): string {
  return title
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}\s_-]/gu, "")
    .trim()
    .replace(/\s/g, "-");
}

export function sectionsOf(lines: readonly string[]): Section[] {
  // Front matter's closing dashes would make a heading of its last line.
  const isFence = (line = "") => line.trimEnd() === "---";
  const frontMatter = isFence(lines[0]) ? lines.findIndex((line, at) => at > 0 && isFence(line)) + 1 : 0;
  // No table row is a heading, and parsing a large sheet's rows would take seconds.
  const blocks = markdownBlocks(
    lines.map((line, at) => (at < frontMatter || line[0] === "|" ? "" : line)).join("\n"),
  );
  const sections: Section[] = [];
  const open: Section[] = [];
  const uses = new Map<string, number>();
  for (const [index, { type, tag, map, level: depth }] of blocks.entries()) {
    if (type !== "heading_open" || !map || depth > 0) continue;
    const level = Number(tag.slice(1));
    const title = oneLine(blocks[index + 1]?.content ?? "");
    const slug = slugOf(title);
    const earlier = uses.get(slug) ?? 0;
    uses.set(slug, earlier + 1);
    while ((open.at(-1)?.level ?? 0) >= level) (open.pop() as Section).last = map[0];
    const anchor = earlier ? `${slug}-${earlier}` : slug;
    const section = { level, title, anchor, first: map[0] + 1, last: lines.length };
    open.push(section);
    sections.push(section);
  }
  return sections;
}

export function findSection(sections: readonly Section[], fragment: string, name: string): Section {
  const slug = slugOf(fragment.replaceAll("%20", " "));
  const found =
    sections.find(({ title }) => title === fragment) ??
    sections.find(({ anchor }) => anchor === fragment) ??
    sections.find(({ anchor }) => slug && anchor === slug);
  if (found) return found;
  const near = sections.filter(({ anchor }) => anchor.includes(slug));
  const offered = near.length > 0 ? near : sections;
  const names = offered.slice(0, SUGGESTIONS).map(({ anchor }) => `#${clip(anchor, 80)}`);
  const more = offered.length > SUGGESTIONS ? ` or ${offered.length - SUGGESTIONS} more` : "";
  throw new FerruleError(
    "not_found",
    `${name} has no section ${exactName(clip(fragment, 100))}`,
    names.length > 0 ? `Try ${names.join(", ")}${more}` : "It has no headings: read it whole",
  );
}

/** Gives a line for each section that starts in a span: its fragment, and where it is. */
export function outlineRows(
  sections: readonly Section[],
  span: Span,
  place: (section: Section) => string,
): string[] {
  const top = sections.reduce((least, { level }) => Math.min(least, level), 6);
  const seen = new Set<string>();
  return sections.flatMap((section) => {
    const { level, title, anchor } = section;
    // A title names its section too, unless an earlier one has it or it reads as a page.
    const fragment = seen.has(title) || parsePages(title) ? `${anchor} ${title}` : title;
    seen.add(title);
    if (section.first < span.first || section.first > span.last) return [];
    return `${" ".repeat(level - top)}#${clip(fragment, 200)} (${place(section)})`;
  });
}

/** Reads `p3`, `p3-5`, `p3-` (to the end) and a link's `page=3`. */
export function parsePages(fragment: string): Span | undefined {
  const [, first, dash, last] = /^(?:p|page=)(\d+)(?:(-)p?(\d*))?$/.exec(fragment) ?? [];
  if (!first) return undefined;
  return { first: Number(first), last: Number(dash ? last || Number.POSITIVE_INFINITY : first) };
}

/** Gives the pages that exist of those asked for, and throws if there are none. */
export function checkPages({ first, last }: Span, total: number, name: string, noun = "page"): Span {
  if (first >= 1 && first <= total && last >= first) return { first, last: Math.min(last, total) };
  throw new FerruleError(
    "invalid",
    `${name} has ${count(total, noun)}`,
    `Ask for a range within #p1-${total}`,
  );
}

/** The lines of a span that are in a range too. A range counts lines from the start of the file. */
export function narrowed(span: Span, range: LineRange | undefined, total: number): Span {
  if (!range) return span;
  if ("tail" in range) return { first: Math.max(span.first, span.last - range.tail + 1), last: span.last };
  if (range.first > Math.max(1, total)) throw pastTheEnd(range.first, total);
  if (total > 0 && (range.first > span.last || range.last < span.first)) {
    const what = `That part of the file is lines ${span.first}-${span.last}`;
    throw new FerruleError("invalid", what, "Ask for a range within them, or for none");
  }
  return { first: Math.max(span.first, range.first), last: Math.min(span.last, range.last) };
}
