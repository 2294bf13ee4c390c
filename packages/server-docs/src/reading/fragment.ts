import { clip, count, exactName, FerruleError } from "@ferrule/core";
import { pastTheEnd } from "@ferrule/core/internal";
import { parseRange } from "@ferrule/core/text";
import { type Section, slugOf } from "../index/layout.ts";
import type { Document } from "../sources/catalog.ts";
import { firstFew } from "../sources/selection.ts";

/** A range of a document's text, and the fragment that names it. */
export interface TextRange {
  start: number;
  end: number;
  fragment?: string;
}

function decoded(fragment: string): string {
  return new URLSearchParams(`f=${fragment.replace(/[+&]/g, encodeURIComponent)}`).get("f") as string;
}

export function findSection(sections: readonly Section[], name: string): Section | undefined {
  const slug = slugOf(name);
  return (
    sections.find(({ anchor }) => anchor === name) ??
    sections.find(({ alias, title, otherNames }) => [alias, title, ...(otherNames ?? [])].includes(name)) ??
    sections.find(({ anchor, title }) => slug && (anchor === slug || slugOf(title) === slug))
  );
}

function pagesOf({ id, pages, text }: Document, first: number, last: number): TextRange {
  if (!pages)
    throw new FerruleError("invalid", `${exactName(id)} has no pages`, "Name a section; outline lists them");
  if (first < 1 || first > pages.length || last < first) {
    const what = `${exactName(id)} has ${count(pages.length, pages[0]?.kind ?? "page")}`;
    throw new FerruleError("invalid", what, `Ask for a range within #p1-${pages.length}`);
  }
  return { start: pages[first - 1]?.start as number, end: pages[last]?.start ?? text.length };
}

function linesOf(text: string, fragment: string): TextRange {
  const { first, last } = parseRange(fragment.replaceAll("L", "")) as { first: number; last: number };
  let [line, start, at] = [1, 0, 0];
  while (line <= last && at < text.length) {
    if (line === first) start = at;
    at = text.indexOf("\n", at) + 1 || text.length;
    line++;
  }
  if (line <= first) throw pastTheEnd(first, line - 1);
  return { start, end: at };
}

/** Resolves what follows the `#` of a reference: a section, `p3-5` or `L10-40`. */
export function rangeOf(document: Document, given: string | undefined): TextRange {
  const { id, text, sections, pages } = document;
  if (!given) return { start: 0, end: text.length };
  const fragment = decoded(given);
  const [, first, dash, last] = /^(?:p|page=)(\d+)(?:(-)p?(\d*))?$/.exec(fragment) ?? [];
  const isLines = /^L\d+(?:-L?\d*)?$/.test(fragment);
  const section = (first && pages) || isLines ? undefined : findSection(sections, fragment);
  if (section) return { start: section.start, end: section.end, fragment: section.anchor };
  if (first)
    return { ...pagesOf(document, Number(first), Number(dash ? last || Infinity : first)), fragment };
  if (isLines) return { ...linesOf(text, fragment), fragment };
  const slug = slugOf(fragment.split(".").findLast(Boolean) ?? "");
  const near = sections.filter(({ title }) => slugOf(title).includes(slug));
  const anchors = (near.length > 0 ? near : sections).map(({ anchor }) => `#${anchor}`);
  const fix = anchors.length > 0 ? `Try ${firstFew(anchors, 12)}` : "It has no headings: read it whole";
  throw new FerruleError(
    "not_found",
    `${exactName(id)} has no section ${exactName(clip(fragment, 100))}`,
    fix,
  );
}
