import { truncateSync } from "node:fs";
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
  expect(reply).toContain("Skipped: .mcp.json is protected");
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
  expect(await run("replace", { pattern: "café", to: "tea" })).toContain("Skipped: b is not valid UTF-8");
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
    "Skipped: log is over 64 MB",
  );
  expect(text("a")).toBe("New");
});

test("spares a folder that the glob leaves out", async () => {
  const { run, text } = await project({ "src/a": "Old", "src/test/a": "Old" });
  await run("replace", { pattern: "\\bOld\\b", to: "New", regex: true, glob: "!test" });
  expect([text("src/a"), text("src/test/a")]).toEqual(["New", "Old"]);
});
