// A person on the Windows machine, with a home and a project of their own. The tests reach the files from outside.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync } from "node:fs";
import { join, relative, win32 } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "@ferrule/core/testing";
import { inject, onTestFinished } from "vitest";
import { plant, snapshot } from "../../packages/server-fs/test/files.js";
import { binary, repository } from "../support/binaries.js";

export const NODE = "C:\\Program Files\\nodejs\\node.exe";
// Wine's drive Z: is this machine's own disk.
const [RELAY, PRELOAD] = ["relay.cjs", "preload.cjs"].map((name) => `Z:${join(import.meta.dirname, name)}`);

/** Where the binary of `fs`, `github`, `slack`, `docs`, `db` or `cli` is installed. */
export const script = (name) => win32.join("C:\\Program Files\\ferrule", relative(repository, binary(name)));

export const urlOf = (path) => pathToFileURL(path, { windows: true }).href;

/** A project with these files. A name that starts with `../` is in the home folder. */
export function project(files = {}) {
  const { env: wine, drive } = inject("wine");
  const folder = join(mkdtempSync(join(drive, "users", "Zoë ")), "My Shop");
  const unixPath = (name = "") => join(folder, name);
  const path = (name = "") => win32.join("C:\\", relative(drive, unixPath(name)));
  plant(folder, files);
  mkdirSync(unixPath("../AppData/Local"), { recursive: true });

  const profile = {
    USERPROFILE: path(".."),
    APPDATA: path("../AppData/Roaming"),
    LOCALAPPDATA: path("../AppData/Local"),
    // Under Wine, Node aborts if it has to ask the console for its title.
    NODE_OPTIONS: `--title=node --require "${PRELOAD}"`,
  };
  const nodeArguments = (args, env) => [NODE, RELAY, JSON.stringify({ args, env: { ...profile, ...env } })];

  /** Connects a client to Windows' Node, run with these arguments. The project is its folder and root. */
  async function connect(args, { env, ...options } = {}) {
    const client = { cwd: folder, env: wine, roots: [urlOf(path())], ...options };
    const session = await launch("wine", nodeArguments(args, env), client);
    onTestFinished(() => session.close());
    async function text(tool, input) {
      const reply = (await session.call(tool, input)).text;
      // On a busy machine, the docs server answers before its index is whole.
      return reply.includes("still being indexed") ? text(tool, input) : reply;
    }
    return { ...session, text };
  }

  /** Runs Windows' Node in the project. Gives the exit code and all that it printed. */
  function node(args, env) {
    return new Promise((resolve) => {
      execFile("wine", nodeArguments(args, env), { cwd: folder, env: wine }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, output: stdout + stderr }),
      ).stdin.end();
    });
  }

  return {
    path,
    unixPath,
    connect,
    node,
    start: (name, args = [], options = {}) => connect([script(name), ...args], options),
    ferrule: (args, env) => node([script("cli"), ...args], env),
    write: (more) => plant(folder, more),
    read: (name) => readFileSync(unixPath(name), "utf8"),
    snapshot: () => snapshot(folder),
  };
}
