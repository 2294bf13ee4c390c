// A new user's machine: a scratch home, no credentials, and none of this run's package-manager variables.
import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { repository } from "../support/binaries.js";
import { FACT } from "../support/jobs.js";

export const MINUTES = 60_000;
/** Downloads are kept here between runs. */
const downloads = join(tmpdir(), "ferrule-packaging");

export function newMachine() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ferrule-machine-")));
  const project = join(root, "project");
  mkdirSync(project);
  writeFileSync(join(project, "guide.md"), `# Keys\n\n${FACT}.\n`);
  const network = Object.entries(process.env).filter(([name]) =>
    /proxy$|^SSL_|_CA_|^npm_config_registry$/i.test(name),
  );
  const env = {
    ...Object.fromEntries(network),
    PATH: process.env.PATH.split(delimiter)
      .filter((folder) => !folder.includes("node_modules"))
      .join(delimiter),
    HOME: join(root, "home"),
    NO_COLOR: "1",
    GITHUB_API_URL: "http://127.0.0.1:9",
    SLACK_API_URL: "http://127.0.0.1:9/",
    npm_config_userconfig: join(homedir(), ".npmrc"),
    npm_config_cache: join(root, "npm"),
    XDG_DATA_HOME: downloads,
  };
  // npx's installs are this machine's own, and only the downloads behind them are shared.
  for (const folder of [env.HOME, env.npm_config_cache, join(downloads, "npm")])
    mkdirSync(folder, { recursive: true });
  symlinkSync(join(downloads, "npm"), join(env.npm_config_cache, "_cacache"));

  /** Resolves with stdout, and rejects with all the output unless the command succeeds. */
  function run([command, ...args], cwd = project, variables = {}) {
    return new Promise((resolve, reject) => {
      const options = { cwd, env: { ...env, ...variables }, timeout: 4 * MINUTES };
      execFile(command, args, options, (error, stdout) =>
        error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
      ).stdin.end();
    });
  }

  return {
    root,
    project,
    env,
    run,
    pnpm: (cwd, ...args) => run(["npx", "-y", "pnpm@12", ...args], cwd),
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }),

    /** The tarball of a built package of this checkout, as a spec for npx. */
    async pack(name) {
      const tarball = join(root, `${name}.tgz`);
      await run(["npx", "-y", "pnpm@12", "pack", "--out", tarball], join(repository, "packages", name));
      return `file:${tarball}`;
    },

    /** A repository with what a clone of this one would hold, changes that are not committed included. */
    async clone() {
      const copy = join(root, "ferrule");
      const listed = await run(
        ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"],
        repository,
      );
      for (const path of listed.split("\0").filter((path) => path && existsSync(join(repository, path))))
        cpSync(join(repository, path), join(copy, path));
      const author = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
      for (const args of [["init"], ["add", "."], [...author, "commit", "-m", "Copy"]])
        await run(["git", ...args], copy);
      return copy;
    },
  };
}
