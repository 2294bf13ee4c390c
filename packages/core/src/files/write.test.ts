import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { Whitelist } from "../files/index.ts";
import { appendToFile, createFile, renameWithRetry, replaceFile, watchPlace } from "../internal/files.ts";

let top: string;
let whitelist: Whitelist;
const inside = (name = "") => join(top, "in", name);
const place = (name) => whitelist.locate(name, "write");
const failure = (code) => Object.assign(new Error(code), { code });

beforeEach(() => {
  top = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "ferrule-files-")));
  for (const name of ["in", "out"]) fs.mkdirSync(join(top, name));
  whitelist = new Whitelist({ dirs: [inside()], privatePaths: [] });
  return () => fs.rmSync(top, { recursive: true });
});

test("creates a file and its folders, never over another, and appends", () => {
  createFile(whitelist, place("a/b/c.md"), "one");
  expect(() => createFile(whitelist, place("a/b/c.md"), "two")).toThrow("conflict: a/b/c.md already exists");
  fs.chmodSync(inside("a/b/c.md"), 0o751);
  appendToFile(whitelist, place("a/b/c.md"), " more");
  expect(fs.readFileSync(inside("a/b/c.md"), "utf8")).toBe("one more");
  expect(fs.statSync(inside("a/b/c.md")).mode & 0o777).toBe(0o751);
  expect(fs.readdirSync(inside("a/b"))).toEqual(["c.md"]);
  expect(() => appendToFile(whitelist, place("none"), "x")).toThrow("not_found");
});

test.runIf(process.platform === "linux")(
  "writes nothing through a folder that became a link after the check",
  () => {
    fs.mkdirSync(join(top, "out/b"));
    const places = ["a/x", "a/b/x", "a/b/c/x"].map(place);
    fs.symlinkSync(join(top, "out"), inside("a"));
    for (const checked of places) expect(() => createFile(whitelist, checked, "x")).toThrow();
    expect(fs.readdirSync(join(top, "out"), { recursive: true })).toEqual(["b"]);
  },
);

test("a change by someone else, or a full disk, leaves the file as it is", () => {
  fs.writeFileSync(inside("a"), "one");
  const seen = fs.statSync(inside("a"));
  const fill = (fd) => {
    fs.writeSync(fd, "half");
    throw failure("ENOSPC");
  };
  expect(() => replaceFile(whitelist, place("a"), fill, seen)).toThrow("the disk is full");
  fs.appendFileSync(inside("a"), " theirs");
  expect(() => replaceFile(whitelist, place("a"), "ours", seen)).toThrow("conflict");
  expect(fs.readFileSync(inside("a"), "utf8")).toBe("one theirs");
  expect(fs.readdirSync(inside())).toEqual(["a"]);
});

test("an append reaches the file that a program holds open", () => {
  const fd = fs.openSync(inside("log"), "a");
  fs.writeSync(fd, "1");
  appendToFile(whitelist, place("log"), "2");
  fs.writeSync(fd, "3");
  fs.closeSync(fd);
  expect(fs.readFileSync(inside("log"), "utf8")).toBe("123");
});

test("a rename waits for a Windows editor to let go", () => {
  const rename = vi.fn().mockImplementationOnce(() => {
    throw failure("EPERM");
  });
  renameWithRetry("a", "b", "win32", rename);
  expect(rename).toHaveBeenCalledTimes(2);
});

test.each(["d", "d/a"])("a watch of %s outlasts saves by rename", async (name) => {
  createFile(whitelist, place("d/a"), "");
  const changed = vi.fn();
  const stop = watchPlace(whitelist, place(name), changed);
  for (let save = 0; save < 2; save++) {
    changed.mockClear();
    appendToFile(whitelist, place("d/a"), "x");
    await vi.waitFor(() => expect(changed).toHaveBeenCalled(), 10_000);
  }
  stop();
});

test("a watch outlasts the folders above it being moved away and made anew", async () => {
  createFile(whitelist, place("d/e/a"), "");
  const changed = vi.fn();
  const stop = watchPlace(whitelist, place("d/e/a"), changed);
  for (const change of [
    () => fs.renameSync(inside("d"), inside("old")),
    () => createFile(whitelist, place("d/e/a"), ""),
    () => fs.appendFileSync(inside("d/e/a"), "x"),
  ]) {
    changed.mockClear();
    change();
    await vi.waitFor(() => expect(changed).toHaveBeenCalled(), 10_000);
  }
  stop();
});
