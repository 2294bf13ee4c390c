import dingbats from "dingbat-to-unicode";
import { link, markBlock, struck, subscript, superscript } from "../markup/marks.ts";

/**
 * A piece of text and what applies to it, the outermost first: `superscript`, `subscript`, `struck`, `link <address>`,
 * or a label to print, such as `hidden`.
 */
export interface Run {
  text: string;
  marks: readonly string[];
}

function applyMark(text: string, name: string): string {
  if (name === "superscript") return superscript(text);
  if (name === "subscript") return subscript(text);
  if (name === "struck") return struck(text);
  if (name.startsWith("link ")) return link(text, name.slice("link ".length));
  return markBlock(name, text);
}

/** Joins runs, writing each mark once for neighbours that share it. Editors split runs even inside a word. */
export function joinRuns(runs: readonly Run[], depth = 0): string {
  let text = "";
  for (let start = 0, end = 0; start < runs.length; start = end) {
    const name = runs[start]?.marks[depth];
    while (end < runs.length && runs[end]?.marks[depth] === name) end++;
    const group = runs.slice(start, end);
    text += name ? applyMark(joinRuns(group, depth + 1), name) : group.map((run) => run.text).join("");
  }
  return text;
}

const SYMBOL_FONT = /^(?:Symbol|Webdings|Wingdings(?: [23])?)$/i;
/** The forms that people type and search for, in place of their rarer twins. */
const USUAL_FORMS: Record<string, string> = {
  "−": "-",
  μ: "µ",
  "🗹": "☑",
  "🗷": "☒",
  "🗸": "✓",
  "🗶": "✗",
  "◻": "☐",
  "🞏": "☐",
  "🞎": "☐",
};

/** Turns text in a symbol font, whose letters stand for other signs, into Unicode. */
export function inFont(text: string, font: string | undefined): string {
  if (!font || !SYMBOL_FONT.test(font)) return text;
  return text.replace(/[!-\u00ff\uf020-\uf0ff]/g, (character) => {
    const sign = dingbats.codePoint(font, character.charCodeAt(0) & 0xff)?.string ?? character;
    return USUAL_FORMS[sign] ?? sign;
  });
}

/** A list's bullet is written `-`, unless it is a box or a tick, which says something. */
export function bullet(character: string, font: string | undefined): string {
  const sign = inFont(character, font);
  return /^[☐☑☒✓✔✗✘]$/.test(sign) ? `- ${sign}` : "-";
}
