import { rmSync } from "node:fs";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { expect, onTestFinished, test } from "vitest";
import { plant, scratchFolder, snapshot } from "../test/files.js";
import { BINARY, SWAP_CALLS, underKill, underSwap } from "../test/stress.js";

test.runIf(process.platform === "linux").each([
  ["reads", 1500],
  ["searches", 150],
  ["listings", 150],
  ["writes", 500],
])("%s touch nothing outside while a folder is swapped for a link", async (kind, amount) => {
  const { answered, refused, leaks } = await underSwap(amount, SWAP_CALLS[kind]);
  expect(leaks).toBe(0);
  expect(Math.min(answered, refused)).toBeGreaterThan(0);
});

test("a kill leaves each file whole, and the half-applied change can be undone", async () => {
  const { halfApplied, ...harm } = await underKill(6);
  expect(harm).toEqual({ torn: 0, notRestored: 0 });
  expect(halfApplied).toBeGreaterThan(0);
});

test.skipIf(process.platform === "win32")(
  "a write that runs out of room takes back the rest of its batch",
  async () => {
    const folder = scratchFolder();
    onTestFinished(() => rmSync(folder, { recursive: true }));
    plant(join(folder, "in"), { "a.txt": "one", "b.txt": "two" });
    const before = snapshot(folder);
    const limited = ["-c", 'ulimit -f 1024; exec "$@"', "sh", process.execPath, BINARY, join(folder, "in")];
    const session = await launch("/bin/sh", limited);
    const edits = [
      { path: "a.txt", old: "one", new: "1" },
      { path: "b.txt", old: "two", new: "2".repeat(2_000_000) },
    ];
    expect((await session.call("fs_edit", { edits })).text).toMatch(/^too_large: b.txt would be larger/);
    await session.close();
    expect(snapshot(folder)).toEqual(before);
  },
);
