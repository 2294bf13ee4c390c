import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { pdf } from "../../packages/core/test/documents.js";
import { FACT, JOBS, startFakes } from "../support/jobs.js";
import { MINUTES, newMachine } from "./machine.js";

const machine = newMachine();
afterAll(machine.remove);
writeFileSync(join(machine.project, "rules.csv"), `rule\n${FACT}\n`);

async function serveThroughNpx(tarball, args) {
  // The first run installs, which can take longer than a client waits.
  await machine.run(["npx", "-y", tarball, "--version"]);
  const fakes = await startFakes();
  onTestFinished(fakes.close);
  const options = { cwd: machine.project, env: { ...machine.env, ...fakes.env } };
  const session = await launch("npx", ["-y", tarball, ...args], options);
  onTestFinished(session.close);
  return session;
}

describe("outside the checkout, through npx", { timeout: 3 * MINUTES }, () => {
  test.each(Object.keys(JOBS))("the %s server's tarball does a job", async (name) => {
    const folders = ["fs", "docs", "db"].includes(name) ? ["."] : [];
    const { call } = await serveThroughNpx(await machine.pack(`server-${name}`), folders);
    expect((await call(...JOBS[name])).text).toContain(FACT);
  });

  test("the command's tarball does every job in one process, and reads documents and code", async () => {
    writeFileSync(join(machine.project, "memo.rtf"), `{\\rtf1\\ansi ${FACT}\\par}`);
    const tarball = await machine.pack("cli");
    const { call } = await serveThroughNpx(tarball, ["serve"]);
    for (const job of Object.values(JOBS)) expect((await call(...job)).text).toContain(FACT);
    expect(await machine.run(["npx", "-y", tarball, "expand", "Summarize @memo.rtf"])).toMatch(
      new RegExp(
        `^<document name="memo.rtf">\n${FACT}\n+Left out: .*\n</document>\n\nSummarize @memo.rtf\n$`,
      ),
    );
    writeFileSync(join(machine.project, "memo.pdf"), pdf([[FACT]]));
    writeFileSync(
      join(machine.project, "keys.py"),
      "def rotate():\n    return 7\n\ndef other():\n    pass\n",
    );
    const { text } = await call("fs_read", { paths: ["memo.pdf", "keys.py#rotate"] });
    expect(text).toMatch(new RegExp(`${FACT}.*return 7$`, "s"));
  });

  test("`ferrule new` passes every check in a folder of its own", async () => {
    const tarball = await machine.pack("cli");
    const ferrule = (args, cwd) => machine.run(["npx", "-y", tarball, ...args], cwd);
    await ferrule(["new", "my-crm"]);
    const folder = join(machine.project, "my-crm");
    await machine.run(["npm", "install"], folder);
    for (const script of ["build", "lint", "typecheck"]) await machine.run(["npm", "run", script], folder);
    expect(await machine.run(["npm", "test"], folder)).toMatch(/Test Files +1 passed/);
    expect(await ferrule(["tools", "--config", "ferrule.json"], folder)).toContain("mycrm_search");
    expect(await machine.run(["node", "dist/bin.js", "--help"], folder)).toContain("MY_CRM_TOKEN");
  });
});
