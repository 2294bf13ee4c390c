import { chmodSync, readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { docx, pdf } from "../../packages/core/test/documents.js";
import { undoId } from "../../packages/server-fs/test/files.js";
import { project, script, urlOf } from "./machine.js";

const CODE = {
  "src/Cart.ts": "export class Cart {\r\n  total() {\r\n    return 1;\r\n  }\r\n}\r\n",
  "src/pages/café.ts": 'import { Cart } from "../Cart";\r\nnew Cart();\r\n',
};

async function open(files, options) {
  const shop = project(files);
  const session = await shop.start("fs", [], options);
  const run = (tool, input) => session.text(`fs_${tool}`, input);
  return {
    ...shop,
    ...session,
    run,
    file: shop.read,
    resource: session.read,
    undo: (reply) => run("undo", { id: undoId(reply) }),
  };
}

test("lists, searches and reads code", async () => {
  const { run, path } = await open({ ...CODE, ".gitignore": "dist\r\n", "dist/Cart.js": "Cart" });
  expect(await run("list", { glob: "src\\**\\*.ts" })).toBe("2 matches\nsrc/: Cart.ts\nsrc/pages/: café.ts");
  expect(await run("list", { symbols: true })).toContain("src/Cart.ts\n1\tclass Cart\n2\tCart: total()");
  expect(await run("search", { pattern: "Cart\\(\\);$" })).toBe("src/pages/café.ts\n2:new Cart();");
  expect(await run("search", { pattern: '"\\.\\./', path: "src\\pages" })).toContain("1:import");
  expect(await run("search", { pattern: "total", definitions: true })).toContain("#Cart.total 2-4");
  expect(await run("read", { paths: ["src\\Cart.ts"], outline: true })).toContain("total()");
  expect(await run("read", { paths: [`${path("src/Cart.ts")}:3`] })).toBe("3\t    return 1;");
  expect(await run("read", { paths: [`${path("src/Cart.ts")}#Cart.total`] })).toBe(
    "2\t  total() {\n3\t    return 1;\n4\t  }",
  );
});

test("reads and searches documents, and reads an image", async () => {
  const { run, call } = await open({
    "report.pdf": pdf([["Quarterly walrus"]]),
    "report.docx": docx(["Annual walrus"]),
    "report.rtf": "{\\rtf1\\ansi Older walrus\\par}",
  });
  expect(await run("read", { paths: ["report.pdf"] })).toContain("> Quarterly walrus");
  expect(await run("search", { pattern: "walrus" })).toMatch(/Annual walrus.*Quarterly.*Older walrus/s);
  const { content } = await call("fs_read", { paths: ["report.pdf#p1"], image: true });
  const picture = content.find(({ type }) => type === "image");
  await run("write", { path: "page.png", content: picture.data, base64: true });
  expect(await run("read", { paths: ["page.png"] })).toMatch(/^\(image\/\w+, \d+x\d+/);
});

test("makes each kind of change, and undoes it", async () => {
  const { run, undo, file, snapshot } = await open(CODE);
  const before = snapshot();
  const edits = [{ path: "src\\Cart.ts#Cart.total", new: "  total() {\n    return 2;\n  }" }];
  const long = `${"a-long-name\\".repeat(25)}note.txt`;
  for (const [tool, input, name, text] of [
    ["edit", { edits }, "src/Cart.ts", CODE["src/Cart.ts"].replace("1", "2")],
    ["replace", { pattern: "new Cart", to: "new Bag" }, "src/pages/café.ts", "new Bag();\r\n"],
    ["write", { path: long, content: "Past 260" }, long.replaceAll("\\", "/"), "Past 260"],
    ["write", { path: "src\\Cart.ts", content: "end();\n", mode: "append" }, "src/Cart.ts", "}\r\nend();"],
    ["move", { from: "src\\Cart.ts", to: "lib\\" }, "lib/Cart.ts", "class Cart"],
    ["move", { from: "src", to: "lib" }, "lib/pages/café.ts", "new Cart"],
    ["move", { from: "src", to: "lib", copy: true }, "lib/pages/café.ts", "new Cart"],
  ]) {
    const reply = await run(tool, input);
    expect(reply).toContain("undo=");
    expect(file(name)).toContain(text);
    await undo(reply);
    expect(snapshot(), reply).toEqual(before);
  }
  const deleted = await run("delete", { paths: ["src"] });
  expect(snapshot()).toEqual({});
  await undo(deleted);
  expect(snapshot()).toEqual(before);
});

test("a name keeps its letter case, however it is typed", async () => {
  const { run, undo, snapshot } = await open(CODE);
  const before = snapshot();
  const deleted = await run("delete", { paths: ["SRC", "src\\cart.TS"] });
  expect(deleted).toMatch(/^Deleted src\/ \(2 files\)/);
  await undo(deleted);
  expect(snapshot()).toEqual(before);
  const moved = await run("move", { from: "SRC\\CART.TS", to: "lib\\" });
  expect(moved).toMatch(/^Moved src\/Cart.ts to lib\/Cart.ts.*\nsrc\/pages\/café.ts:1 \.\.\/Cart/s);
  await undo(moved);
  expect(snapshot()).toEqual(before);
  // Wine cannot make this move.
  expect(await run("move", { from: "src\\", to: "Src\\", dry_run: true })).toMatch(
    /^Would move src to Src\./,
  );
});

test("a name that is given up can be taken in another letter case", async () => {
  const { run, undo, snapshot } = await open({ "README.md": "Hello" });
  const before = snapshot();
  const deleted = await run("delete", { paths: ["README.md"] });
  await run("write", { path: "readme.md", content: "Hello" });
  await run("undo", { since: undoId(deleted) });
  expect(snapshot()).toEqual(before);

  const moves = [
    { from: "README.md", to: "between" },
    { from: "between", to: "Readme.md" },
  ];
  const moved = await run("move", { moves });
  expect(Object.keys(snapshot())).toEqual(["Readme.md"]);
  await undo(moved);
  expect(snapshot()).toEqual(before);
});

test("a read-only file is not edited, and stays read-only when it moves", async () => {
  const { run, unixPath } = await open({ "a.txt": "one" });
  chmodSync(unixPath("a.txt"), 0o444);
  expect(await run("edit", { edits: [{ path: "a.txt", old: "one", new: "two" }] })).toMatch(/^denied/);
  expect(await run("move", { from: "a.txt", to: "b.txt" })).toMatch(/^Moved/);
  expect(await run("move", { from: "b.txt", to: "c.txt", copy: true })).toMatch(/^Copied/);
  expect(["b.txt", "c.txt"].map((name) => statSync(unixPath(name)).mode & 0o200)).toEqual([0, 0]);
});

test("a file that another program holds is left as it was", async () => {
  const shop = project({
    "book.txt": "one",
    // As Excel does, this shares the file with nobody.
    "../hold.cjs": 'require("node:fs").openSync("book.txt", 0x10000000);',
  });
  const before = shop.snapshot();
  await shop.connect(["--require", "../hold.cjs", script("fs")]);
  const { text } = await shop.start("fs");
  for (const [tool, input] of [
    ["fs_move", { from: "book.txt", to: "other.txt" }],
    ["fs_write", { path: "book.txt", content: "two", mode: "overwrite" }],
    ["fs_delete", { paths: ["book.txt"] }],
  ]) {
    expect(await text(tool, input)).toMatch(/is held by another program/);
    expect(shop.snapshot(), tool).toEqual(before);
  }
});

test("two processes edit one file, and no edit is lost", async () => {
  const lines = Array.from({ length: 40 }, (_, at) => `line ${at} old\r\n`);
  const shop = project({ "list.txt": lines.join("") });
  const servers = await Promise.all([shop.start("fs"), shop.start("fs", [shop.path().toUpperCase()])]);
  const replies = await Promise.all(
    lines.map((_, at) => {
      const edits = [{ path: "list.txt", old: `line ${at} old`, new: `line ${at} new` }];
      return servers[at % 2].text("fs_edit", { edits });
    }),
  );
  expect(replies.filter((reply) => !reply.startsWith("Edited"))).toEqual([]);
  expect(shop.read("list.txt")).toBe(lines.join("").replaceAll("old", "new"));
  expect(readdirSync(shop.unixPath())).toEqual(["list.txt"]);
});

test("a file is a resource, and its subscriber hears of a change", async () => {
  const { client, resource, subscribe, run, path } = await open(CODE);
  const uri = urlOf(path("src/pages/café.ts"));
  expect((await resource(uri)).text).toContain("new Cart();");
  const [folder] = (await client.listResources()).resources;
  expect((await resource(folder.uri)).text).toContain("Cart.ts");
  let updates = 0;
  await subscribe(uri, () => updates++);
  await run("replace", { pattern: "new Cart", to: "new Bag" });
  await expect.poll(() => updates, { timeout: 20_000 }).toBeGreaterThan(0);
});
