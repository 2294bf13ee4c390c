// Shapes that are credentials and nothing else. A guess by entropy would refuse commit ids and lock files.

export type Range = readonly [start: number, end: number];

export interface Credential {
  /** Such as `a GitHub token`. */
  kind: string;
  range: Range;
  /** The parts to hide: all but the prefix that tells its kind, and the line breaks. */
  secret: readonly Range[];
}

/** No credential is longer, so a reader of part of a file needs only this many characters on each side. */
export const MAX_CREDENTIAL_LENGTH = 16 * 1024;

// Markdown made from a document has a backslash before `_`.
const UNDERSCORE = String.raw`\\?_`;
const WORD = String.raw`(?:[\w-]|\\_)`;
// Not inside a word, though it may follow an escape such as `\n` or `%3D`.
const WORD_START = String.raw`(?<![A-Za-z0-9](?<!\\[nrt]|%[0-9A-Fa-f]{2}))`;

// An AWS secret has no prefix, so it is known by the name that it is given.
const AWS_SECRET_NAME = `(?:[Ss]ecret(?:_|-)?[Aa]ccess(?:_|-)?[Kk]ey|SECRET_ACCESS_KEY)["']? {0,20}[:=] {0,20}["']?`;
// It is public, and stands in many projects' settings.
const AZURE_EMULATOR_KEY = "Eby8vdM02xNO";

const TOKENS = (
  [
    ["a GitHub token", "gh[pousr]_", "[A-Za-z0-9]{36,1000}"],
    ["a GitHub token", "github_pat_", `${WORD}{40,1000}`],
    ["a Slack token", "(?:xox[abceprs]|xapp)-", String.raw`\d{1,20}-[A-Za-z0-9-]{16,1000}`],
    [
      "a Slack webhook",
      String.raw`hooks\.slack\.com/services/`,
      String.raw`T\w{1,20}/B\w{1,20}/(?!X{20})\w{20,1000}`,
    ],
    ["an AWS access key", "A[KS]IA", String.raw`(?![A-Z0-9]{9}EXAMPLE)[A-Z0-9]{16}\b`],
    [
      "an AWS secret key",
      AWS_SECRET_NAME,
      "(?![\\w/+]{30}EXAMPLEKEY)(?=.{0,39}[A-Z])[A-Za-z0-9/+]{40}(?![\\w/+(])",
    ],
    ["an Azure key", "(?:AccountKey|SharedAccessKey)=", `(?!${AZURE_EMULATOR_KEY})[A-Za-z0-9/+]{43,86}=`],
    ["an API key", "sk-(?:ant|proj|svcacct|admin|or-v1)-", `${WORD}{32,1000}`],
    ["an API key", "(?:[sr]k_live|whsec)_", String.raw`\w{20,1000}`],
    ["an API key", String.raw`SG\.`, String.raw`${WORD}{22}\.${WORD}{43}`],
    ["a client secret", "GOCSPX-", `${WORD}{28}`],
    ["an access token", String.raw`hvs\.`, `(?=.{0,23}[0-9])${WORD}{24,1000}`],
    ["an access token", "(?:hf|gsk|dop_v1|shpat|lin_api|ntn|sbp)_", "(?![xX]{8})[A-Za-z0-9]{32,64}\\b"],
    ["an API key", "AIza", `${WORD}{35}`],
    ["an access token", "npm_", String.raw`[A-Za-z0-9]{36}\b`],
    ["an access token", "glpat-", `${WORD}{20,1000}`],
    ["an access token", "pypi-AgE", `${WORD}{50,1000}`],
  ] as const
).map(([kind, plainPrefix, body]) => {
  const prefix = plainPrefix.replaceAll("_", UNDERSCORE);
  return { kind, prefix, pattern: new RegExp(`${WORD_START}${prefix}(${body})`, "y") };
});

const KEY_HEADER = "-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----";
// A key's lines may be indented, commented out, or quoted and joined in source code.
const KEY_BODY =
  /^(.{0,300}?)(?<!\\)((?:[A-Za-z0-9+/=]{40,}(?:\\[nr/]|[^A-Za-z0-9-]){0,200})+(?:[^-]{0,200}(?=-----END))?)/s;

// A shorter password has no room for a mask that is recognised, and so could be overwritten by it.
const URL_PASSWORD = "://[A-Za-z0-9_.%-]{0,100}:[A-Za-z0-9_.%~!+=-]{9,200}@";
const PLACEHOLDER = /pass|pwd|secret|token|example|change|your|test|dummy|fake|xxx|1234/i;

/** A pattern, for JavaScript and ripgrep alike, that matches where any credential starts. */
export const CREDENTIAL_START = [...TOKENS.map(({ prefix }) => prefix), KEY_HEADER, URL_PASSWORD].join("|");
const START = new RegExp(CREDENTIAL_START, "g");

/** Finds the credentials in a text by their shape, in order. */
export function findCredentials(text: string): Credential[] {
  const found: Credential[] = [];
  START.lastIndex = 0;
  for (let start = START.exec(text); start; start = START.exec(text)) {
    const credential = start[0].startsWith("-")
      ? privateKeyAt(text, start.index, START.lastIndex)
      : start[0].startsWith(":")
        ? passwordAt(text, start.index + start[0].length - 1)
        : tokenAt(text, start.index);
    if (credential) found.push(credential);
    // A URL's user name may be a token.
    if (start[0].startsWith(":")) START.lastIndex = start.index + 1;
  }
  return found.sort((a, b) => a.range[0] - b.range[0]);
}

function tokenAt(text: string, start: number): Credential | undefined {
  for (const { kind, pattern } of TOKENS) {
    pattern.lastIndex = start;
    const body = pattern.exec(text)?.[1];
    const end = pattern.lastIndex;
    if (body) return { kind, range: [start, end], secret: [[end - body.length, end]] };
  }
  return undefined;
}

/** The password that ends at a URL's `@`, if it looks real: letters with digits, and no word of a placeholder. */
function passwordAt(text: string, end: number): Credential | undefined {
  const range = [text.lastIndexOf(":", end) + 1, end] as const;
  const password = text.slice(...range);
  const isReal = /\d/.test(password) && /[a-z]/i.test(password) && !PLACEHOLDER.test(password);
  return isReal && !tokenAt(text, range[0])
    ? { kind: "a password in a URL", range, secret: [range] }
    : undefined;
}

function privateKeyAt(text: string, start: number, afterHeader: number): Credential | undefined {
  const [, lead = "", body] = KEY_BODY.exec(text.slice(afterHeader, start + MAX_CREDENTIAL_LENGTH)) ?? [];
  if (!body || lead.includes("-----END")) return undefined;
  const offset = afterHeader + lead.length;
  const secret = [...body.matchAll(/\\[nr]|([A-Za-z0-9+/=]{2,})/g)]
    .filter((match) => match[1])
    .map(({ index, 0: line }): Range => [offset + index, offset + index + line.length]);
  return { kind: "a private key", range: [start, secret.at(-1)?.[1] ?? offset], secret };
}
