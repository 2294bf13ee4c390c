import { attribute, child, children, indexBy, integer, isTrue, val, type Xml } from "./xml.ts";

const MAX_INHERITANCE = 32;

/** A document's styles (ECMA-376, 17.7), each of which takes what it does not set from the one it is based on. */
export class Styles {
  readonly #byId: Map<string | undefined, Xml>;
  readonly #chains = new Map<string | undefined, Xml[]>();
  readonly #defaultParagraph: string | undefined;

  constructor(part: Xml | undefined) {
    const styles = children(part, "style");
    this.#byId = indexBy(styles, "styleId");
    const isDefault = (style: Xml) =>
      attribute(style, "type") === "paragraph" && isTrue(attribute(style, "default"));
    this.#defaultParagraph = attribute(styles.find(isDefault), "styleId");
  }

  /** A style, then those that it is based on. */
  chain(id: string | undefined): Xml[] {
    let chain = this.#chains.get(id);
    if (!chain) {
      chain = [];
      for (
        let style = this.#byId.get(id);
        style && chain.length < MAX_INHERITANCE;
        style = this.#byId.get(val(style, "basedOn"))
      )
        chain.push(style);
      this.#chains.set(id, chain);
    }
    return chain;
  }

  /** A paragraph, then its styles: everything that may hold its properties, the strongest first. */
  ofParagraph(paragraph: Xml): Xml[] {
    return [paragraph, ...this.chain(val(paragraph, "pPr", "pStyle") ?? this.#defaultParagraph)];
  }
}

/** Finds a property in the first of `holders` that sets it. */
export function property(holders: readonly Xml[], ...path: string[]): Xml | undefined {
  for (const holder of holders) {
    const found = child(holder, ...path);
    if (found) return found;
  }
  return undefined;
}

/** The level of a heading, from 1, or 0 for other text. A built-in style's name is English in every language. */
export function headingLevel(holders: readonly Xml[]): number {
  for (const holder of holders) {
    const outline = integer(val(holder, "pPr", "outlineLvl"), -1);
    if (outline >= 0) return outline < 9 ? Math.min(outline + 1, 6) : 0;
    const name = val(holder, "name") ?? (holders.length === 1 ? val(holder, "pPr", "pStyle") : undefined);
    const [named, level = "1"] = /^(?:title|heading ?([1-9]))$/i.exec(name ?? "") ?? [];
    if (named) return Math.min(Number(level), 6);
  }
  return 0;
}

/** Tests whether a `shd` element puts a colour behind the text, as a fill or as a pattern. */
export function isColoured(shading: Xml | undefined): boolean {
  const hasPattern = !/^(?:clear|nil)$/.test(attribute(shading, "val") ?? "clear");
  return hasPattern || !/^(?:auto|FFFFFF)$/i.test(attribute(shading, "fill") ?? "auto");
}

export function isShaded(holders: readonly Xml[], properties: "pPr" | "rPr"): boolean {
  return isColoured(property(holders, properties, "shd"));
}

/** Tests whether a run has white letters and no colour of its own behind them. */
export function isWhite(holders: readonly Xml[]): boolean {
  const colour = attribute(property(holders, "rPr", "color"), "val")?.toUpperCase();
  return colour === "FFFFFF" && !isShaded(holders, "rPr") && !property(holders, "rPr", "highlight");
}
