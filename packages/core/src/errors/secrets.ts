import { findCredentials } from "./credentials.ts";

const URL_PASSWORD = /(?<=:\/\/[^\s/:@]{1,100}:)[^\s/@]{1,200}(?=@)/g;
const BEARER = /(?<=\bBearer )[\w.~+/=-]{16,}/g;

// Anything shorter would match ordinary words.
const MIN_SECRET_LENGTH = 8;

/** Knows credentials by their shape, and this process's own by their value. */
export class Secrets {
  readonly #values = new Set<string>();

  get values(): ReadonlySet<string> {
    return this.#values;
  }

  add(value: string): void {
    if (value.length >= MIN_SECRET_LENGTH) this.#values.add(value);
  }

  /** Says what kind of credential the text holds, if any. */
  find(markdown: string): string | undefined {
    // Whoever reads `ghp\_…` as Markdown sees no backslash.
    const text = markdown.replace(/\\(?=[_-])/g, "");
    for (const value of this.#values) if (text.includes(value)) return "one of this server's own credentials";
    return findCredentials(text)[0]?.kind;
  }

  redact(text: string): string {
    let rest = text;
    for (const value of this.#values) rest = rest.replaceAll(value, "[redacted]");
    let clean = "";
    let done = 0;
    for (const { range } of findCredentials(rest)) {
      if (range[0] >= done) clean += `${rest.slice(done, range[0])}[redacted]`;
      done = Math.max(done, range[1]);
    }
    return (clean + rest.slice(done)).replace(URL_PASSWORD, "[redacted]").replace(BEARER, "[redacted]");
  }
}
