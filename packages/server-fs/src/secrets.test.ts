import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { plant } from "../test/files.js";
import { project } from "../test/project.js";

const secret = "Zq7x".repeat(9);
const token = `ghp_${secret}`;
const masked = `ghp_[masked${"*".repeat(28)}]`;
const keyLine = "Zq7x".repeat(16);
const key = `-----BEGIN ${"PRIVATE"} KEY-----\n${`${keyLine}\n`.repeat(20)}-----END PRIVATE KEY-----\n`;
const filler = (bytes) => `${"x".repeat(63)}\n`.repeat(bytes / 64);

test.each([
  ["a small file", `a\nb=${token}\n${key}`],
  ["UTF-16", Buffer.from(`\ufeffa\nb=${token}\n${key}`, "utf16le")],
  ["a streamed file", `a\nb=${token}\n${key}${filler(300 * 1024)}`],
])("no tool, resource or prompt shows a credential in %s", async (_, content) => {
  const { run, client, path } = await project({ "a.sh": content });
  expect(await run("read", { paths: ["a.sh:2"] })).toMatch(
    /^2\tb=ghp_\[masked\*{28}\]\nLeft out: credentials, .*--unmask/,
  );
  expect(await run("search", { pattern: "b=" })).toContain(`2:b=${masked}`);
  const replies = JSON.stringify([
    await run("read", { paths: ["a.sh:10-12", "a.sh"] }),
    await run("search", { pattern: "END", context: 5 }),
    await client.readResource({ uri: pathToFileURL(path("a.sh")).href }),
    await client.getPrompt({ name: "explain_error", arguments: { error: "at a.sh:18", path: "a.sh" } }),
    await client.getPrompt({ name: "generate_test", arguments: { path: "a.sh" } }),
  ]);
  expect(replies).toContain("[masked");
  expect(replies).not.toContain("Zq7x");
});

test("a credential across the edge of a chunk, or read in a wrong encoding, stays masked", async () => {
  const { run } = await project({
    big: `${filler(256 * 1024 - 64)}${" ".repeat(50)}${token}\n${key}`,
    small: token,
  });
  expect(await run("search", { pattern: "ghp_", path: "big" })).toContain(masked);
  expect(await run("read", { paths: ["big:-5"] })).not.toContain("Zq7x");
  const disguised = Buffer.from("Zq7x").toString("utf16le");
  expect(await run("read", { paths: ["small"], encoding: "utf-16le" })).not.toContain(disguised);
});

test.each(["ghp_Zq", "hit|_Zq"])(
  "the reply to %s does not tell whether it guessed a credential",
  async (pattern) => {
    const { run, path } = await project({ a: "hit\n".repeat(400), z: token }, { maxTokens: 500 });
    const whenRight = await run("search", { pattern });
    plant(path(), { z: token.replace("Zq", "Aa") });
    expect(await run("search", { pattern })).toBe(whenRight);
  },
);

test("a mask is never written, and --unmask shows the value", async () => {
  const { run, start, text } = await project({ a: token });
  expect(await run("write", { path: "a", content: masked, mode: "overwrite" })).toMatch(/^denied: .*mask/);
  expect(text("a")).toBe(token);
  expect(await (await start({ unmask: true })).run("read", { paths: ["a"] })).toBe(`1\t${token}`);
});

test("a deny rule holds from the next call on, and no move gets round it", async () => {
  const { run, path } = await project(
    { "data/private/a.txt": "hit", "b.csv": "hit", c: "hit" },
    { deny: ["*.csv"] },
  );
  expect(await run("read", { paths: ["data/private/a.txt"] })).toBe("1\thit");
  plant(path(), { ".claude/settings.json": '{"permissions":{"deny":["Read(./data/private/**)"]}}' });
  expect(await run("search", { pattern: "hit" })).toMatch(/^c\n1:hit\nLeft out: 2 files, under a deny rule/);
  expect(await run("list", { depth: 9 })).not.toMatch(/private|csv/);
  expect(await run("read", { paths: ["data/private/a.txt"] })).toMatch(/^denied: .* is denied by Read/);
  for (const copy of [true, false])
    expect(await run("move", { from: "data", to: "open", copy })).toMatch(/^denied/);
});

test("a git folder under another name is neither searched nor read", async () => {
  const { run } = await project({
    ".git": "gitdir: ./.bare",
    ".bare/HEAD": "",
    ".bare/objects/": "",
    ".bare/refs/": "",
    ".bare/config": "hit",
  });
  expect(await run("search", { pattern: "hit" })).toMatch(/^No matches\nLeft out: 2 protected files/);
  expect(await run("write", { path: ".bare/hooks/a", content: "" })).toMatch(/^denied: .* is protected/);
});

test("text that is converted or unpacked is masked too", async () => {
  const { run } = await project({ "a.rtf": `{\\rtf1 key ${token}\\par}`, "b.gz": gzipSync(token) });
  const reply = await run("read", { paths: ["a.rtf", "b.gz"] });
  expect(reply.match(/\[masked/g)).toHaveLength(2);
  expect(reply).not.toContain("Zq7x");
});
