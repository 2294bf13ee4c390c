import { escapeRegExp } from "@ferrule/core";
import { runRipgrep } from "@ferrule/core/internal/files";

export interface TextPattern {
  pattern: string;
  literal?: boolean | undefined;
  ignore_case?: boolean | undefined;
  /** For files without a byte order mark. */
  encoding?: string | undefined;
}

const LINE_END = String.raw`(?:\r?\n)`;
/** For real bytes, in which a lone CR ends a line too. */
export const LOOSE_LINE_END = String.raw`(?:\r\n?|\n)`;
/** A class, an escape, a flag group, a line break or an anchor. */
const TOKEN = /\[\^?\]?(?:\\.|\[:\w+:\]|[^\]\\])*\]|\\.|\(\?[a-zA-Z]+|\r?\n|[\^$]/gs;
/** A letter with the accents that follow it, or one that is not ASCII. */
const LETTER = String.raw`[A-Za-z\u00c0-\ud7ff][\u0300-\u036f\u3099\u309a]+|[\u00c0-\ud7ff]`;
const TAKES_LINE_END =
  /^(?:\\[nr]$|\r?\n|\(\?\w*s|\[(?:\\s\\S|\\S\\s|\\w\\W|\\d\\D)\]|\[(?!\^)(?:\\.|[^\\])*?(?:\\n|\n))/;

/** The pattern as a regular expression. */
export function expressionOf({ pattern, literal }: TextPattern): string {
  return literal ? escapeRegExp(pattern) : pattern;
}

export function withoutAnchors(expression: string): string {
  return expression.replace(TOKEN, (token) => (token === "^" || token === "$" ? "" : token));
}

/** Whether a pattern asks for a line break. `\s` and `[^x]` alone do not, so they stay within a line. */
export function spansLines(query: TextPattern): boolean {
  return (expressionOf(query).match(TOKEN) ?? []).some((token) => TAKES_LINE_END.test(token));
}

/** Matches every kind of line end, and an accent whether it is part of its letter or stored after it, as macOS does. */
function loosened(expression: string, lineEnd: string): string {
  return expression.replace(new RegExp(`${TOKEN.source}|${LETTER}`, "gs"), (token) => {
    if (/^(?:\\n|\r?\n)$/.test(token)) return lineEnd;
    const forms = /^[[\\]/.test(token) ? [] : unicodeForms(token);
    return forms.length > 1 ? `(?:${forms.join("|")})` : token;
  });
}

/** The ways in which a text's accents may be stored, the given one first. */
export function unicodeForms(text: string): string[] {
  return [...new Set([text, text.normalize("NFC"), text.normalize("NFD")])];
}

export function patternFlags(query: TextPattern, lineEnd = LINE_END): string[] {
  return [
    "--crlf",
    ...(spansLines(query) ? ["--multiline"] : []),
    ...(query.ignore_case ? ["--ignore-case"] : []),
    "--regexp",
    loosened(expressionOf(query), lineEnd),
  ];
}

/** Matches lines that are in memory. Gives the index of each that matches, with the byte offset of its first match. */
export async function matchLines(
  lines: readonly string[],
  query: TextPattern,
  signal: AbortSignal,
): Promise<Map<number, number>> {
  const found = new Map<number, number>();
  if (lines.length === 0) return found;
  const flags = ["--text", "--encoding=none", "--line-number", "--column", "--max-columns=1"];
  const input = [Buffer.from(`${lines.join("\n")}\n`)];
  let output = "";
  for await (const bytes of runRipgrep([...flags, ...patternFlags(query), "-"], { input, signal }))
    output += bytes.toString("latin1");
  for (const [, line, column] of output.matchAll(/^(\d+):(\d+):/gm))
    found.set(Number(line) - 1, Number(column) - 1);
  return found;
}
