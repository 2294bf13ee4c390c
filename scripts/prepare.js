// When npm installs this repository from a git URL, it runs this before packing, and knows nothing of the pnpm
// workspace. pnpm runs it too, after each install, and then there is nothing to do.
import { execFileSync } from "node:child_process";
import { copyFileSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import manifest from "../package.json" with { type: "json" };

const { npm_execpath: npmScript = "", npm_config_global, npm_config_global_prefix } = process.env;

function npm(args, cwd) {
  // npm hands its own options down as variables, and ones such as --global would apply here too.
  const isOwn = (name) =>
    /^npm_(?!config_(?:registry|cache|userconfig|cafile|(?:https_|no)?proxy)$)/i.test(name);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOwn(name)));
  // Stdout may be a protocol's channel. CI lets pnpm replace npm's node_modules without asking.
  execFileSync(process.execPath, [npmScript, ...args], {
    cwd,
    stdio: ["ignore", 2, 2],
    env: { ...env, CI: "true" },
  });
}

/**
 * Under --global, npm's step that prepares its temporary clone replaces the package's final folder with a link to
 * that clone, so the install vanishes with it. This puts back the folder and the dependencies that were in it.
 */
function restoreGlobalFolder() {
  const modules = process.platform === "win32" ? "node_modules" : "lib/node_modules";
  const folder = join(npm_config_global_prefix, modules, manifest.name);
  const clone = realpathSync(".");
  const isLink = lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || !/[/\\]tmp[/\\]git-clone[^/\\]+$/.test(clone) || realpathSync(folder) !== clone) return;
  unlinkSync(folder);
  mkdirSync(folder);
  copyFileSync("package.json", join(folder, "package.json"));
  npm(["install", "--omit=dev", "--ignore-scripts", "--no-package-lock"], folder);
}

if (/npm-cli\.js$/.test(npmScript)) {
  const pnpm = ["exec", "--yes", "--", manifest.packageManager];
  npm([...pnpm, "install", "--frozen-lockfile"]);
  npm([...pnpm, "build"]);
  if (npm_config_global === "true") restoreGlobalFolder();
}
