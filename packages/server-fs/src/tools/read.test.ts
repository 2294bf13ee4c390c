import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, truncateSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { pathToFileURL } from "node:url";
import sharp from "sharp";
import { expect, onTestFinished, test, vi } from "vitest";
import { linesOf, project } from "../../test/project.js";

const log = (count) =>
  Array.from({ length: count }, (_, index) => `entry ${index + 1} ${"-".repeat(50)}\n`).join("");

const usesOf = (path) => [
  ["read", { paths: [path] }],
  ["search", { pattern: "x", path }],
  ["edit", { edits: [{ path, old: "a", new: "b" }] }],
  ["replace", { pattern: "a", to: "b", path }],
  ["write", { path, content: "x", mode: "append" }],
  ["write", { path, content: "x", mode: "overwrite" }],
  ["move", { from: path, to: "other", copy: true }],
];

test("reads several files, windows and tails, and reports a bad one in place", async () => {
  const { run } = await project({ a: "1\n2\n3\n", "b:12": "odd", empty: "" });
  expect(await run("read", { paths: ["a:-1"] })).toBe("3\t3");
  expect(await run("read", { paths: ["a:2-9", "gone", "b:12", "empty"] })).toBe(
    "== a\n2\t2\n3\t3\nnot_found: gone does not exist. Check the name, or list its folder.\n== b:12\n1\todd\n== empty\n(empty)",
  );
  expect(await run("read", { paths: ["a:7"] })).toContain("past the end (3 lines)");
});

test("takes a path as people paste it, and lists a folder", async () => {
  const { run, path } = await project({ "d/a b": "x" });
  for (const typed of [path("d/a b"), pathToFileURL(path("d/a b")).href, "./d/../d/a b", '"d/a b"']) {
    expect(await run("read", { paths: [typed] })).toBe("1\tx");
  }
  expect(await run("read", { paths: ["d"] })).toContain('d/: "a b"');
});

test("a 6 MB file gives a page and a cursor, which outlasts growth and notices a rewrite", async () => {
  const { call, run, path } = await project({ log: log(100_000) });
  const { text, cursor } = await call("fs_read", { paths: ["log"] });
  appendFileSync(path("log"), "last");
  const next = text.split("\n").length;
  expect(await run("read", { paths: ["log"], cursor })).toMatch(new RegExp(`^${next}\tentry ${next} `));
  expect(await run("read", { paths: ["log:-2"] })).toMatch(/^100000\tentry 100000 -+\n100001\tlast$/);
  writeFileSync(path("log"), `new\n${log(100_000)}`);
  expect(await run("read", { paths: ["log"], cursor })).toMatch(/^conflict/);
});

test("line numbers stay true as a file is read again, and after it is rewritten at the same size", async () => {
  const { run, path } = await project({ log: log(20_000) });
  // Only the lines of a file that has been left alone for a while are remembered.
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  onTestFinished(() => clock.mockRestore());
  for (const [range, line] of [
    ["9000", 9000],
    ["-1", 20_000],
    ["5000", 5000],
    ["-1", 20_000],
    ["19999", 19_999],
  ])
    expect(await run("read", { paths: [`log:${range}`] })).toMatch(new RegExp(`^${line}\tentry ${line} -+$`));
  writeFileSync(path("log"), log(20_000).replace("\n", " "));
  expect(await run("read", { paths: ["log:-1"] })).toMatch(/^19999\tentry 20000 /);
});

test("paging a window of a large file gives each line once", async () => {
  const { pages } = await project({ log: log(20_000) }, { maxTokens: 2000 });
  const numbers = linesOf(await pages("fs_read", { paths: ["log:9001-10000"] })).map((line) =>
    Number.parseInt(line, 10),
  );
  expect(numbers).toEqual(Array.from({ length: 1000 }, (_, index) => 9001 + index));
});

test("reads a window of a 500 MB file, and describes a binary of that size", async () => {
  const { run, path } = await project({ log: log(1000), blob: "" });
  for (const name of ["log", "blob"]) truncateSync(path(name), 500 * 1024 * 1024);
  expect(await run("read", { paths: ["log:999"] })).toMatch(/^999\tentry 999 -+$/);
  expect(await run("read", { paths: ["blob"] })).toMatch(/^\(binary: application\/octet-stream, 500 MB\)/);
});

test("a 50 MB line is clipped and says so", async () => {
  const { run } = await project({ a: `${"x".repeat(50_000_000)}\nend` });
  expect(await run("read", { paths: ["a"] })).toMatch(
    /^1\tx{2000}… \[clipped: 50,000,000 characters.*\]\n2\tend$/,
  );
});

test("a long line that is read alone comes whole", async () => {
  const line = "word é ".repeat(50_000);
  const { pages } = await project({ a: `first\n${line}\r\nlast` }, { maxTokens: 30_000 });
  const parts = linesOf(await pages("fs_read", { paths: ["a:2"] }));
  expect(parts.map((part) => part.replace(/^…/, "")).join("")).toBe(`2\t${line}`);
});

