import { chmodSync, linkSync, symlinkSync, truncateSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { plant } from "../../test/files.js";
import { project } from "../../test/project.js";
import { leadingText } from "../change/replacer.ts";

test("renames across a tree, leaving alone what is ignored, binary or protected", async () => {
  const { run, text, snapshot, undo } = await project({
    ".gitignore": "dist",
    "dist/a": "Old",
    ".env": "Old",
    ".mcp.json": "Old",
    "a.bin": "Old\0",
    "a.ts": "Old Old\r\n",
    "b/c.ts": Buffer.from("\ufeffOld", "utf16le"),
  });
  const before = snapshot();
  const args = { pattern: "Old", to: "$&" };
  expect(await run("replace", { ...args, expect: 2 })).toMatch(
    /^conflict: Found 3 matches in 2 files, not 2/,
  );
  expect(await run("replace", { ...args, dry_run: true, glob: "b/**" })).toMatch(
    /^Would replace 1 match in 1 file/,
  );
  expect(await run("replace", { pattern: "O.d", to: "" })).toMatch(/^not_found: .*literal/);
  expect(snapshot()).toEqual(before);

  const reply = await run("replace", { ...args, expect: 3 });
  expect(reply).toContain("Left out: .mcp.json, matched but unchanged: it is protected");
  expect(reply).toMatch(/Left out: 1 protected file.*Left out: 1 binary file/s);
  expect(reply).not.toContain(".env");
  expect([text("a.ts"), text("b/c.ts", "utf16le")]).toEqual(["$& $&\r\n", "\ufeff$&"]);
  expect(["dist/a", ".env", ".mcp.json", "a.bin"].map((name) => text(name))).toEqual([
    "Old",
    "Old",
    "Old",
    "Old\0",
  ]);
  await undo(reply);
  expect(snapshot()).toEqual(before);
});

test("a pattern of several lines matches a CRLF file", async () => {
  const { run, text } = await project({ a: "one\r\ntwo\r\n" });
  await run("replace", { pattern: "one\ntwo", to: "two\none" });
  await run("replace", { pattern: "^(\\w+)\\n(\\w+)$", to: "$2\n\\-$1", regex: true });
  expect(text("a")).toBe("one\r\n\\-two\r\n");
});

test("says which files it could not match for their encoding", async () => {
  const { run } = await project({ a: "café", b: Buffer.from("caf\xe9", "latin1") });
  expect(await run("replace", { pattern: "café", to: "tea" })).toContain("Left out: b, not valid UTF-8");
});

test("names the links that it did not follow, and ignored files when nothing matches", async () => {
  const { run, path } = await project({
    ".gitignore": "dist",
    "dist/a": "Built",
    "src/a": "Old",
    "lib/b": "Old",
  });
  symlinkSync(path("lib"), path("src/shared"), "junction");
  expect(await run("replace", { pattern: "Old", to: "New", path: "src" })).toMatch(
    /^Replaced 1 match.*Left out: src\/shared, as links are not followed/s,
  );
  expect(await run("replace", { pattern: "Built", to: "" })).toContain("Left out: any ignored files");
});

test("takes fs_search's flags, and refuses sed's way to name a group", async () => {
  const { run, text } = await project({ a: "get_A\nb" });
  const replace = (pattern, to) => run("replace", { pattern, to, regex: true });
  expect(await replace("get_(\\w)", "read_\\1")).toBe(
    "invalid: to has \\1, which names no group here. Write $1.",
  );
  await replace("(?is)GET_(a).b", "$1\\1");
  expect(text("a")).toBe("A\\1");
});

test.each(["NFC", "NFD"])(
  "accents typed as %s are found in either form, and a replace names the other",
  async (form) => {
    const { run } = await project({ NFC: "café が", NFD: "café が".normalize("NFD") });
    const pattern = "café が".normalize(form);
    expect(await run("search", { pattern, files_only: true })).toBe("./: NFC NFD");
    expect(await run("replace", { pattern, to: "tea" })).toMatch(
      new RegExp(`^Replaced 1 .*${form} \\(1\\).*Left out: (?!${form})NF., where accents are stored`, "s"),
    );
  },
);

// biome-ignore-start lint/suspicious/noTemplateCurlyInString: source code under test
test("a dollar sign is part of a name in JavaScript, and not in PHP", async () => {
  const { run, text } = await project({ "a.ts": "el + $el + el$ + `el${el}`", "a.php": "$el" });
  expect(await run("replace", { pattern: "el", to: "it" })).toContain("Longer names: $el (1), el$ (1)");
  await run("replace", { pattern: "el", to: "it", word: true });
  expect([text("a.ts"), text("a.php")]).toEqual(["it + $el + el$ + `it${it}`", "$it"]);
});
// biome-ignore-end lint/suspicious/noTemplateCurlyInString: source code under test

test("no line follows a file's last line end", async () => {
  const { run, text } = await project({ a: "a\n\nb\n" });
  await run("replace", { pattern: "^", to: "#", regex: true });
  await run("replace", { pattern: "$", to: ";", regex: true });
  expect(text("a")).toBe("#a;\n#;\n#b;\n");
});

test("expands groups as String.replace does", async () => {
  const { run, path, text } = await project();
  const template = fc.string({ unit: fc.constantFrom("$", "$", "1", "2", "3", "0", "&", "$<n>", "x") });
  const property = fc.asyncProperty(template, async (to) => {
    plant(path(), { a: "ab a" });
    await run("replace", { pattern: "(?<n>a)(b)?", to, regex: true, path: "a" });
    expect(text("a")).toBe("ab a".replace(/(?<n>a)(b)?/g, to));
  });
  await fc.assert(property, { seed: 1, numRuns: 100, endOnFailure: true });
});

test("no pattern hangs the server", async () => {
  const { run } = await project({ a: `${"a".repeat(60)}!` });
  expect(await run("replace", { pattern: "(a+)+$", to: "", regex: true })).toMatch(
    /^too_large: The pattern, in a,/,
  );
  expect(await run("replace", { pattern: "(", to: "", regex: true })).toMatch(
    /^invalid: .*Unterminated group/,
  );
});

test.each([true, false])("too many matches, or too large a result, is refused (regex: %s)", async (regex) => {
  const { run } = await project({ a: "a".repeat(1_000_001), b: "b".repeat(200) });
  expect(await run("replace", { pattern: "a", to: "", regex })).toMatch(/^too_large/);
  expect(await run("replace", { pattern: "b", to: "x".repeat(1_000_000), regex })).toMatch(/^too_large/);
});

test("a file that a regex matches holds the text that it is looked for by", () => {
  expect(leadingText("\\bOldName\\b")).toBe("OldName");
  const unit = fc.constantFrom(
    "a",
    "a",
    "b",
    "ab",
    " ",
    "^",
    "\\b",
    "?",
    "*",
    "+",
    "{0}",
    "|",
    "(a)",
    "[ab]",
    "\\w",
  );
  const text = fc.string({ unit: fc.constantFrom("a", "b", " ") });
  const property = fc.property(fc.string({ unit, maxLength: 5 }), text, (pattern, subject) => {
    let isMatch = false;
    try {
      isMatch = new RegExp(pattern, "m").test(subject);
    } catch {
      fc.pre(false);
    }
    return !isMatch || subject.includes(leadingText(pattern));
  });
  fc.assert(property, { seed: 1, numRuns: 5000, endOnFailure: true });
});

test("a huge log is named as skipped, and does not stop a rename", async () => {
  const { run, path, text } = await project({ a: "Old", log: "x\n".repeat(5000) });
  truncateSync(path("log"), 65 * 1024 * 1024);
  expect(await run("replace", { pattern: "[O]ld", to: "New", regex: true })).toContain(
    "Left out: log, over 64 MB",
  );
  expect(text("a")).toBe("New");
});

test("spares a folder that the glob leaves out", async () => {
  const { run, text } = await project({ "src/a": "Old", "src/test/a": "Old" });
  await run("replace", { pattern: "\\bOld\\b", to: "New", regex: true, glob: "!test" });
  expect([text("src/a"), text("src/test/a")]).toEqual(["New", "Old"]);
});

test.each(["getPath", "getPath("])("%s, whole and inside a longer name, waits for word", async (pattern) => {
  const source = "getPath(targetPath(), égetPath())";
  const { run, undo, text } = await project({ a: source });
  const args = { pattern, to: pattern.replace("get", "extract") };
  for (const more of [{}, { dry_run: true }, { expect: 3 }])
    expect(await run("replace", { ...args, ...more })).toMatch(
      /^invalid: .*Set word.*\n.*targetPath.*égetPath/,
    );
  expect(text("a")).toBe(source);
  const reply = await run("replace", { ...args, word: true });
  expect(reply).toContain("Left out: targetPath");
  expect(reply.match(/^[-+]\d.*/gm)).toEqual(["+1\textractPath(targetPath(), égetPath())"]);
  expect(text("a")).toBe("extractPath(targetPath(), égetPath())");
  await undo(reply);
  await run("replace", { ...args, word: false });
  expect(text("a")).toBe("extractPath(tarextractPath(), éextractPath())");
});

test("text that is never a whole word, or is in a script without spaces, needs no word", async () => {
  const { run, text } = await project({ a: "colours coloured 订单。取消订单号" });
  await run("replace", { pattern: "colour", to: "color" });
  await run("replace", { pattern: "订单", to: "单据" });
  expect(text("a")).toBe("colors colored 单据。取消单据号");
});

test("shows each form of a large rename once, the definition included", async () => {
  const user = 'import { getPath } from "./z";\nconst a = getPath(1);\nconst b = getPath(2);\n';
  const { run } = await project({
    ...Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`u${index}.ts`, user])),
    "z.ts": "// Paths.\nexport function getPath() {}\n",
  });
  const reply = await run("replace", { pattern: "getPath", to: "pathOf" });
  expect(reply.match(/^\+.*/gm)).toEqual([
    '+1\timport { pathOf } from "./z";',
    "+2\tconst a = pathOf(1);",
    "+2\texport function pathOf() {}",
  ]);
  expect(reply).toContain("Left out: 20 more files and other changed lines");
});

