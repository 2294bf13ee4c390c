// Equations are written on one line, as people type them: (a+b)/2, x², √(x).
import { attribute, childElements, descendants, type HtmlElement, textContent } from "./dom.ts";
import { fraction, oneLine, radical, scripted } from "./marks.ts";

function linear(element: HtmlElement): string {
  const parts = childElements(element).map(linear);
  const [first = "", second = "", third = ""] = parts;
  switch (element.tagName) {
    case "mfrac":
      return fraction(first, second);
    case "msup":
    case "mover":
      return scripted(first, "", second);
    case "msub":
    case "munder":
    case "msubsup":
    case "munderover":
      return scripted(first, second, third);
    case "msqrt":
      return radical(parts.join(""), "");
    case "mroot":
      return radical(first, second);
    case "mfenced":
      return `${attribute(element, "open") ?? "("}${parts.join(",")}${attribute(element, "close") ?? ")"}`;
    case "mtable":
      return parts.join("; ");
    case "mtr":
      return parts.join(", ");
    case "semantics":
      return first;
    default:
      return parts.length ? parts.join("") : oneLine(textContent(element));
  }
}

/** Writes a MathML equation, as its TeX source where the page has that. */
export function mathText(math: HtmlElement): string {
  const source = descendants(math).find((element) => attribute(element, "encoding") === "application/x-tex");
  return source ? `$${oneLine(textContent(source))}$` : linear(math);
}
