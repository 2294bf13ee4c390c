import type { Converted } from "../converted.ts";
import { oneLine } from "./marks.ts";

const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?=(?:#.*\n|\n)*(?:["']?[\p{L}\p{N}_][\p{L}\p{N}_ .-]*["']? *[:=]|\[[\w.]+\]\n))([\s\S]*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/u;

/** Fields that only tell a site generator how to draw the page. */
const LAYOUT_FIELD =
  /^(?:layout|template|sidebar\w*|nav_order|toc\w*|tableOfContents|hide_\w+|pagination_\w+|editUrl|custom_edit_url|cssclass(?:es)?)$/;

function unquoted(value: string): string {
  const text = oneLine(value.replace(/^ *[>|][+-]?\n/, ""));
  const [, double, single] = /^(?:"((?:\\.|[^"\\])*)"|'((?:''|[^'])*)')(?: #.*)?$/.exec(text) ?? [];
  return double?.replace(/\\(["\\])/g, "$1") ?? single?.replaceAll("''", "'") ?? text;
}

/** Splits off YAML or TOML front matter. Its fields, apart from the title, become the first lines of the text. */
export function splitFrontMatter(source: string): { title: string | undefined; lead: string; body: string } {
  const [block = "", , frontMatter = ""] = FRONT_MATTER.exec(source) ?? [];
  let title: string | undefined;
  const fields = frontMatter.split(/\n(?=[^\s-])/).flatMap((field) => {
    const [, key = "", value = ""] = /^["']?([\w-]+)["']? *[:=](.*)/s.exec(field) ?? [];
    if (LAYOUT_FIELD.test(key) || field.startsWith("#")) return [];
    if (title === undefined && key.toLowerCase() === "title") {
      title = unquoted(value);
      return [];
    }
    // On one line, nothing in a value can become a heading or a fence.
    return oneLine(key ? `${key}: ${unquoted(value)}` : field) || [];
  });
  const lead = fields.length ? `${fields.join("\n")}\n\n` : "";
  return { title: title || undefined, lead, body: source.slice(block.length) };
}

/** Reads Markdown whose lines end in `\n`. Only its front matter changes. */
export function convertMarkdown(source: string): Converted {
  const { title, lead, body } = splitFrontMatter(source);
  return { markdown: lead + body, title, parts: [], omissions: [] };
}
