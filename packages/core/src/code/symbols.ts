import { clip, count } from "../text/format.ts";
import { type Definition, outerNode, readDefinition } from "./definitions.ts";
import type { SymbolKind } from "./languages.ts";
import { type SyntaxNode, type SyntaxTree, TooComplex, withSyntaxTree } from "./parser.ts";
import { errorNodes, lineList } from "./syntax-errors.ts";

/** A name that a file defines. Offsets are string indices, and lines count from 1. */
export interface CodeSymbol {
  name: string;
  /** With its owners, as `Class.method` in every language. */
  qualifiedName: string;
  kind: SymbolKind;
  /** The declaration on one line, without its body. */
  signature: string;
  /** Its comment or docstring, without the comment marks. */
  doc: string;
  /** The range starts at its comment and decorators. */
  start: number;
  end: number;
  firstLine: number;
  lastLine: number;
  /** Where its decorators start, after any comment above them. */
  decoratorsStart: number;
  /** Where the declaration itself starts. */
  declarationStart: number;
  nameStart: number;
  nameEnd: number;
  /** The line of its name. */
  line: number;
  parent: CodeSymbol | undefined;
  /** It is defined inside a function. */
  local: boolean;
}

export interface ParsedCode {
  /** In the file's order, each before those inside it. */
  symbols: CodeSymbol[];
  /** Lines at which the parser lost track of the brackets, so that symbols there may be missing or cut wrongly. */
  unclearLines: number[];
  /** Why the file is only text, worded to follow a comma. */
  unparsed?: string;
}

const COMMENTS = ["comment", "line_comment", "block_comment"];
const MAX_SIGNATURE = 2000;
const MAX_DEPTH = 50;
const MAX_SYMBOLS = 30_000;
const HOLDS_METHODS = /^(?:class|interface|struct|enum|impl)$/;

/** A comment or decorator. */
interface Annotation {
  start: number;
  end: number;
  isComment: boolean;
}

/** Finds the comments and decorators that touch a declaration. */
class Annotations {
  readonly #text: string;
  readonly #byStart = new Map<number, Annotation>();
  readonly #byEnd = new Map<number, Annotation>();

