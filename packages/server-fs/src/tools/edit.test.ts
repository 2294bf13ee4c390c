import { chmodSync, chownSync, linkSync, statSync } from "node:fs";
import { createRequire } from "node:module";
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

/** An ACL as Linux stores it: the owner and user 1234 may read and write, and the group and others may not. */
const SHARED_ACL = Buffer.from(
  "02000000 01000600ffffffff 02000600d2040000 04000000ffffffff 10000600ffffffff 20000000ffffffff".replaceAll(
    " ",
    "",
  ),
  "hex",
);

test.runIf(process.platform === "linux")(
  "access is as before after an edit, a copy and an undone delete",
  async ({ skip }) => {
    const xattr = createRequire(import.meta.url)("@napi-rs/xattr");
    const { run, undo, path } = await project({ shared: "one", "d/plain": "one" });
    try {
      xattr.setAttributeSync(path("shared"), "system.posix_acl_access", SHARED_ACL);
      xattr.setAttributeSync(path("d"), "system.posix_acl_default", SHARED_ACL);
    } catch {
      skip("The disk has no ACLs");
    }
    await run("edit", edits(["shared", "one", "1"], ["d/plain", "one", "1"]));
    await run("move", { from: "shared", to: "copy", copy: true });
    await undo(await run("delete", { paths: ["shared", "d"] }));
    const acl = (name, kind = "access") => xattr.getAttributeSync(path(name), `system.posix_acl_${kind}`);
    expect([acl("shared"), acl("copy"), acl("d", "default"), acl("d/plain")]).toEqual([
      SHARED_ACL,
      SHARED_ACL,
      SHARED_ACL,
      null,
    ]);
  },
);

test("replaces a symbol by name, or text inside it, and keeps the bytes around it", async () => {
  const source =
    "\ufeff// é\r\nclass A {\r\n  /** One. */\r\n  one() {\r\n    return 0;\r\n  }\r\n  two() { return 0; }\r\n}\r\n";
  const { run, text } = await project({ "a.ts": source, "a.ts#odd": "x", "notes.txt": "" });
  await run("edit", {
    edits: [
      { path: "a.ts#A.two", old: "0", new: "2" },
      { path: "a.ts#A.one", new: "one() {\n  return 1;\n}" },
      { path: "a.ts#odd", old: "x", new: "y" },
    ],
  });
  expect([text("a.ts"), text("a.ts#odd")]).toEqual([source.replace("0", "1").replace("0", "2"), "y"]);
  expect(await run("edit", edits(["a.ts#A.on", undefined, ""]))).toMatch(/^not_found: .*Near names: A.one/);
  expect(await run("edit", edits(["a.ts#A.two", "return 1", ""]))).toMatch(
    /^not_found: old is not in A.two of a.ts/,
  );
  expect(await run("edit", edits(["notes.txt", undefined, "x"]))).toMatch(/^invalid: old is missing/);
});

test("an edit or replace that adds a syntax error says where, and goes ahead", async () => {
  const { run, text } = await project({ "a.py": "x = 1\ny = f(2)\n" });
  expect(await run("edit", edits(["a.py", "1", "3"]))).not.toContain("syntax");
  expect(await run("replace", { pattern: ")", to: "", dry_run: true })).toContain(
    "error to a.py, near line 2",
  );
  expect(await run("edit", edits(["a.py", ")", ""]))).toContain("error to a.py, near line 2");
  expect(text("a.py")).toBe("x = 3\ny = f(2\n");
});
