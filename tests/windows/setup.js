// Makes a Windows machine for the tests: a Wine prefix, Windows' Node, and Ferrule as npm would install it there.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { repository } from "../support/binaries.js";

const NODE = "nodejs=22.22.2";

const run = (command, cwd, env = process.env) =>
  execFileSync(command[0], command.slice(1), { cwd, env, stdio: "pipe", timeout: 300_000 });

function installFerrule(folder) {
  for (const file of ["package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml"])
    cpSync(join(repository, file), join(folder, file));
  const install = "install --frozen-lockfile --prod --ignore-scripts --filter=ferrule --node-linker=hoisted";
  run(["npx", "-y", "pnpm@12", ...install.split(" "), "--os=win32", "--cpu=x64"], folder);
  const filter = (path) => !/\.v8cache|node_modules/.test(relative(repository, path));
  // The package's `files`, without their globs.
  const folders = Object.values(manifest.bin).map(dirname);
  for (const path of [...folders, "packages/cli/template", "packages/cli/ferrule.schema.json"])
    cpSync(join(repository, path), join(folder, path), { recursive: true, filter });
}

/** Rust's programs, such as ripgrep, take random numbers from this library, which Wine 8 lacks. */
function addRandomLibrary(scratch, system) {
  const exports = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n";
  writeFileSync(join(scratch, "exports.def"), exports);
  const library = join(system, "bcryptprimitives.dll");
  run(["x86_64-w64-mingw32-ld", "--shared", "--entry=0", "exports.def", "-o", library], scratch);
}

export default function setup(project) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "ferrule-wine-")));
  const drive = join(scratch, "prefix/drive_c");
  const env = {
    PATH: process.env.PATH,
    HOME: scratch,
    TMPDIR: scratch,
    LANG: "C.UTF-8",
    WINEPREFIX: join(scratch, "prefix"),
    WINEDEBUG: "-all",
    // Or Wine offers to download .NET and a browser, writes menu entries, and waits in its debugger after a crash.
    WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
  };
  const wineserver = (flag) => spawnSync("wineserver", [flag], { env, stdio: "ignore" });
  function teardown() {
    // These reach only the server of this prefix.
    wineserver("--kill");
    wineserver("--wait");
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  try {
    mkdirSync(env.WINEPREFIX);
    // One server for all the tests, which ends by itself if they are killed.
    wineserver("--persistent=120");
    // Wine's services would hold a pipe open, so this has none.
    execFileSync("wine", ["winecfg", "-v", "win10"], { env, stdio: "ignore", timeout: 300_000 });
    addRandomLibrary(scratch, join(drive, "windows/system32"));
    const conda = ["create", "--yes", "--quiet", "--platform=win-64", "--channel=conda-forge"];
    run(["micromamba", ...conda, "--prefix", join(scratch, "node"), NODE]);
    cpSync(join(scratch, "node/node.exe"), join(drive, "Program Files/nodejs/node.exe"));
    installFerrule(join(drive, "Program Files/ferrule"));
  } catch (error) {
    teardown();
    throw error;
  }
  project.provide("wine", { env, drive });
  return teardown;
}
