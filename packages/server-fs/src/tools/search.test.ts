import fc from "fast-check";
import { expect, test } from "vitest";
import { plant } from "../../test/files.js";
import { linesOf, project } from "../../test/project.js";

test("groups matches by file, and honours the options", async () => {
  const { run } = await project({
    ".gitignore": "out",
    "out/a.ts": "hit",
    "src/a.ts": "one\nhit\nthree",
    "src/b.md": "HIT -v a.b(",
    "2024-01.md": "dated",
    "out/a.bin": "hit\0",
  });
  const search = (pattern, options) => run("search", { pattern, ...options });
  expect(await search("h.t", { glob: "*.ts", context: 1 })).toBe("src/a.ts\n1-one\n2:hit\n3-three");
  expect(await search("hit", { ignore_case: true, files_only: true, all: true })).toBe(
    "out/: a.ts\nsrc/: a.ts b.md\nLeft out: 1 binary file, not text. If one is UTF-16, give fs_search its encoding.",
  );
  expect(await search("-v")).toBe("src/b.md\n1:HIT -v a.b(");
  expect(await search("a.b(", { literal: true, path: "src/b.md" })).toBe("src/b.md\n1:HIT -v a.b(");
  expect(await search("dated")).toBe("./2024-01.md\n1:dated");
  expect(await search("none")).toMatch(/^No matches\n.*Left out: any ignored files/s);
  for (const path of [undefined, "src/b.md"])
    expect(await search("a.b(", { path })).toMatch(/^invalid: .*unclosed group/);
  expect(await search("hit", { path: "out/a.bin" })).toMatch(/^invalid: out\/a.bin is not text/);
});

test("a user's ripgrep config changes nothing", async ({ onTestFinished }) => {
  const { run, path } = await project({ "../config": "--invert-match", a: "hit\nmiss" });
  process.env.RIPGREP_CONFIG_PATH = path("../config");
  onTestFinished(() => delete process.env.RIPGREP_CONFIG_PATH);
  expect(await run("search", { pattern: "hit" })).toBe("a\n1:hit");
});

test.each([
  ["CRLF", Buffer.from("a\r\ncafé\r\n")],
  ["CR", Buffer.from("a\rcafé\r")],
  ["a byte order mark", Buffer.from("\ufeffa\ncafé")],
  ["UTF-16", Buffer.from("\ufeffa\r\ncafé\r\n", "utf16le")],
])("finds the line that fs_read numbers, with %s", async (_, bytes) => {
  const { run } = await project({ f: bytes });
  expect(await run("search", { pattern: "^(a|café)$" })).toBe("f\n1:a\n2:café");
});

test.each([300, 1000, 3_000_000])(
  "shows the part of a long line that matches, %i bytes in",
  async (offset) => {
    const { run } = await project({ f: `${"é".repeat(offset / 2)}needle${"y".repeat(offset)}\nneedle` });
    expect(await run("search", { pattern: "needle" })).toMatch(/^f\n1:…é{50}needley{294}…\n2:needle$/);
  },
);

test("paging gives each match and each line of its context once", async () => {
  const { pages, path } = await project({}, { maxTokens: 500 });
  const line = fc.constantFrom("hit", "miss", "miss", "miss").map((word) => `${word} ${"1 ".repeat(12)}`);
  const files = fc.array(fc.array(line, { maxLength: 25, size: "max" }), { minLength: 3, maxLength: 3 });
  const property = fc.asyncProperty(files, fc.nat(3), async (texts, context) => {
    plant(path(), Object.fromEntries(texts.map((lines, index) => [`f${index}`, lines.join("\n")])));
    const expected = texts.flatMap((lines, file) =>
      lines.flatMap((text, index) => {
        const isNear = lines
          .slice(Math.max(0, index - context), index + context + 1)
          .some((near) => near.startsWith("hit"));
        return isNear ? [`f${file} ${index + 1}${text.startsWith("hit") ? ":" : "-"}${text}`] : [];
      }),
    );
    const shown = [];
    let file = "";
    for (const text of linesOf(await pages("fs_search", { pattern: "hit", context }))) {
      if (/^\d/.test(text)) shown.push(`${file} ${text}`);
      else file = text;
    }
    expect(shown).toEqual(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 15, endOnFailure: true });
});

test("says when a line is not UTF-8, and that such text matches only by ASCII", async () => {
  const { run } = await project({ f: Buffer.from("caf\xe9", "latin1") });
  expect(await run("search", { pattern: "caf" })).toMatch(/^f\n\(Not valid UTF-8.*\n1:caf/);
  expect(await run("search", { pattern: "café" })).toContain(
    "Left out: f, not UTF-8, so only ASCII can match",
  );
});

test.each([
  ["test", "a/test/deep/: x\ntest/: x"],
  ["!test", "a/: x\napp/(auth)/[id]/: x\nnext.js/: x"],
  ["a/*", "a/: x"],
  ["app/(auth)/[id]/*", "app/(auth)/[id]/: x"],
  ["*.js", "No matches\nLeft out: any ignored files, as .gitignore says. Set all to include them."],
])("the glob %s takes in or leaves out the folders that it names", async (glob, expected) => {
  const names = ["a/x", "a/test/deep/x", "test/x", "next.js/x", "app/(auth)/[id]/x"];
  const { run } = await project(Object.fromEntries(names.map((name) => [name, "hit"])));
  expect(await run("search", { pattern: "hit", glob, files_only: true })).toBe(expected);
});

test("gives no hint that cannot help", async () => {
  const { run } = await project({ a: "" });
  expect(await run("search", { pattern: "call\\(", path: "a" })).toBe("No matches");
});
