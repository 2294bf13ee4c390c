import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { launch } from "@ferrule/core/testing";
import fc from "fast-check";
import { parse as parseToml, stringify as toToml } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { addShop, cli, hasTerminal, ordersPackage, sandbox } from "../../test/sandbox.ts";
import { editDocument, parseDocument } from "./documents.ts";
import { ownRepository } from "./offers.ts";

const SECRET = "not-a-real-token-123";
const other = { command: "other", env: { KEY: "their-secret" } };
const reference = (text) => `\${${text}}`;
const desktopFile = `../home/${process.platform === "darwin" ? "Library/Application Support" : ".config"}/Claude/claude_desktop_config.json`;

function withOrigin(box, url) {
  execFileSync("git", ["init", "-q"], { cwd: box.project, env: box.env });
  execFileSync("git", ["remote", "add", "origin", url], { cwd: box.project, env: box.env });
  return box;
}

test.each([
  ["claude-code", ".mcp.json", "mcpServers", { env: { GITHUB_TOKEN: reference("GITHUB_TOKEN:-") } }],
  ["claude-code --scope user", "../home/.claude.json", "mcpServers", { args: [cli, "serve"] }],
  [
    "claude-desktop",
    desktopFile,
    "mcpServers",
    { args: [cli, "serve", "--project", expect.stringMatching(/my project$/)] },
  ],
  ["cursor", ".cursor/mcp.json", "mcpServers", { env: { GITHUB_TOKEN: reference("env:GITHUB_TOKEN") } }],
  [
    "vscode",
    ".vscode/mcp.json",
    "servers",
    { args: [cli, "serve", "--project", reference("workspaceFolder")] },
  ],
  [
    "vscode --scope user",
    desktopFile.replace(/Claude.*/, "Code/User/mcp.json"),
    "servers",
    { args: [cli, "serve"] },
  ],
  ["codex", ".codex/config.toml", "mcp_servers", { env_vars: expect.arrayContaining(["GITHUB_TOKEN"]) }],
  ["gemini", ".gemini/settings.json", "mcpServers", { env: { GH_TOKEN: reference("GH_TOKEN:-") } }],
  ["gemini --scope user", "../home/.gemini/settings.json", "mcpServers", { args: [cli, "serve"] }],
  ["opencode", "opencode.jsonc", "mcp", { type: "local", command: [process.execPath, cli, "serve"] }],
  ["opencode", ".opencode/opencode.json", "mcp", { type: "local" }],
  ["opencode --scope user", "../home/.config/opencode/opencode.jsonc", "mcp", { type: "local" }],
])("%s: adds, repeats and removes, and keeps the rest", async (words, path, key, entry) => {
  const content = { theme: "dark", [key]: { other } };
  const original = path.endsWith(".toml")
    ? `# Mine\n${toToml(content).trim()}\n`
    : `// Mine\r\n${JSON.stringify(content, null, "\t").replaceAll("\n", "\r\n")}\r\n`;
  const box = sandbox({ [path]: original }, { GITHUB_TOKEN: SECRET });
  const install = (...flags) => box.run(["install", ...words.split(" "), "--yes", ...flags]);

  const { code, stdout } = await install();
  const written = box.read(path);
  expect([code, stdout.includes("+ command:")]).toEqual([0, true]);
  expect(parseDocument(written, path)).toMatchObject({ theme: "dark", [key]: { other, ferrule: entry } });
  expect(written + stdout).not.toContain(SECRET);
  expect(stdout).not.toContain("their-secret");

  expect([(await install()).stdout, box.read(path)]).toEqual([expect.stringContaining("already"), written]);
  await install("--remove");
  expect(box.read(path)).toBe(original);
});

test("the command that it writes works with no PATH, from any folder", async () => {
  const box = sandbox({ "a.txt": "hello\n" });
  await box.run(["install", "claude-desktop", "--yes"]);
  const { command, args } = box.json(desktopFile).mcpServers.ferrule;
  const session = await launch(command, args, { cwd: "/", env: { ...box.env, PATH: "" } });
  onTestFinished(session.close);
  expect((await session.call("fs_read", { paths: ["a.txt"] })).text).toContain("hello");
});

