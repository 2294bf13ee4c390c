import { type MarkdownParser, markdownParser } from "../../text/markdown.ts";
import type { Converted } from "../converted.ts";
import { JsxScanner, stringValue, type Tag } from "./jsx.ts";
import { splitFrontMatter } from "./markdown.ts";
import { codeSpan, fenced, mark, oneLine, subscript, superscript } from "./marks.ts";

const CODE_SPAN = /(?<!`)(`+)(?!`)[^\n]{1,1000}?(?<!`)\1(?!`)/.source;
const STATEMENT =
  /^(?:import\s+(?:["'{*]|[\w$]+(?:,|\s+from\s))|export\s+(?:const|let|default|function|async|[{*]))/.source;
const SYNTAX = new RegExp(`${CODE_SPAN}|\\\\.|${STATEMENT}|<(?=[A-Za-z/>])|\\{|\\n`, "gm");

/** Attributes whose value is shown as it is, and those that a reader never sees. Others are shown with their name. */
const TEXT_ATTRIBUTE = /^(?:title|label|name|description|alt|path|text|caption|summary|question|answer)$/;
const STYLE_ATTRIBUTE =
  /^(?:class(?:Name)?|style|id|key|icon\w*|color|variant|size|width|height|cols|columns|align|frame|target|rel|lang(?:uage)?|groupId|syncKey|slot|on[A-Z]\w*|(?:data|aria)-.*|client:.*)$/;
const CLOSING_TEXT: Record<string, string> = { td: "|", th: "|", code: "`", del: "~~", s: "~~" };
const OPENING_TEXT: Record<string, string> = { tr: "|", li: "- ", br: " ", code: "`", del: "~~", s: "~~" };

/** Components whose name is itself a word for the reader. */
const CALLOUT = /^(?:Note|Tip|Info|Warning|Caution|Danger|Important|Deprecated)$/;

/** Prose, or prose and then a block of code. */
type Shown = string | { before: string; code: string };

/** Shows code that holds data, such as a list of options. A function or a bare name shows nothing. */
function dataText(source: string): string | undefined {
  const isData =
    /^(?:[[{<]|-?\d|true$|false$)/.test(source) || (/["'`]/.test(source) && !source.includes("=>"));
  return isData ? codeSpan(oneLine(source)) : undefined;
}

let fenceParser: MarkdownParser | undefined;

/** Maps where each fenced block starts to where it ends. MDX has no indented code and no HTML blocks. */
function fencesOf(text: string): Map<number, number> {
  fenceParser ??= markdownParser({ html: false }).disable(["code", "inline"]);
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const offset = (line: number) => (starts[line] ?? text.length + 1) - 1;
  // Inside a tag, a fence may be indented to any depth.
  const fences = fenceParser
    .parse(text.replace(/^(?: {4}| {0,3}\t)[ \t]*/gm, "   "), {})
    .filter(({ type }) => type === "fence");
  return new Map(fences.flatMap(({ map }) => (map ? [[offset(map[0]) + 1, offset(map[1])]] : [])));
}

/** Removes imports, exports, comments and tags, and keeps what they would show. */
class MdxReader {
  /** Files whose content the page shows. */
  readonly included = new Set<string>();
  readonly #constants = new Map<string, string>();
  readonly #text: string;
  readonly #scanner: JsxScanner;

  constructor(text: string) {
    this.#text = text;
    this.#scanner = new JsxScanner(text);
  }

  read(): string {
    const text = this.#text;
    const fences = fencesOf(text);
    const syntax = new RegExp(SYNTAX);
    const pieces: string[] = [];
    let prose = "";
    const endProse = () => {
      pieces.push(prose.replace(/^[ \t]+$/gm, "").replace(/\n{3,}/g, "\n\n"));
      prose = "";
    };
    for (let at = 0; at < text.length; ) {
      const fenceEnd = fences.get(at);
      if (fenceEnd) {
        endProse();
        pieces.push(text.slice(at, fenceEnd));
        at = fenceEnd;
      }
      syntax.lastIndex = at;
      const { 0: found = "", index = text.length } = syntax.exec(text) ?? {};
      const [shown, end] = this.#syntax(found, index) ?? [found, index + found.length];
      prose += text.slice(at, index);
      at = end;
      if (typeof shown === "string") prose += shown;
      else {
        prose += `${shown.before}\n\n`;
        endProse();
        pieces.push(shown.code);
        prose = "\n\n";
      }
    }
    endProse();
    return pieces.join("").trim();
  }

  /** What the syntax at an offset shows, and where it ends. Nothing, if it is only text. */
  #syntax(found: string, at: number): [Shown, number] | undefined {
    const text = this.#text;
    if (/^(?:im|ex)port/.test(found)) {
      const end = this.#scanner.expressionEnd(at, "\n\n");
      return end === undefined ? undefined : [this.#statements(text.slice(at, end)), end];
    }
    if (found === "{") {
      const end = this.#scanner.expressionEnd(at + 1, "}");
      if (end === undefined) return undefined;
      const source = text.slice(at + 1, end).trim();
      // A comment that starts with `#` names the heading that it follows.
      const value = /^\/\*(?! ?#[\w.:-]+ ?\*\/).*\*\/$/s.test(source) ? "" : this.#value(source);
      if (value === undefined) return undefined;
      // A string of several lines is how a page hands code to a component.
      return [
        value.trim().includes("\n") ? { before: "", code: fenced(value.replace(/^\n+/, "")) } : value,
        end + 1,
      ];
    }
    const tag = found === "<" ? this.#scanner.tag(at) : undefined;
    if (!tag) return undefined;
    const script = /^<(su[pb])>([^<>\n]*)<\/\1>/.exec(text.slice(at, at + 200));
    if (script)
      return [(script[1] === "sup" ? superscript : subscript)(script[2] ?? ""), at + script[0].length];
    return [this.#tag(tag), tag.end];
  }

  #statements(source: string): string {
    for (const [, file = ""] of source.matchAll(
      /\sfrom\s+["']([^"'\n]+(?:\.mdx?|\?raw)|!+raw-loader![^"'\n]+)["']/g,
    ))
      this.included.add(file);
    for (const statement of source.split(/^(?=export |import )/m)) {
      const [, name, literal = ""] = /^export const ([\w$]+) *=(.*)/s.exec(statement) ?? [];
      const code = literal.trim().replace(/;$/, "");
      const value = stringValue(code) ?? dataText(code);
      if (name && value !== undefined) this.#constants.set(name, value);
    }
    return "";
  }

  #value(source: string): string | undefined {
    return stringValue(source) ?? this.#constants.get(source);
  }

  #tag({ name, closing, attributes }: Tag): Shown {
    const own = (table: Record<string, string>) => (Object.hasOwn(table, name) ? (table[name] ?? "") : "");
    if (closing) return own(CLOSING_TEXT);
    if (/^h[1-6]$/.test(name)) return `${"#".repeat(Number(name[1]))} `;
    const values = new Map(
      attributes.flatMap(({ key, source }) => {
        const shown = source === undefined ? "" : (this.#value(source) ?? dataText(source));
        return shown === undefined ? [] : [[key, shown]];
      }),
    );
    if (/^(?:img|Image)$/.test(name)) return mark("picture", values.get("alt"));
    const code = values.get("code");
    values.delete("code");
    // A tab's value only identifies it, if it has a label too.
    if (values.has("label")) values.delete("value");
    const shown = [...values].map(([key, value]) => {
      if (STYLE_ATTRIBUTE.test(key)) return "";
      if (TEXT_ATTRIBUTE.test(key) || (key === "value" && name.includes("Tab"))) return value && `${value} `;
      if (/^[a-z]/.test(name) && !/^(?:href|src|hidden)$/.test(key)) return "";
      return value ? `${key}: ${value} ` : `(${key}) `;
    });
    const before = (CALLOUT.test(name) ? `${name}: ` : own(OPENING_TEXT)) + shown.join("");
    const language = /^[\w+#-]*/.exec(values.get("lang") ?? values.get("language") ?? "")?.[0];
    return code ? { before, code: fenced(code.replace(/^\n+/, ""), language) } : before;
  }
}

export function convertMdx(source: string): Converted {
  const { title, lead, body } = splitFrontMatter(source);
  const reader = new MdxReader(body);
  const markdown = lead + reader.read();
  const omissions = [...reader.included].map((file) => ({
    what: `the import ${file}`,
    why: "which is a file of its own",
    how: "Read it separately",
  }));
  return { markdown, title, parts: [], omissions };
}
