// Puts the symbols that answer a reference together as one document.
import { exactName } from "@ferrule/core";
import { estimateTokens } from "@ferrule/core/text";
import type { Section } from "../index/layout.ts";
import type { ResolvedRef } from "../reading/reference.ts";
import type { Document } from "../sources/catalog.ts";
import type { SymbolTable } from "./symbol.ts";

/** An API reference, ready for look-ups. */
export interface Reference {
  document: Document;
  table: SymbolTable;
}

export interface Found extends Reference {
  section: Section;
}

/** Inherited members that come to more than this are only named. */
const MAX_INHERITED_LENGTH = 16_000;
const MAX_CALLS_LENGTH = 6000;
const NAMES_A_BASE = 60;

const textOf = ({ text }: Document, { start, end }: Section) => text.slice(start, end);

/** What a symbol inherits: in full if it has no members of its own, and otherwise by name. */
function inheritedText({ document, table, section }: Found, comment: string): string {
  const bases = table.inherited(section);
  const groups = bases.filter(({ members }) => members.length > 0);
  const length = groups
    .flatMap(({ members }) => members)
    .reduce((sum, { start, end }) => sum + end - start, 0);
  const inFull =
    section.level === 1 && table.membersOf(section).length === 0 && length <= MAX_INHERITED_LENGTH;
  const lines = groups.map(({ base, members, changedBy }) => {
    const through = changedBy.length > 0 ? `, through ${[...new Set(changedBy)].join(" and ")}` : "";
    const from = `${comment} Members from ${base.title}${through}:`;
    if (inFull) return `${from}\n${members.map((one) => `${textOf(document, one).trimEnd()}\n`).join("")}`;
    const names = [...new Set(members.map(({ title }) => title.slice(title.lastIndexOf(".") + 1)))];
    const others = names.length > NAMES_A_BASE ? ` and ${names.length - NAMES_A_BASE} more` : "";
    return `${from} ${names.slice(0, NAMES_A_BASE).join(", ")}${others}\n`;
  });
  // `const table: TableFunction` says nothing without that type's call signatures.
  const calls = (table.membersOf(section).length === 0 ? bases.slice(0, 1) : [])
    .map(({ base }) => document.text.slice(base.start, table.membersOf(base)[0]?.start ?? base.end))
    .filter(
      (head) =>
        head.length <= MAX_CALLS_LENGTH && /(?:^|\{)\s*[(<].*\)|=>/ms.test(head.replace(/\/\*.*?\*\//gs, "")),
    );
  return [...calls.map((head) => `${head.trimEnd()}\n`), ...lines].join("");
}

/** Joins namesakes, each under its full name. `name` is the reference as the caller wrote it. */
export function excerptOf(all: readonly Found[], name: string, comment: string): ResolvedRef {
  // Several entry points may export one symbol.
  const seen = new Set<string>();
  const found = all.filter(({ document, section }) => {
    const key = `${section.title}\n${textOf(document, section)}`;
    return !seen.has(key) && seen.add(key);
  });
  const [first] = found as [Found];
  const refOf = ({ document, section }: Found) => `${exactName(document.id)}#${section.title}`;
  const isOneSymbol = found.every((one) => refOf(one) === refOf(first));
  let text = "";
  const sections: Section[] = [];
  for (const one of found) {
    const { document, table, section } = one;
    if (!isOneSymbol) text += `${comment} ${document === first.document ? section.title : refOf(one)}\n`;
    const shift = text.length - section.start;
    for (const inner of [section, ...table.membersOf(section)])
      sections.push({ ...inner, start: inner.start + shift, end: inner.end + shift });
    text += `${textOf(document, section).trimEnd()}\n${isOneSymbol ? inheritedText(one, comment) : ""}`;
  }
  // A title such as `Request$2` only tells two types apart, and says nothing to a reader.
  const fragment = isOneSymbol && !/\$\d/.test(first.section.title) ? first.section.title : name;
  const document = {
    ...first.document,
    text,
    sections,
    summary: { ...first.document.summary, tokens: estimateTokens(text) },
  };
  return {
    document,
    range: { start: 0, end: text.length, fragment },
  };
}
