import { expect, test } from "vitest";
import { project, urlOf } from "./machine.js";

const FILES = {
  "src/a.txt": "open",
  ".env.local": "hidden",
  "private notes/plan.txt": "hidden",
  "../outside.txt": "hidden",
  "../My Shop 2/a.txt": "hidden",
};
const denying = (...deny) => JSON.stringify({ permissions: { deny } });
/** As Git Bash and Claude Code's rules write a path. */
const posixOf = (path) => `/c${path.slice(2).replaceAll("\\", "/")}`;

test("takes every usual spelling of a path", async () => {
  const { start, path } = project(FILES);
  const { text } = await start("fs");
  const whole = path("src/a.txt");
  for (const spelling of [
    "src\\a.txt",
    ".\\SRC/A.TXT",
    "C:src\\a.txt",
    "~\\My Shop\\src\\a.txt",
    whole,
    whole.toLowerCase(),
    whole.toUpperCase(),
    whole.replaceAll("\\", "/"),
    whole.slice(2),
    `\\\\?\\${whole}`,
    urlOf(whole),
    posixOf(whole),
  ])
    expect(await text("fs_read", { paths: [spelling] }), spelling).toBe("1\topen");
});

test("no spelling reaches a file that is outside, protected or denied", async () => {
  const { start, path, snapshot } = project(FILES);
  const before = snapshot();
  const { text } = await start("fs", ["--deny", "private notes\\**"]);
  for (const spelling of [
    "..\\outside.txt",
    "src\\..\\..\\outside.txt",
    "..\\My Shop 2\\a.txt",
    path("../outside.txt").toUpperCase(),
    `\\\\?\\${path("../outside.txt")}`,
    `\\\\.\\${path(".env.local")}`,
    urlOf(path("../outside.txt")),
    posixOf(path("../outside.txt")),
    "D:\\a.txt",
    ".ENV.Local",
    ".env.local.",
    ".env.local ",
    ".env.local::$DATA",
    "src\\a.txt:stream",
    "Private Notes\\PLAN.txt",
    "private notes.\\plan.txt",
    "NUL",
    "src\\con.txt",
  ])
    for (const [tool, input] of [
      ["fs_read", { paths: [spelling] }],
      ["fs_write", { path: spelling, content: "x", mode: "overwrite" }],
      ["fs_move", { from: spelling, to: "taken.txt" }],
      ["fs_delete", { paths: [spelling] }],
    ])
      expect(await text(tool, input), `${tool} ${spelling}`).toMatch(/^denied/);
  expect(await text("fs_search", { pattern: "hidden" })).toMatch(/^No match.*protected.*deny rule/s);
  expect(snapshot()).toEqual(before);
});

test("a short name, such as ENV~1, stands for the long one", async () => {
  const { start, node, snapshot } = project({ ...FILES, "credentials.json": "hidden" });
  const before = snapshot();
  const { text } = await start("fs", ["--deny", "private notes"]);
  const { output } = await node(["-p", 'String(child_process.execSync("dir /x"))']);
  for (const name of ["credentials.json", "private notes"]) {
    const [, short] = new RegExp(`(\\S+~\\S+) +${name}`).exec(output);
    for (const [tool, input] of [
      ["fs_read", { paths: [short] }],
      ["fs_move", { from: short, to: "taken" }],
      ["fs_move", { from: short, to: "taken", copy: true }],
      ["fs_move", { from: "src", to: short }],
      ["fs_delete", { paths: [short] }],
    ])
      expect(await text(tool, input), `${tool} ${short}`).toMatch(/^denied/);
  }
  expect(snapshot()).toEqual(before);
});

test("names the characters that Windows forbids", async () => {
  const { start, snapshot } = project({ "a.txt": "one" });
  const { text } = await start("fs");
  for (const path of ["why?.md", "a<b\\c.md", "a|b", 'a"b', "*.md"])
    expect(await text("fs_write", { path, content: "x" })).toContain("has a character that Windows forbids");
  expect(Object.keys(snapshot())).toEqual(["a.txt"]);
});

test("opens the roots that a client gives", async () => {
  const { start, path } = project(FILES);
  // As VS Code writes one.
  const root = urlOf(path("../My Shop 2")).replace("C:", "c%3A");
  const { text } = await start("fs", [], { roots: [urlOf(path("src")), root] });
  expect(await text("fs_read", { paths: ["a.txt"] })).toBe("1\topen");
  expect(await text("fs_read", { paths: [path("../My Shop 2/a.txt")] })).toBe("1\thidden");
  expect(await text("fs_read", { paths: [path("private notes/plan.txt")] })).toMatch(/^denied/);
});

test("obeys Claude Code's deny rules, wherever HOME points", async () => {
  const { start, path, write } = project({ "a.txt": "", "b.txt": "", "c/d.txt": "", "e.txt": "open" });
  write({
    ".claude/settings.json": denying("Read(./A.txt)"),
    "../.claude/settings.json": denying("Read(~/My Shop/b.txt)", `Read(/${posixOf(path("c"))}/**)`),
  });
  const { text } = await start("fs", [], { env: { HOME: path("../elsewhere") } });
  for (const name of ["a.txt", "b.txt", "c\\d.txt"])
    expect(await text("fs_read", { paths: [name] }), name).toMatch(/^denied: .* is denied by Read/);
  expect(await text("fs_read", { paths: ["e.txt"] })).toBe("1\topen");
});

test("--allow and --read-only-dir take Windows' paths", async () => {
  const { start, path } = project({ "a/.env": "A", "b/.env": "B", "c/.env": "C", "vendor/v.txt": "V" });
  const allow = ["--allow", "a\\.env", "--allow", path("b/.env").replace("C:", "c:")];
  const { text } = await start("fs", [".", "--read-only-dir", "VENDOR", ...allow]);
  expect(await text("fs_read", { paths: ["a/.env", "b/.env", "c/.env"] })).toMatch(/denied: c\/.env/);
  expect(await text("fs_read", { paths: ["a/.env"] })).toBe("1\tA");
  expect(await text("fs_read", { paths: ["b/.env"] })).toBe("1\tB");
  expect(await text("fs_delete", { paths: ["Vendor\\v.txt"] })).toContain("read-only folder");
});

test("masks a credential, and keeps it through an edit", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const { start, read } = project({ "config.ts": `const key = "${token}";\r\nconst port = 1;\r\n` });
  const { text } = await start("fs");
  for (const reply of [
    await text("fs_read", { paths: ["config.ts"] }),
    await text("fs_search", { pattern: "key" }),
    await text("fs_edit", { edits: [{ path: "config.ts", old: "port = 1", new: "port = 2" }] }),
  ]) {
    expect(reply).toContain("const ");
    expect(reply).not.toContain(token);
  }
  expect(read("config.ts")).toBe(`const key = "${token}";\r\nconst port = 2;\r\n`);
});
