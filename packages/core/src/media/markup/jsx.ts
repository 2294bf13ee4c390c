// Finds where JSX tags and expressions end. MDX's own compiler refuses a whole page for one stray `<` or `{`.

export interface Tag {
  name: string;
  closing: boolean;
  /** `source` is a quoted string, or the code between braces. */
  attributes: { key: string; source: string | undefined }[];
  end: number;
}

/** Bounds the search for an end that may never come. */
const MAX_EXPRESSION_LENGTH = 20_000;

const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/s;
const WHOLE_STRING = new RegExp(`^(?:${STRING.source})$`, "s");
const TOKEN = new RegExp(`${STRING.source}|/\\*.*?\\*/|[{}]|\\n\\n|\\n?$`, "gs");
const MAX_DEPTH = 32;

/** Finds the `}` or blank line that ends the code at an offset, outside its strings, comments and inner braces. */
export function readExpression(text: string, start: number, stop: "}" | "\n\n"): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start, start + MAX_EXPRESSION_LENGTH).matchAll(TOKEN)) {
    const last = stop === "\n\n" && !token.trim() && start + index + token.length === text.length;
    if (depth === 0 && (token === stop || last)) return start + index;
    if (token === "{") depth++;
    if (token === "}") depth--;
    if (depth < 0 || depth > MAX_DEPTH) break;
  }
  return undefined;
}

/** The value of code that is one string or template literal. */
export function stringValue(source: string): string | undefined {
  if (!WHOLE_STRING.test(source)) return undefined;
  return source
    .slice(1, -1)
    .replace(/\\([nt\\"'`$])/g, (_, sign: string) => ({ n: "\n", t: "\t" })[sign] ?? sign);
}

const TAG_START = /<(\/?)([A-Za-z][\w.-]*|(?=>))/y;
const ATTRIBUTE = /\s*(?:(\/?>)|\{\.\.\.[\w.]+\}|(?<=\s)([\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\{)))?)/y;

export function readTag(text: string, start: number): Tag | undefined {
  TAG_START.lastIndex = start;
  const [opening, slash, name = ""] = TAG_START.exec(text) ?? [];
  if (!opening) return undefined;
  const attributes: Tag["attributes"] = [];
  for (let at = start + opening.length; ; ) {
    ATTRIBUTE.lastIndex = at;
    const [found, close, key, double, single, brace] = ATTRIBUTE.exec(text) ?? [];
    if (!found) return undefined;
    at += found.length;
    if (close) return { name, closing: !!slash, attributes, end: at };
    const quoted = double ?? single;
    let source = quoted === undefined ? undefined : `\`${quoted.replace(/[\\`]/g, "\\$&")}\``;
    if (brace) {
      const end = readExpression(text, at, "}");
      if (end === undefined) return undefined;
      source = text.slice(at, end).trim();
      at = end + 1;
    }
    if (key) attributes.push({ key, source });
  }
}
