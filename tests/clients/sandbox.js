// Where a client runs: an empty environment, a scratch home and a project folder.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { binary } from "../support/binaries.js";
import { scriptedModel } from "./model.js";
import { ownNetwork } from "./network.js";

export const TIMEOUT_MS = 180_000;

/** `env` adds variables, and each loopback URL among them can be reached. `project` is by default a new folder. */
export function newSandbox({ env: variables = {}, project: given } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ferrule-client-")));
  const home = join(root, "home");
  const project = given ?? join(root, "project");
  const temporary = join(root, "tmp");
  for (const folder of [home, project, temporary]) mkdirSync(folder, { recursive: true });
  const PATH = `${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin`;
  const env = { PATH, HOME: home, TMPDIR: temporary, LANG: "C.UTF-8", ...variables };

  /** Resolves with the output, and rejects with it unless the command succeeds. */
  const run = ([command, ...args], more = {}) =>
    new Promise((resolve, reject) => {
      const options = { cwd: project, env: { ...env, ...more }, timeout: TIMEOUT_MS };
      execFile(command, args, options, (error, stdout, stderr) =>
        error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout + stderr),
      ).stdin.end();
    });

  /** Starts a scripted model for a client, and gives the client's command line and variables. */
  async function start(client, script, args) {
    const model = await scriptedModel(client.format, script);
    const urls = Object.values(env).filter((value) => value.startsWith("http://127.0.0.1:"));
    const network = await ownNetwork(root, [model.url, ...urls]);
    return {
      model,
      command: [...network.prefix, client.program(), ...args],
      variables: client.prepare(sandbox, model.url),
      close() {
        model.close();
        network.close();
      },
    };
  }

  const sandbox = {
    root,
    home,
    project,
    env,
    run,
    start,
    ferrule: (...args) => run([process.execPath, binary("cli"), ...args]),
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }),

    /** Writes text, or any other value as JSON. */
    write(path, value) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, typeof value === "string" ? value : JSON.stringify(value));
    },

    /** Runs a client until it exits, and checks that the script, if there is one, ran to its end. */
    async drive(client, args, script) {
      const { model, command, variables, close } = await start(client, script, args);
      const output = await run(command, variables).finally(close);
      if (script && !model.finished())
        throw new Error(`The client stopped before the script's end:\n${output}`);
      return { output, requests: model.requests };
    },
  };
  return sandbox;
}
