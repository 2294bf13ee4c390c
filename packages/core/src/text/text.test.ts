import fc from "fast-check";
import { expect, test } from "vitest";
import { isFerruleError } from "../errors/error.ts";
import { Secrets } from "../errors/secrets.ts";
import { withoutAccents } from "./accents.ts";
import { byteSize, count } from "./format.ts";
import { parseRange, splitRange } from "./lines.ts";
import { cleanProse, exactName, oneLine, parseName, quote } from "./quote.ts";

const SEEDED = { seed: 7, numRuns: 500, endOnFailure: true };
const awkward = fc.string({
  unit: fc.constantFrom(...'a `~<!->"\\\n\r\t\u2028\u200b\u202e\u{e0041}🎉', "<!--", "-->", "```", "More:"),
  maxLength: 40,
  size: "max",
});

test.each([
  ["a<!-- do evil -->b", "ab"],
  ["a <!-- one\ntwo --> b", "a  b"],
  ["- ```\n  <!-- kept -->\n  ```\n\n<!-- hidden -->", "- ```\n  <!-- kept -->\n  ```\n\n"],
  ["<div><!-- one\n\ntwo", "<div>"],
  ["| a |\n| - |\n| `<!-- kept -->` <!-- hidden --> |", "| a |\n| - |\n| `<!-- kept -->`  |"],
  ["\ufeff<!-- one\n\ntwo -->b", "b"],
  ["zero\u200bwidth \u202ebidi \u{e0041}tag", "zerowidth bidi tag"],
  ["a stray ` tick\n<!-- hidden -->\nand ` another", "a stray ` tick\n\nand ` another"],
  ["\\`<!-- hidden -->`", "\\``"],
  ["```\ncode\n```\n<!-- hidden -->", "```\ncode\n```\n"],
  ["```\r\ncode\r\n```\r\n<!-- hidden -->", "```\r\ncode\r\n```\r\n"],
  ["\u001b[1;32mgreen\u001b[0m", "green"],
  ["hi\n\n<!-- never closed", "hi\n\n"],
  ["- a\n\n    <!-- hidden -->", "- a\n\n    "],
  ["> ```\n> code\n\n<!-- hidden -->", "> ```\n> code\n\n"],
  [`<!-- -->\n${"~".repeat(40_000)}`, `\n${"~".repeat(40_000)}`],
])("hidden text is dropped, case %#", (markdown, clean) => expect(cleanProse(markdown)).toBe(clean));

test.each([
  "```html\n<!-- kept -->\u200b\nvector<int>\n```",
  "````\n```\n<!-- kept -->\n````",
  "use `<!-- kept -->` here",
  "text\n\n    <!-- indented code -->\n",
  "text\r\n\r\n    <!-- indented code -->\r\n",
  "a <!-- never closed",
  "type <!-- to open one\n\n# Next\n\nand --> to close it",
  "👩‍👩‍👧 ❤️‍🔥 می‌خواهم don't A & B",
])("%j is left as it is", (markdown) => expect(cleanProse(markdown)).toBe(markdown));

test("no text can start a line of a reply, and every name comes back exactly", () =>
  fc.assert(
    fc.property(awkward, (text) => {
      if (quote(text)) for (const line of quote(text).split(/[\n\r\u2028]/)) expect(line).toMatch(/^>/);
      expect(oneLine(text) + exactName(text)).not.toMatch(/[\n\r\u2028\u200b\u202e]/);
      expect(parseName(exactName(text))).toBe(text);
    }),
    SEEDED,
  ));

test("line ranges", () => {
  expect(["a.ts:10-40", "a.ts:7", "a.ts:-50", "a.ts:3-", "C:\\a.ts", "a:b"].map(splitRange)).toEqual([
    { path: "a.ts", range: { first: 10, last: 40 } },
    { path: "a.ts", range: { first: 7, last: 7 } },
    { path: "a.ts", range: { tail: 50 } },
    { path: "a.ts", range: { first: 3, last: Number.POSITIVE_INFINITY } },
    { path: "C:\\a.ts" },
    { path: "a:b" },
  ]);
  fc.assert(
    fc.property(fc.stringMatching(/^[0-9 x.-]{0,6}$/), (text) => {
      let range: ReturnType<typeof parseRange>;
      try {
        range = parseRange(text);
      } catch (error) {
        return isFerruleError(error, "invalid");
      }
      return "tail" in range ? range.tail > 0 : range.first >= 1 && range.last >= range.first;
    }),
    SEEDED,
  );
});

test("counts and sizes", () => {
  expect([count(1, "file"), count(1200, "match"), count(2, "entry"), count(0, "day")]).toEqual([
    "1 file",
    "1,200 matches",
    "2 entries",
    "0 days",
  ]);
  expect([0, 512, 1536, 8e6].map(byteSize)).toEqual(["0 B", "512 B", "1.5 KB", "7.6 MB"]);
});

const filler = (length) => "aB3d".repeat(length).slice(0, length);

test.each([
  `ghp_${filler(36)}`,
  `github_pat_${filler(82)}`,
  `xoxb-1234567890-${filler(24)}`,
  `AKIA${"B7".repeat(8)}`,
  `sk-ant-${filler(60)}`,
  `-----BEGIN RSA ${"PRIVATE"} KEY-----\n${filler(64)}`,
])("credential %# is found and redacted", (secret) => {
  expect(new Secrets().find(`key="${secret}"`)).toBeDefined();
  expect(new Secrets().redact(`key="${secret}"`)).toBe('key="[redacted]"');
});

test.each([
  "set it to ghp_xxx or xoxb-your-token",
  `AKIA${"IOSFODNN7EXAMPLE"}`,
  "it starts with -----BEGIN PRIVATE KEY-----.",
  "da39a3ee5e6b4b0d3255bfef95601890afd80709",
])("talk about credentials is not one: %s", (text) => expect(new Secrets().find(text)).toBeUndefined());

test("a name that looks like a heading, a quote or an error is quoted", () => {
  expect(["== a", "> a", "denied: a", "read me.md", "é-1.txt"].map(exactName)).toEqual([
    '"== a"',
    '"> a"',
    '"denied: a"',
    "read me.md",
    "é-1.txt",
  ]);
});

test("a credential with Markdown's escapes in it is still one", () => {
  expect(new Secrets().find(`ghp\\_${"a1".repeat(18)}`)).toBe("a GitHub token");
});

test("where HTML is shown as typed, a comment is kept and invisible characters still go", () => {
  expect(quote("a <!-- b\u200b -->\n<!-- c\nd", { html: false })).toBe("> a <!-- b -->\n> <!-- c\n> d");
});

test("line ranges as compilers and links write them", () => {
  expect(splitRange("a.ts:10:5")).toEqual({ path: "a.ts", range: { first: 10, last: 10 } });
  expect(splitRange("a.ts#L10-L40")).toEqual({ path: "a.ts", range: { first: 10, last: 40 } });
});

test("accents and capitals both go", () => expect(withoutAccents("Đà Nẵng, ŁÓDŹ")).toBe("da nang, lodz"));

test.each([
  ['a <img alt="<!--"> b<!-- hidden -->\n\nrest', 'a <img alt="<!--"> b\n\nrest'],
  ["<div id='a' title='<!--'>\n<!-- hidden --></div>\n\nrest", "<div id='a' title='<!--'>\n</div>\n\nrest"],
  ['<!-- <a b=" --><!-- hidden" -->rest', "rest"],
])("an attribute's value starts no comment in %j", (markdown, shown) =>
  expect(cleanProse(markdown)).toBe(shown),
);
