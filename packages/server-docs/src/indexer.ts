// The child process that reads, converts and indexes files. A crash or a hang here costs one file.

import type { Whitelist } from "@ferrule/core/files";
import { toFerruleError } from "@ferrule/core/internal";
import type { ParsedDocument } from "./formats/document.ts";
import { loadDocument } from "./formats/load.ts";
import { formatOf, MAX_CONVERTED_BYTES, MAX_TEXT_BYTES } from "./formats/names.ts";
import type { Job, Outcome, Task } from "./index/jobs.ts";
import { toIndexedDocument } from "./index/layout.ts";
import { whitelistAt } from "./index/provider.ts";
import { type Change, Store } from "./index/store.ts";

const stores = new Map<string, Store>();

async function load(
  { path, file = path, format = formatOf(path) ?? "text", api }: Task,
  whitelist: Whitelist,
): Promise<ParsedDocument> {
  if (api) return (await import("./libraries/index.ts")).loadApi(api);
  const place = { path: whitelist.locate(`./${file}`).path, name: path };
  const { bytes } = whitelist.read(place, format === "converted" ? MAX_CONVERTED_BYTES : MAX_TEXT_BYTES);
  return loadDocument(bytes, path, format);
}

async function changeOf(task: Task, whitelist: Whitelist): Promise<Change> {
  if (task.problem || !task.stamp) return task;
  try {
    return { ...task, document: toIndexedDocument(await load(task, whitelist), task.path) };
  } catch (error) {
    const { kind, what, fix } = toFerruleError(error);
    if (kind !== "internal") return { ...task, problem: [kind, what, fix] };
    return {
      ...task,
      problem: ["invalid", `${task.path} cannot be read (${what})`, "Open it and save it again"],
    };
  }
}

async function run({ index, root, privatePaths, tasks }: Job): Promise<void> {
  const store = stores.get(index) ?? new Store(index);
  stores.set(index, store);
  store.closeIfReplaced();
  const whitelist = whitelistAt(root, privatePaths);
  const changes: Change[] = [];
  const stamps = store.stamps(tasks.map(({ path }) => path));
  for (const task of tasks) {
    // Another server may have got there first.
    if (stamps.get(task.path) !== task.stamp) changes.push(await changeOf(task, whitelist));
  }
  store.apply(changes);
}

process.on("message", (job: Job) => {
  const answer = (outcome: Outcome) => process.send?.(outcome);
  run(job).then(
    () => answer({}),
    (error) => answer({ failure: String(error) }),
  );
});
process.on("disconnect", () => process.exit());
