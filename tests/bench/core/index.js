// Start-up, tool lists, and what core itself costs a call.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "@ferrule/core/testing";
import { binary, demoServer } from "../../support/binaries.js";
import { crowd, logs } from "../fs/inputs.js";
import {
  difference,
  memory,
  percentile,
  race,
  ratio,
  referenceFilesystem,
  requireFacts,
  scratch,
  table,
  target,
  toolListTokens,
} from "../harness.js";

const folder = join(scratch, "startup");
const config = join(scratch, "startup.json");
// Nothing is requested before the first call, and if it were, it would stay on this machine.
const env = { GITHUB_API_URL: "http://127.0.0.1:9", SLACK_API_URL: "http://127.0.0.1:9/" };
const commands = () => ({
  reference: [referenceFilesystem(), [folder]],
  fs: [binary("fs"), [folder]],
  github: [binary("github"), []],
  slack: [binary("slack"), []],
  docs: [binary("docs"), [folder, "--notes", folder]],
  db: [binary("db"), [folder]],
  composed: [binary("cli"), ["serve", config]],
});

function forgetCompiledCode(script) {
  for (const name of readdirSync(dirname(script)))
    if (name.endsWith(".v8cache")) rmSync(join(dirname(script), name));
}

async function startUp() {
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    config,
    JSON.stringify({
      fs: { dirs: [folder] },
      docs: { sources: [folder], notes: folder },
      db: {},
      github: {},
      slack: {},
    }),
  );
  const rows = Object.entries(commands()).map(([name, command]) => ({ name, command, first: [], later: [] }));
  for (let round = 0; round < 15; round++) {
    for (const row of rows) {
      forgetCompiledCode(row.command[0]);
      for (const times of [row.first, row.later]) {
        const started = performance.now();
        const session = await launch(...row.command, { env, stderr: "ignore" });
        await session.client.listTools();
        times.push(performance.now() - started);
        row.tokens ??= await toolListTokens(session);
        await session.close();
      }
    }
  }
  const median = (times) => percentile(times, 0.5);
  const [reference, ...ours] = rows;
  const share = (times) => ratio({ times }, { times: reference.later });
  table(
    "Spawn to first tools/list",
    rows.map(({ name, first, later, tokens }) => ({
      server: name,
      "median ms": median(later),
      "p95 ms": percentile(later, 0.95),
      "of the reference": share(later),
      "first start after install, ms": median(first),
      "tool list tokens": tokens,
    })),
  );
  console.log();
  for (const { name, later } of ours)
    target(`start-up of ${name}`, share(later), { atMost: name === "composed" ? 0.6 : 0.5 });
  target("tokens of the composed tool list", ours.at(-1).tokens, { atMost: 5000 });
}

async function costPerCall() {
  const CALLS = 250;
  const sessions = {
    "bare SDK": await launch(fileURLToPath(new URL("../bare-server.js", import.meta.url))),
    Ferrule: await launch(demoServer),
  };
  const echoes = (session) => async () => {
    for (let call = 0; call < CALLS; call++)
      requireFacts("echo", (await session.call("demo_echo", { text: "hello" })).text, ["hello"]);
  };
  const times = await race(
    { "bare SDK": echoes(sessions["bare SDK"]), Ferrule: echoes(sessions.Ferrule) },
    60,
  );
  table(
    "One call over stdio",
    Object.entries(times).map(([server, { median }]) => ({ server, "ms a call": median / CALLS })),
  );
  console.log();
  target("core's own ms a call, audit included", difference(times.Ferrule, times["bare SDK"], CALLS), {
    atMost: 0.1,
  });
  for (const session of Object.values(sessions)) await session.close();
}

/** Reads, errors, pages, resources, prompts and subscriptions on the real filesystem and docs servers. */
async function endurance() {
  writeFileSync(join(folder, "guide.md"), `# Guide\n\n${"Rotate the signing key every month.\n".repeat(40)}`);
  const session = await launch(binary("cli"), ["serve", config], { env, stderr: "ignore" });
  const uri = `file://${folder}/guide.md`;
  const call = async (name, args, fact) => requireFacts(name, (await session.call(name, args)).text, [fact]);
  const mix = [
    () => call("fs_read", { paths: ["guide.md"] }, "40\tRotate"),
    () => call("fs_read", { paths: ["guide.md:-2", "missing.md"] }, "not_found"),
    () => call("fs_read", { path: "guide.md" }, "invalid"),
    () =>
      call(
        "fs_edit",
        { edits: [{ path: "guide.md", old: "# Guide", new: "# Manual" }], dry_run: true },
        "Manual",
      ),
    () => call("docs_search", { query: "signing key" }, "guide.md"),
    () => call("docs_read", { refs: ["guide.md"] }, "Rotate"),
    () => session.read(uri),
    async () => (await session.subscribe(uri, () => {}))(),
  ];
  const handles = () => (existsSync("/proc") ? readdirSync(`/proc/${session.pid}/fd`).length : Number.NaN);
  const rows = [];
  for (let done = 1; done <= 100_000; done++) {
    await mix[done % mix.length]();
    if (done % 20_000 === 0)
      rows.push({ calls: done, "memory MB": memory(session.pid, "now"), "open handles": handles() });
  }
  await session.close();
  table("100,000 mixed calls", rows);
  console.log();
  target("memory at the end over memory at 20,000 calls", rows.at(-1)["memory MB"] / rows[0]["memory MB"], {
    atMost: 1.15,
  });
  target("handles gained", rows.at(-1)["open handles"] - rows[0]["open handles"], { atMost: 0 });
}

/** Whether a late page costs what an early one does. */
async function paging() {
  const jobs = [
    ["fs_read", logs(), { paths: ["500000.log:1-50000"] }],
    ["fs_search", logs(), { pattern: "status=200", path: "50000.log" }],
    ["fs_list", crowd(), { glob: "*.ts" }],
  ];
  const rows = [];
  for (const [tool, root, args] of jobs) {
    const session = await launch(binary("fs"), [root]);
    const times = [];
    let cursor;
    do {
      const started = performance.now();
      const reply = await session.call(tool, { ...args, cursor });
      times.push(performance.now() - started);
      if (reply.isError) throw new Error(reply.text);
      cursor = reply.cursor;
    } while (cursor);
    await session.close();
    const [first, last] = [times.slice(0, 10), times.slice(-10)].map((some) => percentile(some, 0.5));
    rows.push({ tool, pages: times.length, "first ten, median ms": first, "last ten, median ms": last });
  }
  table("Paging to the end", rows);
  console.log();
  const worst = Math.max(...rows.map((row) => row["last ten, median ms"] / row["first ten, median ms"]));
  target("a late page's time over an early one's, at worst", worst, { atMost: 2 });
}

export default async function () {
  await startUp();
  await costPerCall();
  await paging();
  await endurance();
}
