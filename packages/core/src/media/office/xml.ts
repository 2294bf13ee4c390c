import { SaxesParser } from "saxes";
import { count } from "../../text/format.ts";
import { LimitError } from "../markup/table.ts";

/** An element. Names have no prefix, so strict and transitional files read alike, whatever prefixes they chose. */
export interface Xml {
  name: string;
  attributes: Record<string, string>;
  children: Xml[];
  /** The text directly inside it. */
  text: string;
}

const MAX_DEPTH = 256;
const MAX_HELD_ELEMENTS = 3_000_000;

/** Builds a tree from pieces of text. The children of `streamed` are not kept in it, but handed out by `write`. */
export function xmlParser(streamed?: string): { write(text: string): Xml[]; end(): Xml } {
  const parser = new SaxesParser({ position: false, xmlns: false } as const);
  const top: Xml = { name: "", attributes: {}, children: [], text: "" };
  const parents: Xml[] = [];
  const finished: Xml[] = [];
  let current = top;
  let held = 0;
  let heldBefore = 0;
  const isStreamed = () => parents.length <= 2 && current.name === streamed;
  const addText = (text: string) => {
    if (!isStreamed()) current.text += text;
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", ({ name, attributes }) => {
    if (isStreamed()) heldBefore = held;
    if (parents.push(current) > MAX_DEPTH)
      throw new LimitError(`its elements are nested over ${MAX_DEPTH} deep`);
    if (++held > MAX_HELD_ELEMENTS)
      throw new LimitError(`one part has over ${count(MAX_HELD_ELEMENTS, "element")}`);
    current = { name: name.slice(name.indexOf(":") + 1), attributes, children: [], text: "" };
  });
  parser.on("closetag", () => {
    const closed = current;
    current = parents.pop() ?? top;
    const streaming = isStreamed();
    if (streaming) held = heldBefore;
    const siblings = streaming ? finished : current.children;
    if (closed.name !== "AlternateContent") return void siblings.push(closed);
    // It offers the same content in several forms, the newest first.
    for (const element of closed.children.find((form) => form.children.length)?.children ?? [])
      siblings.push(element);
  });
  return {
    write(text) {
      parser.write(text);
      return finished.splice(0);
    },
    end() {
      parser.close();
      return top.children[0] ?? top;
    },
  };
}

/** Follows a path of names, taking the first child at each step. */
export function child(element: Xml | undefined, ...path: string[]): Xml | undefined {
  let found = element;
  for (const name of path) found = found?.children.find((candidate) => candidate.name === name);
  return found;
}

export function children(element: Xml | undefined, name: string): Xml[] {
  return element?.children.filter((candidate) => candidate.name === name) ?? [];
}

/** Finds elements at any depth, without looking inside those that it finds. */
export function findAll(element: Xml | undefined, name: string, found: Xml[] = []): Xml[] {
  for (const candidate of element?.children ?? []) {
    if (candidate.name === name) found.push(candidate);
    else findAll(candidate, name, found);
  }
  return found;
}

export function find(element: Xml | undefined, name: string): Xml | undefined {
  return findAll(element, name)[0];
}

/** An attribute with any prefix, such as `r:id` where the element has a plain `id` too. */
export function prefixedAttribute(element: Xml | undefined, name: string): string | undefined {
  for (const key in element?.attributes) {
    if (key.endsWith(name) && key.at(-name.length - 1) === ":" && !key.startsWith("xmlns:"))
      return element.attributes[key];
  }
  return undefined;
}

export function attribute(element: Xml | undefined, name: string): string | undefined {
  return element?.attributes[name] ?? prefixedAttribute(element, name);
}

/** The `val` attribute at the end of a path. */
export function val(element: Xml | undefined, ...path: string[]): string | undefined {
  return attribute(child(element, ...path), "val");
}

export function integer(text: string | undefined, otherwise: number): number {
  const value = Number.parseInt(text ?? "", 10);
  return Number.isSafeInteger(value) ? value : otherwise;
}

export function isTrue(value: string | undefined): boolean {
  return value === "1" || value === "true" || value === "on";
}

/** Reads a property such as `<w:vanish/>`, which is on unless its value says otherwise. */
export function isOn(element: Xml | undefined): boolean {
  return !!element && isTrue(attribute(element, "val") ?? "1");
}

export function indexBy(elements: Xml[], name: string): Map<string | undefined, Xml> {
  return new Map(elements.map((element) => [attribute(element, name) ?? "", element]));
}
