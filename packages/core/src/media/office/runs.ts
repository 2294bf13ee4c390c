import dingbats from "dingbat-to-unicode";
import { link, mark, markBlock, struck, subscript, superscript } from "../markup/marks.ts";
import { attribute, type Xml } from "./xml.ts";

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

const SYMBOL_FONT = /^(Symbol|Webdings|Wingdings(?: [23])?)(?: ?MT)?$/i;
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

const ZAPF_FONT = /^(?:ITC )?Zapf ?Dingbats$|^Monotype Sorts$/i;
/** Unicode's block of dingbats follows this font's order, but for the signs that it already had elsewhere. */
const ZAPF_ELSEWHERE: Record<string, string> = {
  "%": "☎",
  "*": "☛",
  "+": "☞",
  H: "★",
  l: "●",
  n: "■",
  s: "▲",
  t: "▼",
  u: "◆",
  w: "◗",
};

function zapfSign(character: string): string {
  const code = character.charCodeAt(0) & 0xff;
  return ZAPF_ELSEWHERE[String.fromCharCode(code)] ?? String.fromCharCode(0x2700 + code - 0x20);
}

/** Turns text in a symbol font, whose letters stand for other signs, into Unicode. */
export function inFont(text: string, font: string | undefined): string {
  if (font && ZAPF_FONT.test(font)) return text.replace(/[!-~\uf021-\uf07e]/g, zapfSign);
  const family = font && SYMBOL_FONT.exec(font)?.[1];
  if (!family) return text;
  return text.replace(/[!-\u00ff\uf020-\uf0ff]/g, (character) => {
    const sign = dingbats.codePoint(family, character.charCodeAt(0) & 0xff)?.string ?? character;
    return USUAL_FORMS[sign] ?? sign;
  });
}

/** Reads a `sym` element. The sign of a font that is not known is marked, since its code alone shows as nothing. */
export function symbolText(element: Xml): string {
  const code = Number.parseInt(attribute(element, "char") ?? "", 16);
  const font = attribute(element, "font");
  const sign = inFont(String.fromCodePoint(code > 0 && code <= 0x10ffff ? code : 0xfffd), font);
  return /\p{Co}/u.test(sign) ? mark("symbol", `${font ?? ""} ${code.toString(16)}`) : sign;
}

/** A list's bullet is written `-`, unless it is a box or a tick, which says something. */
export function bullet(character: string, font: string | undefined): string {
  const sign = inFont(character, font);
  return /^[☐☑☒✓✔✗✘]$/.test(sign) ? `- ${sign}` : "-";
}
