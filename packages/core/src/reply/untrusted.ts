// Marks third-party text as data. A reply's own structure starts at column 0, and this text never does.

const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;
const BREAKS_AND_TABS = /[\t\n\v\f\r\u0085\u2028\u2029]+/g;
// Joiners and variation selectors shape emoji and Persian, so only a run too long for that is dropped.
const INVISIBLE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour code goes whole.
  /\u001b\[[\d;]{0,40}m|(?![\t\n\v\f\r\u0085])\p{Cc}|[\u00ad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u3164\ufeff\ufff9-\ufffb\u{e0000}-\u{e007f}]|(?:\p{Join_Control}|\p{Variation_Selector}){3,}/gu;
const UNPRINTABLE = /[\p{Cc}\p{Cf}\u2028\u2029]/gu;
// Such as `> a`, `== a`, `denied: a`, or space at either end.
const LOOKS_LIKE_MARKUP = /^(?:["\s]|More:|[^\p{L}\p{N}\s]+ |[a-z_]+: )|\s$/u;

/** A title, a name or any other short field, made safe to put inside a row. */
export function oneLine(text: string): string {
  return text.replace(INVISIBLE, "").replace(BREAKS_AND_TABS, " ").trim();
}

/** A file name or id that must be passed back exactly: unchanged, or a JSON string if it hides anything. */
export function exactName(name: string): string {
  if (name.search(UNPRINTABLE) < 0 && !LOOKS_LIKE_MARKUP.test(name)) return name;
  return JSON.stringify(name).replace(UNPRINTABLE, escapeUnits);
}

/** The inverse of `exactName`, for arguments. */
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

/** Someone's Markdown, without what is hidden in it, with each line behind `> `. */
export function quote(markdown: string, options?: ProseOptions): string {
  const text = cleanProse(markdown, options)
    .trimEnd()
    .replace(/^(?:[ \t]*\r?\n)+/, "");
  return text && quoteVerbatim(text);
}

/** Code or log lines behind `> `, otherwise unchanged. */
export function quoteVerbatim(text: string): string {
  return text
    .split(LINE_BREAK)
    .map((line) => (line ? `> ${line}` : ">"))
    .join("\n");
}

/** Drops invisible characters and HTML comments from Markdown, and leaves its code as it is. */
export function cleanProse(markdown: string, { html = true }: ProseOptions = {}): string {
  if (!markdown.includes("<!--") && markdown.search(INVISIBLE) < 0) return markdown;
  const opener = /^([ \t>]*)(`{3,}(?=[^`\n]*$)|~{3,})|^( {4}|\t)(?=[ \t]*\S)|(<!--)|\\[`<\\]|(`+)/gm;
  const lastCommentEnd = markdown.lastIndexOf("-->");
  let clean = "";
  let proseStart = 0;
  for (let match = opener.exec(markdown); match; match = opener.exec(markdown)) {
    const [, margin = "", fence, indent, comment, ticks] = match;
    if (comment && !html) continue;
    const from = opener.lastIndex;
    let end = -1;
    if (fence) end = fenceEnd(markdown, fence, margin.includes(">"), from);
    else if (indent && startsIndentedCode(markdown, match.index))
      end = endOf(/\n(?! {4}|\t|\r?\n)|$/g, markdown, from);
    else if (ticks) end = codeSpanEnd(markdown, ticks, from);
    else if (comment && lastCommentEnd >= from - 2) end = markdown.indexOf("-->", from - 2) + 3;
    // One that starts a line and is never closed hides the rest of the page.
    else if (comment && /(?:^|\n) {0,3}$/.test(markdown.slice(Math.max(0, match.index - 4), match.index)))
      end = markdown.length;
    if (end < 0) continue;
    clean += markdown.slice(proseStart, match.index).replace(INVISIBLE, "");
    if (!comment) clean += markdown.slice(match.index, end);
    proseStart = opener.lastIndex = end;
  }
  return clean + markdown.slice(proseStart).replace(INVISIBLE, "");
}

/** A fence inside a quote also ends where the quote does. */
function fenceEnd(text: string, fence: string, quoted: boolean, from: number): number {
  const closer = `^[ \\t>]*${fence[0]}{${fence.length},}[ \\t]*$`;
  return endOf(new RegExp(`${closer}|${quoted ? "\\n(?! {0,3}>)|" : ""}(?![\\s\\S])`, "gm"), text, from);
}

/** Indentation is code after a blank line, unless it continues a list item. */
function startsIndentedCode(text: string, at: number): boolean {
  let end = at;
  while (end > 0 && /\s/.test(text[end - 1] as string)) end--;
  if (end === 0) return true;
  const lineBefore = text.slice(text.lastIndexOf("\n", end - 1) + 1, end);
  return /\n.*\n/s.test(text.slice(end, at)) && !/^(?:\s|[-+*] |\d+[.)] )/.test(lineBefore);
}

function endOf(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  pattern.test(text);
  return pattern.lastIndex;
}

// Bounds the look-ahead, so that unmatched backticks cannot make the scan quadratic.
const MAX_CODE_SPAN = 2000;

function codeSpanEnd(text: string, ticks: string, from: number): number {
  for (const run of text.slice(from, from + MAX_CODE_SPAN).matchAll(/`+|\n[ \t\r]*\n|\n {0,3}<!--/g)) {
    if (run[0] === ticks) return from + run.index + ticks.length;
    if (run[0].startsWith("\n")) break;
  }
  return -1;
}
