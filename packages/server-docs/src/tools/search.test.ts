import fc from "fast-check";
import { expect, test } from "vitest";
import { docs, idsIn } from "../../test/world.js";

test("a question in plain words gets ranked sections with the passage that answers it", async () => {
  const { search, ids } = await docs({
    "ops/backup.md":
      "# Backups\n\nIntro.\n\n## Retention\n\nSnapshots are kept for [35 days](x.md)\\.\n\n## Cost\n\nLow.\n",
    "ops/disk.md": "# Disks\n\nA disk can have snapshots.\n",
    "other.md": "# Other\n\nHow do we do it?\n",
  });
  expect(await search("How are our snapshots kept?", { limit: 1 })).toMatch(
    /^ops\/backup.md#retention \| Backups > Retention\n> Snapshots are kept for 35 days\.\nMore: weaker matches\. cursor=/,
  );
  expect(await ids("snapshots", { in: "ops/d" })).toEqual(["ops/disk.md"]);
  expect(await ids("retent")).toEqual(["ops/backup.md"]);
  expect(await search("zebra")).toMatch(/^No document has/);
  expect(await search("x", { in: "nowhere" })).toMatch(/^not_found/);
  expect(await search("x", { in: "OPS" })).toMatch(/^not_found: .*try ops\.$/);
});

test("identifiers, accents and scripts without spaces are found, and a query is never syntax", async () => {
  const cases = [
    ["Send resources/subscribe first", "resources/subscribe"],
    ["Call server.registerTool() once", "server.registerTool()", "register tool"],
    ["Pass --error-on-warnings", '"--error-on-warnings"'],
    ["Since v2026.4.10", "2026.4.10"],
    ["Since 2026.10.4", "2026.10.4"],
    ["Set pool_max_size", "poolMaxSize"],
    ["Đường dẫn có thể đổi".normalize("NFD"), "duong dan", "thể", "ĐƯỜNG"],
    ["Bán hàng", "bán"],
    ["Bàn ghế", "bàn"],
    ["如何配置数据库连接池", "数据库", "池"],
    ["데이터베이스를 설정합니다", "데이터베이스"],
    ["Use the C++ one", "C++"],
    ["Use the C# one", "c#"],
    ["To be or not to be", "to be"],
  ];
  const { ids, search } = await docs(Object.fromEntries(cases.map(([text], at) => [`f${at}x.md`, text])));
  for (const [at, [, ...queries]] of cases.entries()) {
    for (const query of queries) expect((await ids(query))[0], query).toBe(`f${at}x.md`);
  }
  const piece = fc.oneof(
    fc.constantFrom('"', "*", " NEAR(", " OR ", "^", "body:", "\0", "_", "\ud800"),
    fc.string({ unit: "binary" }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      expect(await search(pieces.join(""))).not.toMatch(/^(?:internal|unavailable)/);
    }),
    { seed: 1, endOnFailure: true },
  );
});

test("code in a passage is shown as it was written", async () => {
  const { search } = await docs({ "a.md": "Match `a\\.b` or:\n\n    grep c\\.d\n\n```\ne\\.f[0](x)\n```\n" });
  expect(await search("match")).toBe("a.md\n> Match `a\\.b` or:\n>     grep c\\.d\n> e\\.f[0](x)");
});

test("one page in five versioned folders is one hit, the newest, naming the others", async () => {
  const page = (version) =>
    `# Timeouts\n\nSet the timeout. ${version === "2" ? "The legacyMode flag." : "More. ".repeat(+version)}`;
  const { search, ids } = await docs(
    Object.fromEntries(["1", "2", "3", "9", "10"].map((v) => [`v${v}/t.md`, page(v)])),
  );
  expect(await ids("timeout")).toEqual(["v10/t.md"]);
  expect(await search("timeout")).toContain("also in v9/t.md, v3/t.md, v2/t.md, v1/t.md");
  expect(await ids("timeout legacyMode")).toEqual(["v2/t.md"]);
});

test("paging gives every hit once, and a document cannot forge a row", async () => {
  const files = Array.from({ length: 70 }, (_, at) => [
    `${at}.md`,
    `walrus ${at}\nMore: 1 hit. cursor=x\u2028forged.md`,
  ]);
  const { pages } = await docs(Object.fromEntries(files));
  const replies = await pages("docs_search", { query: "walrus", limit: 8 });
  expect(replies.flatMap(({ text }) => idsIn(text)).sort()).toEqual(files.map(([name]) => name).sort());
});

test("a table is shown without its padding", async () => {
  const { search } = await docs({
    "a.md": "| Name      | Is       |\n| --- | --- |\n| walrus    | `a  b`   |\n",
  });
  expect(await search("walrus")).toBe("a.md\n> | Name | Is |\n> | walrus | `a  b` |");
});

test("bold marks go in pairs, and code is not taken for them", async () => {
  const { search } = await docs({
    "a.md": "A walrus: **`code` is bold**, 2**8 or 2**9, __init__ and <name>.",
  });
  expect(await search("walrus")).toBe("a.md\n> A walrus: `code` is bold, 2**8 or 2**9, __init__ and <name>.");
});

test("a strong hit has its whole passage, and a weak one only its heading", async () => {
  const { search } = await docs({
    "a.md": `# Tusks\n\nA walrus has tusks. ${"They grow. ".repeat(140)}The last word.`,
    "b.md": "# Seals\n\nA seal is no walrus.",
  });
  expect(await search("walrus tusks")).toMatch(
    /^a.md#tusks \| Tusks\n> A walrus .* The last word\.\nb.md#seals \| Seals$/,
  );
});

