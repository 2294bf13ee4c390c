import { FerruleError } from "../errors/error.ts";

export function plural(noun: string): string {
  return /(?:s|x|ch|sh)$/.test(noun) ? `${noun}es` : `${noun.replace(/([^aeiou])y$/, "$1ie")}s`;
}

/**
 * Writes a number with its noun.
 * @example
 * count(1200, "match"); // "1,200 matches"
 */
export function count(amount: number, noun: string): string {
  // Not toLocaleString: its first call loads ICU data, which takes longer than most tools run.
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ",")} ${amount === 1 ? noun : plural(noun)}`;
}

/**
 * Writes a size for a reader.
 * @example
 * byteSize(8_000_000); // "7.6 MB"
 */
export function byteSize(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  const value = bytes / 1024 ** power;
  return `${Number(value.toFixed(value < 10 ? 1 : 0))} ${["B", "KB", "MB", "GB", "TB"][power]}`;
}

/**
 * Cuts a text to a length, with `…` where it was longer. It never splits a surrogate pair.
 * @example
 * clip("A long title", 6); // "A long…"
 */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…`;
}

/**
 * Throws `too_large` for a file that is over a limit, in the words that every server uses.
 * @example
 * checkSize(name, size, 32 * 1024 * 1024, "Open it in a browser");
 */
export function checkSize(name: string, bytes: number, limit: number, fix: string): void {
  if (bytes <= limit) return;
  const what = `${name} is ${byteSize(bytes)}, over the limit of ${byteSize(limit)}`;
  throw new FerruleError("too_large", what, fix);
}