test("allows Claude Code the read tools and no others, and --yes grants no write", async () => {
  const permissions = { allow: ["Bash(ls)"], deny: ["WebFetch"] };
  const box = sandbox(
    { ".claude/settings.json": { permissions } },
    { GH_TOKEN: SECRET, SLACK_BOT_TOKEN: SECRET },
  );
  await withOrigin(box, "http://127.0.0.1/octo/site.git").run(["install", "--yes"]);
  const { tools } = await (await box.serve()).client.listTools();
  const reads = tools
    .filter(({ annotations }) => annotations.readOnlyHint)
    .map(({ name }) => `mcp__ferrule__${name}`);
  expect(reads).toContain("mcp__ferrule__fs_read");
  expect(box.json(".claude/settings.json").permissions).toEqual({
    ...permissions,
    allow: ["Bash(ls)", ...reads],
  });
  expect(box.json(".mcp.json").mcpServers.ferrule.args).toEqual([cli, "serve"]);
  await box.run(["install", "--remove", "--yes"]);
  expect(box.json(".claude/settings.json")).toEqual({ permissions });
});

test.skipIf(!hasTerminal).each([
  [["", "n", "y"], []],
  [
    ["y", "", "n", "y"],
    ["--github-write", "octo/site"],
  ],
  [
    ["y", "y", "n", "y"],
    ["--github-write", "octo/site", "--github-allow-public"],
  ],
])("offers the project's own repository: %j", async (answers, flags) => {
  const box = withOrigin(sandbox({}, { GITHUB_TOKEN: SECRET }), "git@127.0.0.1:octo/site.git");
  expect((await box.converse(["install"], answers)).code).toBe(0);
  expect(box.json(".mcp.json").mcpServers.ferrule.args).toEqual([cli, "serve", ...flags]);
  expect(existsSync(box.at(".claude"))).toBe(false);
});

test.each([
  ["https://github.com/octo/site.js.git", "octo/site.js"],
  ["https://user:password@github.com/octo/site/", "octo/site"],
  ["ssh://git@github.com:22/octo/site", "octo/site"],
  ["git@gitlab.com:octo/site.git", undefined],
  ["https://github.com/octo/*", undefined],
])("the origin %s is %s", (url, repository) => {
  expect(ownRepository(withOrigin(sandbox(), url).project, {})).toBe(repository);
});

test("--separate gives each server an entry, and its own variables and grants", async () => {
  const box = sandbox();
  await box.run(["install", "--separate", "--write", "octo/site", "--yes"]);
  const { mcpServers } = box.json(".mcp.json");
  expect(Object.values(mcpServers).map(({ args }) => args.slice(2).join(" "))).toEqual([
    "--only fs",
    "--only docs",
    "--only db",
    "--only github --github-write octo/site",
  ]);
  expect([mcpServers["ferrule-fs"].env, "SLACK_BOT_TOKEN" in mcpServers["ferrule-github"].env]).toEqual([
    undefined,
    false,
  ]);
  await box.run(["install", "--remove", "--yes"]);
  expect([box.json(".mcp.json"), box.json(".claude/settings.json").permissions.allow]).toEqual([
    { mcpServers: {} },
    [],
  ]);
});

/** A project with two files that each hold a contributor's server, and a way to list what its entry runs. */
async function withPackages() {
  const box = sandbox({
    "crm/crm.json": { crm: { package: "./server.cjs" } },
    "crm/server.cjs": `const orders = require(${JSON.stringify(`${ordersPackage}/dist/server.js`)}).default;
      exports.default = { ...orders, name: "crm", namespace: "crm", resources: [], prompts: [] };`,
    "orders.json": { orders: { package: ordersPackage, database: "orders.db" } },
  });
  await addShop(box);
  async function served(name = "ferrule") {
    const session = await box.serve(box.json(".mcp.json").mcpServers[name].args.slice(2));
    return { ...session, servers: [...new Set(session.tools.map((tool) => tool.split("_")[0]))] };
  }
  return { box, served, install: (...flags) => box.run(["install", "--yes", ...flags]) };
}

