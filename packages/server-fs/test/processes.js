// Random changes to one tree from three servers, checked against a model. Each change writes a tag of its own, so the
// model needs no order: it only says which files hold which tags.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "@ferrule/core/testing";
import { plant, scratchFolder, seeded, undoId } from "./files.js";
import { BINARY } from "./stress.js";

const SHARED = Array.from({ length: 9 }, (_, index) => `shared/${index % 3}/${index}.txt`);
const LOG = "shared/log.txt";
const INTERRUPT_EVERY = 50;

/** A change to the shared files, and the files that it adds its tag to. */
function sharedChange(pick, tag) {
  const [old, tagged] = ["END", `${tag}\nEND`];
  const kind = pick(10);
  if (kind < 3)
    return { call: ["fs_write", { path: LOG, content: `${tag}\n`, mode: "append" }], files: [LOG] };
  if (kind === 3) {
    const path = `shared/${pick(3)}`;
    const files = SHARED.filter((file) => file.startsWith(path));
    return { call: ["fs_replace", { pattern: old, to: tagged, path }], files };
  }
  const files = [...new Set(Array.from({ length: 1 + pick(2) }, () => SHARED[pick(SHARED.length)]))];
  return { call: ["fs_edit", { edits: files.map((path) => ({ path, old, new: tagged })) }], files };
}

/** Gives counts, and in `faults` each difference from the model. */
export async function inThreeProcesses(amount, command = BINARY) {
  const top = scratchFolder();
  const folder = join(top, "in");
  plant(folder, { ...Object.fromEntries(SHARED.map((name) => [name, "END\n"])), [LOG]: "", "own/": "" });
  const model = new Map([...SHARED.map((name) => [name, new Set(["END"])]), [LOG, new Set()]]);
  const tagsIn = (name) => readFileSync(join(folder, name), "utf8").split("\n").filter(Boolean);
  const result = { done: 0, refused: 0, killed: 0, closed: 0, halfApplied: 0, faults: [] };
  let started = 0;

  async function work(worker) {
    const pick = seeded(worker + 1);
    // The first two share a state folder. The third has its own, and is opened on other folders.
    const dirs = worker < 2 ? [folder] : [folder, join(folder, "shared")];
    const start = () => launch(command, dirs, { env: { XDG_STATE_HOME: join(top, `state-${worker >> 1}`) } });
    let session = await start();
    const own = [];
    let last;

    /** Gives the reply to a call that was done. Only an undo may be refused, since others change its lines. */
    async function send([tool, args]) {
      const { text, isError } = await session.call(tool, args);
      result[isError ? "refused" : "done"]++;
      if (isError && !(tool === "fs_undo" && text.startsWith("conflict")))
        result.faults.push(`${tool}: ${text}`);
      return !isError && text;
    }

    /** A change with no reply is all there or not at all, unless a kill left it listed as interrupted. */
    async function interrupt({ call, files }, tag, isKill) {
      const reply = session.call(...call).catch(() => undefined);
      await sleep(pick(8));
      if (isKill) process.kill(session.pid, "SIGKILL");
      await session.close();
      result[isKill ? "killed" : "closed"]++;
      const reached = files.filter((name) => tagsIn(name).includes(tag));
      const wasDone = (await reply)?.isError === false;
      for (const name of wasDone ? files : reached) model.get(name).add(tag);
      session = await start();
      if (reached.length === 0 || reached.length === files.length) return;
      result.halfApplied++;
      const listing = await session.pages("fs_undo", { paths: reached });
      if (!isKill || !listing.some(({ text }) => text.includes("(interrupted)")))
        result.faults.push(`${tag} is only in ${reached} of ${files}`);
    }

    async function changeOwnFile(tag) {
      const [name, kind] = [`own/${tag}`, own.length > 0 ? pick(3) : 0];
      const [from] = kind > 0 ? own.splice(pick(own.length), 1) : [];
      const calls = [
        ["fs_write", { path: name, content: tag }],
        ["fs_move", { from, to: name }],
        ["fs_delete", { paths: [from] }],
      ];
      if (!(await send(calls[kind]))) return;
      if (kind < 2) {
        model.set(name, model.get(from) ?? new Set([tag]));
        own.push(name);
      }
      model.delete(from);
    }

    for (let step = 1; started < amount; step++) {
      const tag = (started++).toString(36);
      const kind = pick(10);
      if (step % INTERRUPT_EVERY === 0)
        await interrupt(sharedChange(pick, tag), tag, step % (2 * INTERRUPT_EVERY) > 0);
      else if (kind < 2) await changeOwnFile(tag);
      else if (kind === 2 && last) {
        if (await send(["fs_undo", { id: last.id }]))
          for (const name of last.files) model.get(name).delete(last.tag);
        last = undefined;
      } else {
        const { call, files } = sharedChange(pick, tag);
        const reply = await send(call);
        if (!reply) continue;
        for (const name of files) model.get(name).add(tag);
        last = { id: undoId(reply), tag, files };
      }
    }
    // A process's first change clears what a kill has left.
    await changeOwnFile(`last-${worker}`);
    await session.close();
  }

  await Promise.all([0, 1, 2].map(work));
  for (const [name, tags] of model) {
    const found = existsSync(join(folder, name)) ? tagsIn(name) : [];
    const unexpected = found.filter((tag) => !tags.delete(tag));
    result.faults.push(
      ...[...tags].map((tag) => `${name} lost ${tag}`),
      ...unexpected.map((tag) => `${name} gained ${tag}`),
    );
  }
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const name = join(entry.parentPath, entry.name)
      .slice(folder.length + 1)
      .replaceAll("\\", "/");
    if (entry.isFile() && !model.has(name)) result.faults.push(`${name} should not exist`);
  }
  rmSync(top, { recursive: true });
  return result;
}
