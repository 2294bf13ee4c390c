import { type MarkdownParser, type MarkdownToken, markdownParser } from "@ferrule/core/text";
import type { Heading, Span } from "./document.ts";

const MAX_HEADING = 1000;
const EXPLICIT_ID = /\{(?:#|\/\* ?#)([\w.:-]+) ?(?:\*\/)?\}\s*$|<a (?:name|id)="([^"]+)"/;
const ANCHOR_LINE = /^<a (?:name|id)="([^"]+)" ?(?:\/>|><\/a>)\s*$/;
// Any other tag may be a placeholder, such as `<name>`, or may change the meaning, as `<sup>` does.
const LAYOUT_TAG = /^<\/?(?:a|br|div|span|img|p|kbd|b|em|strong|code|details|summary)[\s/>]/;
const MAY_HAVE_MARKUP = /[\\<&]|\*\*|\]\(/;

let cached: MarkdownParser | undefined;

function parser(): MarkdownParser {
  if (cached) return cached;
  // Tables and line breaks stay as they were written. Inline text is parsed only on request.
  cached = markdownParser().disable(["table", "newline", "strikethrough"]);
  cached.core.ruler.enableOnly(["block"]);
  cached.normalizeLink = (url) => url;
  return cached;
}

/** Finds the headings and code blocks of Markdown that has `\n` line ends. */
export function markdownStructure(text: string): { headings: Heading[]; code: Span[] } {
  const lineStarts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lineStarts.push(at + 1);
  const headings: Heading[] = [];
  const code: Span[] = [];
  const tokens = parser().parse(text, {});
  for (const [index, { type, tag, map, level }] of tokens.entries()) {
    if (!map) continue;
    const start = lineStarts[map[0]] as number;
    if (type === "fence" || type === "code_block") code.push([start, lineStarts[map[1]] ?? text.length]);
    if (type !== "heading_open" || level > 0) continue;
    const line = (tokens[index + 1] as MarkdownToken).content;
    // A table above a rule parses as a heading.
    if (line.length > MAX_HEADING || text[start] === "|") continue;
    const [id = "", braced, tagged] = EXPLICIT_ID.exec(line) ?? [];
    const title = withoutMarkup(braced ? line.replace(id, "") : line)
      .replaceAll("`", "")
      .trim();
    const below = ANCHOR_LINE.exec(text.slice(lineStarts[map[1]] ?? text.length, lineStarts[map[1] + 1]));
    const above = ANCHOR_LINE.exec(text.slice(lineStarts[Math.max(0, map[0] - 2)], start).trim());
    const alias = braced ?? tagged ?? below?.[1] ?? above?.[1];
    if (title) headings.push({ level: Number(tag[1]), title, start, alias });
  }
  return { headings, code };
}

/** Rewrites the prose and the code blocks of a text, each with its own function. */
export function mapSpans(
  text: string,
  code: readonly Span[],
  changeProse: (prose: string) => string,
  changeCode = (block: string) => block,
): string {
  let result = "";
  let copied = 0;
  for (const [start, end] of code) {
    result += changeProse(text.slice(copied, start)) + changeCode(text.slice(start, end));
    copied = end;
  }
  return result + changeProse(text.slice(copied));
}

/** Removes link targets, escapes, bold marks and layout tags from prose. */
export function withoutMarkup(prose: string): string {
  return prose
    .split("\n\n")
    .map((paragraph) => {
      if (!MAY_HAVE_MARKUP.test(paragraph)) return paragraph;
      const tokens: MarkdownToken[] = [];
      parser().inline.parse(paragraph, parser(), {}, tokens);
      return visibleText(tokens);
    })
    .join("\n\n");
}

function visibleText(tokens: readonly MarkdownToken[]): string {
  let text = "";
  const closers: string[] = [];
  for (const { type, content, markup, children } of tokens) {
    // Without its backslash, this would split a table's cell.
    if (markup === "\\|") text += markup;
    else if (type === "text" || type === "text_special") text += content;
    else if (type === "code_inline") text += markup + content + markup;
    else if (type === "image") text += visibleText(children ?? []);
    else if (type === "hardbreak") text += "\n";
    else if (type === "html_inline")
      text += /^<br\b/.test(content) ? " " : LAYOUT_TAG.test(content) ? "" : content;
    else if (type === "em_open" || type === "strong_open") {
      // `__init__` and `2**8` are likelier to be code than emphasis.
      const kept = markup === "**" && !/\w/.test(text.slice(-1)) ? "" : markup;
      closers.push(kept);
      text += kept;
    } else if (type === "em_close" || type === "strong_close") text += closers.pop();
  }
  return text;
}
