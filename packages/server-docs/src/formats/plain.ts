import type { Heading, ParsedDocument } from "./document.ts";

const TITLE =
  /(?<=\n\n|(?<![\s\S])|^\.\. _.{1,200}:\n)(?:([=~^"'`#*+_-])\1{2,}\n *)?(\S.*)\n(([=~^"'`#*+_-])\4{2,})[ \t]*$/gm;
// Such as :func:`name` and :doc:`text <target>`.
const ROLE = /(?::\w{1,20}){1,2}:`~?([^`<]{1,200}?)(?: <[^`]{1,200}>)?`/g;
const LABEL_ABOVE = /^\.\. _`?([^`\n]+)`?:\n+$(?![\s\S])/m;

// The directives with which Sphinx describes one setting, option or object.
const ENTRY_KINDS =
  "confval|option|cmdoption|envvar|describe|data|attribute|property|function|decorator|method|classmethod|" +
  "staticmethod|class|exception|fixture|member|macro|type|struct|enum|var";
const ENTRY = new RegExp(`^( {0,40})\\.\\. (?:\\w+:|auto)?(${ENTRY_KINDS}):: +(\\S.{0,299})`, "gm");
const MODULE = /^\.\. (?:py:)?(?:current)?module:: +([\w.]+)/gm;

/** Finds the titles of reStructuredText, and Sphinx's entries. Plain text is often titled in the same way. */
export function loadPlain(text: string): ParsedDocument {
  const titles = titlesOf(text);
  const depth = titles.reduce((deepest, { level }) => Math.max(deepest, level), 1);
  const headings = [...titles, ...entriesOf(text, depth + 1)].sort((a, b) => a.start - b.start);
  return { text, headings, plain: true };
}

/** A title's level is the order in which its style of underline first appears. */
function titlesOf(text: string): Heading[] {
  const styles: string[] = [];
  const headings: Heading[] = [];
  for (const { 1: overline = "", 2: line = "", 3: rule = "", 4: mark, index } of text.matchAll(TITLE)) {
    const title = line.replace(ROLE, "$1").replaceAll("``", "").trim();
    if (rule.length < Math.min(title.length, 4) || title.length > 300 || !/[\p{L}\p{N}]/u.test(title))
      continue;
    // A command between two rules is a listing.
    if (/^[$%] /.test(title)) continue;
    const style = overline + mark;
    if (!styles.includes(style)) styles.push(style);
    const alias = LABEL_ABOVE.exec(text.slice(Math.max(0, index - 200), index))?.[1];
    headings.push({ level: styles.indexOf(style) + 1, title, start: index, alias });
  }
  return headings;
}

/** An entry holds the lines that are indented below it, which may be other entries. */
function entriesOf(text: string, topLevel: number): Heading[] {
  const open: Required<Pick<Heading, "title" | "end">>[] = [];
  const modules = [...text.matchAll(MODULE)];
  return [...text.matchAll(ENTRY)].map(({ 1: indent = "", 2: kind = "", 3: signature = "", index }) => {
    while ((open.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= index) open.pop();
    const owner = open.at(-1)?.title;
    const [name, alias] = namesIn(signature, kind);
    const isMember = owner && !name.includes(".") && !name.startsWith("-");
    const title = isMember ? `${owner}.${name}` : name;
    const end = endOfEntry(text, index, indent.length);
    open.push({ title, end });
    const module = modules.findLast((one) => one.index < index)?.[1];
    return {
      level: topLevel + open.length - 1,
      title,
      start: index,
      end,
      isName: true,
      alias: alias ?? name.split(".").at(-1),
      otherNames: module ? [`${module}.${title}`] : undefined,
    };
  });
}

/** Picks the name out of `int size(void)`, or the long and short names out of `-k EXPR, --keyword=EXPR`. */
function namesIn(signature: string, kind: string): [name: string, alias?: string | undefined] {
  const flags = kind.endsWith("option") ? signature.match(/(?<![^\s,])--?\w[\w-]*/g) : null;
  if (flags) return [flags.at(-1) as string, flags[0]];
  const call = /([\w.:]+)(?:\[[^\]]*\])?\(/.exec(signature)?.[1];
  return [call ?? signature.trim()];
}

function endOfEntry(text: string, start: number, indent: number): number {
  const outdented = new RegExp(`\\n {0,${indent}}\\S`, "g");
  outdented.lastIndex = start;
  return (outdented.exec(text)?.index ?? text.length - 1) + 1;
}
