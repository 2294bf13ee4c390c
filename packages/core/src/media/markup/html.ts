import type { Converted } from "../converted.ts";
import {
  attribute,
  childElements,
  descendants,
  type HtmlElement,
  type HtmlNode,
  isElement,
  parseHtml,
  textContent,
} from "./dom.ts";
import {
  codeSpan,
  escapeBlocks,
  fenced,
  link,
  mark,
  markBlock,
  oneLine,
  struck,
  subscript,
  superscript,
  withinSpace,
} from "./marks.ts";
import { mathText } from "./math.ts";
import { numeral } from "./numeral.ts";
import { hidesText, styleReader, styleValue } from "./style.ts";
import { markdownTable, placeCells } from "./table.ts";

const BLOCK =
  /^(?:address|article|aside|blockquote|body|caption|center|d[dlt]|details|dialog|div|fieldset|figcaption|figure|footer|form|h[1-6]|header|hgroup|hr|legend|li|main|menu|nav|[ou]l|p|pre|section|summary|table|tbody|t[dhr]|tfoot|thead)$/;
const UNSEEN = /^(?:head|title|script|style|template|datalist|rp|colgroup)$/;
/** Classes of what documentation sites add around the text: permalinks, line numbers, a second copy of an equation. */
const DECORATION = /(?:^|\s)(?:headerlink|hash-link|linenos?|line-numbers-rows|gutter|katex-html)(?:\s|$)/;

const has = (element: HtmlElement, name: string) => attribute(element, name) !== undefined;

function isUnseen(element: HtmlElement): boolean {
  if (UNSEEN.test(element.tagName) || DECORATION.test(attribute(element, "class") ?? "")) return true;
  return (
    element.tagName === "button" &&
    /^(?:copy|copied)?(?: code| to clipboard)?!?$/i.test(oneLine(textContent(element)))
  );
}

/** The text of a `pre` element. Highlighters put each line in a block of its own, with no line end. */
function codeOf(pre: HtmlElement): string {
  const pieces: string[] = [];
  const endLine = () => pieces.length && !pieces.at(-1)?.endsWith("\n") && pieces.push("\n");
  const visit = (node: HtmlNode) => {
    if (!isElement(node)) return void ("value" in node && pieces.push(node.value));
    if (node.tagName === "br") pieces.push("\n");
    if (isUnseen(node)) return;
    const isLine = BLOCK.test(node.tagName) && !/^t[dh]$/.test(node.tagName);
    if (isLine || /(?:^|\s)(?:code-)?line(?:\s|$)/.test(attribute(node, "class") ?? "")) endLine();
    node.childNodes.forEach(visit);
    if (isLine) endLine();
  };
  visit(pre);
  return pieces.join("").replaceAll("\u00a0", " ").replace(/^\n+/, "");
}

