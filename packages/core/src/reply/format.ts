export function plural(noun: string): string {
  return /(?:s|x|ch|sh)$/.test(noun) ? `${noun}es` : `${noun.replace(/([^aeiou])y$/, "$1ie")}s`;
}

/** `1 file`, `1,200 files`. */
export function count(amount: number, noun: string): string {
  // Not toLocaleString: its first call loads ICU data, which takes longer than most tools run.
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ",")} ${amount === 1 ? noun : plural(noun)}`;
}

/** `512 B`, `7.6 MB`. */
export function byteSize(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  const value = bytes / 1024 ** power;
  return `${Number(value.toFixed(value < 10 ? 1 : 0))} ${["B", "KB", "MB", "GB", "TB"][power]}`;
}

/** The start of a text, with `…` where it was longer. Never splits a surrogate pair. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…`;
}
