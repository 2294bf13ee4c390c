// Shapes that are credentials and nothing else. A guess by entropy would refuse commit ids and lock files.
const CREDENTIALS: readonly (readonly [name: string, pattern: RegExp])[] = [
  ["a GitHub token", /(?<![A-Za-z0-9])(?:gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{40,})/g],
  ["a Slack token", /(?<![A-Za-z0-9])(?:xoxe\.)?(?:xox[abceprs]|xapp)-\d+-[A-Za-z0-9-]{16,}/g],
  ["a Slack webhook", /hooks\.slack\.com\/services\/T\w+\/B\w+\/(?!X{20})\w{20,}/g],
  ["an AWS access key", /\b(?:AKIA|ASIA)(?![A-Z0-9]{9}EXAMPLE)[A-Z0-9]{16}\b/g],
  ["a private key", /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[nr])+[\w+/=:,\s\\-]{40,}/g],
  ["an API key", /\bsk-(?:ant|proj|svcacct)-[\w-]{32,}|\b[sr]k_live_\w{20,}|\bAIza[\w-]{35}/g],
  ["an access token", /\bnpm_[A-Za-z0-9]{36}\b|\bglpat-[\w-]{20,}|\bpypi-AgE[\w-]{50,}/g],
];
const URL_PASSWORD = /(?<=:\/\/[^\s/:@]{1,100}:)[^\s/@]{1,200}(?=@)/g;
const BEARER = /(?<=\bBearer )[\w.~+/=-]{16,}/g;

// Anything shorter would match ordinary words.
const MIN_SECRET_LENGTH = 8;

/** Knows credentials by their shape, and this process's own by their value. */
export class Secrets {
  readonly #values = new Set<string>();

  add(value: string): void {
    if (value.length >= MIN_SECRET_LENGTH) this.#values.add(value);
  }

  /** Says what kind of credential the text holds, if any. */
  find(markdown: string): string | undefined {
    // Whoever reads `ghp\_…` as Markdown sees no backslash.
    const text = markdown.replace(/\\(?=[_-])/g, "");
    for (const value of this.#values) if (text.includes(value)) return "one of this server's own credentials";
    return CREDENTIALS.find(([, pattern]) => text.search(pattern) >= 0)?.[0];
  }

  redact(text: string): string {
    let clean = text;
    for (const value of this.#values) clean = clean.replaceAll(value, "[redacted]");
    for (const [, pattern] of CREDENTIALS) clean = clean.replace(pattern, "[redacted]");
    return clean.replace(URL_PASSWORD, "[redacted]").replace(BEARER, "[redacted]");
  }
}
