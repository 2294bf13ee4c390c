import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { launch } from "@ferrule/core/testing";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { repository } from "../support/binaries.js";
import { blocksOf, commandsOf, pages } from "../support/manual.js";
import { sampleServices } from "./sample-services.js";

const services = await sampleServices();
afterAll(services.close);

/** A reader who has installed Ferrule, in a copy of the sample project. */
function newReader() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ferrule-reader-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  const [bin, home, cwd] = ["bin", "home", "shop"].map((name) => join(root, name));
  for (const folder of [bin, home]) mkdirSync(folder);
  for (const [name, path] of Object.entries(manifest.bin))
    symlinkSync(join(repository, path), join(bin, name));
  cpSync(join(repository, "examples/shop"), cwd, { recursive: true });
  const env = { ...services.addresses, HOME: home, PATH: [bin, dirname(process.execPath)].join(delimiter) };
  const located = (text) => text.replaceAll("/path/to/project", cwd);
  return {
    async shell(line, variables = {}) {
      const options = { cwd, env: { ...env, ...variables } };
      return (await promisify(execFile)("/bin/sh", ["-c", located(line)], options)).stdout.trimEnd();
    },
    async start({ command, args = [], env: variables }) {
      const session = await launch(command, args.map(located), { cwd, env: { ...env, ...variables } });
      onTestFinished(session.close);
      return session;
    },
  };
}

/** For each server, a call that works only if the entry gave it its folder or token. */
const PROOFS = {
  fs: ["fs_list", {}, "sales.csv"],
  docs: ["docs_list", {}, "operations.md"],
  db: ["db_schema", {}, "sales.csv"],
  github: ["gh_get_pr", { pr: "octo/site#7" }, "blocked by: required check"],
  slack: ["slack_find", {}, "deploys"],
};
const SERVERS = Object.keys(PROOFS);

async function expectToServe(reader, name, entry) {
  const env = Object.fromEntries(
    Object.entries(entry.env ?? {}).map(([key, value]) => [key, services.tokens[key] ?? value]),
  );
  const { client, call } = await reader.start({ ...entry, env });
  const [tool, args, fact] = PROOFS[name];
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain(tool);
  // There is no PostgreSQL here to call.
  if (!env.DATABASE_URL) expect((await call(tool, args)).text).toContain(fact);
}

const ownPages = pages.filter((page) => /^README|^packages|^docs\/(?:fs|docs|db|github|slack)\./.test(page));
const each = (find) => ownPages.flatMap((page) => find(page).map((found) => [page, found]));
const addLines = (page) => commandsOf(page).filter((line) => line.startsWith("claude mcp add "));
const serverBlocks = (page) => blocksOf(page, "json").filter((code) => code.includes("mcpServers"));
const replies = (page) => blocksOf(page, "console");

test.each(SERVERS)("the page of %s has a whole quick start", (name) => {
  for (const find of [addLines, serverBlocks, replies]) expect(find(`docs/${name}.md`)).not.toEqual([]);
});

describe.skipIf(process.platform === "win32")("typed in a POSIX shell", () => {
  test.each(each(addLines))("%s: `%s` serves", async (_, line) => {
    const reader = newReader();
    const [name, ...words] = (await reader.shell(line.replace("claude mcp add", "printf '%s\\n'"))).split(
      "\n",
    );
    const options = words.splice(0, words.indexOf("--"));
    const [, command, ...args] = words;
    expect(options.join(" ")).toMatch(/^(?:--env \w+=\S+)?$/);
    const env = Object.fromEntries(options.slice(1).map((pair) => pair.split("=")));
    await expectToServe(reader, name, { command, args, env });
  });

  test.each(each(serverBlocks))("%s: the mcpServers block serves", async (_, code) => {
    const [[name, entry]] = Object.entries(JSON.parse(code).mcpServers);
    await expectToServe(newReader(), name, entry);
  });

  test.each(each(replies))("%s: the reply is the real one", async (_, code) => {
    const [command, ...shown] = code.split("\n");
    const real = await newReader().shell(command.replace("$ ", ""), services.tokens);
    const withoutIds = (text) => text.replace(/undo=\w+/, "undo=");
    expect(withoutIds(shown.join("\n"))).toBe(withoutIds(real));
  });

  test("the README's set-up passes its own check", async () => {
    const [install, doctor] = commandsOf("README.md").filter((line) => line.startsWith("ferrule "));
    const reader = newReader();
    await reader.shell(`${install} --yes`);
    expect(await reader.shell(doctor)).toMatch(/Claude Code.*No check failed/s);
  });
});
