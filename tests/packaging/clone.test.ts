import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "@ferrule/core/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { MINUTES, newMachine } from "./machine.js";

const machine = newMachine();
let clone = "";
beforeAll(async () => {
  clone = await machine.clone();
});
afterAll(machine.remove);

describe("from a fresh clone", { timeout: 4 * MINUTES }, () => {
  test("npm installs it from its git URL without a warning, and what `install` writes then serves", async () => {
    const prefix = join(machine.root, "global");
    const url = `git+${pathToFileURL(clone)}`;
    const install = [
      "npm",
      "install",
      "--global",
      "--prefix",
      prefix,
      "--allow-git=root",
      `--allow-scripts=${url}`,
      url,
    ];
    const output = await machine.run(["sh", "-c", '"$@" 2>&1', "sh", ...install], machine.project, {
      npm_config_update_notifier: "false",
      npm_config_fund: "false",
    });
    expect(output.trim()).toMatch(/^added \d+ packages in \w+$/);
    const command = (name, ...args) => machine.run([join(prefix, "bin", name), ...args]);
    for (const name of ["fs", "docs", "db", "github", "slack"])
      expect(await command(`ferrule-${name}`, "--help")).toContain(`Usage: ferrule-${name}`);
    await command("ferrule", "install", "--yes");
    expect(await command("ferrule", "doctor")).toMatch(/^ok +native parts.*No check failed/ms);
    expect(await command("ferrule", "new", "crm", "--dir", "../crm")).toContain("cd ../crm");

    const { ferrule } = JSON.parse(readFileSync(join(machine.project, ".mcp.json"), "utf8")).mcpServers;
    const { call, close } = await launch(ferrule.command, ferrule.args, {
      cwd: machine.project,
      env: machine.env,
    });
    onTestFinished(close);
    expect((await call("fs_search", { pattern: "signing" })).text).toContain("Rotate the signing key");
    expect((await call("docs_search", { query: "rotating keys" })).text).toContain("guide.md");
  });

  test("`pnpm start` installs, builds and runs on a folder, named from where it was typed", async () => {
    const output = await machine.pnpm(join(clone, "packages"), "start", "../../project");
    expect(output.match(/Rotate the signing key monthly/g)).toHaveLength(4);
    expect(output).toContain(`claude mcp add ferrule -- `);
    expect(output).toContain(`serve --project ${machine.project}`);
  });

  test("`ferrule new` passes every check in the workspace, with the shortest name and the longest", async () => {
    const names = ["x", "wwww-wwww-wwww-wwww"];
    for (const name of names) await machine.pnpm(clone, "ferrule", "new", name);
    for (const step of ["install", "build", "typecheck"]) await machine.pnpm(clone, step);
    const folders = names.map((name) => `packages/server-${name}/`);
    await machine.pnpm(clone, "lint", ...folders);
    expect(await machine.pnpm(clone, "vitest", "run", ...folders)).toMatch(/Test Files +2 passed/);
    const tools = await machine.pnpm(clone, "ferrule", "tools", "--config", "packages/server-x/ferrule.json");
    expect(tools).toContain("x_search (query?, cursor?) reads");
  });
});
