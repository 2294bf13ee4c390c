import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Masker } from "../errors/masker.ts";
import { Whitelist } from "./whitelist.ts";

function project(files, { deny = [], dir = "." } = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "ferrule-")));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const path = (name) => join(home, "app", name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content.replace("$HOME", home));
  };
  for (const [name, content] of Object.entries({ "a.txt": "", ...files })) write(name, content);
  const host = { env: { HOME: home }, privatePaths: [], deny, masker: new Masker() };
  const whitelist = new Whitelist({ dirs: [path(dir)], host });
  const can = (name, access = "read") => whitelist.permits(path(name), access);
  return { whitelist, path, write, can };
}
const settings = (...deny) => JSON.stringify({ permissions: { allow: ["Read(a.txt)"], deny } });

test.each([
  [["Read(./private/**)"], ["private", "private/a/b", "PRIVATE/a", "src/private/a"], ["privates", "a.txt"]],
  [["Read(/private)"], ["private/a"], ["src/private/a"]],
  [["Read(*.csv)"], ["a.csv", "x/b.csv", "c.csv/d"], ["a.csvx"]],
  [["Read(data/*)"], ["data/a", "data/b/c"], ["data", "x/data/a"]],
  [["Read(~/app/x/*.md)"], ["x/a.md"], ["y/x/a.md"]],
  [["Read(/$HOME/app/x/**)"], ["x/a"], ["y/x/a"]],
  [["Read(//**/x.txt)"], ["y/x.txt"], ["y/z.txt"]],
  [["Read(a,b.txt)", "Read(app/[id]/**)"], ["a,b.txt", "app/[id]/x"], ["b.txt"]],
  [["Read(*.log)", "Read(!ok.log)", "Read(x/**)", "Read(!x/y)"], ["a.log", "x/y"], ["ok.log"]],
  [["Read", "Bash(cat a.txt)", "Edit(a.txt)"], [], ["a.txt"]],
])("the rules %j deny %j and not %j", (rules, denied, open) => {
  const { can } = project({ ".claude/settings.json": settings(...rules) });
  expect([...denied, ...open].filter((name) => can(name))).toEqual(open);
  expect(denied.filter((name) => can(name, "write"))).toEqual([]);
});

test("rules come from the user too, hold in a part of the project, and are read again", () => {
  const files = { "../.claude/settings.json": settings("Edit(docs/b.md)"), ".git/HEAD": "", "docs/a.md": "" };
  const { whitelist, write, can } = project(files, { dir: "docs", deny: ["docs/c.*"] });
  expect([can("docs/b.md"), can("docs/b.md", "write"), can("docs/c.md")]).toEqual([true, false, false]);
  expect(whitelist.locate("a.md").name).toBe("a.md");
  write(".claude/settings.local.json", '\ufeff{"permissions": {"deny": ["Read(./docs/a.md)",]');
  for (const rules of [whitelist, whitelist.unprotected])
    expect(() => rules.locate("a.md")).toThrow(/^denied: a.md is denied by Read\(.\/docs\/a.md\) in /);
});

test("--deny takes a list, and closes what a folder in it holds", () => {
  const { can } = project({}, { deny: ["x,*.csv,!ok.csv"] });
  expect(["x/a/b", "y/a.csv", "ok.csv", "y/a"].filter((name) => can(name))).toEqual(["ok.csv", "y/a"]);
});

test("a git folder and a key are known by what they are", () => {
  const { can } = project({
    ".bare/HEAD": "",
    ".bare/objects/a": "",
    ".bare/refs/a": "",
    "notes/HEAD": "",
    "talk.key": "PK\x03\x04",
    "tls.key": "abcd",
    ".ssh/talk.key": "PK\x03\x04",
  });
  const secret =
    ".bare .bare/config tls.key .ssh/talk.key credentials.json .streamlit/secrets.toml .cargo/credentials.toml .vault-token .my.cnf .envrc.local kubeconfig.yaml prod.kubeconfig";
  expect([...secret.split(" "), "notes/HEAD", "talk.key"].filter((name) => can(name))).toEqual([
    "notes/HEAD",
    "talk.key",
  ]);
});

test("what runs by itself needs approval, also through a link", () => {
  const { whitelist, path } = project({ "shared/a": "" });
  symlinkSync(path("shared"), path(".husky"));
  const names =
    ".claude/hooks/a .claude/skills/a/b.md .vscode/settings.json a.code-workspace .cursor/cli.json .husky/a .devcontainer/a .config/git/config opencode.json";
  const agents =
    ".gemini/agents/a.md .gemini/hooks/a.sh .gemini/policies/a.toml .gemini/skills/a/b .gemini/sandbox.bashrc .gemini/trustedFolders.json .agents/skills/a/b .opencode/plugins/a.js .config/opencode/config.json opencode.jsonc tui.json .roo/mcp.json .kiro/settings/mcp.json .kiro/hooks/a .windsurf/hooks.json .nvim.lua";
  const asks = (name) => whitelist.needsApproval(whitelist.locate(name, "write"));
  expect(`${names} ${agents} a.txt`.split(" ").filter((name) => !asks(name))).toEqual(["a.txt"]);
});

test("a walk counts what it may not show, and a read masks", async () => {
  const token = `ghp_${"aB3d".repeat(9)}`;
  const { whitelist } = project({ "a.txt": token, ".env": "", "x/a": "", "x/b": "" }, { deny: ["x"] });
  expect(await whitelist.walk(whitelist.locate("."))).toMatchObject({
    files: ["a.txt"],
    protected: 1,
    denied: 2,
    unreadable: [],
  });
  expect(String(whitelist.read(whitelist.locate("a.txt"), 99).bytes)).toMatch(/^ghp_\[masked\*+\]$/);
  expect(String(whitelist.readUnmasked(whitelist.locate("a.txt"), 99).bytes)).toBe(token);
});