function languageOf(pre: HtmlElement): string {
  const hints = [pre, ...childElements(pre, /^code$/)].map(
    (element) => `${attribute(element, "class")} lang-${attribute(element, "data-language") ?? ""}`,
  );
  return /\blang(?:uage)?-([\w+#-]+)/.exec(hints.join(" "))?.[1] ?? "";
}

function controlText(control: HtmlElement): string {
  if (control.tagName === "select") {
    const options = descendants(control).filter(({ tagName }) => tagName === "option");
    const labels = options.map(
      (option) => textContent(option) + (has(option, "selected") ? " (selected)" : ""),
    );
    return mark("choice", labels.join(", "));
  }
  const type = attribute(control, "type")?.toLowerCase();
  if (type === "checkbox" || type === "radio") return has(control, "checked") ? "☑ " : "☐ ";
  const value = type === "hidden" || type === "password" ? "" : attribute(control, "value");
  return value ? mark("field", value) : "";
}

/** Writes elements as Markdown. A block's text starts and ends with a blank line, which `#children` merges. */
class HtmlWriter {
  droppedMenus = false;
  readonly #labels = new Map<string, HtmlElement>();
  readonly #hasMain: boolean;
  readonly #styleOf: (element: HtmlElement) => string;
  /** How many elements of each name enclose the one being written. */
  readonly #open = new Map<string, number>();

  constructor(elements: HtmlElement[]) {
    for (const element of elements) {
      const id = attribute(element, "id");
      if (id) this.#labels.set(id, element);
    }
    this.#hasMain = elements.some(({ tagName }) => tagName === "main");
    this.#styleOf = styleReader(elements);
  }

  #isHidden(element: HtmlElement): boolean {
    return has(element, "hidden") || hidesText(this.#styleOf(element));
  }

  /** The element that a `span` is styled to look like. */
  #lookOf(element: HtmlElement): string {
    if (element.tagName !== "span") return element.tagName;
    const style = this.#styleOf(element);
    const position = styleValue(style, "vertical-align");
    if (position === "super" || position === "sub") return position.slice(0, 3);
    return styleValue(style, "text-decoration").includes("line-through") ? "del" : "span";
  }

  #inside(...names: string[]): boolean {
    return names.some((name) => this.#open.get(name));
  }

  write(node: HtmlNode): string {
    if (!isElement(node))
      return "value" in node ? node.value.replace(/[ \t\n\r\f\u00a0]+/g, " ").replaceAll("\u00ad", "") : "";
    if (isUnseen(node)) return "";
    const { tagName } = node;
    const role = attribute(node, "role");
    const isSiteFooter = tagName === "footer" && this.#hasMain && !this.#inside("main");
    if (tagName === "nav" || role === "navigation" || isSiteFooter) {
      this.droppedMenus ||= !!textContent(node).trim();
      return "";
    }
    let text = this.#element(node);
    if (role === "tabpanel") {
      const tab = this.#labels.get(attribute(node, "aria-labelledby") ?? "");
      text = `${mark(this.#isHidden(node) ? "hidden tab" : "tab", tab && textContent(tab))}\n\n${text.trim()}`;
    } else if (this.#isHidden(node)) text = markBlock("hidden", text);
    if (BLOCK.test(tagName) || role === "tabpanel") return `\n\n${text.trim()}\n\n`;
    return /^(?:button|label)$/.test(tagName) || role === "tab" ? ` ${text} ` : text;
  }

  #children(element: HtmlElement, write = (node: HtmlNode) => this.write(node)): string {
    const { tagName } = element;
    const depth = this.#open.get(tagName) ?? 0;
    this.#open.set(tagName, depth + 1);
    let joined = "";
    let gap = "";
    for (const node of element.childNodes) {
      const text = write(node);
      const start = text.length - text.trimStart().length;
      const trimmed = text.trim();
      gap = mergedSpace(gap + text.slice(0, start));
      if (!trimmed) continue;
      const startsLine = gap.includes("\n") || (!joined && BLOCK.test(tagName));
      const isPlain = !isElement(node) || node.tagName === "span";
      joined +=
        gap +
        (startsLine && isPlain && !trimmed.includes("\n") && !this.#inside("table")
          ? escapeBlocks(trimmed)
          : trimmed);
      gap = text.slice(start + trimmed.length);
    }
    this.#open.set(tagName, depth);
    return joined + mergedSpace(gap);
  }

  #element(element: HtmlElement): string {
    const { tagName } = element;
    const inner = () => this.#children(element);
    const inline = (change: (text: string) => string) => {
      const text = inner();
      return text.trim().includes("\n") ? text : change(text);
    };
    if (/^h[1-6]$/.test(tagName)) {
      const title = oneLine(inner());
      return title && !this.#inside("table") ? `${"#".repeat(Number(tagName[1]))} ${title}` : title;
    }
    switch (this.#lookOf(element)) {
      case "br":
        return "\n";
      case "pre": {
        const code = codeOf(element);
        if (this.#inside("table")) return code.split("\n").map(codeSpan).join("\n");
        return code.trim() && fenced(code, languageOf(element));
      }
      case "code":
      case "kbd":
      case "samp":
      case "var":
      case "tt":
        return this.#inside("code", "kbd", "samp", "var", "tt") ? inner() : inline(codeSpan);
      case "b":
      case "strong":
        if (this.#inside("b", "strong", "code", "th", "h1", "h2", "h3", "h4")) return inner();
        return inline((text) => withinSpace(text, (bold) => `**${bold}**`));
      case "sup":
        return superscript(inner());
      case "sub":
        return subscript(inner());
      case "s":
      case "del":
      case "strike":
        return struck(inner());
      case "q":
        return `“${inner()}”`;
      case "rt":
        return `(${inner()})`;
      case "a": {
        const target = attribute(element, "href")?.trim() ?? "";
        const isPermalink = target.startsWith("#") && this.#inside("h1", "h2", "h3", "h4", "h5", "h6");
        if (isPermalink) return inner().replace(/^\s*[#¶§🔗]\s*$/u, "");
        if (/^(?:#?$|javascript:|data:)/i.test(target) || this.#inside("code")) return inner();
        const text = inner();
        return /\n|^#+ /.test(text.trim()) ? `${text}${mark("link", target)}\n\n` : link(text, target);
      }
      case "img": {
        // An empty `alt` says that the picture is decoration, as one that is only a link usually is.
        const alt = attribute(element, "alt");
        return alt?.trim() || (alt === undefined && !this.#inside("a")) ? mark("picture", alt) : "";
      }
      case "svg": {
        const labels = descendants(element).filter((part) => /^(?:text|foreignObject)$/.test(part.tagName));
        return labels.length ? mark("picture", labels.map(textContent).join("; ")) : "";
      }
      case "iframe":
      case "video":
      case "audio":
      case "embed":
        return mark(
          "embedded",
          attribute(element, "title") ?? attribute(element, "src")?.replace(/^data:.*/s, ""),
        );
      case "math":
        return mathText(element);
      case "input":
      case "select":
        return controlText(element);
      case "blockquote":
        return inner()
          .trim()
          .replace(/^(?=.)/gm, "> ")
          .replace(/\n(?=\n)/g, "\n>");
      case "ul":
      case "ol":
      case "menu":
        return this.#list(element);
      case "table":
        return this.#table(element);
      default:
        return inner();
    }
  }

  #list(list: HtmlElement): string {
    const step = has(list, "reversed") ? -1 : 1;
    const given = (element: HtmlElement, name: string, otherwise: number) => {
      const value = Number.parseInt(attribute(element, name) ?? "", 10);
      return Number.isNaN(value) ? otherwise : value;
    };
    let next = given(list, "start", step < 0 ? childElements(list, /^li$/).length : 1);
    const format = LIST_TYPES.get(attribute(list, "type") ?? "") ?? "decimal";
    return this.#children(list, (node) => {
      const text = this.write(node);
      if (!isElement(node) || node.tagName !== "li") return text;
      const number = given(node, "value", next);
      next = number + step;
      const marker = list.tagName === "ol" ? `${numeral(number, format)}. ` : "- ";
      const body = text.trim().replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`);
      return body && `\n${marker}${body}`;
    });
  }

  #table(table: HtmlElement): string {
    const groups = ["thead", "tbody", "tfoot"]
      .flatMap((name) => childElements(table).filter(({ tagName }) => tagName === name))
      .map((group) => ({ group, rows: childElements(group, /^tr$/) }));
    const cellsOf = (row: HtmlElement) => childElements(row, /^t[dh]$/);
    if (isLayout(table, groups.flatMap(({ rows }) => rows).map(cellsOf)))
      return this.#children({ ...table, tagName: "div" });
    const depth = this.#open.get("table") ?? 0;
    this.#open.set("table", depth + 1);
    const span = (cell: HtmlElement, name: string) => Number.parseInt(attribute(cell, name) ?? "", 10);
    const grid = groups.flatMap(({ group, rows }) =>
      placeCells(
        rows.map((row) =>
          cellsOf(row).map((cell) => {
            const text = this.write(cell).trim();
            const height = span(cell, "rowspan");
            return {
              text: this.#isHidden(row) || this.#isHidden(group) ? markBlock("hidden", text) : text,
              columns: Math.min(1000, Math.max(1, span(cell, "colspan") || 1)),
              rows: height === 0 ? rows.length : Math.max(1, height || 1),
            };
          }),
        ),
      ),
    );
    this.#open.set("table", depth);
    const caption = childElements(table, /^caption$/).map((element) => this.write(element));
    return caption.join("") + markdownTable(grid, depth > 0);
  }
}

const LIST_TYPES = new Map([
  ["a", "lowerLetter"],
  ["A", "upperLetter"],
  ["i", "lowerRoman"],
  ["I", "upperRoman"],
]);

/** Tests whether a table only arranges the page, so that its cells are read as ordinary blocks. */
function isLayout(table: HtmlElement, rows: HtmlElement[][]): boolean {
  if (attribute(table, "role") === "presentation") return true;
  if (rows.some((cells) => cells.some(({ tagName }) => tagName === "th"))) return false;
  if (rows.every(({ length }) => length < 2)) return true;
  return rows.length < 4 && descendants(table).some(({ tagName }) => /^(?:table|pre|h[1-3])$/.test(tagName));
}

/** What is left of a run of white space: a blank line, a line end or a space. */
function mergedSpace(space: string): string {
  const first = space.indexOf("\n");
  if (first < 0) return space && " ";
  return space.includes("\n", first + 1) ? "\n\n" : "\n";
}

export function convertHtml(html: string): Converted {
  const root = parseHtml(html);
  const elements = descendants(root);
  const writer = new HtmlWriter(elements);
  const markdown = writer.write(root).trim();
  // A page's <title> usually repeats its heading and adds the site's name.
  const title = elements.find(
    ({ tagName, parentNode }) => tagName === "title" && parentNode?.nodeName !== "svg",
  );
  const startsWithHeading = /^(#+) /m.exec(markdown)?.[1] === "#";
  return {
    markdown,
    title: (title && !startsWithHeading && oneLine(textContent(title))) || undefined,
    parts: [],
    omissions: writer.droppedMenus
      ? [
          {
            what: "the menus and site footer",
            why: "which are not part of its text",
            how: "Read the HTML source",
          },
        ]
      : [],
  };
}
