// For each server: its command line, something to serve on loopback, one real job, and values worth trying.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { fakeGitHub } from "../../packages/server-github/test/fake.js";
import * as hub from "../../packages/server-github/test/fixtures.js";
import * as graph from "../../packages/server-github/test/graph.js";
import { checked } from "../../packages/server-github/test/spec/index.js";
import { FakeSlack } from "../../packages/server-slack/test/fake.js";
import { TOKENS } from "../../packages/server-slack/test/workspace.js";
import { listen } from "../support/loopback.js";

function project() {
  const parent = mkdtempSync(join(tmpdir(), "ferrule-world-"));
  const folder = join(parent, "deep", "enough", "project");
  mkdirSync(join(folder, "src"), { recursive: true });
  writeFileSync(join(folder, "guide.md"), "# Guide\n\n## Keys\n\nRotate the signing key monthly.\n");
  writeFileSync(join(folder, "src", "a.ts"), "export const key = 1;\r\n".repeat(2000));
  writeFileSync(join(folder, "data.bin"), Buffer.from([0, 255, 1]));
  return { folder, close: () => rmSync(parent, { recursive: true, force: true }) };
}

const PATHS = [
  "guide.md",
  "src",
  "src/",
  "src/a.ts",
  "src/a.ts:3-9",
  "src/a.ts:-2",
  "data.bin",
  "new/b.md",
  "**/*.ts",
  "key",
];

export const worlds = {
  fs() {
    const { folder, close } = project();
    return {
      args: [folder],
      job: ["fs_search", { pattern: "signing" }, "Rotate the signing key"],
      resource: [pathToFileURL(join(folder, "guide.md")).href, "# Guide"],
      values: [...PATHS, "utf-16le", "(k)ey", "$1"],
      close,
    };
  },

  docs() {
    const { folder, close } = project();
    return {
      args: [folder, "--notes", join(folder, "notes"), "--project", folder],
      job: ["docs_search", { query: "when are keys rotated?" }, "Rotate the signing key"],
      resource: ["docs://documents", "guide.md"],
      values: [...PATHS, "guide.md#keys", "guide.md#p1-2", "npm:zod", "signing key"],
      close,
    };
  },

  db() {
    const { folder, close } = project();
    writeFileSync(join(folder, "sales.csv"), "item,amount\nkey,1.10\nlock,2.20\n");
    return {
      args: [folder],
      job: ["db_query", { sql: 'SELECT sum(amount) total FROM "sales.csv"' }, "total\n3.3"],
      resource: ["db://files/sales.csv/schema", "amount real"],
      values: [
        "files",
        "sales.csv",
        "sales.csv#latin1",
        "a.db#t",
        'SELECT * FROM "sales.csv"',
        "SELECT 1 + 2",
      ],
      close,
    };
  },

  async github() {
    const problems = [];
    const github = fakeGitHub({
      ...hub.account(),
      ...hub.draftRoutes({ "a.ts": "key\n" }),
      ...hub.issueRoutes(1, { body: "The cart is empty" }, [hub.comment(1, "Seen")]),
      ...hub.pullRoutes(),
      ...graph.inboxRoutes({ mentions: [graph.issueNode(1)] }),
      ...graph.discussionRoutes([graph.remark(1, "Seen")]),
      ...graph.projectRoutes([graph.boardItem(graph.issueNode(1), "Todo")]),
      ...graph.blameRoutes(),
      [`GET ${hub.R}/issues`]: [hub.issue(1)],
      [`GET ${hub.R}/commits`]: [hub.commit(1, "Start")],
      [`GET ${hub.R}/contents/a.ts`]: hub.content("a.ts", "key\n"),
    });
    const { url, close } = await listen(checked(github.answer, problems));
    return {
      args: ["--write", "octo/*"],
      env: { GITHUB_API_URL: url, GITHUB_TOKEN: "test-token-value" },
      job: ["gh_get_issue", { issues: ["octo/site#1"] }, "The cart is empty"],
      resource: ["github://issue/octo/site/1", "The cart is empty"],
      values: [
        "octo/site",
        "octo/site",
        "octo/site",
        "octo/site#1",
        "octo/site#7",
        "octo/site@a...b",
        "octo/site/discussions/5",
        "octo/projects/3",
        "Status=Todo",
        "main",
        "a.ts",
        "a.ts:1-2",
        "key",
      ],
      close() {
        close();
        if (problems.length > 0) throw new Error(`Against GitHub's specification:\n${problems.join("\n")}`);
      },
    };
  },

  async slack() {
    const slack = new FakeSlack();
    const { url, close } = await listen(slack.handle);
    slack.origin = url;
    const channel = slack.addChannel("deploys");
    const message = slack.say(channel, slack.me, "Rolled back", { ago: 5 });
    const file = slack.addFile("build.log", "one\ntwo\n", channel);
    return {
      args: ["--write", "*"],
      env: { SLACK_API_URL: `${url}/api/`, SLACK_USER_TOKEN: TOKENS.user },
      job: ["slack_read", { targets: ["#deploys"] }, "Rolled back"],
      resource: ["slack://channel/deploys", "Rolled back"],
      values: [
        "#deploys",
        "@sam",
        `${channel.id}/p${message.ts.replace(".", "")}`,
        file.id,
        "24h",
        "yesterday",
        "2027-01-01",
        "1-2",
        "tada",
        "tomorrow 9:00",
        "Q0123456789",
        "**a** | b",
      ],
      close,
    };
  },
};
