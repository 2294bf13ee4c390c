// `pnpm bench [--http] [suite...]`: each folder here is a suite whose index.js exports the function that runs it.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { join } from "node:path";

const suites = readdirSync(new URL(".", import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);
const named = process.argv.slice(2).filter((word) => word !== "--http");
const chosen = named.length > 0 ? named : suites;
const unknown = chosen.find((name) => !suites.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". Use: ${suites.join(", ")}`);
  process.exit(2);
}

const gigabytes = Math.round(totalmem() / 2 ** 30);
console.log(
  `Node ${process.version}, ${process.platform}, ${cpus().length} x ${cpus()[0].model}, ${gigabytes} GB`,
);
console.log("A figure after ± is one standard error.");
for (const name of chosen) {
  console.log(`\n## ${name}`);
  const started = performance.now();
  const args = [
    join(import.meta.dirname, "suite.js"),
    name,
    ...process.argv.filter((word) => word === "--http"),
  ];
  const { status } = spawnSync(process.execPath, args, { stdio: "inherit" });
  const seconds = Math.round((performance.now() - started) / 1000);
  console.log(`\n${name} ${status === 0 ? "took" : "FAILED after"} ${seconds} s.`);
  if (status !== 0) process.exitCode = 1;
}
