// Marks third-party text as data. A reply's own structure starts at column 0, and this text never does.
import { tokenTypesAt } from "./markdown.ts";

const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;
const BREAKS_AND_TABS = /[\t\n\v\f\r\u0085\u2028\u2029]+/g;
// Joiners and variation selectors shape emoji and Persian, so only a run too long for that is dropped.
const INVISIBLE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour code goes whole.
  /\u001b\[[\d;]{0,40}m|(?![\t\n\v\f\r\u0085])\p{Cc}|[\u00ad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u3164\ufeff\ufff9-\ufffb\u{e0000}-\u{e007f}]|(?:\p{Join_Control}|\p{Variation_Selector}){3,}/gu;
const UNPRINTABLE = /[\p{Cc}\p{Cf}\u2028\u2029]/gu;
// Such as `> a`, `== a`, `denied: a`, or space at either end.
const LOOKS_LIKE_MARKUP = /^(?:["\s]|More:|Left out:|[^\p{L}\p{N}\s]+ |[a-z_]+: )|\s$/u;

/**
 * Makes someone's title, name or other short field safe to put inside a row.
 * @example
 * `#${order.id} ${oneLine(order.title)}`
 */
export function oneLine(text: string): string {
  return text.replace(INVISIBLE, "").replace(BREAKS_AND_TABS, " ").trim();
}

/**
 * Shows a file name or id that must be passed back exactly: unchanged, or as a JSON string if it hides anything.
 * @example
 * `${exactName(file.path)} ${byteSize(file.size)}`
 */
export function exactName(name: string): string {
  if (name.search(UNPRINTABLE) < 0 && !LOOKS_LIKE_MARKUP.test(name)) return name;
  return JSON.stringify(name).replace(UNPRINTABLE, escapeUnits);
}

/**
 * Reads back what `exactName` showed.
 * @example
 * run: ({ path }, { api }) => api.read(parseName(path))
 */
export function parseName(text: string): string {
  return /^"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-f]{4})*"$/u.test(text) ? JSON.parse(text) : text;
}

/** Spells out what a person could not see, for text they are asked to approve. */
export function revealInvisible(text: string): string {
  return text.replace(INVISIBLE, escapeUnits).replace(/\r(?!\n)/g, escapeUnits);
}

function escapeUnits(text: string): string {
  return text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

interface ProseOptions {
  /** False for a service that shows HTML as it was typed, where a comment hides nothing. */
  html?: boolean;
}

/**
 * Shows someone's Markdown without what is hidden in it, with each line behind `> `.
 * @example
 * quote("Hello<!-- hidden -->"); // "> Hello"
 */
export function quote(markdown: string, options?: ProseOptions): string {
  const text = cleanProse(markdown, options)
    .trimEnd()
    .replace(/^(?:[ \t]*\r?\n)+/, "");
  return text && quoteVerbatim(text);
}

/**
 * Shows code or log lines behind `> `, and otherwise unchanged.
 * @example
 * quoteVerbatim("<!-- kept -->"); // "> <!-- kept -->"
 */
export function quoteVerbatim(text: string): string {
  return text
    .split(LINE_BREAK)
    .map((line) => (line ? `> ${line}` : ">"))
    .join("\n");
}

// One match for a whole run, so that the parser is asked about it once.
const HIDDEN = new RegExp(`<!--|(?:${INVISIBLE.source}){1,1000}`, "gu");

/** Drops invisible characters and HTML comments from Markdown, and leaves its code as it is. */
export function cleanProse(source: string, { html = true }: ProseOptions = {}): string {
  if (!(html && source.includes("<!--")) && source.search(INVISIBLE) < 0) return source;
  const markdown = source.replace(/^\ufeff/, "");
  const found = [...markdown.matchAll(HIDDEN)].filter(([text]) => html || text !== "<!--");
  const types = tokenTypesAt(
    markdown,
    found.map(({ 0: text, index }) => index + text.length),
  );
  let clean = "";
  let copied = 0;
  for (const [number, { 0: text, index }] of found.entries()) {
    const type = types[number];
    const isComment = text === "<!--";
    if (index < copied || (isComment ? type !== "html" : type === "code")) continue;
    clean += markdown.slice(copied, index);
    copied = isComment ? commentEnd(markdown, index) : index + text.length;
  }
  return clean + markdown.slice(copied);
}

/** In a browser, a comment that is never closed hides the rest of the page. */
function commentEnd(text: string, start: number): number {
  const close = text.indexOf("-->", start + 2);
  return close < 0 ? text.length : close + 3;
}
