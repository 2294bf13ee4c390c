import { cleanProse } from "@ferrule/core/text";
import type { Heading, ParsedDocument } from "./document.ts";

export interface Span {
  start: number;
  end: number;
  code: boolean;
}

const FENCE = /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}|~{3,})(.*)$/gm;

/** Cuts Markdown into prose and fenced code, at line starts. */
export function spansOf(text: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  let open = "";
  for (const { 0: line, 1: fence = "", 2: info = "", index } of text.matchAll(FENCE)) {
    const closes = open && fence.startsWith(open) && !info.trim();
    if (open ? !closes : info.includes("`")) continue;
    const end = closes ? Math.min(text.length, index + line.length + 1) : index;
    spans.push({ start, end, code: !!open });
    start = end;
    open = closes ? "" : fence;
  }
  return [...spans, { start, end: text.length, code: !!open }];
}

export function mapProse(text: string, change: (prose: string) => string): string {
  return spansOf(text)
    .map(({ start, end, code }) => (code ? text.slice(start, end) : change(text.slice(start, end))))
    .join("");
}

/** Matched first by each rewrite of prose, which gives it back unchanged. */
export const CODE_SPAN = /(``[^\n]{1,500}?``|`[^`\n]{1,500}`)/;

const INDENTED_CODE = /^(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+\.) ).*/;

const MARKUP = new RegExp(
  [
    CODE_SPAN,
    /\\([!-/:-@[-`{-~])/,
    /!?\[((?:\\.|[^[\]\\]|\[[^[\]]{0,300}\]){0,500})\]\((?:[^()\n]|\([^()\n]{0,300}\)){0,2000}\)/,
    /<\/?(?:a|br|div|span|img|p|sup|sub|kbd|b|em|strong|code|details|summary)(?:\s[^<>]{0,1000})?\/?>/,
    /\*\*(?=\w)|(?<=[\w.:)])\*\*/,
  ]
    .map(({ source }) => source)
    .concat(`(${INDENTED_CODE.source})`)
    .join("|"),
  "gm",
);

/** Prose as its reader sees it: without link targets, escapes, bold marks and layout tags. */
export function withoutMarkup(prose: string): string {
  return prose.replace(
    MARKUP,
    (markup, code?: string, escaped?: string, label?: string, indented?: string) => {
      if (label) return withoutMarkup(label);
      return code ?? indented ?? escaped ?? (markup.startsWith("<br") ? " " : "");
    },
  );
}

/** Converters write `max\_count`, which a reader would copy as it stands. */
export function unescapeUnderscores(markdown: string): string {
  const escaped = new RegExp(`${CODE_SPAN.source}|\\\\_`, "g");
  return mapProse(markdown, (prose) => prose.replace(escaped, (_, code?: string) => code ?? "_"));
}

const HEADING =
  /^ {0,3}(#{1,6})[ \t]+(\S.{0,999})$|(?<=\n\n|(?<![\s\S])\n?)([^\s>|*+<-].{0,299})\n {0,3}(={2,}|-{2,})[ \t]*$/gm;
const NAMED = /\{(?:#|\/\* ?#)([\w.:-]+) ?(?:\*\/)?\}\s*$|<a (?:name|id)="([^"]+)"/;

export function headingsOf(text: string): Heading[] {
  return spansOf(text).flatMap(({ start, end, code }) => {
    if (code) return [];
    return [...text.slice(start, end).matchAll(HEADING)].flatMap((match) => {
      const [, hashes, marked, underlined, rule = ""] = match;
      const line = marked ?? (underlined as string);
      const [name = "", braced, tagged] = NAMED.exec(line) ?? [];
      const title = withoutMarkup(braced ? line.replace(name, "") : line)
        .trim()
        .replace(/ #+$/, "")
        .replaceAll("`", "")
        .trim();
      const level = hashes?.length ?? (rule.startsWith("=") ? 1 : 2);
      return title ? [{ level, title, start: start + match.index, alias: braced ?? tagged }] : [];
    });
  });
}

const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=(?:#.*\n|\n)*["']?[\w-]+["']? *[:=])([\s\S]*?)\n\1[ \t]*(?:\n|$)/;

function field(frontMatter: string, name: string): string {
  const pattern = new RegExp(`^${name} *[:=](?: *[>|][+-]?$)?(.*(?:\\n(?:[ \\t]|- ).*)*)`, "im");
  const value = pattern.exec(frontMatter)?.[1] ?? "";
  return value
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(["'])(.*)\1$/, "$2");
}

/** Of the front matter, what describes the page stays and what configures a site goes. */
export function loadMarkdown(
  source: string,
  clean: (body: string) => string = (body) => body,
): ParsedDocument {
  const [block = "", , frontMatter = ""] = FRONT_MATTER.exec(source) ?? [];
  const labels = ["tags", "keywords"].map((name) => field(frontMatter, name).replace(/^(?=.)/, `${name}: `));
  const lead = [field(frontMatter, "description"), ...labels].filter(Boolean).map((line) => `${line}\n\n`);
  const text = cleanProse(lead.join("") + clean(source.slice(block.length)));
  return { text, headings: headingsOf(text), title: field(frontMatter, "title") || undefined };
}
