import fc from "fast-check";
import { expect, test } from "vitest";
import { richText } from "../../test/workspace.js";
import { bodyOf } from "./body.ts";

const NAMES = { U01: "Ana Silva", C01: "general", S01: "oncall" };
const lookup = {
  name: (id) => NAMES[id],
  hides: () => false,
  dateTime: (instant) => new Date(instant).toISOString().slice(0, 16),
};
const render = (message) => bodyOf(message, lookup);
const text = (value, style) => ({ type: "text", text: value, style });
const mrkdwn = (value) => ({ type: "mrkdwn", text: value });
const label = (value) => ({ type: "plain_text", text: value });

test.each([
  ["it's $5 🎉 &amp;lt; a &lt; b", "it's $5 🎉 &lt; a < b"],
  ["<@U01> <#C01> <#C02|old> <!subteam^S01> <!here> <@U09>", "@Ana Silva #general #old @oncall @here @U09"],
  ["*bold* _it_ ~gone~ 2*3*4 `*a*`", "**bold** _it_ ~~gone~~ 2*3*4 `*a*`"],
  [
    "<https://a.example/?x=1&amp;y=*2*|plan> <http://b.example|b.example>",
    "[plan](https://a.example/?x=1&y=*2*) b.example",
  ],
  ["*<https://a.example|plan>*", "**[plan](https://a.example)**"],
  [
    "see ```if (a &lt; b)\n    *go* <http://x.example>``` now",
    "see \n```\nif (a < b)\n    *go* http://x.example\n```\n now",
  ],
  ["<!date^1800000000^{date}|soon> <!date^x^{date}|soon>", "2027-01-15T08:00 soon"],
])("mrkdwn %j", (given, expected) => expect(render({ text: given })).toBe(expected));

test("rich text is not unescaped, and keeps its styles, lists, quotes and code", () => {
  const item = (value) => ({ type: "rich_text_section", elements: [text(value)] });
  const [block] = richText(
    text("&lt; stays "),
    text("bold ", { bold: true }),
    { type: "user", user_id: "U01", style: { bold: true } },
    text("a`b", { code: true }),
    { type: "emoji", name: "tada", unicode: "1f389" },
    { type: "emoji", name: "party-parrot" },
    { type: "broadcast", range: "here" },
    { type: "canvas", file_id: "F01" },
    text("\n"),
  );
  block.elements.push(
    { type: "rich_text_list", style: "ordered", offset: 2, elements: [item("three")] },
    { type: "rich_text_list", style: "bullet", indent: 1, elements: [item("nested")] },
    { type: "rich_text_quote", elements: [text("one\ntwo")] },
    { type: "rich_text_preformatted", elements: [text("  a < b\n```")] },
  );
  expect(render({ text: "fallback", blocks: [block] })).toBe(
    "&lt; stays **bold @Ana Silva**`` a`b ``🎉:party-parrot:@here[canvas F01]\n3. three\n   - nested\n> one\n> two\n````\n  a < b\n```\n````",
  );
});

test("a short text with blocks hides nothing", () => {
  const blocks = [
    { type: "header", text: label("Deploy") },
    {
      type: "section",
      text: mrkdwn("*FAILED*"),
      fields: [mrkdwn("Env: prod")],
      accessory: { type: "button", text: label("Logs"), url: "https://ci.example" },
    },
    { type: "context", elements: [{ type: "image", alt_text: "icon" }, mrkdwn("by <@U01>")] },
    {
      type: "actions",
      elements: [
        { type: "static_select", placeholder: label("Pick"), initial_option: { text: label("Retry") } },
      ],
    },
    { type: "table", rows: [[{ type: "raw_text", text: "a|b" }], [richText(text("c"))[0]]] },
    { type: "task_card", title: "Migrate", status: "error" },
    {
      type: "data_visualization",
      title: "Errors",
      chart: { type: "pie", segments: [{ label: "5xx", value: 7 }] },
    },
    { type: "hologram" },
  ];
  expect(render({ text: "Deploy update", blocks }).split("\n")).toEqual([
    ...[
      "## Deploy",
      "**FAILED**",
      "Env: prod",
      "[button: [Logs](https://ci.example)]",
      "[image: icon] by @Ana Silva",
    ],
    ...["[static_select: Retry]", "|a\\|b|", "|-|", "|c|", "[task_card: error] Migrate"],
    ...["[data_visualization] Errors", "[pie] 5xx: 7", "[hologram]"],
  ]);
});

test("where blocks are all unknown, the fallback text is shown too", () => {
  expect(render({ text: "A call started", blocks: [{ type: "call" }] })).toBe("[call]\nA call started");
});

test("an alert with only attachments shows them, then the files", () => {
  const attachments = [
    {
      pretext: "Alert",
      title: "CPU",
      title_link: "https://m.example",
      fields: [{ title: "Host", value: "db-1" }],
      footer: "Monitor",
    },
    { fallback: "Only a fallback" },
    { blocks: [{ type: "section", text: mrkdwn("In blocks") }], fallback: "unused" },
  ];
  const files = [{ id: "F01", name: "a.log", title: "a.log", size: 2048 }, { mode: "tombstone" }];
  expect(render({ text: "", attachments, files }).split("\n")).toEqual([
    ...[
      "| Alert",
      "| [CPU](https://m.example)",
      "| Host: db-1",
      "| Monitor",
      "| Only a fallback",
      "| In blocks",
    ],
    ...["[file F01 a.log, 2 KB]", "[file deleted]"],
  ]);
});

test("text without markup survives Slack's escaping", () => {
  const typed = fc.string({ unit: fc.constantFrom(..."a <>&;|@#!\n$🎉", "&amp;", "lt") });
  const escaped = (value) => value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  fc.assert(
    fc.property(typed, (value) => render({ text: escaped(value) }) === value),
    { seed: 1, endOnFailure: true },
  );
});

test("blocks of any shape render", () => {
  const key = fc.constantFrom(
    "text",
    "elements",
    "rows",
    "style",
    "indent",
    "unicode",
    "timestamp",
    "url",
    "title",
    "fields",
  );
  const type = fc.constantFrom(
    "rich_text",
    "rich_text_list",
    "rich_text_preformatted",
    "emoji",
    "date",
    "table",
    "section",
    "mrkdwn",
    "x",
  );
  const { node } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 4 }, fc.jsonValue({ maxDepth: 0 }), fc.array(tie("node"), { maxLength: 3 })),
    node: fc
      .tuple(type, fc.dictionary(key, tie("value"), { maxKeys: 3 }))
      .map(([kind, rest]) => ({ type: kind, ...rest })),
  }));
  const property = fc.property(
    node,
    (block) => !render({ blocks: [block], attachments: [block] }).includes("[object"),
  );
  fc.assert(property, { seed: 1, numRuns: 300, endOnFailure: true });
});

test("a clip comes with the start of its transcript", () => {
  const files = [
    { id: "F01", name: "clip.m4a", transcription: { preview: { content: "We ship on Friday" } } },
  ];
  expect(render({ files })).toBe("[file F01 clip.m4a] Transcript starts: We ship on Friday");
});
