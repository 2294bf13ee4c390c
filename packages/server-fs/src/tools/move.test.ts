import { chmodSync, existsSync, rmSync, statSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder, snapshot as snapshotOf, undoId } from "../../test/files.js";
import { project } from "../../test/project.js";

test("moves and copies, into a folder with a closing slash, and never over anything", async () => {
  const { run, snapshot } = await project({ a: "1", "d/b": "2", "e/": "" });
  for (const [from, to] of [
    ["a", "d/b"],
    ["d", "e"],
    ["a", "a"],
  ])
    expect(await run("move", { from, to })).toMatch(/^conflict/);
  expect(await run("move", { from: "d", to: "d/inner" })).toMatch(/^invalid/);
  expect(await run("move", { from: "none", to: "x" })).toMatch(/^not_found/);
  expect(await run("move", { from: "a", to: "new/" })).toMatch(/^Moved a to new\/a/);
  expect(await run("move", { from: "d", to: "e/", copy: true })).toMatch(/^Copied d to e\/d/);
  expect(await run("move", { from: "d/", to: "D/" })).toMatch(/^Moved d to D/);
  expect(await run("move", { from: "D/b", to: "./" })).toMatch(/^Moved D\/b to b/);
  expect(Object.keys(snapshot()).sort()).toEqual(["D", "b", "e", "e/d", "e/d/b", "new", "new/a"]);
});

test("of two parallel moves to one name, one is a conflict", async () => {
  const { run, text } = await project({ a: "1", b: "2" });
  const replies = await Promise.all(["a", "b"].map((from) => run("move", { from, to: "c" })));
  expect(replies.map((reply) => reply.split(" ")[0])).toEqual(["Moved", "conflict:"]);
  expect([text("c"), text("b")]).toEqual(["1", "2"]);
});

test("acts on a link, and not on its target", async () => {
  const { run, snapshot } = await project({ "../out/a": "OUTSIDE", "d/link": { link: "../../out" } });
  const { "d/link": link } = snapshot();
  await run("move", { from: "d/link", to: "d/moved" });
  await run("move", { from: "d", to: "copy", copy: true });
  expect(snapshot()).toEqual({
    d: expect.anything(),
    copy: expect.anything(),
    "d/moved": link,
    "copy/moved": link,
  });
});

test.skipIf(process.platform === "win32")("a copy keeps its mode, but not set-user-id", async () => {
  const { run, path } = await project({ a: "" });
  chmodSync(path("a"), 0o4750);
  await run("move", { from: "a", to: "b", copy: true });
  expect(statSync(path("b")).mode & 0o7777).toBe(0o750);
});

test.runIf(existsSync("/dev/shm") && statSync("/dev/shm").dev !== statSync(tmpdir()).dev)(
  "moves to another disk, and back by undo",
  async () => {
    const other = scratchFolder("/dev/shm");
    onTestFinished(() => rmSync(other, { recursive: true }));
    const { start, path, snapshot } = await project({ "d/a": "1", "d/link": { link: "a" } });
    const { run, undo } = await start({ settings: { dirs: [path(), other] } });
    const before = snapshot();
    for (const name of ["d", "d/a"]) utimesSync(path(name), 1e9, 1e9);
    const reply = await run("move", { from: "d", to: join(other, "x/d") });
    for (const name of ["d", "d/a"]) expect(statSync(join(other, "x", name)).mtime.getTime()).toBe(1e12);
    const part = await run("undo", { id: undoId(reply), paths: [join(other, "x/d/a")] });
    expect(Object.keys(snapshot())).toEqual(["d", "d/a"]);
    await undo(part);
    expect([snapshot(), snapshotOf(join(other, "x"))]).toEqual([{}, before]);
    await undo(reply);
    expect([snapshot(), snapshotOf(other)]).toEqual([before, {}]);
  },
);

test("many moves are one change, each on the result of those before", async () => {
  const { run, undo, text, snapshot } = await project({ a: "1", b: "2", "d/c": "3" });
  const before = snapshot();
  const pairs = [
    ["a", "spare"],
    ["b", "a"],
    ["spare", "b"],
    ["d", "e/f"],
    ["a", "e/f/"],
    ["e/f/c", "c"],
  ];
  const moves = pairs.map(([from, to]) => ({ from, to }));
  expect(await run("move", { moves, dry_run: true })).toMatch(
    /^Would move a to spare, and 5 more.*\na to e\/f\/a\n/s,
  );
  expect(await run("move", { moves: [...moves, { from: "b", to: "c" }] })).toMatch(
    /^conflict: c already exists/,
  );
  expect(await run("move", { moves, from: "a" })).toMatch(/^invalid/);
  expect(snapshot()).toEqual(before);
  const reply = await run("move", { moves });
  expect(["b", "e/f/a", "c"].map((name) => text(name))).toEqual(["1", "2", "3"]);
  await undo(reply);
  expect(snapshot()).toEqual(before);
});

test("names the imports that a move breaks, and no others", async () => {
  const { run } = await project({
    "src/app.ts": 'import "./gone";\nimport { a } from "./util.js";\nimport "./lib";\nimport "util";\n',
    "src/util.ts": 'import "./config.json";\nexport const a = 1;\n',
    "src/config.json": "{}",
    "src/lib/index.ts": 'import "./inner";\nimport "../app";\n',
    "src/lib/inner.ts": "",
    "pkg/main.py": "import os\nfrom pkg.helper import x\n",
    "pkg/helper.py": "x = 1\n",
  });
  const moves = [
    { from: "src/util.ts", to: "shared/" },
    { from: "src/lib", to: "shared/lib" },
    { from: "pkg/helper.py", to: "pkg/tools.py" },
  ];
  for (const dry_run of [true, false]) {
    expect((await run("move", { moves, dry_run })).match(/^\S+:\d+ .*/gm).sort()).toEqual([
      "pkg/main.py:2 pkg.helper",
      "shared/lib/index.ts:2 ../app",
      "shared/util.ts:1 ./config.json",
      "src/app.ts:2 ./util.js",
      "src/app.ts:3 ./lib",
    ]);
  }
  expect(await run("move", { from: "shared/lib/inner.ts", to: "shared/lib/inner/index.ts" })).not.toContain(
    "\n",
  );
});
