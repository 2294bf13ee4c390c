// How every reader writes what plain text cannot show.

const SCRIPT_BASE = "0123456789+-−=()ni";
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ";
const SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙᵢ";

/** Changes a text but not the white space around it. Text that is only white space stays as it is. */
export function withinSpace(text: string, change: (trimmed: string) => string): string {
  const trimmed = text.trim();
  if (!trimmed) return text;
  const start = text.length - text.trimStart().length;
  return text.slice(0, start) + change(trimmed) + text.slice(start + trimmed.length);
}

function script(text: string, characters: string, sign: string): string {
  const mapped = [...text].map((character) => characters[SCRIPT_BASE.indexOf(character)]);
  return mapped.every(Boolean) ? mapped.join("") : `${sign}(${text})`;
}

/** Writes `⁶` where Unicode has the characters, and `^(x)` where it has not. */
export function superscript(text: string): string {
  // Ordinal endings, signs and references in brackets mean the same on the line.
  return withinSpace(text, (raised) =>
    /^(?:st|nd|rd|th|[®™©°*†‡′]+|\[.*[\])])$/.test(raised) ? raised : script(raised, SUPERSCRIPTS, "^"),
  );
}

export function subscript(text: string): string {
  return withinSpace(text, (lowered) => script(lowered, SUBSCRIPTS, "_"));
}

export function struck(text: string): string {
  return withinSpace(text, (trimmed) => `~~${trimmed}~~`);
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Writes `[label: text]`, or `[label]` if there is no text. */
export function mark(label: string, text = ""): string {
  const line = oneLine(text);
  return line ? `[${label}: ${line}]` : `[${label}]`;
}

/** Like `mark`, but text of several lines keeps them, between `[label]` and `[end of label]`. */
export function markBlock(label: string, text: string): string {
  return withinSpace(text, (trimmed) =>
    /\n|^#+ /.test(trimmed) ? `[${label}]\n\n${trimmed}\n\n[end of ${label}]` : mark(label, trimmed),
  );
}

export function link(text: string, target: string): string {
  const address = target.replace(/[\s()]/g, (sign) => ({ "(": "%28", ")": "%29" })[sign] ?? encodeURI(sign));
  return withinSpace(text, (label) =>
    label === target.replace(/^mailto:/, "") || `${label}/` === target ? label : `[${label}](${address})`,
  );
}

function backticksAround(code: string, least: number): string {
  return "`".repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

export function codeSpan(text: string): string {
  return withinSpace(text, (code) => {
    const ticks = backticksAround(code, 1);
    return ticks === "`" ? `\`${code}\`` : `${ticks} ${code} ${ticks}`;
  });
}

/** Puts code in a fence that nothing in it can close. */
export function fenced(code: string, language = ""): string {
  const fence = backticksAround(code, 3);
  return `${fence}${language}\n${code.trimEnd()}\n${fence}`;
}

/** Escapes a line of text only where Markdown would take it for a heading or a fence. */
export function escapeBlocks(text: string): string {
  return text.replace(/^ {0,3}(?=#{1,6}[ \t]+\S|```|~~~)|(?<=.\n)(?=(?:=+|-+) *$)/gm, "$&\\");
}

/** Puts brackets around a part of an equation, unless it is one number, one letter or in brackets already. */
function grouped(text: string): string {
  return /^(?:[\d.]*|\p{L}\p{M}*|\([^()]*\)|sin|cos|tan|log|lim|max|min|.)$/u.test(text) ? text : `(${text})`;
}

/** The outer brackets keep 2½ from reading as 21/2, and ½x as 1/2x. */
export function fraction(numerator: string, denominator: string): string {
  return `(${grouped(numerator)}/${grouped(denominator)})`;
}

export function scripted(base: string, lower: string, upper: string): string {
  return grouped(base) + subscript(lower) + superscript(upper);
}

export function radical(base: string, degree: string): string {
  return degree ? `root(${degree}, ${base})` : `√(${base})`;
}
