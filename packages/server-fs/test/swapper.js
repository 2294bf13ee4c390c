// Swaps the folder `d` for the link `link` and back, without pause, until it is ended or its parent is gone.
import { renameSync } from "node:fs";

process.chdir(process.argv[2]);
const parent = process.ppid;
let strays = 0;

/** A write may have made a new `d` in the moment when there was none. */
function becomeD(name) {
  for (;;) {
    try {
      return renameSync(name, "d");
    } catch {
      try {
        renameSync("d", `stray-${strays++}`);
      } catch {
        // The server has taken it back again.
      }
    }
  }
}

const hold = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
process.stdout.write("ready");
for (let round = 0; round % 1000 !== 0 || process.ppid === parent; round++) {
  // Mostly too fast to see, and now and then long enough for a whole call to meet one state.
  const pause = round % 50 === 0 ? (round % 7) / 2 : 0;
  renameSync("d", "real");
  becomeD("link");
  hold(pause);
  renameSync("d", "link");
  becomeD("real");
  hold(pause * 3);
}
