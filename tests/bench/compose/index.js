// All the servers in one process, beside the same in a process each.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { binary } from "../../support/binaries.js";
import { FACT, JOBS, startFakes } from "../../support/jobs.js";
import { memory, percentile, requireFacts, scratch, table, target } from "../harness.js";

const ROUNDS = 7;
const folder = join(scratch, "compose");
const names = Object.keys(JOBS);

/** Each gives a session for every server, in the order of `names`. */
const layouts = {
  async "one process"(options) {
    const session = await launch(binary("cli"), ["serve"], options);
    return names.map(() => session);
  },
  "a process each": (options) =>
    Promise.all(
      names.map((name) => launch(binary(name), ["fs", "docs", "db"].includes(name) ? [folder] : [], options)),
    ),
};

async function measure(start, env) {
  const started = performance.now();
  const sessions = await start({ cwd: folder, env, stderr: "ignore" });
  const processes = [...new Set(sessions)];
  const total = (when) => processes.reduce((sum, { pid }) => sum + memory(pid, when), 0);
  await Promise.all(processes.map(({ client }) => client.listTools()));
  const ready = { "start ms": performance.now() - started, "MB at start": total("now") };
  for (const [index, name] of names.entries())
    requireFacts(name, (await sessions[index].call(...JOBS[name])).text, [FACT]);
  const used = { "MB after a job on each": total("now"), "peak MB": total("peak") };
  await Promise.all(processes.map(({ close }) => close()));
  return { ...ready, ...used };
}

function medians(rows) {
  const median = (column) =>
    percentile(
      rows.map((row) => row[column]),
      0.5,
    );
  return Object.fromEntries(Object.keys(rows[0]).map((column) => [column, median(column)]));
}

export default async function () {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "guide.md"), `# Keys\n\n${FACT}.\n`);
  writeFileSync(join(folder, "rules.csv"), `rule\n${FACT}\n`);
  const fakes = await startFakes();
  const samples = Object.keys(layouts).map(() => []);
  try {
    for (let round = 0; round < ROUNDS; round++)
      for (const [index, start] of Object.values(layouts).entries())
        samples[index].push(await measure(start, fakes.env));
  } finally {
    fakes.close();
  }
  const [one, each] = samples.map(medians);
  table("Resident memory, summed over the server processes (medians)", [
    { layout: "one process", ...one },
    { layout: "a process each", ...each },
  ]);
  console.log();
  for (const column of ["MB at start", "MB after a job on each"])
    target(`one process over five, ${column}`, one[column] / each[column], { atMost: 0.5 });
}
