// The GitHub and Slack behind the replies that the manual shows.
import { fakeGitHub } from "../../packages/server-github/test/fake.js";
import * as hub from "../../packages/server-github/test/fixtures.js";
import { FakeSlack } from "../../packages/server-slack/test/fake.js";
import { TOKENS } from "../../packages/server-slack/test/workspace.js";
import { listen } from "../support/loopback.js";

function github() {
  return fakeGitHub({
    ...hub.account(),
    ...hub.pullRoutes({
      title: "Round totals last",
      body: "Totals were off by a cent.",
      mergeable_state: "blocked",
    }),
    ...hub.checkRoutes([hub.checkRun(51, "test", "failure"), hub.checkRun(52, "lint", "success")]),
    [`GET ${hub.R}/pulls/7/reviews`]: [hub.review(1, "CHANGES_REQUESTED", "Please add a test for refunds.")],
    [`GET ${hub.R}/rules/branches/main`]: [],
    "GRAPHQL mergeQueueEntry": hub.mergeState({
      reviewDecision: "CHANGES_REQUESTED",
      statusCheckRollup: {
        contexts: { nodes: [{ __typename: "CheckRun", name: "test", isRequired: true }] },
      },
    }),
  });
}

function slack() {
  const fake = new FakeSlack();
  const at = (time) => ({ ts: `${Date.parse(`2026-03-04T${time}+01:00`) / 1000}.000100` });
  const ana = fake.addUser("ana", "Ana Silva");
  const [deploys, dm] = [fake.addChannel("deploys"), fake.addDm(ana)];
  const question = fake.say(deploys, fake.me, "Why is the migration slow?", at("09:00"));
  fake.markRead(deploys);
  fake.say(deploys, ana, "It waits for the nightly export.", { ...at("09:12"), parent: question });
  fake.say(dm, ana, "Can I send the release notes?", at("12:30"));
  return fake;
}

/** Serves both on loopback, and gives the variables that point Ferrule at them. */
export async function sampleServices() {
  const [gh, chat] = await Promise.all([listen(github().answer), listen(slack().handle)]);
  return {
    addresses: { GITHUB_API_URL: gh.url, SLACK_API_URL: `${chat.url}/api/` },
    tokens: { GITHUB_TOKEN: "test-token-value", SLACK_USER_TOKEN: TOKENS.user },
    close() {
      gh.close();
      chat.close();
    },
  };
}
