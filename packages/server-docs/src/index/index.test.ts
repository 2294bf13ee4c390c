import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "@ferrule/core/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { docs, folder, open, write } from "../../test/world.js";
import { Indexer } from "./jobs.ts";
import { prune } from "./prune.ts";

const binary = fileURLToPath(new URL("../../dist/bin/start.js", import.meta.url));
const many = (size) =>
  Object.fromEntries(
    Array.from({ length: size }, (_, at) => [`${at}.md`, `# Page ${at}\n\ntoken${at}x text`]),
  );
const indexes = (cache) => join(cache, "ferrule/docs/indexes");

test("answers follow the disk", async () => {
  const { root, ids } = await docs({ "a.md": "walrus" });
  mkdirSync(join(root, "empty/deep"), { recursive: true });
  const steps = [
    [() => {}, ["a.md"]],
    [() => write(root, { "a.md": "beluga" }), []],
    [() => write(root, { "empty/deep/b.md": "walrus" }), ["empty/deep/b.md"]],
    [() => renameSync(join(root, "empty"), join(root, "full")), ["full/deep/b.md"]],
    [() => write(root, { ".gitignore": "full" }), []],
    [() => rmSync(join(root, ".gitignore")), ["full/deep/b.md"]],
    [() => [rmSync(root, { recursive: true }), write(root, { "c.md": "walrus" })], ["c.md"]],
    [() => rmSync(join(root, "c.md")), []],
    [() => write(root, { "c.md": "walrus" }), ["c.md"]],
    [() => [rmSync(join(root, "c.md")), write(root, { "c.md/d.md": "walrus" })], ["c.md/d.md"]],
    [() => renameSync(join(root, "c.md/d.md"), join(root, "e.md")), ["e.md"]],
  ];
  for (const [change, expected] of steps) {
    change();
    expect(await ids("walrus"), String(change)).toEqual(expected);
  }
});

test("two servers share an index, one is killed while indexing, and the next start mends it", async () => {
  const root = folder(many(1500));
  const env = { XDG_CACHE_HOME: folder() };
  const [killed, ...others] = await Promise.all([1, 2, 3].map(() => launch(binary, [root], { env })));
  await killed.client.listTools();
  await vi.waitFor(() => expect(existsSync(indexes(env.XDG_CACHE_HOME))).toBe(true), {
    timeout: 20_000,
    interval: 5,
  });
  const replies = Promise.all(others.map(({ call }) => call("docs_search", { query: "token999x" })));
  process.kill(killed.pid, "SIGKILL");
  for (const { text } of await replies) expect(text).toMatch(/^999.md/);
  await Promise.all([killed, ...others].map(({ close }) => close()));
  expect(await (await open({ sources: [root] }, { env })).ids("token7x")).toEqual(["7.md"]);
  expect(await (await open({ sources: [folder({ "z.md": "other" })] }, { env })).ids("token7x")).toEqual([]);
});

test.each([
  ["junk", (bytes) => bytes.fill(7)],
  ["cut short", (bytes) => bytes.subarray(0, bytes.length / 2)],
  ["damaged at its end", (bytes) => bytes.fill(255, bytes.length / 2)],
  ["of another version", (bytes) => bytes.fill(9, 60, 64)],
])("an index that is %s is rebuilt", async (_, damage) => {
  const root = folder(many(300));
  const env = { XDG_CACHE_HOME: folder() };
  const first = await launch(binary, [root], { env });
  await first.call("docs_list");
  await first.close();
  const place = indexes(env.XDG_CACHE_HOME);
  const [file, ...logs] = readdirSync(place)
    .sort()
    .map((name) => join(place, name));
  const { default: Database } = await import("libsql");
  const database = new Database(file);
  database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  database.close();
  writeFileSync(file, damage(readFileSync(file)));
  for (const log of logs) rmSync(log, { force: true });
  const second = await launch(binary, [root], { env, stderr: "ignore" });
  onTestFinished(second.close);
  expect((await second.call("docs_search", { query: "token7x" })).text).toMatch(/^7.md/);
});

test("a search that has waited 10 s answers from what is there and says so", async () => {
  const { root, search, call } = await docs({ "a.md": "walrus" });
  await search("walrus");
  const run = vi.spyOn(Indexer.prototype, "run").mockImplementation(() => new Promise(() => {}));
  const now = Date.now();
  const clock = vi
    .spyOn(Date, "now")
    .mockImplementation(() => now + (run.mock.calls.length > 0 ? 10_000 : 0));
  onTestFinished(() => [run, clock].forEach((mock) => void mock.mockRestore()));
  write(root, { "b.md": "walrus too" });
  const { text } = await call("docs_search", { query: "walrus" });
  expect(text).toMatch(/^a.md\n> walrus\nLeft out: 1 document, still being indexed/);
});

test("what no server has opened for a month is removed from the cache", async () => {
  const [root, cache] = [folder({ "a.md": "walrus" }), folder()];
  const search = async () =>
    (await open({ sources: [root] }, { env: { XDG_CACHE_HOME: cache } })).ids("walrus");
  await search();
  const used = readdirSync(indexes(cache));
  const home = join(indexes(cache), "..");
  write(home, { "indexes/old.db": "", "indexes/old.db-wal": "", "sites/old/page": "" });
  for (const name of [...used, "old.db", "../sites/old"]) utimesSync(join(indexes(cache), name), 1, 1);
  await search();
  await prune(home);
  expect([readdirSync(indexes(cache)), readdirSync(join(home, "sites"))]).toEqual([used, []]);
});

test("a new file is found at once below a folder that held only ignored files", async () => {
  const { root, ids } = await docs({ ".gitignore": "*.log", "logs/a.log": "", "logs/old/b.log": "" });
  await ids("walrus");
  await new Promise((resolve) => setTimeout(resolve, 200));
  expect(await ids("walrus")).toEqual([]);
  write(root, { "logs/old/c.md": "walrus" });
  expect(await ids("walrus")).toEqual(["logs/old/c.md"]);
});

test("a document on which the converter crashed is read again", async () => {
  const { run } = Indexer.prototype;
  const problem = ["unavailable", "The converter crashed", "Try again"];
  const crashing = vi.spyOn(Indexer.prototype, "run").mockImplementation(function (job) {
    return run.call(this, { ...job, tasks: job.tasks.map((task) => ({ ...task, problem })) });
  });
  onTestFinished(() => crashing.mockRestore());
  const { search, read } = await docs({ "a.md": "walrus", "b.md": "narwhal" });
  expect(await search("walrus")).toContain("Left out: a.md, b.md, which could not be read");
  crashing.mockRestore();
  expect(await read("a.md")).toBe("a.md\n> walrus");
  expect(await search("narwhal")).toBe("b.md\n> narwhal");
});

test.runIf(process.platform === "linux")("a busy indexer ends with a killed server", async () => {
  const root = folder({ "a.md": "[a](b) **c** word\n".repeat(800_000), "b.md": "" });
  const { pid, client, close } = await launch(binary, [root]);
  await client.listTools();
  const stateOf = (child) =>
    existsSync(`/proc/${child}`) ? readFileSync(`/proc/${child}/stat`, "utf8").split(" ") : [];
  const indexer = await vi.waitFor(() => {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g);
    // Field 14 is its CPU time: after half a second, it is at work on the file.
    return children.find((child) => Number(stateOf(child)[13]) > 50) ?? expect.unreachable();
  }, 30_000);
  process.kill(pid, "SIGKILL");
  await vi.waitFor(() => expect(stateOf(indexer)[2] ?? "Z").toBe("Z"), 5000);
  await close();
});
