// Changes a value in JSON text by the smallest splices. The library's own `modify` lays out the neighbours anew, and
// drops the comments around what it removes.
import {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  parseTree,
} from "jsonc-parser/lib/esm/main.js";
import { isObject } from "../json.ts";

type Path = readonly (string | number)[];

/** The text with this value at the path, or without that member if there is no value. */
export function setInJson(text: string, path: Path, value: unknown, eol: string): string {
  const root = parseTree(text);
  if (!root) return setInJson(`${text.trim() && text.trimEnd() + eol}{}${eol}`, path, value, eol);
  const node = findNodeAtLocation(root, [...path]);
  const [above, key] = [path.slice(0, -1), path.at(-1) as string | number];
  if (value === undefined)
    return node ? remove(text, node.parent?.type === "property" ? node.parent : node) : text;
  if (!node) {
    const parent = findNodeAtLocation(root, [...above]);
    if (parent?.children) return append(text, parent, key, value, eol);
    return setInJson(text, above, { [key]: value }, eol);
  }
  const steps = stepsTo(node, value);
  if (steps)
    return steps.reduce((edited, [step, item]) => setInJson(edited, [...path, step], item, eol), text);
  return splice(text, node.offset, endOf(node), layOut(text, value, indentAt(text, node.offset), eol));
}

/** The changes to its members that turn an object or a list into this value. */
function stepsTo(node: Node, value: unknown): [string | number, unknown][] | undefined {
  const { type, children = [] } = node;
  if (type === "object" && isObject(value)) {
    const old = getNodeValue(node);
    const keys = [...new Set([...Object.keys(old), ...Object.keys(value)])];
    // Each step parses the whole file again, and a client's can be many megabytes.
    return keys.flatMap((key) =>
      JSON.stringify(old[key]) === JSON.stringify(value[key]) ? [] : [[key, value[key]]],
    );
  }
  if (type !== "array" || !Array.isArray(value)) return undefined;
  // Items that stay are left where they are, beside their comments.
  const removals: [number, undefined][] = [];
  let kept = 0;
  for (const child of children) {
    if (kept < value.length && child.value === value[kept]) kept++;
    else removals.push([kept, undefined]);
  }
  return [...removals, ...value.slice(kept).map((item, index): [number, unknown] => [kept + index, item])];
}

function append(text: string, parent: Node, key: string | number, value: unknown, eol: string): string {
  const last = parent.children?.at(-1);
  const close = endOf(parent) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const outer = indentAt(text, parent.offset);
  const hasLines = text.slice(parent.offset, close).includes("\n");
  const indent = last && hasLines ? indentAt(text, last.offset) : outer + indentUnit(text);
  const label = typeof key === "string" ? `${JSON.stringify(key)}: ` : "";
  const hasComma = last && commaAfter(text, last) !== undefined;
  const member = label + (last && !hasLines ? JSON.stringify(value) : layOut(text, value, indent, eol));
  const added =
    last && !hasLines
      ? splice(text, at, at, ` ${member}`)
      : splice(
          text,
          at,
          hasLines ? at : close,
          eol + indent + member + (hasComma ? "," : hasLines ? "" : eol + outer),
        );
  return last && !hasComma ? splice(added, endOf(last), endOf(last), ",") : added;
}

function remove(text: string, member: Node): string {
  const { children = [], offset: open } = member.parent as Node;
  const previous = children[children.indexOf(member) - 1];
  const own = commaAfter(text, member);
  const withoutComma = own === undefined ? text : splice(text, own, own + 1, "");
  const [before, after] = [text.slice(0, member.offset), withoutComma.slice(endOf(member))];
  const kept = before.trimEnd();
  if (kept.length === open + 1 && /^\s*[}\]]/.test(after)) return kept + after.trimStart();
  // The line break before the member may end a comment, so it goes only if another follows.
  const isLineEnd = /^[ \t]*\r?\n/.test(after) || !before.slice(kept.length).includes("\n");
  const rest = isLineEnd ? kept + after : before + after.trimStart();
  const spare = own === undefined && previous ? commaAfter(text, previous) : undefined;
  return spare === undefined ? rest : splice(rest, spare, spare + 1, "");
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function layOut(text: string, value: unknown, indent: string, eol: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll("\n", eol + indent);
}

const indentUnit = (text: string) => /^([ \t]+)"/m.exec(text)?.[1] ?? "  ";
const indentAt = (text: string, at: number) =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", at) + 1))?.[0] ?? "";
const endOf = (node: Node) => node.offset + node.length;
const splice = (text: string, from: number, to: number, put: string) =>
  text.slice(0, from) + put + text.slice(to);
