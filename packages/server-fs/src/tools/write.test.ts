import { expect, test } from "vitest";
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
