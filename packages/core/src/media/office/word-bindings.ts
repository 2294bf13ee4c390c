import type { Package, Relation } from "./package.ts";
import { attribute, child, children, find, findAll, type Xml } from "./xml.ts";

/** Follows a path such as `/ns0:order[1]/ns0:total[1]`, the only form that Word writes. */
function valueAt(store: Xml, path: string): string | undefined {
  let element: Xml | undefined = { ...store, children: [store] };
  for (const step of path.split("/").slice(1)) {
    const [, name = "", position = "1"] = /^(?:[\w.-]+:)?([^[\]:]+)(?:\[(\d+)\])?$/.exec(step) ?? [];
    element = children(element, name)[Number(position) - 1];
  }
  return element?.text;
}

/**
 * Makes a function that fills plain-text controls from the data that they are bound to (ECMA-376, 17.5.2.6), as
 * Word does when it opens a file. A program that fills in a template often changes only that data.
 */
export async function controlFiller(
  zip: Package,
  relations: Relation[],
): Promise<(element: Xml | undefined) => void> {
  const stores: Xml[] = [];
  for (const { type, target } of [...(await zip.relations("")), ...relations]) {
    // Damage in such a part leaves the saved text, as it does in Word.
    const store =
      /^(?:customXml|core-properties)$/.test(type) && (await zip.xml(target).catch(() => undefined));
    if (store) stores.push(store);
  }
  const fill = (element: Xml | undefined) => {
    element?.children.forEach(fill);
    const settings = element?.name === "sdt" ? child(element, "sdtPr") : undefined;
    const path = child(settings, "text") && attribute(child(settings, "dataBinding"), "xpath");
    if (!settings || !path || find(element, "ins") || find(element, "del")) return;
    const [value, ...others] = stores.flatMap((store) => valueAt(store, path) || []);
    if (!value || others.length) return;
    for (const [at, piece] of findAll(element, "t").entries()) piece.text = at ? "" : value;
    settings.children = settings.children.filter(({ name }) => name !== "showingPlcHdr");
  };
  return fill;
}
