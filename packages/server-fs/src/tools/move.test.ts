import { chmodSync, existsSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder, snapshot as snapshotOf } from "../../test/files.js";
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
    const reply = await run("move", { from: "d", to: join(other, "x/d") });
    expect([snapshot(), snapshotOf(join(other, "x"))]).toEqual([{}, before]);
    await undo(reply);
    expect([snapshot(), snapshotOf(other)]).toEqual([before, {}]);
  },
);
