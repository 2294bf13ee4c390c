// Looks at the text around a match: whether it is part of a longer name, and what kind of place it stands in.
import { lineNumbers, type Splice } from "@ferrule/core/internal/files";

// Scripts that put no space between words have no word boundaries to go by.
const WORD = String.raw`(?:(?![\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}])[\p{L}\p{M}\p{N}_])`;
// In JavaScript `source$` is another name than `source`. In PHP or a shell, `$` only marks a variable.
const SCRIPT_WORD = String.raw`(?:${WORD}|\$(?!\{))`;
const SCRIPT_FILE = /\.(?:[cm]?[jt]sx?|vue)$/i;
const compiled = new Map<string, { starts: RegExp; ends: RegExp }>();
const REACH = 60;
const DEFINES = /^(?:class|const|def|enum|fn|func|function|interface|let|struct|trait|type|var)$/;

function wordAt(edge: "starts" | "ends", text: string, letter = WORD): string {
  const patterns = compiled.get(letter) ?? {
    starts: new RegExp(`^${letter}+`, "u"),
    ends: new RegExp(`(?<!${letter})${letter}+$`, "u"),
  };
  compiled.set(letter, patterns);
  return patterns[edge].exec(text)?.[0] ?? "";
}

/** The rest of the names that a match cuts into, before it and after it. */
function overhang(text: string, { start, end }: Splice, letter = WORD): [before: string, after: string] {
  const match = text.slice(start, end);
  return [
    wordAt("starts", match.slice(0, 2)) &&
      wordAt("ends", text.slice(Math.max(0, start - REACH), start), letter),
    wordAt("ends", match.slice(-2)) && wordAt("starts", text.slice(end, end + REACH), letter),
  ];
}

/** Gives the longer name that a match is part of, or nothing for a whole word. */
export function longerName(text: string, match: Splice, path: string): string | undefined {
  const [before, after] = overhang(text, match, SCRIPT_FILE.test(path) ? SCRIPT_WORD : WORD);
  return before || after ? before + text.slice(match.start, match.end) + after : undefined;
}

/** One kind of match in a file, by its first line. */
export interface Form {
  /** The whole name before and after the change. */
  change: string;
  /** The change and the signs around it. */
  key: string;
  isDefinition: boolean;
  line: number;
}

/** Groups matches that a reader can check by seeing one: a definition, an import and a call are three forms. */
export function formsOf(text: string, matches: readonly Splice[], most: number): Form[] {
  const forms = new Map<string, Omit<Form, "line"> & { start: number }>();
  for (const match of matches) {
    const [head, tail] = overhang(text, match);
    const [start, end] = [match.start - head.length, match.end + tail.length];
    const before = text.slice(Math.max(0, start - REACH), start).replace(/[ \t]+$/, "");
    const word = wordAt("ends", before);
    const isDefinition = DEFINES.test(word);
    const after = text.slice(end, end + REACH).replace(/^[ \t]+/, "");
    const change = `${text.slice(start, end)}\0${head}${match.text}${tail}`;
    const signs = [
      isDefinition ? word : word ? "a" : before.at(-1),
      wordAt("starts", after) ? "a" : after[0],
    ];
    const key = [change, ...signs.map((sign) => sign ?? "\n")].join("\0");
    if (!forms.has(key)) forms.set(key, { change, key, isDefinition, start: match.start });
    if (forms.size > most) break;
  }
  const found = [...forms.values()];
  const lines = lineNumbers(
    text,
    found.map(({ start }) => start),
  );
  return found.map((form, index) => ({ ...form, line: lines[index] as number }));
}
