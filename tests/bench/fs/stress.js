// `node tests/bench/fs/stress.js`: the folder swap, the kills and three processes, at full size. Linux only. Fails on any harm.
import { inThreeProcesses } from "../../../packages/server-fs/test/processes.js";
import { SWAP_CALLS, underKill, underSwap } from "../../../packages/server-fs/test/stress.js";
import { referenceFilesystem, table } from "../harness.js";

const KILLS = 150;
const CHANGES = 10_000;
const swaps = [];
for (const [calls, amount] of Object.entries({
  reads: 100_000,
  searches: 2000,
  listings: 2000,
  writes: 10_000,
})) {
  swaps.push({ server: "ferrule", calls, amount, ...(await underSwap(amount, SWAP_CALLS[calls])) });
}
// Shows that the trial can catch a leak.
const control = await underSwap(
  5000,
  () => ["read_text_file", { path: "d/sub/same.txt" }],
  referenceFilesystem(),
);
table("While a folder is swapped for a link", [
  ...swaps,
  { server: "reference", calls: "reads", amount: 5000, ...control },
]);

const kills = await underKill(KILLS);
table("Killed during a change to 60 files", [{ kills: KILLS, ...kills }]);

const { faults, ...counts } = await inThreeProcesses(CHANGES);
table("Random changes from three processes", [{ changes: CHANGES, ...counts, faults: faults.length }]);
for (const fault of faults.slice(0, 20)) console.log(fault);
if (swaps.some(({ leaks }) => leaks > 0) || kills.torn + kills.notRestored + faults.length > 0)
  process.exitCode = 1;
