// The real servers on two replicas, with Redis, a real issuer and a real browser.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { binary } from "../support/binaries.js";
import { startConnectedServices } from "../support/connected.js";
import { startRedis } from "../support/redis.js";
import { rawRequest } from "../support/service.js";
import { newBrowser, startTeam } from "../support/team.js";

const [redis, services] = await Promise.all([startRedis(), startConnectedServices()]);
const env = { ...services.env, FERRULE_STORE_URL: redis.url, GITHUB_TOKEN: "the-operators-own-token" };
const scopes = "gh:read gh:write slack:read slack:write";
const team = await startTeam(
  binary("cli"),
  ["serve", "--only", "github,slack", "--max-tokens", "500"],
  env,
  scopes,
);
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
const sessions = {};
const ISSUE = ["gh_get_issue", { issues: ["octo/site#1"] }];

afterAll(async () => {
  await Promise.all([browser.close(), ...Object.values(sessions).map(({ close }) => close())]);
  await team.stop();
  services.close();
  await redis.stop();
});

async function answer(page, label, name, button) {
  await page.getByLabel(label).fill(name);
  await page.getByRole("button", { name: button }).click();
}

/** Opens the link from a failed call in a browser of this person's own, as far as the service's consent page. */
async function follow(session, [tool, args], name) {
  const { text } = await session.call(tool, args);
  const page = await (await browser.newContext()).newPage();
  await page.goto(/^auth: .* at (\S+)\.$/.exec(text)[1]);
  await answer(page, "Name", name, "Sign in");
  await page.getByRole("button", { name: /^Connect/ }).click();
  await page.getByLabel("Account").waitFor();
  return page;
}

beforeAll(async () => {
  for (const name of ["alice", "bob", "sender"])
    sessions[name] = await team.sessionOf(name, { approve: true });
  for (const name of ["alice", "bob"]) {
    for (const job of [ISSUE, ["slack_read", { targets: ["#general"] }]]) {
      const page = await follow(sessions[name], job, name);
      await answer(page, "Account", name, "Allow");
      await page.getByText("is connected for").waitFor();
    }
  }
}, 120_000);

test.each([
  ["alice", "bob"],
  ["bob", "alice"],
])("%s sees their own data, and nothing of %s's", async (name, other) => {
  const { call, read, client } = sessions[name];
  const ref = { type: "ref/resource", uri: "slack://channel/{channel}" };
  for (const _ of team.replicas) {
    expect((await call(...ISSUE)).text).toContain(`Seen by ${name}`);
    expect((await read("github://issue/octo/site/1")).text).toContain(`Seen by ${name}`);
    expect((await read(`slack://channel/${name}-private`)).text).toContain(`for ${name}`);
    expect((await call("slack_read", { targets: [`#${other}-private`] })).text).toMatch(/^not_found: /);
    const { values } = (await client.complete({ ref, argument: { name: "channel", value: "" } })).completion;
    expect(values.filter((value) => value.endsWith("-private"))).toEqual([`${name}-private`]);
  }
  const args = { targets: [`#${name}-private`] };
  const { cursor } = await call("slack_read", args);
  expect((await call("slack_read", { ...args, cursor })).text).toContain(`for ${name}`);
  expect((await sessions[other].call("slack_read", { ...args, cursor })).text).toMatch(
    /^invalid: The cursor/,
  );
});

test("a link opened by the wrong person gives its sender nothing", async () => {
  const stranger = await follow(sessions.sender, ISSUE, "stranger");
  await answer(stranger, "Account", "stranger", "Allow");
  await stranger.getByText("is connected for").waitFor();
  const sendersOwn = await follow(sessions.sender, ISSUE, "sender");
  await stranger.goto(sendersOwn.url());
  await answer(stranger, "Account", "stranger", "Allow");
  await stranger.getByText("Nothing was changed").waitFor();
  expect((await sessions.sender.call(...ISSUE)).text).toMatch(/^auth: You have no account connected/);
});

test("an approved write is made once, under its caller's name, across replicas and restarts", async () => {
  const token = await team.tokenOf("alice");
  const comment = { name: "gh_comment", arguments: { on: "octo/site#1", body: "Hello" } };
  const send = async (index, more) =>
    (await fetch(team.replicas[index].url, rawRequest("tools/call", { ...comment, ...more }, token))).json();
  const { inputRequests, requestState } = (await send(0)).result;
  const approved = {
    requestState,
    inputResponses: { [Object.keys(inputRequests)[0]]: { action: "accept" } },
  };
  await Promise.all([send(0, approved), send(1, approved)]);
  await team.restart(1);
  expect((await send(1, approved)).error.message).toMatch(/^invalid: The approval has expired, was used/);
  expect(["alice", "bob"].map((name) => services.accountOf(name).github.writes().length)).toEqual([1, 0]);
});

test.each([
  ["github", ISSUE, "Seen by carol"],
  ["slack", ["slack_read", { targets: ["#carol-private"] }], "for carol"],
])("a %s token that has expired is refreshed once", async (service, job, fact) => {
  const fake = services[service];
  fake.lifetime = 2;
  await newBrowser().connect(`${team.origin}/connect/${service}`, "carol");
  fake.lifetime = 3600;
  sessions.carol ??= await team.sessionOf("carol");
  await sleep(2000);
  for (const { text } of await Promise.all(Array.from({ length: 8 }, () => sessions.carol.call(...job))))
    expect(text).toContain(fact);
  expect(fake.refreshes).toBe(1);
});

test("Slack is asked for user scopes only, and no token is in the store or a log", () => {
  expect(services.slack.asked[0]).toMatchObject({ user_scope: expect.stringContaining("chat:write") });
  expect(services.slack.asked[0].scope).toBeUndefined();
  const files = readdirSync(redis.folder, { recursive: true }).filter((name) => name.endsWith(".aof"));
  const stored = files.map((name) => readFileSync(join(redis.folder, name), "latin1")).join();
  expect(stored).toContain("ferrule:account:");
  const everything =
    stored + team.replicas.map(({ log, auditPath }) => log + readFileSync(auditPath, "utf8"));
  expect(
    [...services.github.issued, ...services.slack.issued].filter((token) => everything.includes(token)),
  ).toEqual([]);
});

test.each([
  ["down", () => redis.down(), () => redis.up()],
  ["frozen", () => redis.process.kill("SIGSTOP"), () => redis.process.kill("SIGCONT")],
])("while the store is %s no call goes ahead, and afterwards all is as before", async (_, fail, recover) => {
  const ready = () =>
    Promise.all(team.replicas.map(async ({ url }) => (await fetch(new URL("/ready", url))).status));
  const { requests } = services.accountOf("alice").github;
  const before = requests.length;
  await fail();
  try {
    await expect(sessions.alice.call(...ISSUE)).rejects.toThrow("unavailable: The store cannot be used");
    expect([await ready(), requests.length]).toEqual([[503, 503], before]);
  } finally {
    await recover();
  }
  await vi.waitFor(async () => expect(await ready()).toEqual([200, 200]), 10_000);
  expect((await sessions.alice.call(...ISSUE)).text).toContain("Seen by alice");
});
