import { symlinkSync, utimesSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { linesOf, project } from "../test/project.js";

const TOKEN = `ghp_${"aB3".repeat(12)}`;
const CODE = `export class Cart {\n  /** Sums. */\n  total() {\n    return price("${TOKEN}");\n  }\n}\nprice(1);\nexport function price(a) {}\n`;

test("reads a symbol, an outline and several ranges, all masked", async () => {
  const { run } = await project({ "a.ts": CODE, "c#/n.md": "# A\none\n# B\ntwo\n", "a.kt": "fun f() {}" });
  const read = (path, options) => run("read", { paths: [path], ...options });
  expect(await read("a.ts#Cart.total")).toMatch(
    /^2\t.*\n3\t.*\n4\t.*ghp_\[masked.*\n5\t {2}}\nLeft out: cred/,
  );
  expect(await read("a.ts#totl")).toMatch(/^not_found.*Cart.total/);
  expect(await read("a.ts", { outline: true })).toMatch(/^1-6\t.*Cart\n2-5\t total\(\)\n8\t/);
  expect(await read("a.ts:1,6-7")).toBe("1\texport class Cart {\n6\t}\n7\tprice(1);");
  expect(await read("c#/n.md#B")).toBe("3\t# B\n4\ttwo");
  expect(await read("a.kt#f")).toMatch(/^1\tfun.*\nLeft out: the symbols of a.kt/);
});

test("offers an outline on the first page only, and reads large notebooks and packed logs", async () => {
  const cells = [{ cell_type: "code", source: ["go()"], outputs: [], metadata: { a: "x".repeat(300_000) } }];
  const files = { "a.py": "a = 1\n".repeat(300), "a.gz": gzipSync(TOKEN, { level: 0 }) };
  const { pages, run } = await project(
    { ...files, "a.ipynb": JSON.stringify({ cells }) },
    { maxTokens: 500 },
  );
  const offers = (await pages("fs_read", { paths: ["a.py"] })).map(({ text }) => text.includes("outline"));
  expect(offers.lastIndexOf(true)).toBe(0);
  expect(await run("read", { paths: ["a.gz"] })).toContain("1\tghp_[masked");
  expect(await run("read", { paths: ["a.ipynb"] })).toContain("> go()");
});

test("hits stand under their symbols, and definitions finds only those", async () => {
  const { run } = await project({ "a.ts": CODE, "b.kt": "fun price() {}" });
  expect(await run("search", { pattern: "price", path: "a.ts" })).toMatch(
    /^a.ts\n#total\n4:.*\n#\(top\)\n7:.*\n8:/,
  );
  const find = (pattern) => run("search", { pattern, definitions: true });
  for (const pattern of ["price", "^price$", "function price", "pri.*"])
    expect(await find(pattern)).toMatch(/^a.ts\n#price\n8:[^\n]*\nLeft out: b.kt, /);
  expect(await find("Cart.total")).toBe("a.ts\n#Cart.total 2-5\n3:  total() {");
  expect(await find("Other.total")).toMatch(/^No matches/);
});

test("a definition is found after a dot, and in a file that was parsed for another name", async () => {
  const { run } = await project({
    "a.rb": "def self.buy(n)\nend\n",
    "b.js": "Shop.prototype.buy = function () {};\nfunction Sell(pay) {}\n",
    "c.js": "shop.buy(1);\n",
  });
  const find = (pattern, options) =>
    run("search", { pattern, definitions: true, files_only: true, ...options });
  expect(await find("buy")).toBe("./: a.rb b.js");
  for (const _ of [1, 2]) expect(await find("pay")).toMatch(/^No matches/);
  expect(await find("sell", { ignore_case: true })).toBe("./: b.js");
});

test.each(["\n", "\r\n", "\r"])("a pattern spans lines that end in %j, but not files", async (end) => {
  const { run } = await project({ a: `one${end}two${end}one${end}`, b: `two${end}one${end}two` });
  for (const query of [{ pattern: "one\\ntwo" }, { pattern: "one\ntwo", literal: true }])
    expect(await run("search", query)).toBe("a\n1:one\n2:two\nb\n2:one\n3:two");
});

test("a pattern that also matches the mask tells nothing about the credential", async () => {
  const { run } = await project({ a: TOKEN });
  const [right, wrong] = await Promise.all(
    ["ghp_a|masked", "ghp_z|masked"].map((pattern) => run("search", { pattern })),
  );
  expect(right).toContain("1:ghp_[masked");
  expect(wrong).toBe(right);
});

test("a large file gives each match with its context and true line numbers", async () => {
  const matches = [2, 700, 760, 820, 821, 2999];
  const text = Array.from({ length: 3000 }, (_, at) => (matches.includes(at + 1) ? "hit" : "x".repeat(999)));
  const { pages } = await project({ a: text.join("\n").replace("x\n", "x\r") }, { maxTokens: 500 });
  const shown = linesOf(await pages("fs_search", { pattern: "hit", context: 1 })).flatMap(
    (line) => /^\d+/.exec(line) ?? [],
  );
  expect(shown.map(Number)).toEqual([...new Set(matches.flatMap((line) => [line - 1, line, line + 1]))]);
});

test("searches a document's masked text, and names one that is damaged", async () => {
  const report = `<table><tr><th>Who</th></tr><tr><td><b>Big</b> Boeing ${TOKEN}</td></tr></table>`;
  const { run } = await project({ "a.xls": report, "b.pdf": "%PDF-1.4\nBoeing" });
  const reply = await run("search", { pattern: "Big Boeing" });
  expect(reply).toMatch(/^a.xls\n.*Boeing.*masked.*Left out: b.pdf, damaged/s);
  expect(await run("search", { pattern: "aB3aB3" })).toMatch(/^No matches/);
}, 30_000);

test("lists a map, and files by time or size", async () => {
  const { run, path } = await project({ "a.ts": CODE, "d/b.ts": "new Cart();", ".env": "" });
  utimesSync(path("a.ts"), 1, 1);
  expect(await run("list", { symbols: true })).toMatch(/^a.ts\n1\tclass Cart.*1 protected file/s);
  expect(await run("list", { sort: "time" })).toMatch(/^2 files, newest first\nd\/b.ts .*\na.ts .*1970/);
  expect(await run("list", { sort: "size" })).toMatch(/^2 files, largest first\na.ts /);
});

test("a search or listing that finds nothing names the links that it did not follow", async () => {
  const { run, path } = await project({ "a/x": "", "b/y.ts": "hit", "../out/z": "hit" });
  symlinkSync(path("b"), path("a/near"), "junction");
  symlinkSync(path("../out"), path("far"), "junction");
  expect(await run("search", { pattern: "hit", path: "a" })).toContain("Left out: a/near, as links");
  expect(await run("search", { pattern: "none", glob: "*.go", path: "a" })).toContain("a/near, as links");
  expect(await run("search", { pattern: "none" })).toContain("Left out: far, as links");
  expect(await run("list", { glob: "*.ts", path: "a" })).toContain("Left out: a/near, as links");
});

test("a password in a URL is masked, and a placeholder is not", async () => {
  const placeholders = ["password", "$PGPASS_1", "<Key12345>", "MySecret123", "postgres"];
  const urls = [...placeholders, "k7Qz91xLm2"].map((word) => `postgres://app:${word}@db.internal/shop`);
  const { run } = await project({ a: urls.join("\n") });
  const reply = await run("read", { paths: ["a"] });
  for (const word of placeholders) expect(reply).toContain(`:${word}@`);
  expect(reply).toContain("6\tpostgres://app:[masked**]@db.internal/shop");
  expect(await run("search", { pattern: "k7Qz" })).toMatch(/^No matches/);
});

test("paging goes from text files through documents, and gives each hit once", async () => {
  const rows = Array.from({ length: 150 }, (_, at) => `<tr><td>hit ${at}</td></tr>`);
  const table = `<table><tr><th>Name</th></tr>${rows.join("")}</table>`;
  const { pages } = await project({ "a.xls": table, "b.txt": "hit 0", "c.xls": table }, { maxTokens: 500 });
  const shown = linesOf(await pages("fs_search", { pattern: "hit" })).flatMap(
    (line) => /hit (\d+)/.exec(line)?.[1] ?? [],
  );
  expect(shown.map(Number)).toEqual([0, ...rows.keys(), ...rows.keys()]);
}, 30_000);