test("a file that cannot be changed is left out, in the dry run too", async () => {
  const { run, path, text } = await project({ a: "Old", linked: "Old", "read-only": "Old" });
  linkSync(path("linked"), path("../twin"));
  chmodSync(path("read-only"), 0o444);
  const isRoot = process.getuid?.() === 0;
  for (const dry_run of [true, false]) {
    const reply = await run("replace", { pattern: "Old", to: "New", dry_run });
    expect(reply).toContain("Left out: linked, matched but unchanged: it is one of 2 hard links");
    expect(reply.includes("Left out: read-only")).toBe(!isRoot);
  }
  expect(["a", "linked", "read-only"].map((name) => text(name))).toEqual([
    "New",
    "Old",
    isRoot ? "New" : "Old",
  ]);
});

test("a folder with brackets in its name is taken literally", async () => {
  const names = ["app/[id]/route.ts", "app/i/route.ts", "app/[...slug]/route.ts"];
  const { run, text } = await project(Object.fromEntries(names.map((name) => [name, "a"])));
  await run("replace", { pattern: "a", to: "b", glob: "app/[id]/route.ts" });
  await run("replace", { pattern: "a", to: "c", glob: "app/[...slug]/*" });
  expect(names.map((name) => text(name))).toEqual(["b", "a", "c"]);
});
