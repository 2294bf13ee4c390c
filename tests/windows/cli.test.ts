import { expect, test } from "vitest";
import { NODE, project } from "./machine.js";

const OTHER = '{\r\n  "mcpServers": {\r\n    "other": { "command": "other.exe" }\r\n  }\r\n}\r\n';

test.each([
  ["claude-code", ".mcp.json"],
  ["claude-desktop", "../AppData/Roaming/Claude/claude_desktop_config.json"],
])("install writes an entry for %s that starts the servers", async (client, file) => {
  const { ferrule, connect, read } = project({ "a.txt": "Hello", [file]: OTHER });
  expect(await ferrule(["install", client, "--yes"])).toMatchObject({ code: 0 });
  expect(read(file)).not.toMatch(/[^\r]\n/);
  const { other, ferrule: entry } = JSON.parse(read(file)).mcpServers;
  expect([other.command, entry.command]).toEqual(["other.exe", NODE]);
  expect(await (await connect(entry.args)).text("fs_read", { paths: ["a.txt"] })).toBe("1\tHello");
});

test("doctor finds the servers and the entries sound", async () => {
  const { ferrule } = project({ "guide.md": "# Keys\n", "rules.csv": "rule\nRotate\n" });
  for (const client of ["codex", "vscode"]) await ferrule(["install", client, "--yes"]);
  const { code, output } = await ferrule(["doctor"]);
  for (const subject of ["fs", "docs", "db", "Codex", "VS Code"])
    expect(output).toMatch(new RegExp(`^ok +${subject} `, "m"));
  expect(code, output).toBe(0);
});

test("the client calls a tool, and new writes a package", async () => {
  const { ferrule, read } = project({ "src/a.txt": "Hello" });
  expect(await ferrule(["call", "fs_read", "paths=src\\a.txt"])).toEqual({ code: 0, output: "1\tHello\n" });
  expect(await ferrule(["call", "fs_read", "paths=gone.txt"])).toMatchObject({ code: 1 });
  const made = await ferrule(["new", "weather"]);
  expect(made.code, made.output).toBe(0);
  expect(read("weather/src/server.ts")).toContain("server(");
});
