import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderStore } from "./folder.ts";

// Containers that share a volume do not share locks.
vi.mock("../../files/lock.ts", () => ({ withLocks: (_group, _names, _signal, work) => work() }));

function start() {
  const folder = mkdtempSync(join(tmpdir(), "ferrule-store-"));
  const store = folderStore(folder);
  onTestFinished(() => {
    store.close();
    rmSync(folder, { recursive: true });
  });
  return { folder, store };
}

test("only one process can claim a key, even without shared locks", async () => {
  const { folder, store } = start();
  const names = [..."abcdefgh"];
  const won = await Promise.all(names.map((name) => store.swap("approval", undefined, name, 60_000)));
  expect(names.filter((_, index) => won[index])).toEqual([await store.get("approval")]);
  expect(readdirSync(join(folder, "expiring"))).toHaveLength(1);
});

test("a key that has expired can be claimed again", async () => {
  const { store } = start();
  await store.swap("lease", undefined, "first", 1);
  await sleep(20);
  expect([await store.swap("lease", undefined, "second", 60_000), await store.get("lease")]).toEqual([
    true,
    "second",
  ]);
});
