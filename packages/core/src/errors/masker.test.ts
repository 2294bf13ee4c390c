import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { Masker } from "./masker.ts";
import { Secrets } from "./secrets.ts";

const masker = new Masker();
const body = "aB3d".repeat(9);
const token = `ghp_${body}`;
const mask = `[masked${"*".repeat(28)}]`;
const pemOf = (type, options) =>
  generateKeyPairSync(type, options).privateKey.export({ type: "pkcs8", format: "pem" });

test.each(["", "x=", '"a\\n', "token%3D", "é "])(
  "a token after %j keeps its prefix and its length",
  (lead) => {
    expect(masker.text(`${lead}${token}.`)).toBe(`${lead}ghp_${mask}.`);
    expect(masker.ranges(`${lead}${token}.`)).toEqual([[lead.length, lead.length + 40]]);
  },
);

const key = "aB3d/".repeat(8);
test.each([
  ["aws_secret_access_key = ", key],
  ["AWS_SECRET_ACCESS_KEY: '", key],
  ['"SecretAccessKey": "', key],
  ["AccountName=a;AccountKey=", `${key}${key}aB3daB=`],
  ["hf_", body.slice(2)],
  ["hvs.", body],
  ["whsec_", body],
  ["SG.", `${body.slice(14)}.${body}aB3daB3`],
])("the secret after %j is masked", (lead, secret) => {
  expect(masker.text(`${lead}${secret}\n`)).toBe(`${lead}${"[masked".padEnd(secret.length - 1, "*")}]\n`);
});

test.each([
  "aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY",
  "secretAccessKey: process.env.AWS_SECRET_ACCESS_KEY",
  `AccountKey=Eby8vdM02xNO${key}==`,
  `hf_${"x".repeat(34)}`,
  "hf_hub_download_with_a_long_name_that_goes_on",
])("%j is no secret", (text) => {
  expect(masker.text(text)).toBe(text);
});

test("a token with Markdown's escapes is masked", () => {
  expect(masker.text(`ghp\\_${body}`)).toBe(`ghp\\_${mask}`);
});

test.each([
  ["as it is", (pem) => pem],
  ["with CRLF", (pem) => pem.replaceAll("\n", "\r\n")],
  ["in JSON", (pem) => JSON.stringify({ key: pem })],
  ["indented", (pem) => pem.replace(/^/gm, "    ")],
  ["commented out", (pem) => pem.replace(/^/gm, "// ")],
  ["joined in code", (pem) => pem.replace(/^(.+)$/gm, '  "$1\\n" +')],
  ["on one line", (pem) => pem.replaceAll("\n", " ")],
])("a private key %s is masked, and nothing around it", (_, form) => {
  for (const pem of [pemOf("rsa", { modulusLength: 1024 }), pemOf("ed25519")]) {
    const text = `before\n${form(pem)}\nafter words`;
    const masked = masker.text(text);
    for (const line of pem.split("\n").slice(1, -2)) expect(masked).not.toContain(line.slice(0, 8));
    expect(masked).toMatch(/^before\n.*BEGIN PRIVATE KEY.*END PRIVATE KEY.*\nafter words$/s);
    expect(masked.split("\n").map((line) => line.length)).toEqual(
      text.split("\n").map((line) => line.length),
    );
  }
});

test("code that only names a key's first and last line is left alone", () => {
  const code = 'const a = "-----BEGIN PRIVATE KEY-----";\nconst b = "-----END PRIVATE KEY-----";';
  expect(masker.text(code)).toBe(code);
});

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-16LE", (text) => Buffer.from(text, "utf16le")],
  ["UTF-16BE", (text) => Buffer.from(text, "utf16le").swap16()],
])("bytes in %s are masked in place", (_, encode) => {
  for (const [lead, end] of [
    ["é ", "\n"],
    ["中", ""],
    [" ".repeat(8 * 1024 * 1024 - 9), " a"],
  ])
    expect(masker.bytes(encode(lead + token + end)).equals(encode(`${lead}ghp_${mask}${end}`))).toBe(true);
});

test("the process's own long secrets are masked by value, and --unmask hides nothing", () => {
  const secrets = new Secrets();
  for (const value of ["postgres", "0123456789abcdef"]) secrets.add(value);
  expect(new Masker(secrets).text("postgres 0123456789abcdef")).toBe("postgres [masked********]");
  expect(new Masker(secrets, false).text(token)).toBe(token);
});

test("a mask cannot be written, and a change cannot uncover a credential", () => {
  expect(() => masker.refuseMasks(`a ${mask}`)).toThrow(/^denied: The text holds the mask/);
  expect(() => masker.refuseMasks("[masked] and ****")).not.toThrow();
  expect(() => masker.refuseUnmasking(`a=${token}`, `a${token}`, "f")).toThrow(/uncover a credential in f/);
  expect(() => masker.refuseUnmasking(`a=${token}`, `b=${token}`, "f")).not.toThrow();
});
