// The child process that reads, converts and indexes files. A crash or a hang here costs one file.

import type { Whitelist } from "@ferrule/core/files";
import { Masker, toFerruleError } from "@ferrule/core/internal";
import { exitWithParent } from "@ferrule/core/internal/media";
import type { ParsedDocument } from "./formats/document.ts";
import { loadDocument } from "./formats/load.ts";
import { formatOf } from "./formats/names.ts";
import type { Job, Outcome, Task } from "./index/jobs.ts";
import { toIndexedDocument } from "./index/layout.ts";
import { readFile, whitelistAt } from "./index/provider.ts";
import { type Change, Store } from "./index/store.ts";

const stores = new Map<string, Store>();

async function load(task: Task, whitelist: Whitelist, masker: Masker): Promise<ParsedDocument> {
  const { path, format = formatOf(path) ?? "text", api } = task;
  if (!api) return loadDocument(readFile(whitelist, path, task), path, format, masker);
  const reference = await (await import("./libraries/index.ts")).loadApi(api);
  const headings = reference.headings.map((heading) => ({ ...heading, title: masker.text(heading.title) }));
  return { ...reference, text: masker.text(reference.text), headings };
}

async function changeOf(task: Task, whitelist: Whitelist, masker: Masker): Promise<Change> {
  if (task.problem || !task.stamp) return task;
  try {
    return { ...task, document: toIndexedDocument(await load(task, whitelist, masker), task.path) };
  } catch (error) {
    const { kind, what, fix } = toFerruleError(error);
    if (kind !== "internal") return { ...task, problem: [kind, what, fix] };
    return {
      ...task,
      problem: ["invalid", `${task.path} cannot be read (${what})`, "Open it and save it again"],
    };
  }
}

async function run({ index, root, privatePaths, masking, tasks }: Job): Promise<void> {
  const store = stores.get(index) ?? new Store(index);
  stores.set(index, store);
  store.closeIfReplaced();
  const whitelist = whitelistAt(root, privatePaths);
  const masker = Masker.fromData(masking);
  const changes: Change[] = [];
  const stamps = store.stamps(tasks.map(({ path }) => path));
  for (const task of tasks) {
    // Another server may have got there first.
    if (task.isRetry || stamps.get(task.path) !== task.stamp)
      changes.push(await changeOf(task, whitelist, masker));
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
exitWithParent();
