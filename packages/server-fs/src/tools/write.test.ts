import { closeSync, openSync, writeSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { project } from "../../test/project.js";

test("creates the folders, and overwrites only when told to", async () => {
  const { run, text } = await project();
  expect(await run("write", { path: "a/b/c", content: "one" })).toMatch(
    /^Created a\/b\/c \(3 B\). undo=\w+$/,
  );
  expect(await run("write", { path: "a/b/c", content: "two" })).toMatch(/^conflict: a\/b\/c already exists/);
  expect(await run("write", { path: "a/b/c", mode: "overwrite" })).toMatch(/^invalid: content is missing/);
  expect(await run("write", { path: "a/b/c/d", content: "" })).toContain("not a folder");
  expect(text("a/b/c")).toBe("one");
  await run("write", { path: "a/b/c", content: "two", mode: "overwrite" });
  expect(text("a/b/c")).toBe("two");
});

test("a closing slash makes a folder", async () => {
  const { run, snapshot } = await project({ file: "" });
  await run("write", { path: "a/b/" });
  expect(Object.keys(snapshot())).toEqual(["a", "a/b", "file"]);
  expect(await run("write", { path: "a/" })).toBe("a/ already exists.");
  expect(await run("write", { path: "./" })).toBe("./ already exists.");
  expect(await run("write", { path: "file/" })).toMatch(/^conflict/);
  expect(await run("write", { path: "c/", content: "lost" })).toMatch(/^invalid/);
});

test("appends in the file's own encoding and line ends, and parallel appends all land", async () => {
  const { run, text } = await project({ wide: Buffer.from("\ufeffa\r\n", "utf16le") });
  await run("write", { path: "wide", content: "é\n", mode: "append" });
  expect(text("wide", "utf16le")).toBe("\ufeffa\r\né\r\n");
  await Promise.all([..."abcdefgh"].map((content) => run("write", { path: "log", content, mode: "append" })));
  expect(text("log")).toBe("abcdefgh");
});

test("writes base64 exactly, or not at all", async () => {
  const { run, text } = await project();
  await run("write", { path: "a", content: "AP/+\nAA==", base64: true });
  expect(text("a", "hex")).toBe("00fffe00");
  expect(await run("write", { path: "b", content: "data:image/png;base64,AAAA", base64: true })).toMatch(
    /^invalid/,
  );
});

test("an append and its undo keep the file that a program holds open, at any size", async () => {
  const { run, undo, path, text } = await project({ log: "1\n", huge: `${"é\r\n".repeat(600_000)}` });
  const fd = openSync(path("log"), "a");
  onTestFinished(() => closeSync(fd));
  const append = (name, content) => run("write", { path: name, content, mode: "append" });
  await undo(await append("log", "undone\n"));
  const reply = await append("log", "2\n");
  writeSync(fd, "3\n");
  expect(await undo(reply)).toMatch(/^conflict/);
  expect(text("log")).toBe("1\n2\n3\n");
  await append("huge", "è\n");
  expect(text("huge").slice(-6)).toBe("é\r\nè\r\n");
});
