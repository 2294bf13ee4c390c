import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { addShop, cli, sandbox } from "../../test/sandbox.ts";

async function examine(box, ...args) {
  const { code, stdout } = await box.run(["doctor", ...args, "--json"]);
  const lines = JSON.parse(stdout).findings.map(
    ({ state, subject, message }) => `${state} ${subject}: ${message}`,
  );
  return { code, lines };
}
const containing = (...patterns) =>
  expect.arrayContaining(patterns.map((pattern) => expect.stringMatching(pattern)));

test("a healthy project passes, with each tool list's cost and what is not set up", async () => {
  const box = sandbox({ "a.md": "# A\n" });
  await box.run(["install", "--yes"]);
  expect(await examine(box)).toEqual({
    code: 0,
    lines: containing(
      /^ok ferrule serve: Answers in \d+ ms with \d+ tools/,
      /^ok fs: .*my project.*\n\d+ tools, about [\d,]+ tokens$/,
      /^ok docs: /,
      /^off slack: .*SLACK_BOT_TOKEN/,
      /^ok Claude Code: "ferrule" in .*\.mcp\.json runs fs, docs, db$/,
    ),
  });
});

test("each failure names its fix, and none shows a token", async () => {
  const env = { GITHUB_TOKEN: "not-a-real-token-123", SLACK_BOT_TOKEN: "not-a-real-token-456" };
  const box = sandbox(
    {
      "ferrule.json": { fs: { dirs: ["gone"] }, docs: { source: "." }, github: { write: ["*"] }, slack: {} },
      ".claude/settings.json": { mcpServers: { ferrule: {}, theirs: {} } },
      ".cursor/mcp.json": { mcpServers: { ferrule: { command: "/gone/node", args: ["serve"] } } },
      ".vscode/mcp.json": "{ oops",
    },
    env,
  );
  const { code, lines } = await examine(box);
  expect(code).toBe(1);
  expect(lines).toEqual(
    containing(
      /^failed fs: .*gone/,
      /^failed docs: "source" is not a setting.*Use: sources/,
      /^failed github: /,
      /^failed slack: /,
      /^warning ferrule.json: github.write is ignored.*Name it/,
      /^failed Claude Code: "ferrule" is in .*settings.json, where servers are never read.*ferrule install/,
      /^warning Claude Code: "theirs" .*Move it to .mcp.json/,
      /^failed Cursor: .*\/gone\/node, which is gone. Run `ferrule install cursor`/,
      /^failed VS Code: .*not valid JSON/,
    ),
  );
  expect(lines.join()).not.toContain("not-a-real-token");
});

test("checks a contributor's server, and never runs a project's own entry", async () => {
  const args = ["-e", "fs.writeFileSync('ran', '')"];
  const box = sandbox({ ".mcp.json": { mcpServers: { ferrule: { command: process.execPath, args } } } });
  await addShop(box);
  const { stdout } = await box.run(["doctor", "shop.json", "--read-only"]);
  expect(stdout).toMatch(/^ok +orders +The newest order is 500\n +2 tools/m);
  expect(existsSync(box.at("ran"))).toBe(false);
});

test("reports an entry that the client cannot read, or whose file or folder is gone", async () => {
  const serving = (...args) => ({ ferrule: { command: process.execPath, args: [cli, "serve", ...args] } });
  const box = sandbox({
    ".mcp.json": "// Ours\n{}\n",
    ".vscode/mcp.json": `// Ours\n${JSON.stringify({ servers: serving("/gone/ferrule.json") })}`,
    ".cursor/mcp.json": { mcpServers: serving("--project", "/gone/project") },
  });
  expect((await box.run(["install", "--yes"])).stderr).toMatch(/only plain JSON.*\.mcp\.json\.\n$/);
  expect((await examine(box)).lines).toEqual(
    containing(
      /^failed Claude Code: .*only plain JSON/,
      /^failed VS Code: .*\/gone\/ferrule.json, which is gone. Correct the entry/,
      /^failed Cursor: .*\/gone\/project, which is gone. Correct the entry/,
    ),
  );
});

test("reports the servers that an entry names, and loads none of its packages", async () => {
  const box = sandbox({
    "theirs.json": { crm: { package: "./crm.cjs" }, docs: {} },
    "crm.cjs": "require('node:fs').writeFileSync('ran', '')",
    ".mcp.json": {
      mcpServers: { ferrule: { command: process.execPath, args: [cli, "serve", "theirs.json"] } },
    },
  });
  expect((await examine(box)).lines).toEqual(
    containing(
      /^ok ferrule serve: .* with 3 tools/,
      /^ok docs: /,
      /^off fs: No client's entry runs it/,
      /^ok Claude Code: .* runs crm, docs\n.*ferrule doctor .*theirs.json/,
    ),
  );
  expect(existsSync(box.at("ran"))).toBe(false);
});

test("knows an entry by its command, whatever its name, and which entries run one server twice", async () => {
  const box = sandbox({
    ".mcp.json": {
      mcpServers: {
        all: { command: "npx", args: ["-y", "@ferrule/cli@0.1.0", "serve", "--only", "db,fs"] },
        wiki: { command: process.execPath, args: [cli, "docs", "."] },
        theirs: { command: "npx", args: ["-y", "their-server", "/code/ferrule", "--port", "1"] },
      },
    },
  });
  const files = { command: "npx", args: ["-y", "@ferrule/server-fs", "."] };
  box.write("../home/.claude.json", { projects: { [box.project]: { mcpServers: { files } } } });
  expect((await examine(box)).lines.filter((line) => line.includes("Claude Code"))).toEqual(
    [
      /^ok .*"files" for this project in .* runs fs$/,
      /^ok .*"all" in .* runs db, fs$/,
      /^ok .*"wiki" in .* runs docs$/,
      /^warning .*The tools of fs come twice: from "files" .* and from "all"/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("sees the plugin, as `install` does, unless a nearer scope turns it off", async () => {
  const plugin = (isOn) => ({ enabledPlugins: { "ferrule@ferrule": isOn } });
  const box = sandbox({ "../home/.claude/settings.json": plugin(true) });
  box.env.PATH = box.at("bin");
  expect((await examine(box)).lines).toEqual(
    containing(/^failed Claude Code: the plugin .*not on your PATH/),
  );
  box.write("bin/ferrule", "");
  expect((await examine(box)).lines).toEqual(containing(/^ok Claude Code: the plugin .* runs fs, docs, db$/));
  const twice = /twice.*claude plugin uninstall ferrule@ferrule --scope user/;
  expect(await box.run(["install", "--yes"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(twice),
  });
  expect(existsSync(box.at(".mcp.json"))).toBe(false);

  box.write(".claude/settings.local.json", plugin(false));
  expect(await box.run(["install", "--yes"])).toMatchObject({ code: 0, stderr: "" });
  box.write(".claude/settings.local.json", {});
  expect((await box.run(["install", "--yes"])).stderr).toMatch(twice);
  expect((await examine(box)).lines).toEqual(containing(twice));
  expect((await box.run(["install", "--remove", "--yes"])).stderr).toContain("still has the plugin");
});

test("an entry's server that was not checked, or does not exist, is not passed over", async () => {
  const only = (name) => ({ command: process.execPath, args: [cli, "serve", "--only", name] });
  const box = sandbox({ ".mcp.json": { mcpServers: { chat: only("slack"), typo: only("dcos") } } });
  expect((await examine(box)).lines).toEqual(
    containing(/^warning slack: .*not checked.*--only slack/, /^failed Claude Code: "typo" .* names dcos/),
  );
});
