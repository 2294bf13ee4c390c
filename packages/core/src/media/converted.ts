import type { View } from "../paging/page.ts";

/** A document of any format as Markdown, with what a reader should know about it. */
export interface Converted {
  markdown: string;
  title?: string | undefined;
  /** Its pages, slides or sheets, in order. Each runs to the start of the next. */
  parts: Part[];
  omissions: Omission[];
}

export interface Part {
  kind: "page" | "slide" | "sheet";
  /** A page's or slide's number, from 1, or a sheet's name. */
  name: string;
  /** Where it starts in `markdown`, always at the start of a line. */
  start: number;
  /** Lines to repeat when a reply starts in the middle of it, such as a sheet's column letters and header row. */
  header?: string | undefined;
  /** The number that a PDF gives the page, such as `iv`, where it differs from `name`. */
  printedNumber?: string | undefined;
  /** A PDF page whose content must be seen: a scan, a drawing, or text in a font with no known characters. */
  scan?: boolean | undefined;
}

/** The words of a `Left out:` line. `what` does not name the file. */
export interface Omission {
  what: string;
  why: string;
  how: string;
  /** The name of the part that it concerns, if it is one only. */
  part?: string | undefined;
}

export function reportOmissions(omissions: readonly Omission[], name: string, { leftOut }: View): void {
  for (const { what, why, how } of omissions) leftOut(`${what} of ${name}`, why, how);
}

/** Names a part for a reader, such as `page 3`. */
export function partLabel({ kind, name, printedNumber }: Part): string {
  return `${kind} ${name}${printedNumber ? `, numbered ${printedNumber}` : ""}`;
}

/** What follows `#` in a reference to a part. */
export function partFragment({ kind, name }: Part): string {
  return kind === "sheet" ? name : `p${name}`;
}

export interface DocumentLine {
  text: string;
  /** From 1. */
  number: number;
  part: Part | undefined;
}

/** Changes a text before it is shown or matched, and keeps its length and its line breaks. */
export type Mask = (text: string) => string;

/** Splits a document into lines, each with the part that holds it. */
export function documentLines({ markdown, parts }: Converted, mask?: Mask): DocumentLine[] {
  const lines = markdown.split("\n");
  if (lines.at(-1) === "") lines.pop();
  const maskedText = mask?.(markdown) ?? markdown;
  const masked = maskedText === markdown ? lines : maskedText.split("\n");
  const shownParts = mask
    ? parts.map((part) => ({ ...part, header: part.header && mask(part.header) }))
    : parts;
  let [offset, next] = [0, 0];
  return lines.map(({ length }, index) => {
    while ((parts[next]?.start ?? Number.POSITIVE_INFINITY) <= offset) next++;
    offset += length + 1;
    return { text: masked[index] ?? "", number: index + 1, part: shownParts[next - 1] };
  });
}

/** Gives lines to search. One that ends in a broken word, such as `mainte-`, comes again with the whole word. */
export function withWholeWords(lines: readonly string[]): string[] {
  return lines.map((line, index) => {
    const end = /\p{L}[-‐]$/u.test(line.slice(-3)) && /^\p{L}+/u.exec(lines[index + 1] ?? "")?.[0];
    return end ? `${line}${end} ${line.slice(0, -1)}${end}` : line;
  });
}

/** Joins documents, one after another. Each must end with a line break. */
export function joinConverted(pieces: readonly Converted[]): Converted {
  const whole: Converted = { markdown: "", title: pieces[0]?.title, parts: [], omissions: [] };
  for (const { markdown, parts, omissions } of pieces) {
    for (const part of parts) whole.parts.push({ ...part, start: part.start + whole.markdown.length });
    whole.markdown += markdown;
    whole.omissions.push(...omissions);
  }
  return whole;
}

/** Changes the text of each part, and keeps their starts right. */
export function mapParts(converted: Converted, change: (text: string, part?: Part) => string): Converted {
  const { markdown, parts } = converted;
  let changed = change(markdown.slice(0, parts[0]?.start));
  const moved = parts.map((part, index) => {
    const start = changed.length;
    changed += change(markdown.slice(part.start, parts[index + 1]?.start), part);
    return { ...part, start };
  });
  return { ...converted, markdown: changed, parts: moved };
}
