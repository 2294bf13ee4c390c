import { fraction, radical, scripted } from "../markup/marks.ts";
import { symbolText } from "./runs.ts";
import { attribute, child, children, isOn, val, type Xml } from "./xml.ts";

/** Writes an Office equation (ECMA-376, 22.1) on one line. */
export function equationText(element: Xml | undefined): string {
  if (!element || element.name.endsWith("Pr")) return "";
  const part = (name: string) => equationText(child(element, name));
  const all = (name: string, separator: string) => children(element, name).map(equationText).join(separator);
  const properties = child(element, `${element.name}Pr`);
  const shown = (name: string) => (isOn(child(properties, `${name}Hide`)) ? "" : part(name));
  switch (element.name) {
    case "t":
    case "delText":
      return element.text;
    case "sym":
      return symbolText(element);
    case "noBreakHyphen":
      return "-";
    case "ins":
    case "del": {
      const text = element.children.map(equationText).join("");
      const author = attribute(element, "author");
      return (
        text &&
        `[${element.name === "ins" ? "inserted" : "deleted"}${author ? ` by ${author}` : ""}: ${text}]`
      );
    }
    case "f":
      return val(properties, "type") === "noBar"
        ? `${part("num")} over ${part("den")}`
        : fraction(part("num"), part("den"));
    case "sSup":
    case "sSub":
    case "sSubSup":
      return scripted(part("e"), part("sub"), part("sup"));
    case "sPre":
      return scripted("", part("sub"), part("sup")) + part("e");
    case "limLow":
      return scripted(part("e"), part("lim"), "");
    case "limUpp":
      return scripted(part("e"), "", part("lim"));
    case "rad":
      return radical(part("e"), shown("deg"));
    case "nary":
      return `${scripted(val(properties, "chr") ?? "∫", shown("sub"), shown("sup"))} ${part("e")}`;
    case "d":
      return (
        (val(properties, "begChr") ?? "(") +
        all("e", val(properties, "sepChr") ?? "|") +
        (val(properties, "endChr") ?? ")")
      );
    case "func":
      return part("fName") + (child(element, "e", "d") ? part("e") : `(${part("e")})`);
    case "acc":
      return scripted(part("e"), "", "") + (val(properties, "chr") ?? "\u0302");
    case "bar":
      return `${val(properties, "pos") === "top" ? "overline" : "underline"}(${part("e")})`;
    case "phant":
      return child(properties, "show") && !isOn(child(properties, "show")) ? "" : part("e");
    case "m":
      return `[${all("mr", "; ")}]`;
    case "mr":
      return all("e", ", ");
    case "eqArr":
      return all("e", "; ");
    case "oMathPara":
      return all("oMath", "\n");
    default:
      return element.children.map(equationText).join("");
  }
}
