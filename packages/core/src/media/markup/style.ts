import { attribute, type HtmlElement, textContent } from "./dom.ts";

/**
 * Makes a function that gives an element's CSS declarations, the strongest last. Of the page's style sheets it knows
 * only rules for one class, which is how word processors write superscripts and hidden text.
 */
export function styleReader(elements: HtmlElement[]): (element: HtmlElement) => string {
  const css = elements
    .filter(({ tagName }) => tagName === "style")
    .map(textContent)
    .join("\n")
    .replace(/\/\*.*?(?:\*\/|$)|<!--|-->/gs, "");
  const byClass = new Map<string, string>();
  const shownAgain = new Set<string>();
  let depth = 0;
  let selectors = "";
  for (const [, text = "", brace] of css.matchAll(/([^{}]*)([{}]|$)/g)) {
    depth = Math.max(0, depth + (brace === "{" ? 1 : -1));
    for (const selector of brace === "}" ? selectors.split(",") : []) {
      const name = depth === 0 && /^(?:span|div|p)?\.([\w-]+)$/.exec(selector.trim())?.[1];
      if (name) byClass.set(name, `${byClass.get(name) ?? ""};${text}`.slice(-2000));
      else if (/display|visibility|opacity/.test(text))
        for (const [, other = ""] of selector.matchAll(/\.([\w-]+)/g)) shownAgain.add(other);
    }
    selectors = brace === "{" ? text : "";
  }
  return (element) => {
    const classes = byClass.size ? (attribute(element, "class")?.split(/\s+/) ?? []) : [];
    const rules = classes.map((name) => (shownAgain.has(name) ? "" : (byClass.get(name) ?? "")));
    return `${rules.join("")};${attribute(element, "style") ?? ""}`;
  };
}

/** The value that the last declaration of a property gives it, in lower case. */
export function styleValue(declarations: string, property: string): string {
  if (declarations.length < property.length) return "";
  const declaration = declarations
    .toLowerCase()
    .split(";")
    .findLast((text) => text.split(":")[0]?.trim() === property);
  return declaration?.split(/[:!]/)[1]?.trim() ?? "";
}

export function hidesText(declarations: string): boolean {
  const value = (property: string) => styleValue(declarations, property);
  return (
    value("display") === "none" ||
    value("visibility") === "hidden" ||
    value("opacity") === "0" ||
    /^0[a-z]*$/.test(value("font-size"))
  );
}
