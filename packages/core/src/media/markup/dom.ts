import { type DefaultTreeAdapterTypes as Dom, defaultTreeAdapter, parse } from "parse5";
import { LimitError } from "./table.ts";

export type HtmlNode = Dom.ChildNode;
export type HtmlElement = Dom.Element;

/** The depth at which browsers stop nesting. The parser's time grows with the square of the depth. */
const MAX_DEPTH = 512;

/** Parses a page as a browser without scripts does, and returns its `html` element. */
export function parseHtml(html: string): HtmlElement {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush() {
      if (++depth > MAX_DEPTH) throw new LimitError(`its elements are nested over ${MAX_DEPTH} deep`);
    },
    onItemPop() {
      depth--;
    },
  };
  // XHTML may close these at once. HTML would take the rest of the page for their content.
  const source = html.replace(
    /<(script|title|style|textarea|iframe|a)(\s[^<>]*)?(?<=["'\s]|<\w+)\/>/gi,
    "<$1$2></$1>",
  );
  return parse(source, { treeAdapter, scriptingEnabled: false }).childNodes.find(isElement) as HtmlElement;
}

export function isElement(node: HtmlNode): node is HtmlElement {
  return "tagName" in node;
}

export function attribute(element: HtmlElement, name: string): string | undefined {
  return element.attrs.find((candidate) => candidate.name === name)?.value;
}

export function childElements(element: HtmlElement, names = /./): HtmlElement[] {
  return element.childNodes.filter(isElement).filter(({ tagName }) => names.test(tagName));
}

export function descendants(element: HtmlElement, found: HtmlElement[] = []): HtmlElement[] {
  for (const child of element.childNodes) {
    if (!isElement(child)) continue;
    found.push(child);
    descendants(child, found);
  }
  return found;
}

export function textContent(node: HtmlNode): string {
  if (isElement(node)) return node.childNodes.map(textContent).join("");
  return "value" in node ? node.value : "";
}
