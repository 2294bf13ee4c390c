import { exactName } from "../text/quote.ts";
import { type SyntaxNode, type SyntaxTree, withSyntaxTree } from "./parser.ts";

const MAX_ERRORS = 2000;
const LINES_NAMED = 5;

/** The places where the parser skipped text or assumed a token, in order. An inner one stands for those around it. */
export function errorNodes(root: SyntaxNode): SyntaxNode[] {
  const errors: SyntaxNode[] = [];
  const pending = root.hasError ? [root] : [];
  for (let node = pending.pop(); node && errors.length < MAX_ERRORS; node = pending.pop()) {
    const inner = node.children.filter((child) => child.hasError);
    if (inner.length === 0) errors.push(node);
    for (const child of inner.reverse()) pending.push(child);
  }
  return errors;
}

function describeErrors({ root }: SyntaxTree) {
  return errorNodes(root).map((node) => ({
    // Holds no name or position, so that an old error is still known after an edit nearby.
    shape: [node.parent?.type, node.type, node.firstChild?.type].join(" "),
    text: node.text.slice(0, 200),
    first: node.startPosition.row + 1,
    last: node.endPosition.row + 1,
  }));
}

function firstChangedLine(before: string, after: string): number {
  let same = 0;
  while (same < after.length && before[same] === after[same]) same++;
  return after.slice(0, same).split(/\r\n?|\n/).length;
}

/**
 * Gives the lines of `after` with a syntax error that `before` did not have. The grammars reject some valid code
 * and accept some invalid code, so an empty list does not show that a file is valid.
 */
export async function addedSyntaxErrors(path: string, before: string, after: string): Promise<number[]> {
  const errors = await withSyntaxTree(path, after, describeErrors);
  if ("unparsed" in errors || errors.length === 0) return [];
  const old = await withSyntaxTree(path, before, describeErrors);
  if ("unparsed" in old) return [];
  const takeOld = (isSame: (other: { shape: string; text: string }) => boolean) => {
    const index = old.findIndex(isSame);
    return index >= 0 && old.splice(index, 1);
  };
  const added = errors
    .filter(({ shape, text }) => !takeOld((other) => other.shape === shape && other.text === text))
    .filter(({ shape }) => !takeOld((other) => other.shape === shape));
  const changed = firstChangedLine(before, after);
  // The parser may give up on a whole class for one bracket. The change is then the better place to look.
  return [...new Set(added.map(({ first, last }) => (first < changed && changed <= last ? changed : first)))];
}

/** Words the syntax errors that a change added, for the reply to that change. */
export async function syntaxWarning(
  path: string,
  before: string,
  after: string,
): Promise<string | undefined> {
  const lines = await addedSyntaxErrors(path, before, after);
  if (lines.length === 0) return undefined;
  return `This change seems to add a syntax error to ${exactName(path)}, near ${lineList(lines)}.`;
}

export function lineList(lines: readonly number[]): string {
  const others = lines.length > LINES_NAMED ? ` and ${lines.length - LINES_NAMED} more` : "";
  return `${lines.length > 1 ? "lines" : "line"} ${lines.slice(0, LINES_NAMED).join(", ")}${others}`;
}
