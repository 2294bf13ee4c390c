import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, watch } from "node:fs";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { expect, onTestFinished, test } from "vitest";
import { plant, scratchFolder, snapshot } from "../test/files.js";
import { inThreeProcesses } from "../test/processes.js";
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

test("random changes from three processes all land, among kills and closed clients", async () => {
  const { done, killed, closed, faults } = await inThreeProcesses(400);
  expect(faults).toEqual([]);
  expect(done).toBeGreaterThan(300);
  expect(Math.min(killed, closed)).toBeGreaterThan(0);
});

/** Starts a replace in many files, and returns once it has begun to write. */
async function duringReplace() {
  const top = scratchFolder();
  const folder = join(top, "in");
  plant(folder, Object.fromEntries(Array.from({ length: 1500 }, (_, index) => [`${index}.txt`, "old"])));
  const start = () => launch(BINARY, [folder], { env: { XDG_STATE_HOME: join(top, "state") } });
  const [first, second] = await Promise.all([start(), start()]);
  onTestFinished(async () => {
    await Promise.all([first.close(), second.close()]);
    rmSync(top, { recursive: true });
  });
  const watcher = watch(folder);
  const reply = first.call("fs_replace", { pattern: "old", to: "new" }).catch(() => {});
  await once(watcher, "change");
  watcher.close();
  return { top, folder, first, second, reply };
}

test.skipIf(process.platform === "win32")(
  "a running change is shown as that, and cannot be undone yet",
  async () => {
    const { first, second, reply } = await duringReplace();
    process.kill(first.pid, "SIGSTOP");
    try {
      const [, row] = (await second.call("fs_undo")).text.split("\n");
      expect(row).toMatch(/\(running\)$/);
      expect((await second.call("fs_undo", { id: row.split(" ")[0] })).text).toMatch(
        /^conflict: .*still running/,
      );
    } finally {
      process.kill(first.pid, "SIGCONT");
    }
    expect((await reply).text).toMatch(/^Replaced 1,500 matches/);
  },
);

test("a batch whose client goes away is finished or taken back, and audited", async () => {
  const { top, folder, first } = await duringReplace();
  await first.close();
  const contents = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  expect([contents.length, new Set(contents).size]).toEqual([1500, 1]);
  const { tool, outcome } = JSON.parse(readFileSync(join(top, "state/ferrule/audit.jsonl"), "utf8"));
  expect([tool, outcome]).toEqual(["fs_replace", contents[0] === "new" ? "ok" : "cancelled"]);
});
