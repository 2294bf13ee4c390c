// Gives new code the indentation of the symbol that it replaces.
import { type SyntaxNode, withSyntaxTree } from "./parser.ts";
import { indentBefore } from "./symbols.ts";

const STRING_PART = /^(?!concatenated)\w*(?:string|heredoc|nowdoc|escape_sequence)/;

const isDocstring = ({ parent }: SyntaxNode) =>
  parent?.type === "string" && parent.parent?.type === "expression_statement";

/** The lines of a range after its first. The white space of one that starts inside a string is part of the value. */
async function laterLines(path: string, text: string, start: number, end: number) {
  const found = [...text.slice(start, end).matchAll(/(\r\n?|\n)([^\r\n]*)/g)];
  const inString = await withSyntaxTree(path, text, ({ root }) =>
    found.map(({ 1: lineEnd = "", index }) => {
      const at = start + index + lineEnd.length;
      const node = root.descendantForIndex(at - 1, at);
      return node !== null && STRING_PART.test(node.type) && !isDocstring(node);
    }),
  );
  return found.map(({ 2: line = "" }, at) => ({ line, isCode: "unparsed" in inString || !inString[at] }));
}

const leastIndent = (lines: readonly { line: string; isCode: boolean }[]) =>
  lines
    .filter(({ line, isCode }) => isCode && line.trim())
    .reduce((least, { line }) => Math.min(least, line.search(/\S/)), Number.POSITIVE_INFINITY);

/** Gives the lines of `code`, indented for the range that it replaces. `given` is how its first line was indented. */
export async function fittedLines(
  path: string,
  text: string,
  { start, end }: { start: number; end: number },
  code: string,
  given: string,
): Promise<string[]> {
  const lines = code.split(/\r\n?|\n/);
  const [first = ""] = lines;
  const indent = indentBefore(text, start);
  if (indent === undefined || indent === given || lines.length === 1) return lines;
  const edited = text.slice(0, start) + code + text.slice(end);
  const rest = await laterLines(path, edited, start, start + code.length);
  if (given === "") {
    // A first line without indentation may have been copied from the symbol's start, with the others left as they were.
    const oldLeast = leastIndent(await laterLines(path, text, start, end));
    const opensBlock =
      /:\s*$/.test(first) || (oldLeast > indent.length && !/^\s*(?:[})\]]|end\b)/.test(lines.at(-1) ?? ""));
    if (leastIndent(rest) >= Math.min(oldLeast, indent.length + (opensBlock ? 1 : 0))) return lines;
  }
  const moved = rest.map(({ line, isCode }) =>
    isCode && line !== "" && line.startsWith(given) ? indent + line.slice(given.length) : line,
  );
  return [first, ...moved];
}
