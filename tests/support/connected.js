// A GitHub and a Slack in which each account sees something of its own, behind their OAuth endpoints.
import { failure, fakeGitHub } from "../../packages/server-github/test/fake.js";
import * as hub from "../../packages/server-github/test/fixtures.js";
import { FakeSlack, refused } from "../../packages/server-slack/test/fake.js";
import { TOKENS } from "../../packages/server-slack/test/workspace.js";
import { CLIENT, fakeOAuth } from "./fake-oauth.js";
import { listen } from "./loopback.js";

export const githubOf = (name) =>
  fakeGitHub({
    ...hub.account(),
    ...hub.issueRoutes(1, { body: `Seen by ${name}` }),
    "GET /user": hub.user(name),
    [`POST ${hub.R}/issues/1/comments`]: ({ body }) => hub.comment(1, body.body),
  });

export async function startConnectedServices() {
  const accounts = new Map();
  function accountOf(name) {
    if (!accounts.has(name)) {
      const slack = new FakeSlack();
      const channel = slack.addChannel(`${name}-private`);
      for (let ago = 200; ago > 0; ago--) slack.say(channel, slack.me, `Note ${ago} for ${name}`, { ago });
      accounts.set(name, { github: githubOf(name), slack });
    }
    return accounts.get(name);
  }
  const fakes = {
    github: fakeOAuth("github", (request, name) =>
      name ? accountOf(name).github.answer(request) : failure(401, "Bad credentials"),
    ),
    slack: fakeOAuth("slack", async (request, name) => {
      if (!name) return refused("invalid_auth");
      const asOwner = {
        method: "POST",
        headers: { authorization: `Bearer ${TOKENS.user}` },
        body: await request.text(),
      };
      return accountOf(name).slack.handle(new Request(request.url, asOwner));
    }),
  };
  const [github, slack] = await Promise.all([listen(fakes.github.answer), listen(fakes.slack.answer)]);
  return {
    ...fakes,
    accountOf,
    env: {
      GITHUB_API_URL: github.url,
      GITHUB_OAUTH_CLIENT_ID: CLIENT.id,
      GITHUB_OAUTH_CLIENT_SECRET: CLIENT.secret,
      SLACK_API_URL: `${slack.url}/api/`,
      SLACK_OAUTH_CLIENT_ID: CLIENT.id,
      SLACK_OAUTH_CLIENT_SECRET: CLIENT.secret,
    },
    close: () => [github, slack].map((server) => server.close()),
  };
}
