import { chmodSync, chownSync, linkSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../../test/project.js";

const edits = (...list) => ({ edits: list.map(([path, old, to]) => ({ path, old, new: to })) });

test("changes only the matched bytes, and answers with a short diff", async () => {
  const { run, text } = await project({
    crlf: "a\r\nb\r\nc\r\n",
    legacy: Buffer.from("caf\xe9 one", "latin1"),
    wide: Buffer.from("\ufeffé one", "utf16le"),
  });
  expect(await run("edit", edits(["crlf", "a\nb", "a\n$&"]))).toMatch(
    /^Edited crlf. undo=\w+\n-2\tb\n\+2\t\$&$/,
  );
  await run("edit", edits(["legacy", "one", "two"], ["wide", "one", "two"]));
  expect(await run("edit", edits(["legacy", "café", "thé"]))).toContain("Pass encoding");
  await run("edit", { ...edits(["legacy", "café", "thé"]), encoding: "windows-1252" });
  expect([text("crlf"), text("legacy", "latin1"), text("wide", "utf16le")]).toEqual([
    "a\r\n$&\r\nc\r\n",
    "thé two",
    "\ufeffé two",
  ]);
});

test("checks every edit before it writes any, and names each file that fails", async () => {
  const { run, snapshot } = await project({ a: "one", b: "x\nx", c: "\tgo()" });
  const before = snapshot();
  const reply = await run("edit", edits(["a", "one", "1"], ["b", "x", "y"], ["c", "    go()", ""]));
  for (const fact of ["at lines 1, 2", "No edit was applied", "tabs where old has spaces", "1\t\tgo()"])
    expect(reply).toContain(fact);
  expect(await run("edit", edits(["a", "", "1"]))).toMatch(/^invalid: old is empty/);
  expect(await run("edit", { ...edits(["a", "one", "1"]), dry_run: true })).toBe(
    "Would edit a. Nothing was changed.\n-1\tone\n+1\t1",
  );
  expect(snapshot()).toEqual(before);
});

test("20 parallel edits of one file all land", async () => {
  const slots = Array.from({ length: 20 }, (_, index) => `<${index}>`);
  const { run, text } = await project({ a: slots.join("") });
  await Promise.all(slots.map((slot) => run("edit", edits(["a", slot, "."]))));
  expect(text("a")).toBe(".".repeat(20));
});

test.skipIf(process.platform === "win32")(
  "keeps the mode, the owner and a link, with a name of 250 characters",
  async () => {
    const name = "n".repeat(250);
    const { run, path, text, snapshot } = await project({ [name]: "one two", link: { link: name } });
    if (process.getuid() === 0) chownSync(path(name), 1234, 4321);
    chmodSync(path(name), 0o4751);
    const { mode, uid, gid } = statSync(path(name));
    await run("edit", edits(["link", "one", "1"], [name, "two", "2"]));
    expect(text(name)).toBe("1 2");
    expect(statSync(path(name))).toMatchObject({ mode, uid, gid });
    expect(snapshot().link).toContain(name);
  },
);

test("refuses to split a hard link", async () => {
  const { run, path, text } = await project({ a: "one" });
  linkSync(path("a"), path("b"));
  expect(await run("edit", edits(["a", "one", "1"]))).toMatch(/^denied: a is one of 2 hard links/);
  expect([text("a"), statSync(path("a")).nlink]).toEqual(["one", 2]);
});