  constructor(text: string, nodes: readonly SyntaxNode[]) {
    this.#text = text;
    for (const node of nodes) {
      const start = node.startIndex;
      const annotation = {
        start,
        end: trimmedEnd(text, node.endIndex),
        isComment: COMMENTS.includes(node.type),
      };
      // These describe the file or the module around them.
      if (/^(?:#!|\/[/*]!|\/\/\/ *<reference)/.test(text.slice(start, start + 16))) continue;
      this.#byStart.set(start, annotation);
      this.#byEnd.set(annotation.end, annotation);
    }
  }

  /** Gives those above and at the start of a node, and the offset after them. */
  around(nodeStart: number): { list: Annotation[]; declarationStart: number } {
    const text = this.#text;
    const list: Annotation[] = [];
    for (let start = nodeStart; ; ) {
      const above = this.#byEnd.get(trimmedEnd(text, start));
      if (!above) break;
      if (above.isComment) {
        const isApart = /(?:\r\n|\r(?!\n)|\n)[ \t]*[\r\n]/.test(text.slice(above.end, start));
        const followsDecorator = this.#byEnd.get(trimmedEnd(text, above.start))?.isComment === false;
        if (isApart || !(startsLine(text, above.start) || followsDecorator)) break;
      }
      list.push(above);
      start = above.start;
    }
    list.reverse();
    let declarationStart = nodeStart;
    for (let next = this.#byStart.get(nodeStart); next; next = this.#byStart.get(declarationStart)) {
      list.push(next);
      declarationStart = next.end;
      while (/\s/.test(text.charAt(declarationStart))) declarationStart++;
    }
    return { list, declarationStart };
  }

  /** The text of a range without the comments in it. */
  withoutComments(start: number, end: number): string {
    const source = this.#text.slice(start, end);
    let code = "";
    let copied = 0;
    for (const { index } of source.matchAll(/\/[/*]|#/g)) {
      const comment = this.#byStart.get(start + index);
      if (!comment?.isComment || index < copied) continue;
      code += source.slice(copied, index);
      copied = comment.end - start;
    }
    return code + source.slice(copied);
  }
}

function trimmedEnd(text: string, end: number): number {
  let at = end;
  while (at > 0 && text.charCodeAt(at - 1) <= 32) at--;
  return at;
}

/** The white space between the start of a line and an offset, or nothing if other text stands there. */
export function indentBefore(text: string, offset: number): string | undefined {
  let at = offset;
  while (text[at - 1] === " " || text[at - 1] === "\t") at--;
  return at === 0 || /[\r\n\ufeff]/.test(text.charAt(at - 1)) ? text.slice(at, offset) : undefined;
}

const startsLine = (text: string, offset: number) => indentBefore(text, offset) !== undefined;

/** Makes a function that gives the line of an offset. */
function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (const { 0: lineEnd, index } of text.matchAll(/\r\n?|\n/g)) starts.push(index + lineEnd.length);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

/** Removes the marks from a comment. */
export function commentText(comment: string): string {
  if (!comment.startsWith("/*")) return comment.replace(/^(?:\/\/[/!]?|#) ?/, "");
  const inside = comment.replace(/^\/\*[*!]? ?/, "").replace(/\*?\*\/$/, "");
  return inside.replace(/\r\n?/g, "\n").replace(/^[ \t]*\* ?/gm, "");
}

/** The docstring that a Python body starts with. */
export function docstring(body: SyntaxNode | null): string | undefined {
  let statement = body?.firstNamedChild;
  while (statement?.type === "comment") statement = statement.nextNamedSibling;
  const string = statement?.type === "expression_statement" ? statement.firstChild : undefined;
  if (string?.type !== "string") return undefined;
  const [first, ...rest] = string.text.replace(/^\w*("""|'''|"|')(.*)\1$/s, "$2").split(/\r\n?|\n/);
  const indents = rest.map((line) => line.search(/\S/)).filter((width) => width >= 0);
  const indent = indents.reduce((least, width) => Math.min(least, width), Number.POSITIVE_INFINITY);
  return [first, ...rest.map((line) => line.slice(indent))].join("\n").trim();
}

// Matched first, so that the spaces in a string stay as they are.
const STRING_OR_GAP = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`\n]*`)|([([])?(,?)(?:\\?\s)+([)\]])?/g;

function oneLineSignature(source: string): string {
  const line = source.replace(
    STRING_OR_GAP,
    (_, string?: string, open = "", comma = "", close = "") =>
      string ?? (open || close ? open + (close ? "" : comma) + close : `${comma} `),
  );
  return clip(line.replace(/ ?[:;,{]? ?$/, ""), MAX_SIGNATURE);
}

/** Gives a tree's symbols. `onSymbol` sees each with its node, for a caller that needs more from the tree. */
export function symbolsIn(
  { root, text, language }: SyntaxTree,
  onSymbol?: (symbol: CodeSymbol, node: SyntaxNode) => void,
): CodeSymbol[] {
  const { symbols: kinds, closures = [], decorators = [] } = language;
  const annotations = new Annotations(text, root.descendantsOfType([...COMMENTS, ...decorators]));
  const lineAt = lineFinder(text);

  const describe = (node: SyntaxNode, { body, kind }: Definition) => {
    const outer = outerNode(node);
    const { list, declarationStart } = annotations.around(outer.startIndex);
    let end = trimmedEnd(text, outer.endIndex);
    // The grammars leave the semicolon of a class field or a C struct outside its node.
    if (text[end] === ";" && text[end - 1] !== ";" && language.comment === "//") end++;
    const start = list[0]?.start ?? declarationStart;
    // A Ruby definition with an empty body has no node for it.
    const headEnd =
      body?.startIndex ?? (language.grammar === "ruby" ? (node.lastChild?.startIndex ?? end) : end);
    const signatureEnd = Math.min(kind === "variable" ? end : headEnd, declarationStart + 4 * MAX_SIGNATURE);
    const comments = list.filter(({ isComment }) => isComment);
    const comment = comments.map((range) => commentText(text.slice(range.start, range.end))).join("\n");
    return {
      signature: oneLineSignature(annotations.withoutComments(declarationStart, signatureEnd)),
      doc: (language.grammar === "python" ? docstring(body) : undefined) ?? comment.trim(),
      start,
      end,
      firstLine: lineAt(start),
      lastLine: lineAt(end - 1),
      decoratorsStart: list.find(({ isComment }) => !isComment)?.start ?? declarationStart,
      declarationStart,
    };
  };

  const symbols: CodeSymbol[] = [];
  /** The definitions and closures around the current node. */
  const open: { end: number; symbol: CodeSymbol | undefined; isFunction: boolean }[] = [];
  for (const node of root.descendantsOfType([...Object.keys(kinds), ...closures])) {
    while ((open.at(-1)?.end ?? Number.POSITIVE_INFINITY) <= node.startIndex) open.pop();
    if (!node.isNamed || open.length > MAX_DEPTH) continue;
    const { symbol: parent, isFunction: local = false } = open.at(-1) ?? {};
    const tableKind = kinds[node.type];
    if (!tableKind) {
      open.push({ end: node.endIndex, symbol: parent, isFunction: true });
      continue;
    }
    const definition = readDefinition(node, tableKind, language, local);
    // Such as the types in a signature, or the second name in `a = b = 1`.
    if (!definition || (tableKind === "variable" && parent?.kind === "variable" && !definition.body))
      continue;
    const isMember = definition.owners.length > 0 || HOLDS_METHODS.test(parent?.kind ?? "");
    const memberKind = { function: "method", variable: "field" } as Partial<Record<SymbolKind, SymbolKind>>;
    const kind = (isMember && memberKind[definition.kind]) || definition.kind;
    const shared = describe(node, definition);
    for (const nameNode of definition.names) {
      const { startIndex: nameStart, endIndex: nameEnd } = nameNode;
      const name = text
        .slice(nameStart, nameEnd)
        .replace(/^["']|["']$/g, "")
        .replace(/\s+/g, " ");
      const qualifiedName = [...(parent ? [parent.qualifiedName] : []), ...definition.owners, name].join(".");
      const line = lineAt(nameStart);
      const symbol = { ...shared, name, qualifiedName, kind, nameStart, nameEnd, line, parent, local };
      if (symbols.push(symbol) > MAX_SYMBOLS)
        throw new TooComplex(`it has over ${count(MAX_SYMBOLS, "symbol")}`);
      onSymbol?.(symbol, node);
    }
    const isFunction = kind === "function" || kind === "method" || (local && !HOLDS_METHODS.test(kind));
    open.push({ end: node.endIndex, symbol: symbols.at(-1), isFunction });
  }
  return symbols;
}

function losesBrackets(error: SyntaxNode): boolean {
  if (error.isMissing) return /^(?:\}|end)$/.test(error.type);
  const tokens = error.children.map(({ type }) => type);
  const times = (token: string) => tokens.filter((type) => type === token).length;
  return error.isError && (times("{") !== times("}") || error.endPosition.row - error.startPosition.row > 2);
}

function parse(tree: SyntaxTree): ParsedCode {
  const symbols = symbolsIn(tree);
  const errors = errorNodes(tree.root);
  const linesOf = (nodes: SyntaxNode[]) => [...new Set(nodes.map((node) => node.startPosition.row + 1))];
  if (symbols.length === 0 && errors.length > 0)
    return { symbols, unclearLines: [], unparsed: `it does not parse near ${lineList(linesOf(errors))}` };
  const unclear = tree.root.hasError ? [...tree.root.descendantsOfType("ERROR"), ...errors] : [];
  return { symbols, unclearLines: linesOf(unclear.filter(losesBrackets)).sort((a, b) => a - b) };
}

/** Reads a file's symbols. A file that cannot be parsed has none, and `unparsed` says why. */
export async function parseCode(path: string, text: string): Promise<ParsedCode> {
  return { symbols: [], unclearLines: [], ...(await withSyntaxTree(path, text, parse)) };
}

/** The innermost symbol that holds a line. A field counts as part of its owner. */
export function symbolAt({ symbols }: ParsedCode, line: number): CodeSymbol | undefined {
  return symbols.findLast(
    ({ kind, firstLine, lastLine }) => firstLine <= line && line <= lastLine && kind !== "field",
  );
}

/** The symbols whose names are defined on a line. */
export function definitionsAt({ symbols }: ParsedCode, line: number): CodeSymbol[] {
  return symbols.filter((symbol) => symbol.line === line && symbol.kind !== "impl");
}
