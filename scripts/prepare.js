// When npm installs this repository from a git URL, it runs this before packing, and knows nothing of the pnpm
// workspace. pnpm runs it too, after each install, and then there is nothing to do.
import { execFileSync } from "node:child_process";
import manifest from "../package.json" with { type: "json" };

const { npm_execpath: npm = "" } = process.env;
if (/npm-cli\.js$/.test(npm)) {
  // npm hands its own options down as variables, and ones such as --global would apply to the build.
  const isOwn = (name) =>
    /^npm_(?!config_(?:registry|cache|userconfig|cafile|(?:https_|no)?proxy)$)/i.test(name);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOwn(name)));
  for (const command of [["install", "--frozen-lockfile"], ["build"]]) {
    execFileSync(process.execPath, [npm, "exec", "--yes", "--", manifest.packageManager, ...command], {
      // Stdout may be a protocol's channel. CI lets pnpm replace npm's node_modules without asking.
      stdio: ["ignore", 2, 2],
      env: { ...env, CI: "true" },
    });
  }
}
