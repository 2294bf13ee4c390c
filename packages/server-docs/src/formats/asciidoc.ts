import type { Heading, ParsedDocument } from "./document.ts";

const ONE_LINE_TITLE = /^(={1,6}|#{1,6})[ \t]+(\S.{0,299})$/;
const UNDERLINE = /^([=~^+-])\1+$/;
const UNDERLINE_LEVELS = "=-~^+";
// Listings, literal text, passthroughs and comments, in which nothing is a title.
const VERBATIM_DELIMITER = /^(?:([-.+/])\1{3,}$|```)/;
const ID = /\[\[([\w.:-]+)[^\]]{0,200}\]\]|^\[(?:#|id=["']?)([\w:-]+)/;
// The term of a description list, if it is an option or a dotted setting.
const ENTRY = /^[`*]{0,2}(--?(?:\[no-\])?\w[\w-]*|[a-z][\w-]*(?:\.[\w<>-]+)+).{0,200}::$/;
const ENTRY_LEVEL = 7;

/** Finds AsciiDoc's section titles, in the one-line form and in the older, underlined one, and its options. */
export function loadAsciiDoc(text: string): ParsedDocument {
  const headings: Heading[] = [];
  const lines = text.split("\n");
  let openBlock: string | undefined;
  let id: string | undefined;
  let isUnderline = false;
  let entry: Heading | undefined;
  let next = 0;
  for (const [number, raw] of lines.entries()) {
    const start = next;
    next += raw.length + 1;
    const line = raw.trimEnd();
    if (openBlock || isUnderline) {
      if (line === openBlock) openBlock = undefined;
      isUnderline = false;
      continue;
    }
    openBlock = VERBATIM_DELIMITER.exec(line)?.[0];
    const below = lines[number + 1]?.trimEnd() ?? "";
    isUnderline =
      /^[\p{L}\p{N}"'`]/u.test(line) && UNDERLINE.test(below) && Math.abs(below.length - line.length) <= 1;
    const [, marks, title = isUnderline ? line : undefined] = ONE_LINE_TITLE.exec(line) ?? [];
    const [, bracketed, attribute] = ID.exec(line) ?? [];
    if (title) {
      const level = marks?.length ?? UNDERLINE_LEVELS.indexOf(below[0] as string) + 1;
      const plainTitle = title
        .replace(ID, "")
        .replace(/ =+$|`/g, "")
        .trim();
      headings.push({ level, title: plainTitle, start, alias: bracketed ?? id });
    }
    const name = ENTRY.exec(line)?.[1]?.replace("[no-]", "");
    const above = lines[number - 1]?.trimEnd() ?? "";
    if (entry && name && above.endsWith("::")) {
      // Terms that follow each other share one description, which goes by the longest.
      entry.otherNames = [...(entry.otherNames ?? [entry.title]), name];
      if (name.length > entry.title.length && !name.startsWith("--no-")) entry.title = name;
    } else if (name) {
      entry = { level: ENTRY_LEVEL, title: name, start, isName: true };
      headings.push(entry);
    } else if (entry && !above && /^[^\s+]/.test(line) && !lines[number - 2]?.trimEnd().endsWith("::")) {
      entry.end = start;
      entry = undefined;
    }
    if (line) id = line.startsWith("[") ? (bracketed ?? attribute ?? id) : undefined;
  }
  return { text, headings, plain: true };
}