test.each([0, 10_000])(
  "text that is not UTF-8 says so and names encoding, with %i more lines",
  async (more) => {
    const { run } = await project({ a: Buffer.from(`caf\xe9\n${log(more)}`, "latin1") });
    expect(await run("read", { paths: ["a:1"] })).toMatch(/^\(Not valid UTF-8. Pass encoding/);
    expect(await run("read", { paths: ["a:1"], encoding: "windows-1252" })).toBe("1\tcafé");
    expect(await run("read", { paths: ["a:1"], encoding: "klingon" })).toMatch(/^invalid/);
  },
);

test("a photo is scaled to fit, and files are typed by their content", async () => {
  const noise = { width: 3000, height: 2000, channels: 3, background: "grey", noise: { type: "gaussian" } };
  const { call, run } = await project({
    "photo.jpg": await sharp({ create: noise }).jpeg({ quality: 100 }).toBuffer(),
    "png.jpg": await sharp({ create: { ...noise, width: 8, height: 8 } })
      .png()
      .toBuffer(),
    "a.svg": "<svg/>",
    "a.ts": "Go",
    "a.rtf": "{\\rtf1\\ansi Hello from a document\\par}",
  });
  const photo = await call("fs_read", { paths: ["photo.jpg"] });
  expect(photo.text).toContain("3000x2000, shown at");
  expect(photo.content[1].data.length).toBeLessThan(1_500_000);
  expect((await call("fs_read", { paths: ["png.jpg"] })).content[1].mimeType).toBe("image/png");
  expect(await run("read", { paths: ["a.svg", "a.ts"] })).toBe("== a.svg\n1\t<svg/>\n== a.ts\n1\tGo");
  expect(await run("read", { paths: ["a.rtf"] })).toContain("> Hello from a document");
});

test.skipIf(process.platform === "win32")("a pipe or a socket is refused at once", async () => {
  const { run, path } = await project({ a: "x" });
  execFileSync("mkfifo", [path("pipe")]);
  for (const [tool, args] of usesOf("pipe")) {
    expect(await run(tool, args)).toMatch(/^invalid: pipe is (a pipe|not a regular)/);
  }
  const socket = createServer().listen(path("socket"));
  expect(await run("read", { paths: ["socket"] })).toMatch(/^invalid: socket is a pipe, socket or device/);
  socket.close();
  expect(await run("search", { pattern: "x" })).toBe("a\n1:x");
});

test("finds a name that was typed plainly, if only one looks like it", async () => {
  const { run } = await project({
    "Shot 1.02\u202fPM.txt": "shot",
    "cafe\u0301/menu": "menu",
    "a\u00a0b": "1",
    "a\u202fb": "2",
  });
  expect(await run("read", { paths: ["Shot 1.02 PM.txt"] })).toBe("1\tshot");
  expect(await run("read", { paths: ["caf\u00e9/menu"] })).toBe("1\tmenu");
  expect(await run("read", { paths: ["a b"] })).toMatch(/^invalid: a b could be .*\\u202f/);
  expect(await run("read", { paths: ['"a\\u202fb"'] })).toBe("1\t2");
});

test.runIf(process.platform === "linux" && process.getuid() === 0)(
  "a device is refused at once",
  async ({ skip }) => {
    const { run, path } = await project({ a: "x" });
    // Our own twin of /dev/zero, which never ends.
    skip(spawnSync("mknod", [path("zero"), "c", "1", "5"]).status !== 0, "devices cannot be made here");
    for (const [tool, args] of usesOf("zero"))
      expect(await run(tool, args)).toMatch(/^invalid: zero is (a pipe, socket or device|not a regular)/);
    expect(await run("search", { pattern: "x" })).toBe("a\n1:x");
    expect(await run("delete", { paths: ["zero"] })).toMatch(/^denied: .*no way to undo/);
  },
);

test.each([0, 10_000])(
  "UTF-16 without a byte order mark names encoding, with %i more lines",
  async (more) => {
    const { run, text } = await project({ a: Buffer.from(`café\n${log(more)}`, "utf16le") });
    const edits = [{ path: "a", old: "café", new: "thé" }];
    for (const reply of [await run("read", { paths: ["a"] }), await run("edit", { edits })])
      expect(reply).toMatch(/encoding.*utf-16le/);
    expect(await run("read", { paths: ["a:1"], encoding: "utf-16le" })).toBe("1\tcafé");
    await run("edit", { edits, encoding: "utf-16le" });
    expect(text("a", "utf16le")).toBe(`thé\n${log(more)}`);
  },
);

test("a missing file names those that differ only in letter case or extension", async () => {
  const { run } = await project({ "src/walk.ts": "", "README.md": "", "tls.key": "" });
  expect(await run("read", { paths: ["src/walk.js:3"] })).toBe(
    "not_found: src/walk.js does not exist. Try src/walk.ts.",
  );
  expect(await run("read", { paths: ["readme"] })).toContain("Try README.md");
  for (const path of ["tls.crt", "gone/a"])
    expect(await run("read", { paths: [path] })).toContain("Check the name");
});
