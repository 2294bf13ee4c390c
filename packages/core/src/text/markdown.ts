import { createRequire } from "node:module";
import type { MarkdownIt, MarkdownItOptions, Token } from "markdown-it";

export type { MarkdownIt as MarkdownParser, Token as MarkdownToken };

/** Makes a CommonMark parser with GitHub's tables and strikethrough. The caller may add rules to it. */
export function markdownParser(options: MarkdownItOptions = {}): MarkdownIt {
  const library: typeof import("./markdown-it.ts") = createRequire(import.meta.url)("#markdown");
  const parser = new library.MarkdownIt({ html: true, ...options });
  // Nothing is rendered here, so every link must be seen, whatever its scheme.
  parser.validateLink = () => true;
  return parser;
}

let blockParser: MarkdownIt | undefined;

/** Parses only the blocks of a text, which is several times faster. A token's `map` gives its lines. */
export function markdownBlocks(markdown: string, env = {}): Token[] {
  blockParser ??= markdownParser().disable("inline");
  return blockParser.parse(markdown, env);
}

export type TokenType = "code" | "html" | "prose";

const TYPES: Readonly<Record<string, TokenType>> = {
  fence: "code",
  code_block: "code",
  code_inline: "code",
  html_block: "html",
  html_inline: "html",
};

// Noncharacters, which Unicode reserves for a program's own use.
const MARK = /\ufdd0(\d+)\ufdd1/g;
// A comment, or the start of a tag up to its last quoted attribute.
const COMMENT_OR_ATTRIBUTES = /(<!--.*?(?:-->|$))|<[a-z](?:[^<>"']*=\s*(?:"[^"]*"|'[^']*')){1,100}/gis;

/**
 * Says whether each offset lies in code, HTML or prose. An attribute's value counts as prose, since `<!--` starts
 * no comment there. Offsets ascend, and each must follow a character that is not white space.
 * The parser keeps no positions within a line, so a mark is put at each and looked for.
 */
export function tokenTypesAt(markdown: string, offsets: readonly number[]): TokenType[] {
  const types = offsets.map((): TokenType => "prose");
  if (offsets.length === 0 || !/[`<\t]|~~~| {4}/.test(markdown)) return types;
  const text = markdown.replaceAll("\ufdd0", "\ufffd");
  const pieces = offsets.map(
    (offset, index) => `${text.slice(offsets[index - 1], offset)}\ufdd0${index}\ufdd1`,
  );
  const env = {};
  const visit = ({ type, content, children }: Token) => {
    if (!content.includes("\ufdd0")) return;
    const inner = children ?? [];
    if (type === "inline") blockParser?.inline.parse(content, blockParser, env, inner);
    const known = TYPES[type];
    const marked = known === "html" ? content.replace(COMMENT_OR_ATTRIBUTES, "$1") : content;
    if (known) for (const [, index] of marked.matchAll(MARK)) types[Number(index)] = known;
    else inner.forEach(visit);
  };
  markdownBlocks(pieces.join("") + text.slice(offsets.at(-1)), env).forEach(visit);
  return types;
}
