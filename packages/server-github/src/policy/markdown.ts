import { randomBytes } from "node:crypto";
import type { Token } from "markdown-it";

/** Block and inline tokens alike, as CommonMark reads the text. */
export async function tokensOf(text: string): Promise<Token[]> {
  const { default: markdown } = await import("markdown-it");
  const parser = markdown({ html: true });
  // GitHub decides for itself which addresses to load.
  parser.validateLink = () => true;
  const flatten = (token: Token): Token[] => [token, ...(token.children ?? []).flatMap(flatten)];
  return parser.parse(text, {}).flatMap(flatten);
}

/**
 * The matches that are not inside a code span or block. The parser gives no positions, so a word is put after
 * each match, and the code is searched for those words.
 */
export async function outsideCode(
  text: string,
  matches: readonly RegExpExecArray[],
): Promise<RegExpExecArray[]> {
  if (matches.length === 0) return [];
  const word = `x${randomBytes(6).toString("hex")}x`;
  const marked = replaceAll(text, matches, ([found], index) => `${found} ${word}${index}x `);
  // GitHub has footnotes, whose indented paragraphs CommonMark takes for code.
  const kinds = ["fence", "code_inline", ...(/\[\^[^\s[\]]+\]:/.test(text) ? [] : ["code_block"])];
  const code = (await tokensOf(marked)).filter(({ type }) => kinds.includes(type));
  const words = code.flatMap(({ content }) => [...content.matchAll(new RegExp(`${word}(\\d+)`, "g"))]);
  const inCode = new Set(words.map((match) => Number(match[1])));
  return matches.filter((_, index) => !inCode.has(index));
}

export function replaceAll(
  text: string,
  matches: readonly RegExpExecArray[],
  replacement: (match: RegExpExecArray, index: number) => string,
): string {
  let result = "";
  let copied = 0;
  for (const [index, match] of matches.entries()) {
    result += text.slice(copied, match.index) + replacement(match, index);
    copied = match.index + match[0].length;
  }
  return result + text.slice(copied);
}
