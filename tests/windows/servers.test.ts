import { expect, onTestFinished, test } from "vitest";
import { sqlite, xlsx } from "../../packages/server-db/test/project.js";
import { FACT, JOBS, startFakes } from "../support/jobs.js";
import { project } from "./machine.js";

async function fakes() {
  const { env, close } = await startFakes();
  onTestFinished(close);
  return env;
}

test("db joins a CSV file, a workbook and a SQLite file", async () => {
  const { start, unixPath, path } = project({
    "sales.csv": "\ufeffuser,amount\r\n1,0.10\r\n1,0.20\r\n",
    "data/plan.xlsx": xlsx({ Goals: [["goal"], [5]] }),
  });
  sqlite("CREATE TABLE users (id, name); INSERT INTO users VALUES (1, 'Zoë')")(unixPath("data/app.db"));
  const { text } = await start("db");
  expect(await text("db_schema")).toMatch(/"data\/app.db#users".*"data\/plan.xlsx#Goals".*"sales.csv"/s);
  const sql = `SELECT name, sum(amount) total, goal
    FROM "${path("sales.csv")}" JOIN "Data/App.db#users" ON id = user, "data\\plan.xlsx"`;
  expect(await text("db_query", { sql })).toBe("name\ttotal\tgoal\nZoë\t0.3\t5");
  expect(await text("db_query", { sql: 'SELECT * FROM "..\\other.csv"' })).toMatch(/^denied/);
});

test("GitHub takes the repository from the clone, also in a worktree", async () => {
  const { start, write, path } = project({
    "../main/.git/config": '[remote "origin"]\r\n\turl = https://github.com/octo/site.git\r\n',
    "../main/.git/worktrees/shop/HEAD": "ref: refs/heads/main\n",
    "../main/.git/worktrees/shop/commondir": "../..\n",
  });
  write({ ".git": `gitdir: ${path("../main/.git/worktrees/shop").replaceAll("\\", "/")}\n` });
  const { text } = await start("github", [], { env: await fakes() });
  expect(await text("gh_get_issue", { issues: ["#1"] })).toContain(FACT);
});

test("Slack reads a channel, and uploads only from its folder", async () => {
  const { start, path } = project({ "out/report.txt": "Done", "other.txt": "Not for Slack" });
  const flags = ["--write", "*", "--allow-public", "--upload-dir", "out"];
  const { text } = await start("slack", flags, { env: await fakes() });
  const post = (name) => text("slack_post", { to: "#keys", text: "See", file: { path: path(name) } });
  expect(await post("other.txt")).toMatch(/^denied/);
  await post("out/report.txt");
  expect(await text(...JOBS.slack)).toMatch(new RegExp(`^(?=.*${FACT})(?=.*report\\.txt)`, "s"));
});

test("ferrule serve does a job on every server, and keeps an audit log", async () => {
  const { start, read } = project({ "guide.md": `# Keys\n\n${FACT}.\n`, "rules.csv": `rule\n${FACT}\n` });
  const { text } = await start("cli", ["serve"], { env: await fakes() });
  for (const job of Object.values(JOBS)) expect(await text(...job)).toContain(FACT);
  await text("fs_delete", { paths: ["rules.csv"] });
  expect(read("../AppData/Local/ferrule/state/audit.jsonl")).toContain("fs_delete");
});
