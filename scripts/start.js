// `pnpm start [folder]`: builds, then shows the filesystem and docs servers at work on a folder.
import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";

const repository = join(import.meta.dirname, "..");
const [given, ...rest] = process.argv.slice(2).filter((word) => word !== "--");
// Scripts run in the repository's root. INIT_CWD is where the command was typed.
const { INIT_CWD = "." } = process.env;
const folder = given && !given.startsWith("-") ? resolve(INIT_CWD, given) : given;

function run(script, ...args) {
  const { status } = spawnSync(process.execPath, [script, ...args], { cwd: repository, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

run("scripts/turbo.js", "build");
run("packages/cli/dist/bin/start.js", "demo", folder ?? repository, ...rest);