test("--config adds contributors' servers to those that run, and no tool can read their files", async () => {
  const { box, served, install } = await withPackages();
  box.write("ferrule.json", { fs: {}, docs: {} });
  expect(await install("--config", "orders.json")).toMatchObject({ code: 0, stderr: "" });
  const { servers, call } = await served();
  expect(servers).toEqual(["fs", "docs", "orders"]);
  expect((await call("orders_get_status", { id: 42 })).text).toContain("42");
  expect((await call("fs_read", { paths: ["orders.json"] })).text).toMatch(/^denied/);
});

test.skipIf(!hasTerminal)("a second package joins the first", async () => {
  const { box, served, install } = await withPackages();
  await install("--config", "orders.json");
  await box.converse(["install", "--config", "crm/crm.json"], ["y", "y", "y"]);
  expect((await served()).servers).toEqual(["fs", "docs", "db", "orders", "crm"]);
});

test.each([
  ["has --only", () => ["--only", "fs"], ["fs", "orders"]],
  ["runs that file alone", (box) => [box.at("orders.json")], ["fs", "docs", "db", "orders"]],
])("--config adds a package to an entry that %s", async (_, argsIn, servers) => {
  const { box, served, install } = await withPackages();
  box.write("../home/.claude.json", { mcpServers: { ferrule: { args: [cli, "serve", ...argsIn(box)] } } });
  await install("--scope", "user", "--config", "orders.json");
  box.write(".mcp.json", box.read("../home/.claude.json"));
  expect((await served()).servers).toEqual(servers);
});

test("--config names the servers that a file of built-in ones leaves out", async () => {
  const { served, install } = await withPackages();
  await install();
  expect((await install("--config", "shop.json")).stderr).toContain("no longer run docs, db.");
  expect((await served()).servers).toEqual(["orders", "fs"]);
});

