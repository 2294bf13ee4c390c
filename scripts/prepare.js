// When npm installs this repository from a git URL, it runs this before packing, and knows nothing of the pnpm
// workspace. pnpm runs it too, after each install, and then there is nothing to do.
import { execFileSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import manifest from "../package.json" with { type: "json" };

const { npm_execpath: npmScript = "", npm_config_global, npm_config_global_prefix } = process.env;
const clone = realpathSync(".");
const isTemporary = /[/\\]tmp[/\\]git-clone[^/\\]+$/.test(clone);

/** Runs pnpm on the command and the packages that it is built from, which leaves out those of the tests. */
function pnpm(...args) {
  // npm hands its own options down as variables, and ones such as --global would apply here too.
  const isOwn = (name) =>
    /^npm_(?!config_(?:registry|cache|userconfig|cafile|(?:https_|no)?proxy)$)/i.test(name);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOwn(name)));
  const command = ["exec", "--yes", "--", manifest.packageManager, "--filter=@ferrule/cli...", ...args];
  // Stdout may be a protocol's channel. CI lets pnpm replace npm's node_modules without asking.
  execFileSync(process.execPath, [npmScript, ...command], {
    stdio: ["ignore", 2, 2],
    env: { ...env, CI: "true", pnpm_config_verify_deps_before_run: "false" },
  });
}

/**
 * Under --global, the step in which npm 10 or 11 prepares its temporary clone replaces the package's final folder with a link to
 * that clone, so the install would vanish with it. This puts the folder back.
 *
 * No dependency is in that folder yet. npm unpacks a package that has `bundleDependencies` before any of them, which
 * is the only reason that package.json has that field.
 */
function restoreGlobalFolder() {
  const modules = process.platform === "win32" ? "node_modules" : "lib/node_modules";
  const folder = join(npm_config_global_prefix, modules, manifest.name);
  const isLink = lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || realpathSync(folder) !== clone) return;
  unlinkSync(folder);
  mkdirSync(folder);
}

if (/npm-cli\.js$/.test(npmScript)) {
  if (isTemporary && npm_config_global === "true") restoreGlobalFolder();
  // npm runs this twice in its clone, and one build is enough.
  if (!isTemporary || !existsSync(manifest.bin.ferrule)) {
    // The lockfile comes with this script, and pins each package's hash. Checking its ages again is slow.
    pnpm(`--filter=${manifest.name}`, "install", "--frozen-lockfile", "--trust-lockfile");
    pnpm("run", "build");
  }
}
