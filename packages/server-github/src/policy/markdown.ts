import { tokenTypesAt } from "@ferrule/core/text";

/** Gives the matches that are not inside a code span or block. */
export function outsideCode(text: string, matches: readonly RegExpExecArray[]): RegExpExecArray[] {
  // GitHub has footnotes, whose indented paragraphs CommonMark takes for code. A list item is parsed like one.
  const markdown = text.replace(/\[\^[^\s[\]]+\]:/g, (label) => "-   ".padEnd(label.length, "x"));
  const types = tokenTypesAt(
    markdown,
    matches.map(({ 0: found, index }) => index + found.length),
  );
  return matches.filter((_, index) => types[index] !== "code");
}
