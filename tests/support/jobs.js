import { fakeGitHub } from "../../packages/server-github/test/fake.js";
import { account, issueRoutes } from "../../packages/server-github/test/fixtures.js";
import { FakeSlack } from "../../packages/server-slack/test/fake.js";
import { TOKENS } from "../../packages/server-slack/test/workspace.js";
import { listen } from "./loopback.js";

export const FACT = "Rotate the signing key monthly";

/** One real job for each server. Each reply holds FACT, given a folder whose guide.md and rules.csv say it. */
export const JOBS = {
  fs: ["fs_search", { pattern: "signing" }],
  docs: ["docs_search", { query: "rotating keys" }],
  db: ["db_query", { sql: 'SELECT rule FROM "rules.csv"' }],
  github: ["gh_get_issue", { issues: ["octo/site#1"] }],
  slack: ["slack_read", { targets: ["#keys"] }],
};

export const GITHUB_ROUTES = { ...account(), ...issueRoutes(1, { body: FACT }) };

/** A fake GitHub and a fake Slack on loopback, and the variables that point the servers at them. */
export async function startFakes({ answer } = fakeGitHub(GITHUB_ROUTES)) {
  const github = await listen(answer);
  const workspace = new FakeSlack();
  workspace.say(workspace.addChannel("keys"), workspace.addUser("ana", "Ana"), FACT, { ago: 60 });
  const slack = await listen(workspace.handle);
  workspace.origin = slack.url;
  return {
    env: {
      GITHUB_API_URL: github.url,
      GITHUB_TOKEN: "a-token-for-the-fake",
      SLACK_API_URL: `${slack.url}/api/`,
      SLACK_USER_TOKEN: TOKENS.user,
    },
    close() {
      github.close();
      slack.close();
    },
  };
}
