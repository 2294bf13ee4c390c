// Finds the names that a file uses and seems to define, without parsing it. A map ranks thousands of files this way
// and parses only the top ones, because the parser reads about a tenth as fast.
import type { Language } from "./languages.ts";

/** Names are kept as hashes, which spares making millions of strings. */
export interface ScannedNames {
  used: Int32Array;
  defined: Int32Array;
  /** The last words of the paths that it imports. */
  imported: Int32Array;
}

const extend = (hash: number, unit: number) => (Math.imul(hash, 1_000_003) + unit) | 0;
/** Thirty bits are a small integer to V8, and quick as a key. */
const finish = (hash: number) => (hash ^ (hash >>> 15)) & 0x3fffffff;

export function nameHash(name: string): number {
  let hash = 0;
  for (let at = 0; at < name.length; at++) hash = extend(hash, name.charCodeAt(at));
  return finish(hash);
}

const hashes = (words: string) => new Set(words.split(" ").map(nameHash));
const TYPE_KEYWORDS = hashes("class interface struct enum trait record module");
/** These define a name for other files only on a line that is not indented. */
const TOP_KEYWORDS = hashes("type def fn func function define const let var static");
const IMPORTED_PATH =
  /(?:from|import|require(?:_relative)?|include|use)[ (]+["'<]?([\w./:@\\-]{1,200})(?: import ([\w, ]{1,200}))?|\n\t(?:\w+ )?"([\w./-]{1,200})"\r?(?=\n)/y;
const IMPORT_KEYWORDS = hashes("from import require require_relative include use");

function importedWords(text: string, at: number): string[] {
  IMPORTED_PATH.lastIndex = at;
  const [, path, names = "", goPath] = IMPORTED_PATH.exec(text) ?? [];
  const words = (path ?? goPath ?? "").replace(/\.(?:[cm]?[jt]sx?|h|hpp)$/, "").split(/[./:@\\]+/);
  // A path that goes on with `::` or `.` may end in a symbol's name, after its module's.
  return [...words.slice(/::|^[\w.]+$/.test(path ?? "") ? -2 : -1), ...names.split(/[, ]+/)].filter(Boolean);
}

const isNamePart = (unit: number) =>
  (unit >= 97 && unit <= 122) ||
  (unit >= 65 && unit <= 90) ||
  (unit >= 48 && unit <= 57) ||
  unit === 95 ||
  unit > 191;

/** Gives the offset after a comment or string that starts here, or else the next offset. */
function skip(text: string, at: number, { comment }: Language): number {
  const after = (close: string, from: number) => {
    const found = text.indexOf(close, from);
    return found < 0 ? text.length : found + close.length;
  };
  const sign = text[at] as string;
  if (text.startsWith(comment, at)) return after("\n", at) - 1 || text.length;
  if (sign === "/") return comment === "//" && text[at + 1] === "*" ? after("*/", at + 2) : at + 1;
  if (sign === "#") return at + 1;
  if (text[at + 1] === sign && text[at + 2] === sign) return after(sign.repeat(3), at + 3);
  for (let end = at + 1; end < text.length && text[end] !== "\n"; end++) {
    if (text[end] === sign) return end + 1;
    if (text[end] === "\\") end++;
  }
  return at + 1;
}

export function scanNames(text: string, language: Language): ScannedNames {
  const used = new Set<number>();
  const defined = new Set<number>();
  const imported = new Set<number>();
  const addImport = (at: number) => {
    for (const word of importedWords(text, at)) imported.add(nameHash(word));
  };
  const isC = language.imports === "c";
  let previous = 0;
  let previousEnd = -1;
  let isTop = true;
  let isImport = false;
  for (let at = 0; at < text.length; ) {
    let unit = text.charCodeAt(at);
    if (!isNamePart(unit)) {
      if (unit === 10) {
        isTop = text.charCodeAt(at + 1) > 32;
        isImport = isTop && text.startsWith("import", at + 1);
        if (language.imports === "go" && !isTop) addImport(at);
      }
      // One of / # " '
      at =
        unit === 47 || unit === 35 || unit === 34 || unit === 39
          ? Math.max(at + 1, skip(text, at, language))
          : at + 1;
      continue;
    }
    const start = at;
    let hash = 0;
    for (; isNamePart(unit); unit = text.charCodeAt(++at)) hash = extend(hash, unit);
    const name = finish(hash);
    const isMember = text.charCodeAt(start - 1) === 46;
    if (IMPORT_KEYWORDS.has(name)) addImport(start);
    else if (at - start > 2) {
      const followsKeyword =
        start === previousEnd + 1 && (TYPE_KEYWORDS.has(previous) || (isTop && TOP_KEYWORDS.has(previous)));
      // In C, `struct a b` only uses `a`, and a function has no keyword.
      const defines = isC
        ? (isTop && (unit === 40 || text.startsWith(" (", at))) ||
          (followsKeyword && !/^ [*\w]/.test(text.slice(at, at + 2)))
        : followsKeyword && !isImport && !/^ = require\(/.test(text.slice(at, at + 11));
      (defines ? defined : used).add(name);
    }
    previous = isMember ? 0 : name;
    previousEnd = at;
  }
  return {
    used: Int32Array.from(used),
    defined: Int32Array.from(defined),
    imported: Int32Array.from(imported),
  };
}
