import * as fs from "node:fs";
import { join } from "node:path";
import { createApp } from "@ferrule/core/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { plant, undoId } from "../../test/files.js";
import { project } from "../../test/project.js";
import { digest } from "../change/steps.ts";
import server from "../server.ts";

test("random changes, undone in reverse, restore every byte and mode at each step", async () => {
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
    call("replace", { pattern: word, to: word }),
    call("move", { from: name, to: name, copy: fc.boolean() }),
    call("delete", { paths: fc.array(name, { minLength: 1, maxLength: 2 }) }),
  );
  let undone = 0;
  const property = fc.asyncProperty(fc.array(change, { minLength: 10, maxLength: 10 }), async (changes) => {
    const made = [];
    for (const [tool, args] of changes) {
      const before = snapshot();
      const reply = await run(tool, args);
      expect(reply).not.toMatch(/^internal/);
      if (undoId(reply)) made.unshift({ reply, before });
      else expect(snapshot(), reply).toEqual(before);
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
  for (const path of ["expired", "crowded", "huge", "recent"]) ids.push(undoId(await run("write", { path })));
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
  expect(await survivors("two")).toEqual([false, false, false, true]);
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
  expect(await save("one", 2)).toContain("newer release");
  expect(snapshot()).toEqual({});
  await save("one", 1);
  expect(snapshot()).toEqual({ a: "100640 one" });
});
