import { pathToFileURL } from "node:url";
import { checkContract } from "@ferrule/core/testing";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { project } from "../test/project.js";
import server from "./server.ts";

test("keeps the contract", async () => {
  const { path } = await project({ "src/a.ts": "export const a = 1;\n".repeat(300) });
  const examples = { fs_read: { paths: ["src/a.ts"] }, fs_list: {}, fs_search: { pattern: "const" } };
  expect(await checkContract(server, { settings: { dirs: [path()] }, examples })).toEqual([]);
});

test("no odd argument gives an internal error", async () => {
  const { run } = await project({ a: "a", "d/b": "b", loop: { link: "loop" } });
  const unit = fc.constantFrom(
    "a",
    "d",
    "loop",
    "/",
    ".",
    "\0",
    "\n",
    "\ud800",
    '"',
    "\\",
    ":1",
    "-",
    "*",
    "{",
    "[",
    "(",
    "!",
    "%",
    " ",
    "file://",
    "x".repeat(300),
    "a/".repeat(1500),
  );
  const text = fc.string({ unit, maxLength: 4 });
  const property = fc.asyncProperty(text, text, fc.boolean(), async (one, two, flag) => {
    for (const [tool, args] of [
      ["read", { paths: [one], encoding: flag ? two : undefined }],
      ["list", flag ? { path: one } : { glob: two }],
      ["search", { pattern: two, literal: flag }],
      ["edit", { edits: [{ path: one, old: two, new: one }] }],
      ["replace", { pattern: one, to: two, regex: flag, dry_run: true }],
      ["move", { from: one, to: two, copy: flag }],
      ["write", { path: one, content: two, base64: flag }],
      ["delete", { paths: [two] }],
      ["undo", { id: one }],
    ]) {
      // Long runs of folders are for the reading tools: making 1,500 of them is slow.
      if (/write|move/.test(tool) && (one + two).length > 2000) continue;
      expect(await run(tool, args), tool).not.toMatch(/^internal/m);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
});

test("resources give a file as it is, a listing, and completions", async () => {
  const { client, read, path } = await project({ "a b?.md": "# A\r\n", "d/x.bin": "\0\x01", ".env": "" });
  const uri = (name) => pathToFileURL(path(name)).href;
  expect((await client.listResources()).resources.map((link) => link.uri)).toEqual([
    uri("/"),
    uri("a b?.md"),
    uri("d/x.bin"),
  ]);
  expect(await read(uri("a b?.md"))).toMatchObject({ text: "# A\r\n", mimeType: "text/markdown" });
  expect(await read(uri("d/x.bin"))).toMatchObject({ blob: "AAE=" });
  expect((await read(uri("d/"))).text).toContain("d/: x.bin");
  const complete = async (value) => {
    const ref = { type: "ref/resource", uri: "file:///{+path}" };
    return (await client.complete({ ref, argument: { name: "path", value } })).completion.values;
  };
  const root = path("/").slice(1);
  expect(await complete("")).toEqual([root]);
  expect(await complete(root)).toEqual([`${root}a b?.md`, `${root}d/`]);
});

test("a large resource comes in parts that join to the file", async () => {
  const text = "a line with é in it\r\n".repeat(40_000);
  const { client, path } = await project({ a: text });
  let joined = "";
  for (let uri = pathToFileURL(path("a")).href; uri; ) {
    const [part, more] = (await client.readResource({ uri })).contents;
    joined += part.text;
    uri = more?.uri;
  }
  expect(joined === text).toBe(true);
});

test.each(["legacy", "modern"])("a %s subscriber hears of a change", async (era) => {
  const { subscribe, run, path } = await project({ a: "" }, { era });
  const listeners = { a: vi.fn(), "/": vi.fn() };
  for (const [name, listener] of Object.entries(listeners))
    await subscribe(pathToFileURL(path(name)).href, listener);
  await run("write", { path: "a", content: "x", mode: "append" });
  for (const listener of Object.values(listeners))
    await vi.waitFor(() => expect(listener).toHaveBeenCalled(), 10_000);
});

test("prompts bring the code that they are about", async () => {
  const source = Array.from({ length: 60 }, (_, index) => `line ${index + 1}`).join("\n");
  const { client, path } = await project({
    "src/a.ts": source,
    "b.py": source,
    "src/b.test.ts": "near",
    "z/c.test.ts": "far",
    ".env.local": "SECRET",
  });
  const get = async (name, args) =>
    (await client.getPrompt({ name, arguments: args })).messages.map(
      ({ content }) => content.text ?? content.resource.text,
    );
  const error = `at f (${path("src/a.ts")}:30:2)\nat src/a.ts:900\n.env.local:1\n  File "b.py", line 2`;
  const [task, ...windows] = await get("explain_error", { error });
  expect(task).toContain("> at f (");
  expect(windows).toEqual([
    expect.stringMatching(/^== b.py/),
    expect.stringMatching(/^== src\/a.ts.*\n20\t.*\n40\tline 40$/s),
    expect.stringMatching(/^Left out: src\/a.ts:900, .env.local:1, not in a file that can be shown/),
  ]);
  expect((await get("generate_test", { path: "src/a.ts" })).slice(1)).toEqual([
    source,
    "== src/b.test.ts, for its style\n1\tnear",
  ]);
});
