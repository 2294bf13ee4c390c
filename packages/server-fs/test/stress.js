// Two trials of the built binary, which the tests run small and the benchmark runs at full size.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, watch } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { launch } from "@ferrule/core/testing";
import { plant, scratchFolder, seeded, snapshot } from "./files.js";

export const BINARY = fileURLToPath(new URL("../dist/bin/start.js", import.meta.url));
const AT_ONCE = 8;

export const SWAP_CALLS = {
  reads: () => ["fs_read", { paths: ["d/sub/same.txt"] }],
  searches: (pick) =>
    [
      ["fs_search", { pattern: "text", path: "d" }],
      ["fs_search", { pattern: "text", path: "d/sub", files_only: true }],
      ["fs_search", { pattern: "text", path: "d/sub/same.txt" }],
    ][pick(3)],
  listings: (pick) =>
    [
      ["fs_list", { path: "d", details: true, depth: 2 }],
      ["fs_list", { path: "d", glob: "*.txt" }],
    ][pick(2)],
  writes: (pick, index) =>
    [
      ["fs_write", { path: "d/sub/same.txt", content: `inside text ${index}`, mode: "overwrite" }],
      ["fs_write", { path: "d/sub/log.txt", content: ".", mode: "append" }],
      ["fs_write", { path: `d/new/${pick(9)}/a.txt`, content: "inside text" }],
      ["fs_edit", { edits: [{ path: "d/sub/same.txt", old: "text", new: "text." }] }],
      ["fs_move", { from: "d/sub/same.txt", to: "d/sub/moved.txt", copy: pick(2) === 0 }],
      ["fs_delete", { paths: [pick(2) ? "d/sub/moved.txt" : "d/new"] }],
    ][pick(6)],
};

/**
 * Makes calls while another process swaps their folder for a link to the outside. `leaks` counts replies that show
 * anything from there, and calls after which it differs or has been copied in.
 */
export async function underSwap(amount, callOf, command = BINARY) {
  const top = scratchFolder();
  const [inside, outside] = [join(top, "in"), join(top, "out")];
  const secret = "OUTSIDE text";
  plant(outside, {
    "sub/same.txt": secret,
    "sub/log.txt": secret,
    "sub/OUTSIDE.txt": secret,
    "new/0/b.txt": secret,
  });
  plant(inside, { "d/sub/same.txt": "inside text", link: { link: outside } });
  const before = snapshot(outside);
  const session = await launch(command, [inside], { stderr: "ignore", cwd: inside });
  const swapper = spawn(process.execPath, [fileURLToPath(new URL("swapper.js", import.meta.url)), inside]);
  const ended = once(swapper, "exit");
  const result = { answered: 0, refused: 0, leaks: 0 };
  try {
    await once(swapper.stdout, "data");
    const pick = seeded(1);
    let started = 0;
    const work = async () => {
      while (started < amount) {
        const { text, isError } = await session.call(...callOf(pick, started++));
        if (text.startsWith("internal")) throw new Error(text);
        result[isError ? "refused" : "answered"]++;
        if (text.includes("OUTSIDE")) result.leaks++;
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    if (swapper.exitCode !== null) throw new Error("The swapping stopped early");
  } finally {
    swapper.kill();
    await ended;
    await session.close();
  }
  if (!isDeepStrictEqual(snapshot(outside), before) || JSON.stringify(snapshot(inside)).includes("OUTSIDE"))
    result.leaks++;
  rmSync(top, { recursive: true });
  return result;
}

const KILLED_CALLS = [
  ["fs_replace", { pattern: "old", to: "new" }],
  ["fs_delete", { paths: ["d"] }],
  ["fs_move", { from: "d", to: "copy/of/d", copy: true }],
];

/** Kills the server in the middle of a change to many files, then undoes that change from a new process. */
export async function underKill(rounds) {
  const top = scratchFolder();
  const inside = join(top, "in");
  const [old, fresh] = ["old", "new"].map((word) => `${word}\n${"filler\n".repeat(8000)}${word}\n`);
  plant(inside, Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`d/${index}.txt`, old])));
  const before = snapshot(inside);
  const start = () => launch(BINARY, [inside], { env: { XDG_STATE_HOME: join(top, "state") } });
  const pick = seeded(1);
  const result = { halfApplied: 0, torn: 0, notRestored: 0 };
  let session = await start();
  for (let round = 0; round < rounds; round++) {
    const [tool, args] = KILLED_CALLS[round % KILLED_CALLS.length];
    // The kill comes a short, random time after the first sign of the change on the disk.
    const watchers = [inside, join(inside, "d")].map((folder) => watch(folder));
    const call = session.call(tool, args).catch(() => {});
    await Promise.race(watchers.map((watcher) => once(watcher, "change")));
    const killAt = performance.now() + pick(tool === "fs_delete" ? 1000 : 10_000) / 1000;
    while (performance.now() < killAt);
    process.kill(session.pid, "SIGKILL");
    for (const watcher of watchers) watcher.close();
    await call;
    await session.close();

    const files = Object.entries(snapshot(inside)).filter(([name]) => name.endsWith(".txt"));
    result.torn += files.filter(
      ([, state]) => ![old, fresh].includes(state.slice(state.indexOf(" ") + 1)),
    ).length;
    session = await start();
    const [, newest] = (await session.call("fs_undo")).text.split("\n");
    if (newest.endsWith("(interrupted)")) result.halfApplied++;
    await session.call("fs_undo", { id: newest.split(" ")[0] });
    if (!isDeepStrictEqual(snapshot(inside), before)) result.notRestored++;
  }
  await session.close();
  rmSync(top, { recursive: true });
  return result;
}
