// Writes the API reference of a Python, Go or Rust module from the symbols that it exports.
import { count } from "@ferrule/core";
import type { Heading, ParsedDocument } from "../formats/document.ts";

export interface ApiSymbol {
  name: string;
  /** Its doc comment and signature, as the language writes them. */
  text: string;
  members: ApiSymbol[];
  /** Finds the types whose members it has too. */
  bases?: () => Promise<ApiSymbol[]>;
}

export function unreadOmissions(files: number): ParsedDocument["omissions"] {
  const why = "which could not be read or parsed";
  return files > 0
    ? [{ what: count(files, "source file"), why, how: "Symbols from there are missing" }]
    : undefined;
}

/** Puts a mark before each line of a comment. */
export function commented(doc: string, mark: string): string {
  return doc ? `${doc.replace(/^/gm, `${mark} `).replace(/ +$/gm, "")}\n` : "";
}

/** Joins the declarations that share a name, such as overloads or one for each platform. */
export function merged(symbols: readonly ApiSymbol[]): Map<string, ApiSymbol> {
  const byName = new Map<string, ApiSymbol>();
  for (const symbol of symbols) {
    const first = byName.get(symbol.name);
    if (!first) byName.set(symbol.name, symbol);
    else if (!first.text.includes(symbol.text)) {
      first.text += `\n${symbol.text}`;
      first.members.push(...symbol.members);
    }
  }
  return byName;
}

export interface ModuleApi {
  /** What code imports it as. */
  title: string;
  /** The module's own doc comment. */
  doc: string;
  exports: Iterable<readonly [name: string, symbol: ApiSymbol]>;
  comment: string;
  /** Counts the files that could not be read. Following bases may add to them. */
  unread(): number;
}

export async function writeApi({ title, doc, exports, comment, unread }: ModuleApi): Promise<ParsedDocument> {
  let text = doc && `${doc.trimEnd()}\n\n`;
  const headings: Heading[] = [];
  const written = new Map<ApiSymbol, number>();
  const titles = new Set<string>();
  /** It grows while it is read. */
  const unlinked: [ApiSymbol, Heading][] = [];
  const write = (symbol: ApiSymbol, name: string, level: number, hidden?: true, note = "") => {
    const heading = { level, title: name, start: text.length, hidden };
    if (!written.has(symbol)) written.set(symbol, headings.length);
    headings.push(heading);
    titles.add(name);
    unlinked.push([symbol, heading]);
    text += `${(note + symbol.text).replace(/^(?=.)/gm, "    ".repeat(level - 1))}\n`;
    for (const member of merged(symbol.members).values())
      write(member, `${name}.${member.name}`, level + 1, hidden);
  };
  for (const [name, symbol] of exports) {
    const first = headings[written.get(symbol) ?? -1];
    if (first && name.includes(".")) first.otherNames = [...(first.otherNames ?? []), name];
    else
      write(symbol, name, 1, undefined, name.endsWith(symbol.name) ? "" : `${comment} exported as ${name}\n`);
  }
  for (const [symbol, heading] of unlinked) {
    for (const base of (await symbol.bases?.()) ?? []) {
      let name = base.name;
      for (let copy = 2; titles.has(name); copy++) name = `${base.name}$${copy}`;
      if (!written.has(base)) write(base, name, 1, true, `${comment} not exported here\n`);
      heading.bases = [...(heading.bases ?? []), { heading: written.get(base) as number }];
    }
  }
  return { text, headings, title, plain: true, symbols: true, omissions: unreadOmissions(unread()) };
}