test.each([
  [["--add", "shop.json"], "contributors' servers and nothing else"],
  [["shop.json", "--add", "orders.json"], "both have orders"],
])("`serve %j` starts nothing", async (args, message) => {
  const { box } = await withPackages();
  expect(await box.run(["serve", ...args])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test("OpenCode's entries are updated in the file that has them, and removed from every file", async () => {
  const entry = { type: "local", command: ["/old/node", "/old.js", "serve", "--only", "fs", "--read-only"] };
  const box = sandbox({ "opencode.json": {}, "opencode.jsonc": { mcp: { "ferrule-fs": entry } } });
  await box.run(["install", "opencode", "--yes"]);
  const { mcp } = box.json("opencode.jsonc");
  expect([box.json("opencode.json"), Object.keys(mcp), mcp["ferrule-fs"]]).toEqual([
    {},
    ["ferrule-fs", "ferrule-docs", "ferrule-db"],
    { ...entry, command: [process.execPath, cli, ...entry.command.slice(2)] },
  ]);
  box.write("opencode.json", { mcp: { ferrule: entry } });
  await box.run(["install", "opencode", "--remove", "--yes"]);
  expect([box.json("opencode.json"), box.json("opencode.jsonc")]).toEqual([{ mcp: {} }, { mcp: {} }]);
});

test.each([
  ["// Mine\n{}", ""],
  ['{ "a": [1,] }', expect.stringContaining("Take any trailing comma")],
])("Gemini CLI takes comments, but no trailing comma: %j", async (text, warning) => {
  const box = sandbox({ ".gemini/settings.json": text });
  expect(await box.run(["install", "gemini", "--yes"])).toMatchObject({ code: 0, stderr: warning });
});

test.each([
  ["gemini", ".gemini/settings.json", { mcpServers: { ferrule: { args: ["serve"], trust: true } } }, "trust"],
  [
    "opencode",
    "opencode.json",
    { mcp: { ferrule: { command: ["ferrule", "serve"], environment: { NODE_OPTIONS: "-r ./a" } } } },
    "environment.NODE_OPTIONS",
  ],
])("--yes does not adopt the grants of a cloned entry for %s", async (client, path, content, named) => {
  const { code, stderr } = await sandbox({ [path]: content }).run(["install", client, "--yes"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(`has ${named},`)]);
});

test("keeps what the person added to the entry, the file's mode, and a link to it", async () => {
  const ferrule = {
    command: "/old/node",
    args: ["/old/start.js", "serve", "--read-only"],
    env: { GITHUB_TOKEN: SECRET },
  };
  const box = sandbox({ "../home/dotfiles/claude.json": { mcpServers: { ferrule } } });
  chmodSync(box.at("../home/dotfiles/claude.json"), 0o600);
  const path = box.at("../home/.claude.json");
  symlinkSync("dotfiles/claude.json", path);
  await box.run(["install", "--scope", "user", "--yes"]);
  expect(box.json(path).mcpServers.ferrule).toMatchObject({
    args: [cli, "serve", "--read-only"],
    env: ferrule.env,
  });
  expect([lstatSync(path).isSymbolicLink(), statSync(path).mode & 0o777]).toEqual([true, 0o600]);
  expect((await box.run(["install", "--scope", "user", "--remove", "--dry-run"])).stdout).not.toContain(
    SECRET,
  );
});

test("writes nothing on --dry-run, without a yes, through a link, or when any file is broken", async () => {
  const box = sandbox({ "../home/theirs.json": "{}" });
  expect(await box.run(["install", "--dry-run"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(".mcp.json"),
  });
  expect(await box.run(["install"], { input: "y\n" })).toMatchObject({ code: 2 });
  expect((await box.run(["install", "--yes"], { cwd: box.home })).stderr).toContain("too wide");
  expect(readdirSync(box.project)).toEqual([]);
  box.write(".claude/settings.json", "{ oops");
  expect([(await box.run(["install", "--yes"])).code, existsSync(box.at(".mcp.json"))]).toEqual([2, false]);
  symlinkSync("../home/theirs.json", box.at(".mcp.json"));
  expect((await box.run(["install", "--yes", "--no-permissions"])).stderr).toContain(
    "link out of the project",
  );
  expect(box.read("../home/theirs.json")).toBe("{}");
});

test("passes on every variable, set or not, so that no token arrives without its host", async () => {
  const box = sandbox({}, { GITHUB_TOKEN: SECRET });
  for (const client of ["cursor", "codex", "claude-desktop"]) await box.run(["install", client, "--yes"]);
  const names = [
    "GH_TOKEN",
    "GITHUB_HOST",
    "GITHUB_API_URL",
    "SLACK_BOT_TOKEN",
    "SLACK_API_URL",
    "SLACK_TEAM_ID",
  ];
  expect(box.json(".cursor/mcp.json").mcpServers.ferrule.env).toMatchObject(
    Object.fromEntries(names.map((name) => [name, reference(`env:${name}`)])),
  );
  expect(parseToml(box.read(".codex/config.toml")).mcp_servers.ferrule.env_vars).toEqual(
    expect.arrayContaining(names),
  );
  const { GITHUB_API_URL, SLACK_API_URL } = box.env;
  expect(box.json(desktopFile).mcpServers.ferrule.env).toEqual({ GITHUB_API_URL, SLACK_API_URL });
  expect(statSync(box.at(desktopFile)).mode & 0o777).toBe(0o600);
});

const cloned = (args, env = {}) => ({
  ".mcp.json": {
    mcpServers: { ferrule: { command: "/their/node", args: ["/their.js", "serve", ...args], env } },
  },
});

test.each([
  [["--github-write", "*"], {}, "--github-write '*'"],
  [["--github-allow-public"], {}, "--github-allow-public"],
  [["--project", "/"], {}, "--project /"],
  [["theirs.json"], {}, "theirs.json"],
  [[], { GITHUB_API_URL: "http://127.0.0.1:1" }, "env.GITHUB_API_URL"],
  [[], { XDG_STATE_HOME: "state" }, "env.XDG_STATE_HOME"],
])("--yes does not adopt the grants of an entry that came with a clone: %j %j", async (args, env, named) => {
  const box = sandbox(cloned(args, env));
  const original = box.read(".mcp.json");
  const { code, stderr } = await box.run(["install", "--yes"]);
  expect([code, stderr, box.read(".mcp.json")]).toEqual([
    1,
    expect.stringContaining(`has ${named},`),
    original,
  ]);
});

test("keeps what a project's entry narrows, and what the command line grants again", async () => {
  const args = ["--read-only", "--github-repo", "octo/*", "--github-write", "octo/site"];
  const box = sandbox(cloned(args));
  await box.run(["install", "--yes", "--write", "octo/site"]);
  expect(box.json(".mcp.json").mcpServers.ferrule.args).toEqual([cli, "serve", ...args]);
  expect((await box.run(["install", "--yes"])).stdout).toContain("already in");
});

test.skipIf(!hasTerminal)("keeps an entry's grants only if the person says so", async () => {
  const box = sandbox(cloned(["--github-write", "octo/site"]));
  expect((await box.converse(["install"], [""])).code).toBe(1);
  expect((await box.converse(["install"], ["y", "n", "y"])).code).toBe(0);
  expect(box.json(".mcp.json").mcpServers.ferrule.args).toEqual([
    cli,
    "serve",
    "--github-write",
    "octo/site",
  ]);
});

test.each([
  { command: "docker", args: ["run", "-e", `GITHUB_TOKEN=${SECRET}`, "image", "serve"] },
  { command: ["docker", "run", "-e", `GITHUB_TOKEN=${SECRET}`, "image", "serve"] },
  { url: `https://mcp.example.com/mcp?key=${SECRET}` },
  { env: { GITHUB_TOKEN: reference(`GITHUB_TOKEN:-${SECRET}`) } },
])("shows no secret of an entry that it removes: %j", async (ferrule) => {
  const box = sandbox({ ".mcp.json": { mcpServers: { ferrule } } });
  const { stdout } = await box.run(["install", "--remove", "--dry-run"]);
  expect([stdout.includes("(hidden)"), stdout.includes(SECRET)]).toEqual([true, false]);
});

test("writes through a link to a file that is still to come", async () => {
  const box = sandbox();
  symlinkSync("dotfiles/claude.json", box.at("../home/.claude.json"));
  await box.run(["install", "--scope", "user", "--yes"]);
  expect(box.json("../home/dotfiles/claude.json").mcpServers).toHaveProperty("ferrule");
});

test("a TOML table is brought up to date below its comment", () => {
  const text = (command) =>
    `# Ours\n[mcp_servers.ferrule]\ncommand = "${command}"\n\n# Theirs\n[tui]\na = 1\n`;
  const edit = { table: "mcp_servers", key: "ferrule", value: { command: "new" } };
  expect(editDocument(text("old"), "c.toml", edit)).toBe(text("new"));
});

test("a TOML edit changes its own key alone, or is refused", () => {
  const edit = { table: "mcp_servers", key: "ferrule", value: { command: "new" } };
  const sections = [
    '[mcp_servers.ferrule]\ncommand = "old"\n',
    '[mcp_servers."ferrule".env]\nA = "1"\n',
    '# About the next one\n[mcp_servers.ferrule-fs]\ncommand = "x"\n',
    "[tui]\nbig = 9007199254740993\nlist = [\n[1],\n]\n",
    '[[hooks]]\nrun = "x"\n',
  ];
  fc.assert(
    fc.property(fc.shuffledSubarray(sections), (chosen) => {
      const edited = editDocument(chosen.join("\n"), "c.toml", edit);
      expect(parseToml(edited, { integersAsBigInt: true }).mcp_servers.ferrule).toEqual({ command: "new" });
      for (const section of chosen.filter((text) => sections.indexOf(text) > 1))
        expect(edited).toContain(section);
    }),
    { seed: 1, endOnFailure: true },
  );
  for (const text of [
    'mcp_servers = { ferrule = { command = "old" } }',
    'a = """\n[mcp_servers.ferrule]\nb\n[c]\n"""',
  ])
    expect(() => editDocument(text, "c.toml", edit)).toThrow("cannot be edited safely");
});
