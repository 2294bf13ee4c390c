import type { Heading, ParsedDocument } from "./document.ts";

const TITLE =
  /(?<=\n\n|(?<![\s\S])|^\.\. _.{1,200}:\n)(?:([=~^"'`#*+_-])\1{2,}\n *)?(\S.*)\n(([=~^"'`#*+_-])\4{2,})[ \t]*$/gm;

/** reStructuredText ranks a title's adornment by where it first appears. Plain text is often titled alike. */
export function loadPlain(text: string): ParsedDocument {
  const styles: string[] = [];
  const headings: Heading[] = [];
  for (const { 1: overline = "", 2: line = "", 3: rule = "", 4: mark, index } of text.matchAll(TITLE)) {
    const title = line.replaceAll("``", "").trim();
    if (rule.length < Math.min(title.length, 4) || title.length > 300 || !/[\p{L}\p{N}]/u.test(title))
      continue;
    const style = overline + mark;
    if (!styles.includes(style)) styles.push(style);
    headings.push({ level: styles.indexOf(style) + 1, title, start: index });
  }
  return { text, headings, plain: true };
}
