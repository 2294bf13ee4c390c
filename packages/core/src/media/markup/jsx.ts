// Finds where JSX tags and expressions end. MDX's own compiler refuses a whole page for one stray `<` or `{`.

export interface Tag {
  name: string;
  closing: boolean;
  /** `source` is a quoted string, or the code between braces. */
  attributes: { key: string; source: string | undefined }[];
  end: number;
}

/** These bound the search for ends that never come. Code that is past them stays in the text as it is. */
const MAX_EXPRESSION_LENGTH = 100_000;
const MAX_FAILURES = 200;

const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/s;
const WHOLE_STRING = new RegExp(`^(?:${STRING.source})$`, "s");
const TOKEN = new RegExp(`${STRING.source}|\\\\.|/\\*.*?(?:\\*/|$)|[{}]|\\n\\n|\\n?$`, "gs");
const MAX_DEPTH = 32;

/** The value of code that is one string or template literal. */
export function stringValue(source: string): string | undefined {
  if (!WHOLE_STRING.test(source)) return undefined;
  return source
    .slice(1, -1)
    .replace(/\\([nt\\"'`$])/g, (_, sign: string) => ({ n: "\n", t: "\t" })[sign] ?? sign);
}

const TAG_START = /<(\/?)([A-Za-z][\w.-]*|(?=>))/y;
const ATTRIBUTE = /\s*(?:(\/?>)|\{\.\.\.[\w.]+\}|(?<=\s)([\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\{)))?)/y;

export class JsxScanner {
  readonly #text: string;
  #failures = 0;

  constructor(text: string) {
    this.#text = text;
  }

  /** Finds the `}` or blank line that ends the code at an offset, outside its strings, comments and inner braces. */
  expressionEnd(start: number, stop: "}" | "\n\n"): number | undefined {
    if (this.#failures > MAX_FAILURES) return undefined;
    const text = this.#text;
    let depth = 0;
    for (const { 0: token, index } of text.slice(start, start + MAX_EXPRESSION_LENGTH).matchAll(TOKEN)) {
      const last = stop === "\n\n" && !token.trim() && start + index + token.length === text.length;
      if (depth === 0 && (token === stop || last)) return start + index;
      if (token === "{") depth++;
      if (token === "}") depth--;
      if (depth < 0 || depth > MAX_DEPTH) break;
    }
    this.#failures++;
    return undefined;
  }

  tag(start: number): Tag | undefined {
    const text = this.#text;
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
        const end = this.expressionEnd(at, "}");
        if (end === undefined) return undefined;
        source = text.slice(at, end).trim();
        at = end + 1;
      }
      if (key) attributes.push({ key, source });
    }
  }
}
