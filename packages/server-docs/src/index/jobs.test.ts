import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folder } from "../../test/world.js";
import { Indexer } from "./jobs.ts";
import { Store } from "./store.ts";

// The real child, except that reading one of two files never ends or kills it.
vi.mock("node:child_process", async (original) => {
  const real = await original();
  function fork(...args) {
    const child = real.fork(...args);
    const send = child.send.bind(child);
    child.send = (job) => {
      const reads = (name) => job.tasks.some(({ path, problem }) => path === name && !problem);
      if (reads("hang.md")) vi.advanceTimersByTime(120_000);
      else if (reads("crash.md")) child.kill("SIGKILL");
      else send(job);
    };
    return child;
  }
  return { ...real, fork };
});

test("a reader that hangs or crashes costs that one file", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const files = { "a.md": "walrus", "hang.md": "x", "crash.md": "x", "b.md": "narwhal" };
  const store = new Store(join(folder(), "index.db"));
  const indexer = new Indexer();
  onTestFinished(() => indexer.close());
  const tasks = Object.keys(files).map((path) => ({ path, stamp: "1" }));
  await indexer.run({
    index: store.file,
    root: folder(files),
    privatePaths: [],
    masking: { isOn: true, values: [] },
    tasks,
  });
  expect(tasks.map(({ path }) => store.summary(path).problem)).toEqual([
    null,
    expect.stringContaining("took over 120 s"),
    expect.stringMatching(/unavailable.*crashed/),
    null,
  ]);
});
