import * as fs from "node:fs";
import { join } from "node:path";
import { createApp } from "@ferrule/core/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { plant, undoId } from "../../test/files.js";
import { project } from "../../test/project.js";
import { digest } from "../change/steps.ts";
import server from "../server.ts";

test("random changes, undone in reverse or all at once, restore every byte and mode at each step", async () => {
  const { run, undo, path, snapshot } = await project({
    a: "x\r\ny\r\n",
    "d/a": Buffer.from("\ufeffx y", "utf16le"),
    "d/e/b": Buffer.from("\xff x", "latin1"),
    "d/empty/": "",
    link: { link: "d" },
  });
  for (const [name, mode] of [
    ["a", 0o751],
    ["d/a", 0o600],
    ["d/e", 0o710],
  ])
    fs.chmodSync(path(name), mode);
  const name = fc.constantFrom("a", "b", "d", "d/a", "d/e", "d/e/b", "link", "link/a", "n/", "n/m/a");
  const word = fc.constantFrom("x", "y", "x\ny");
  const call = (tool, shape) => fc.tuple(fc.constant(tool), fc.record(shape));
  const change = fc.oneof(
    call("write", {
      path: name,
      content: fc.oneof(word, fc.constant("")),
      mode: fc.constantFrom("create", "overwrite", "append"),
    }),
    call("edit", {
      edits: fc.array(fc.record({ path: name, old: word, new: word, all: fc.constant(true) }), {
        minLength: 1,
        maxLength: 2,
      }),
    }),
    call("replace", { pattern: word, to: word, word: fc.boolean() }),
    call("move", { from: name, to: name, copy: fc.boolean() }),
    call("move", { moves: fc.array(fc.record({ from: name, to: name }), { minLength: 2, maxLength: 2 }) }),
    call("delete", { paths: fc.array(name, { minLength: 1, maxLength: 2 }) }),
  );
  let undone = 0;
  const changes = fc.array(change, { minLength: 10, maxLength: 10 });
  const property = fc.asyncProperty(changes, fc.nat(), async (changes, pick) => {
    const made = [];
    for (const [tool, args] of changes) {
      const before = snapshot();
      const reply = await run(tool, args);
      expect(reply).not.toMatch(/^internal/);
      if (undoId(reply)) made.unshift({ reply, before });
      else expect(snapshot(), reply).toEqual(before);
    }
    const first = made[pick % made.length];
    if (first) {
      const [since, latest] = [undoId(first.reply), snapshot()];
      await run("undo", { since, dry_run: true });
      expect(snapshot()).toEqual(latest);
      const answer = await run("undo", { since });
      expect(snapshot(), answer).toEqual(first.before);
      const redone = undoId(answer) && (await undo(answer));
      expect(snapshot(), `${answer}\n${redone}`).toEqual(latest);
    }
    for (const { reply, before } of made) {
      const answer = await undo(reply);
      expect(snapshot(), `${reply}\n${answer}`).toEqual(before);
      undone++;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40, endOnFailure: true });
  expect(undone).toBeGreaterThan(100);
});

test("works after a restart, only once, and can itself be undone", async () => {
  const { run, close, start, snapshot } = await project({ "d/a": "1" });
  const before = snapshot();
  const deleted = await run("delete", { paths: ["d"] });
  await close();
  const later = await start();
  expect(await later.run("undo")).toContain(`${undoId(deleted)} 20`);
  const undone = await later.undo(deleted);
  expect(snapshot()).toEqual(before);
  expect(await later.undo(deleted)).toMatch(/^Nothing to undo/);
  await later.undo(undone);
  expect(snapshot()).toEqual({});
});

test("destroys no later change", async () => {
  const { run, undo, path, snapshot } = await project({ a: "x", b: "x", c: "", d: "" });
  const replies = [
    await run("replace", { pattern: "x", to: "y" }),
    await run("delete", { paths: ["c"] }),
    await run("move", { from: "d", to: "e" }),
    await run("write", { path: "f", content: "ours" }),
    await run("write", { path: "g/" }),
  ];
  const created = await run("write", { path: "h/ours", content: "" });
  plant(path(), { a: "z", c: "later", d: "later", f: "mine", "g/later": "", "h/later": "" });
  const before = snapshot();
  for (const reply of replies) expect(await undo(reply)).toMatch(/^conflict/);
  expect(snapshot()).toEqual(before);
  expect(await undo(created)).toContain("h/ holds later files");
  expect(fs.readdirSync(path("h"))).toEqual(["later"]);
});

test("obeys the whitelist of the server that undoes", async () => {
  const { run, start, path, snapshot } = await project({ "d/a": "1", "e/": "", "../out/": "" });
  const reply = await run("delete", { paths: ["d/a"] });
  const elsewhere = await start({ settings: { dirs: [path("e")] } });
  const readOnly = await start({ settings: { readOnlyDirs: [path()] } });
  for (const other of [elsewhere, readOnly]) expect(await other.undo(reply)).toMatch(/^denied/);
  expect(await elsewhere.run("undo")).toBe("No change is on record.");
  fs.rmdirSync(path("d"));
  fs.symlinkSync("../out", path("d"));
  expect(await (await start()).undo(reply)).not.toContain("undo=");
  expect(snapshot("../out")).toEqual({});
});

test("an id belongs to the caller who made the change", async () => {
  const { path, text } = await project({ a: "1" });
  const settings = { dirs: [path()], readOnlyDirs: [], allow: [] };
  const { tools } = createApp([{ server, settings }], {
    env: { XDG_STATE_HOME: path("../state") },
    remote: true,
  });
  const call = async (id, name, args) => {
    const exchange = { caller: { id }, signal: new AbortController().signal, answers: {}, roots: [] };
    return (await tools.call(name, args, exchange)).blocks[0];
  };
  const id = undoId(await call("first", "fs_delete", { paths: ["a"] }));
  await expect(call("second", "fs_undo", { id })).rejects.toThrow("not_found");
  expect(await call("second", "fs_undo", {})).toBe("No change is on record.");
  await call("first", "fs_undo", { id });
  expect(text("a")).toBe("1");
});

test("the store is private, and bounded by age and size", async () => {
  const { run, start, store } = await project();
  const ids = [];
  for (const path of ["expired", "small", "huge", "recent"]) ids.push(undoId(await run("write", { path })));
  const recordOf = (id) =>
    join(
      store,
      fs.readdirSync(store).find((name) => name.includes(id)),
    );
  expect([store, recordOf(ids[0])].map((path) => fs.statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  const age = (id, days) => fs.utimesSync(recordOf(id), 0, Date.now() / 1000 - days * 86_400);
  const survivors = async (path) => {
    await (await start()).run("write", { path });
    return ids.map((id) => fs.readdirSync(store).some((name) => name.includes(id)));
  };
  age(ids[0], 31);
  expect(await run("undo", { id: ids[0] })).toMatch(/^not_found/);
  expect(await survivors("one")).toEqual([false, true, true, true]);
  fs.truncateSync(recordOf(ids[2]), 1024 ** 3);
  age(ids[1], 3);
  age(ids[2], 2);
  expect(await survivors("two")).toEqual([false, true, false, true]);
});

test("a record of version 1 opens, and a damaged or newer one changes nothing", async () => {
  const { run, path, store, snapshot } = await project();
  const save = (bytes, version) => {
    const before = {
      type: "file",
      offset: 0,
      size: 3,
      digest: "dpLDrTVAu4A8Ags67mbNiI",
      like: { mode: 0o100640, uid: -1, gid: -1 },
    };
    const json = Buffer.from(
      JSON.stringify({ version, summary: "Deleted a", steps: [{ path: path("a"), before }] }),
    );
    const length = Buffer.from(json.length.toString(16).padStart(8, "0"), "hex");
    const record = Buffer.concat([Buffer.from(bytes), json, length, Buffer.from("FERRULE-UNDO")]);
    plant(store, { [`${digest(["local"])}.0123456789.done`]: record });
    return run("undo", { id: "0123456789" });
  };
  expect(await save("two", 1)).toContain("damaged");
  expect(await save("one", 3)).toContain("newer release");
  expect(snapshot()).toEqual({});
  await save("one", 1);
  expect(snapshot()).toEqual({ a: "100640 one" });
});

test("a small recent record outlasts large later ones, and since names one that has gone", async () => {
  const { run, undo, start, store, text } = await project({ small: "precious", large: "x" });
  const [small, large] = [
    await run("delete", { paths: ["small"] }),
    await run("delete", { paths: ["large"] }),
  ];
  // The record is read from its end, so a hole before it makes it large without filling the disk.
  const record = join(
    store,
    fs.readdirSync(store).find((name) => name.includes(undoId(large))),
  );
  const bytes = fs.readFileSync(record);
  fs.truncateSync(record, 1024 ** 3);
  fs.appendFileSync(record, bytes);
  await (await start()).run("write", { path: "later" });
  expect(await undo(large)).toMatch(/^not_found: .*to make room/);
  expect(await run("undo", { since: undoId(small) })).toContain(`Left out: change ${undoId(large)}`);
  expect(text("small")).toBe("precious");
});

test("records that release 0.1.0 wrote still undo", async () => {
  const fixture = JSON.parse(
    fs.readFileSync(new URL("../../test/undo-records-1.json", import.meta.url), "utf8"),
  );
  const { run, path, store, snapshot } = await project(fixture.filesAfter);
  for (const { name, kept, manifest } of fixture.recordsNewestFirst) {
    const json = Buffer.from(manifest.replaceAll("<project>", JSON.stringify(path()).slice(1, -1)));
    const length = Buffer.from(json.length.toString(16).padStart(8, "0"), "hex");
    plant(store, { [name]: Buffer.concat([Buffer.from(kept), json, length, Buffer.from("FERRULE-UNDO")]) });
    expect(await run("undo", { id: name.split(".")[1] })).toMatch(/^Undid: /);
  }
  const contents = Object.entries(snapshot()).map(([name, state]) => [name, state.replace(/^\d+ /, "")]);
  expect(Object.fromEntries(contents)).toEqual(fixture.contentsBefore);
  expect(fs.statSync(path("old/run.sh")).mode & 0o777).toBe(0o750);
});

test("lists every change through the cursor, or those of some paths", async () => {
  const { run, pages } = await project();
  const ids = [];
  for (let index = 0; index < 35; index++) ids.unshift(undoId(await run("write", { path: `f${index}` })));
  const replies = await pages("fs_undo", {});
  expect(replies.map(({ text }) => text.match(/^[0-9a-f]{10}/gm))).toEqual([ids.slice(0, 20), ids.slice(20)]);
  expect((await run("undo", { paths: ["f34"] })).match(/^[0-9a-f]{10}/gm)).toEqual([ids[0]]);
});

test("an undone delete keeps its dates, and changed content gets a new one", async () => {
  const { run, undo, path } = await project({ "d/photo": "1", "d/link": { link: "photo" }, a: "1", b: "1" });
  const names = ["d/photo", "d/link", "d", "a", "b"];
  const then = new Date("2019-05-04T03:02:01.123Z");
  for (const name of names) fs.lutimesSync(path(name), then, then);
  await undo(await run("delete", { paths: ["d"] }));
  await undo(await run("edit", { edits: [{ path: "a", old: "1", new: "2" }] }));
  const since = undoId(await run("delete", { paths: ["b"] }));
  await run("write", { path: "b", content: "2" });
  await run("undo", { since });
  expect(names.map((name) => +fs.lstatSync(path(name)).mtime === +then)).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});

test.each([
  ["far from it", "1\r\nTWO\r\n3\r\n4\r\nfive\r\n", "1\r\n2\r\n3\r\n4\r\nfive\r\n"],
  ["on the next line", "1\r\nTWO\r\nthree\r\n4\r\n", "1\r\n2\r\nthree\r\n4\r\n"],
  ["added right below", "1\r\nTWO\r\nnew\r\n3\r\n4\r\n", "1\r\n2\r\nnew\r\n3\r\n4\r\n"],
  ["on the same line", "1\r\nTWO!\r\n3\r\n4\r\n", undefined],
])("keeps a later edit that is %s", async (_, later, merged) => {
  const { run, undo, path, text } = await project({ a: "1\r\n2\r\n3\r\n4\r\n" });
  const reply = await run("edit", { edits: [{ path: "a", old: "2", new: "TWO" }] });
  plant(path(), { a: later });
  expect(await undo(reply)).toMatch(merged ? /\nLater edits in a stay/ : /^conflict: .*on the same lines/);
  await undo(reply);
  expect(text("a")).toBe(merged ?? later);
});

test("takes back some paths of a change", async () => {
  const { run, path, text, snapshot } = await project({
    a: "x",
    b: "x",
    "d/e": "",
    "d/f": "",
    "m/n": "",
    "m/o": "",
  });
  fs.chmodSync(path("d"), 0o700);
  const replaced = undoId(await run("replace", { pattern: "x", to: "y" }));
  expect(await run("undo", { id: replaced, paths: ["a", "d/e"] })).toMatch(
    /^not_found: That did not change d\/e/,
  );
  await run("undo", { id: replaced, paths: ["a"] });
  await run("undo", { id: undoId(await run("delete", { paths: ["d"] })), paths: ["d/e"] });
  await run("undo", { id: undoId(await run("move", { from: "m", to: "p" })), paths: ["p/n"] });
  expect([text("a"), text("b"), snapshot().d]).toEqual(["x", "y", "40700 "]);
  expect(Object.keys(snapshot())).toEqual(["a", "b", "d", "d/e", "m", "m/n", "p", "p/o"]);
});

test("a dry run since a change shows what all of them came to, in pages", async () => {
  const long = Array.from({ length: 3000 }, (_, index) => `line ${index}\n`).join("");
  const { run, pages, start, path, store } = await project({
    a: "1\n2\n",
    gone: "x",
    long,
    "../other/a": "",
  });
  const since = undoId(await run("edit", { edits: [{ path: "a", old: "1", new: "one" }] }));
  await run("move", { from: "a", to: "b" });
  await run("edit", { edits: [{ path: "b", old: "one", new: "uno" }] });
  await run("write", { path: "temporary" });
  await run("delete", { paths: ["gone", "temporary"] });
  await (await start({ settings: { dirs: [path("../other")] } })).run("delete", { paths: ["a"] });
  plant(store, { [`${digest(["local"])}.0123456789.begun`]: "cut short by a kill" });
  expect((await run("undo", { since, dry_run: true })).split("\n")).toEqual([
    "Would undo: 5 changes. Nothing was changed. - is now, + is after the undo.",
    "Move b to a",
    "Restore gone (1 B)",
    "Change b",
    "-1\tuno",
    "+1\t1",
  ]);
  const id = undoId(await run("replace", { pattern: "line", to: "row" }));
  const replies = await pages("fs_undo", { id, dry_run: true });
  expect(replies.length).toBeGreaterThan(1);
  expect(replies.flatMap(({ text }) => text.match(/^\+\d+\tline/gm) ?? [])).toHaveLength(3000);
});

test("a file's old name also takes back what was done under its new one", async () => {
  const { run, text } = await project({ a: "one", b: "other" });
  const [, since] = /undo=(\w+)/.exec(await run("delete", { paths: ["b"] }));
  await run("move", { from: "a", to: "b" });
  await run("edit", { edits: [{ path: "b", old: "one", new: "two" }] });
  await run("undo", { since, paths: ["a"] });
  expect(text("a")).toBe("one");
  expect(await run("read", { paths: ["b"] })).toMatch(/not_found/);
});

test("a large folder is one line, a long list is cut once the undo is made, and a redo says so", async () => {
  const many = (folder) => Array.from({ length: 40 }, (_, at) => [`${folder}/${at % 2}/${at}`, folder]);
  const { run } = await project(Object.fromEntries([...many("gone"), ...many("kept")]));
  const idIn = (reply) => /undo=(\w+)/.exec(reply)[1];
  const since = idIn(await run("delete", { paths: ["gone"] }));
  expect((await run("undo", { since, dry_run: true })).split("\n").slice(1)).toEqual([
    "Restore gone/ (40 files)",
  ]);
  await run("replace", { pattern: "kept", to: "new" });
  const undone = await run("undo", { since });
  expect(undone).toMatch(/^Undid: 2 changes.*Left out: 11 files/s);
  const redone = await run("undo", { id: idIn(undone) });
  expect(redone).toMatch(/^Redid: 2 changes\. undo=/);
  expect(await run("undo", { id: idIn(redone) })).toMatch(/^Undid: 2 changes\. undo=/);
});
