import { type MarkdownParser, type MarkdownToken, markdownParser } from "@ferrule/core/text";

type InlineRule = Parameters<MarkdownParser["inline"]["ruler"]["push"]>[1];
type InlineState = Parameters<InlineRule>[0];

export interface Markdown {
  tokens: MarkdownToken[];
  lines: string[];
}

const SAFE_URL = /^(?:https?:\/\/|mailto:|tel:)[^\s<>|]+$/i;

/** Makes an inline rule from a sticky pattern, and a function that adds the tokens for a match. */
function rule(pattern: RegExp, add: (state: InlineState, match: RegExpExecArray) => void): InlineRule {
  return (state, silent) => {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    const end = pattern.lastIndex;
    if (!match || end > state.posMax) return false;
    if (!silent) add(state, match);
    state.pos = end;
    return true;
  };
}

/** Slack's own form of a link, `<https://example.com|label>`, which models often write. */
const slackLink = rule(
  /<((?:https?:\/\/|mailto:)[^\s<>|]+)\|([^<>\n]+)>/y,
  (state, [, url = "", label = ""]) => {
    state.push("link_open", "a", 1).attrSet("href", url);
    state.push("text", "", 0).content = label;
    state.push("link_close", "a", -1);
  },
);

/** Markdown would make `__init__` a bold "init". */
const pythonName = rule(/__[a-z_]{1,80}__/y, (state, [name]) => {
  state.pending += name;
});

/** Slack and GitHub strike text through with one tilde too. */
const singleTilde = rule(/(?<!~)~(?!\s)[^~\n]+(?<!\s)~(?!~)/y, (state, [text]) => {
  const { pos, posMax } = state;
  state.push("s_open", "s", 1);
  Object.assign(state, { pos: pos + 1, posMax: pos + text.length - 1 });
  state.md.inline.tokenize(state);
  state.posMax = posMax;
  state.push("s_close", "s", -1);
});

function createParser(): MarkdownParser {
  // Slack shows no HTML, so tags, entities and indentation stay as they were written.
  const parser = markdownParser({ html: false, linkify: true }).disable(["entity", "newline", "text_join"]);
  parser.linkify.set({ fuzzyLink: true });
  parser.validateLink = (url) => SAFE_URL.test(url);
  parser.normalizeLink = parser.normalizeLinkText = (url) => url;
  for (const [name, added] of Object.entries({ slackLink, pythonName, singleTilde }))
    parser.inline.ruler.before("strikethrough", name, added);
  // `[1]: https://…` would vanish, which is right only if a link uses it.
  parser.core.ruler.at("strip_references", ({ tokens, src, env }) => {
    const [lines, lower] = [src.split("\n"), src.toLowerCase()];
    for (const token of tokens.filter(({ type }) => type === "reference_definition")) {
      const content = lines
        .slice(...(token.map ?? []))
        .join("\n")
        .replace(/^[^[]*/, "");
      const label = content.slice(0, content.indexOf("]:") + 1).toLowerCase();
      if (lower.indexOf(label) !== lower.lastIndexOf(label)) continue;
      delete env.references?.[String(token.meta?.label)];
      Object.assign(token, { type: "inline", content, children: [] });
    }
  });
  return parser;
}

let parser: MarkdownParser | undefined;

export function parseMarkdown(markdown: string): Markdown {
  parser ??= createParser();
  const text = markdown.replace(/^\ufeff/, "");
  return { tokens: parser.parse(text, {}), lines: text.split(/\r\n?|\n/) };
}
