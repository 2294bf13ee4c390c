import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "@ferrule/core/testing";
import { onTestFinished } from "vitest";
import { shellLine } from "../src/terminal.ts";

export const cli = fileURLToPath(new URL("../dist/bin/start.js", import.meta.url));
export const ordersPackage = fileURLToPath(new URL("../../../examples/orders", import.meta.url));
/** util-linux's `script` gives a command a terminal. */
export const hasTerminal = process.platform === "linux" && spawnSync("script", ["--version"]).status === 0;

/** A scratch home and project, in an environment with no credentials and only loopback hosts. */
export function sandbox(files = {}, variables = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ferrule-cli-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  const [home, project] = [join(root, "home"), join(root, "my project")];
  mkdirSync(home);
  mkdirSync(project);
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    USERPROFILE: home,
    GITHUB_API_URL: "http://127.0.0.1:9",
    SLACK_API_URL: "http://127.0.0.1:9/",
    ...variables,
  };
  const at = (path) => resolve(project, path);
  function write(path, content) {
    mkdirSync(dirname(at(path)), { recursive: true });
    const isData = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(at(path), isData ? content : JSON.stringify(content, null, 2));
  }
  for (const [path, content] of Object.entries(files)) write(path, content);
  const read = (path) => readFileSync(at(path), "utf8");

  return {
    root,
    home,
    project,
    env,
    at,
    write,
    read,
    json: (path) => JSON.parse(read(path)),

    run: (args, { input = "", cwd = project, script = cli } = {}) =>
      new Promise((done) => {
        const child = execFile(process.execPath, [script, ...args], { cwd, env }, (error, stdout, stderr) =>
          done({ code: error?.code ?? 0, stdout, stderr }),
        );
        child.stdin.on("error", () => {}).end(input);
      }),

    /** Runs on a terminal, and types the next answer at each yes-or-no question. */
    async converse(args, answers) {
      const command = shellLine([process.execPath, cli, ...args]);
      const child = spawn("script", ["-qec", command, "/dev/null"], { cwd: project, env });
      let screen = "";
      let answered = 0;
      child.stdout.setEncoding("utf8").on("data", (text) => {
        screen += text;
        if ((screen.match(/\[y\/n\]/gi)?.length ?? 0) > answered)
          child.stdin.write(`${answers[answered++]}\n`);
      });
      const [code] = await once(child, "close");
      return { code, screen };
    },

    async serve(args = [], options = {}) {
      const session = await launch(cli, ["serve", ...args], {
        cwd: project,
        env,
        stderr: "ignore",
        ...options,
      });
      onTestFinished(session.close);
      return { ...session, tools: (await session.client.listTools()).tools.map(({ name }) => name) };
    },
  };
}

/** Adds the example's database, and a `shop.json` that runs its server beside the filesystem's. */
export async function addShop(box) {
  const { default: Database } = await import("libsql");
  new Database(box.at("orders.db")).exec(readFileSync(join(ordersPackage, "sample.sql"), "utf8"));
  box.write("shop.json", { orders: { package: ordersPackage, database: "orders.db" }, fs: {} });
}