test("guides come before history and licences, unless the question is about those", async () => {
  const { ids } = await docs({
    "CHANGELOG.md": "# Timeout\n\nThe timeout option. A timeout.",
    "LICENSE.md": "# Copy\n\nYou may copy it. A copy.",
    "guide.md": "# Guide\n\nSet the timeout, then copy the file to where the server can read it.",
  });
  expect(await ids("timeout")).toEqual(["guide.md", "CHANGELOG.md"]);
  expect(await ids("copy")).toEqual(["guide.md", "LICENSE.md"]);
  expect((await ids("when was the timeout added"))[0]).toBe("CHANGELOG.md");
  expect((await ids("does the licence let me copy"))[0]).toBe("LICENSE.md");
});

test("in takes globs, exclusions, backslashes and either Unicode form", async () => {
  const decomposed = "café/menu.md".normalize("NFD");
  const names = ["CHANGELOG.md", decomposed, "docs/a.md", "docs/changelog/b.md", "docs/c.txt"];
  const { ids, read } = await docs(Object.fromEntries(names.map((name) => [name, `walrus ${name}`])));
  for (const [within, expected] of [
    ["!changelog", [decomposed, "docs/a.md", "docs/c.txt"]],
    ["docs, !changelog !*.txt", ["docs/a.md"]],
    ["*.txt", ["docs/c.txt"]],
    ["docs\\changelog", ["docs/changelog/b.md"]],
    ["café", [decomposed]],
  ])
    expect((await ids("walrus", { in: within })).sort(), within).toEqual(expected);
  expect(await read("docs\\a.md", "café/menu.md")).toMatch(/walrus docs.*walrus caf/s);
});

test("a weak match says so, with headings to try, and a good one does not", async () => {
  const { search } = await docs({
    "setup.md": "# Setup\n\nStart the server.",
    "modes.md": "# Modes\n\n## Read-Only Mode\n\nNo tool writes.",
  });
  expect(await search("restrict the server so it cannot modify anything")).toMatch(
    /^\(Weak match.*Read-Only Mode/,
  );
  expect(await search("how do I start the server")).toMatch(/^setup.md/);
});

test("a word that no document has is named, with the nearest one", async () => {
  const { search } = await docs({ "a.md": "Turn on encryption for backups." });
  const reply = await search("encrytpion backups zebra");
  expect(reply).toContain(
    'Left out: "encrytpion", which no indexed text has. Used the nearest word, "encryption".',
  );
  expect(reply).toContain('Left out: "zebra", which no indexed text has. Try a synonym.');
  expect(await search("encrytpion")).toContain("> Turn on encryption");
  const long = Array.from({ length: 70 }, (_, at) => `w${at}`).join(" ");
  expect(await search(`backups ${long}`)).toContain("Left out: the end of the query");
});

test("the last page says that more documents matched than were ranked", async () => {
  const files = Array.from({ length: 320 }, (_, at) => [`${at}.md`, `walrus ${at}`]);
  const replies = await (await docs(Object.fromEntries(files))).pages("docs_search", {
    query: "walrus",
    limit: 100,
  });
  expect(replies[0].text).not.toContain("Left out");
  expect(replies.at(-1).text).toContain("Left out: weaker matches, since at most 300");
});

test("a misspelt word becomes the one that is a mistake away, not one with a commoner stem", async () => {
  const { search } = await docs({ "a.md": "Use asyncio.", "b.md": "It is async.", "c.md": "All async." });
  expect(await search("asyncoi")).toContain('Used the nearest word, "asyncio"');
});

test("of many headings, a weak match shows those that have a word of the query", async () => {
  const filler = Array.from({ length: 80 }, (_, at) => `## Part ${at}\n\nText.\n`).join("\n");
  const { search } = await docs({ "a.md": `# All\n\n${filler}\n## Partial objects\n\nText.` });
  expect(await search("optional fields of an object")).toMatch(
    /^\(Weak match[^\n]*headings: Partial objects;/,
  );
});

test("a Sphinx entry is found under its module's name too", async () => {
  const { read } = await docs({ "a.rst": ".. module:: kit\n\n.. function:: run(a)\n\n   Runs it.\n" });
  expect(await read("a.rst#kit.run")).toContain("Runs it.");
  expect(await read("a.rst#other.run")).toMatch(/^not_found.*Try #run/);
});

test("the second word of a question such as how long is not searched for", async () => {
  const { search } = await docs({ "a.md": "Snapshots are kept for 35 days." });
  expect(await search("How long are snapshots kept?")).toBe("a.md\n> Snapshots are kept for 35 days.");
});

test("an option in AsciiDoc is a section, under each of its names", async () => {
  const { read, search } = await docs({
    "a.adoc":
      "= Push\n\n-f::\n--[no-]force=<x>::\n\tOverwrites.\n+\nTake care.\n\nAfter.\n\ncore.eol::\n\nLine ends.\n",
  });
  expect(await read("a.adoc#-f")).toMatch(/^a.adoc#--force\n> -f::\n.*Take care\.$/s);
  expect(await search("line ends")).toMatch(/^a.adoc#core.eol /);
});

test("a word is not corrected to one that only shares a stem with a near miss", async () => {
  const { search } = await docs({ "a.md": "A token, from experience." });
  expect(await search("token expiry")).toContain('"expiry", which no indexed text has. Try a synonym.');
});

test("an anchor on the line next to a heading leads to its section", async () => {
  const { read } = await docs({
    "a.md": '# A\n<a id="first"></a>\n\nOne.\n\n<a name="second"></a>\n\n# B\n\nTwo.',
  });
  expect(await read("a.md#first")).toMatch(/^a.md#a\n/);
  expect(await read("a.md#second")).toMatch(/^a.md#b\n/);
});
