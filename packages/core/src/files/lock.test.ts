import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { withPathsLocked } from "./lock.ts";

const never = new AbortController().signal;

function scratch() {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "ferrule-lock-")));
  onTestFinished(() => rmSync(top, { recursive: true }));
  mkdirSync(join(top, "a/b/c/d"), { recursive: true });
  return top;
}

test.each(["", "a", "a/b", "a/b/c", "a/b/c/d"])(
  "the lock of folder '%s' covers all below it",
  async (folder) => {
    const top = scratch();
    for (const file of [join(folder, "file"), "a/b/c/d/file"]) {
      const events = [];
      const work = (path) =>
        withPathsLocked([join(top, path)], never, async () => {
          events.push("in");
          await sleep(10);
          events.push("out");
        });
      await Promise.all([work(folder), work(file)]);
      expect(events).toEqual(["in", "out", "in", "out"]);
    }
  },
);

test("a call waits for another process, until it is cancelled or that process is killed", async () => {
  const path = join(scratch(), "file");
  const built = new URL("../../dist/files/lock.js", import.meta.url);
  const script = `const { withPathsLocked } = await import(process.argv[1]);
    await withPathsLocked([process.argv[2]], new AbortController().signal, () => new Promise(() => {
      console.log("held");
      process.stdin.resume().on("end", process.exit);
    }));`;
  const holder = spawn(process.execPath, ["--input-type=module", "-e", script, built.href, path]);
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, "data");
  await expect(withPathsLocked([path], AbortSignal.timeout(100), () => "ran")).rejects.toThrow("timeout");
  holder.kill("SIGKILL");
  expect(await withPathsLocked([path], never, () => "ran")).toBe("ran");
});
