import { numeral } from "../markup/numeral.ts";
import { bullet } from "./runs.ts";
import { property, type Styles } from "./word-styles.ts";
import { attribute, child, children, indexBy, integer, isOn, val, type Xml } from "./xml.ts";

const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

interface List {
  levels: (Xml | undefined)[];
  /** The last number at each level. Lists with one definition share these, and so continue each other. */
  counters: (number | undefined)[];
  /** Where this list starts again, until it has done so. */
  restarts: (number | undefined)[];
}

/** Counts numbered paragraphs in order (ECMA-376, 17.9). Word stores no numbers, only the rules for them. */
export class Numbering {
  readonly #lists = new Map<string | undefined, List>();

  constructor(part: Xml | undefined, styles: Styles) {
    const definitions = indexBy(children(part, "abstractNum"), "abstractNumId");
    const instances = indexBy(children(part, "num"), "numId");
    const definitionOf = (id: string | undefined) => definitions.get(val(instances.get(id), "abstractNumId"));
    const shared = new Map<Xml | undefined, List["counters"]>();
    for (const [id, instance] of instances) {
      const own = definitionOf(id);
      const linked = property(styles.chain(val(own, "numStyleLink")), "pPr", "numPr", "numId");
      const definition = definitionOf(attribute(linked, "val")) ?? own;
      const defined = indexBy(children(definition, "lvl"), "ilvl");
      const overrides = indexBy(children(instance, "lvlOverride"), "ilvl");
      const counters = shared.get(definition) ?? [];
      shared.set(definition, counters);
      this.#lists.set(id, {
        levels: LEVELS.map((at) => child(overrides.get(`${at}`), "lvl") ?? defined.get(`${at}`)),
        restarts: LEVELS.map((at) => {
          const start = val(overrides.get(`${at}`), "startOverride");
          return start === undefined ? undefined : integer(start, 1);
        }),
        counters,
      });
    }
  }

  /** Counts a paragraph and gives its label, if it is in a list. `holders` are the paragraph and its styles. */
  next(holders: readonly Xml[]): { label: string; depth: number } | undefined {
    const setting = (name: string) => attribute(property(holders, "pPr", "numPr", name), "val");
    const list = this.#lists.get(setting("numId"));
    if (!list) return undefined;
    const { levels, counters, restarts } = list;
    const styleId = attribute(holders[1], "styleId");
    const linked = styleId ? levels.findIndex((level) => val(level, "pStyle") === styleId) : -1;
    const depth = integer(
      val(holders[0], "pPr", "numPr", "ilvl"),
      linked >= 0 ? linked : integer(setting("ilvl"), 0),
    );
    const level = levels[depth];
    if (!level) return undefined;
    for (const at of LEVELS) {
      const last = counters[at];
      if (at > depth) {
        if (depth < integer(val(levels[at], "lvlRestart"), at)) counters[at] = undefined;
      } else if (at === depth || last === undefined) {
        counters[at] = restarts[at] ?? (last === undefined ? integer(val(levels[at], "start"), 0) : last + 1);
        restarts[at] = undefined;
      }
    }
    const pattern = val(level, "lvlText") ?? "";
    if (val(level, "numFmt") === "bullet")
      return { label: bullet(pattern, attribute(child(level, "rPr", "rFonts"), "ascii")), depth };
    const label = pattern.replace(/%([1-9])/g, (_, digit: string) => {
      const numberFormat = child(levels[Number(digit) - 1], "numFmt");
      const name = attribute(numberFormat, "val") ?? "";
      const number = counters[Number(digit) - 1] ?? 1;
      // A custom format is given by an example, such as `001, 002, 003, ...`.
      const width = /^0+1/.exec(attribute(numberFormat, "format") ?? "")?.[0].length ?? 0;
      return numeral(number, isOn(child(level, "isLgl")) && name !== "decimalZero" ? "" : name).padStart(
        width,
        "0",
      );
    });
    return { label: label.trim(), depth };
  }
}
