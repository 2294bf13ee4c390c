import { checkContract } from "@ferrule/core/testing";
import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test, vi } from "vitest";
import { refused, throttled } from "../test/fake.js";
import { ana, deploys, environment, quoted, slack, start, zoe } from "../test/setup.js";
import { manifestScopes, TEAM, TOKENS } from "../test/workspace.js";
import { openWorkspace } from "./api/workspace.ts";
import server from "./server.ts";

test("keeps the house rules", async () => {
  for (let n = 0; n < 30; n++) slack.say(deploys, ana, `Release ${n} is out`, { ago: 60 - n });
  const examples = {
    slack_read: { targets: ["#eng-deploys"], since: "today" },
    slack_search: { query: "release" },
    slack_find: {},
    slack_inbox: {},
    slack_get_file: { file: slack.addFile("a.log", "line\n".repeat(400), deploys).id },
  };
  expect(await checkContract(server, { env: environment(), examples })).toEqual([]);
});

test("the tool list takes at most 900 tokens", async () => {
  const { tools } = await (await start()).client.listTools();
  expect(tools).toHaveLength(10);
  expect(countTokens(JSON.stringify(tools.map(({ annotations, ...tool }) => tool)))).toBeLessThanOrEqual(900);
});

test("no argument is an internal error", async () => {
  const link = slack.link(deploys, slack.say(deploys, slack.me, "x"));
  const { call } = await start({ settings: { write: ["*"] }, approve: true });
  const bits = [
    "#",
    "@",
    "/",
    "<",
    ">",
    "|",
    " ",
    "%",
    "\ud800",
    "\0",
    "__proto__",
    "constructor",
    "https://",
    "ana",
    "eng-deploys",
    "abc",
    "9999999999999999",
    "0000000000.000000",
    "F0000000000",
    "U0000000000",
    "C0000000000",
    link,
  ];
  const odd = fc.array(fc.constantFrom(...bits), { minLength: 1, maxLength: 3 }).map((list) => list.join(""));
  const property = fc.asyncProperty(odd, odd, async (a, b) => {
    for (const [tool, args] of Object.entries({
      read: { targets: a },
      search: { query: a },
      find: { query: a },
      get_file: { file: a },
      post: { to: b.length % 2 ? a : deploys.id, text: b },
      react: { message: a, emoji: "eyes" },
    })) {
      expect((await call(`slack_${tool}`, args)).text).not.toMatch(/^internal/m);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40, endOnFailure: true });
});

describe("set-up", () => {
  const firstCall = async (env, roles = []) => (await start({ roles, env })).text("find", {});

  test.each([
    [{}, /^auth: Neither SLACK_USER_TOKEN nor SLACK_BOT_TOKEN.*api.slack.com\/apps/],
    [{ SLACK_USER_TOKEN: "xoxc-123" }, /^auth: .*browser session token.*signs people out/],
    [{ SLACK_BOT_TOKEN: "xoxd-123" }, /^auth: .*browser session token/],
    [
      { SLACK_USER_TOKEN: TOKENS.bot },
      /^auth: SLACK_USER_TOKEN holds a bot token. Put it in SLACK_BOT_TOKEN/,
    ],
    [{ SLACK_BOT_TOKEN: "xapp-1-abc" }, /^auth: SLACK_BOT_TOKEN holds no bot token/],
    [{ SLACK_BOT_TOKEN: TOKENS.bot, SLACK_API_URL: "not a url" }, /^invalid: SLACK_API_URL/],
  ])("%j is refused before any request", async (env, message) => {
    expect(await firstCall(env)).toMatch(message);
    expect(slack.requests).toEqual([]);
  });

  test("the host and the workspace are in the help", () => {
    expect(Object.values(server.settings).flatMap(({ env = [] }) => env)).toEqual(
      expect.arrayContaining(["SLACK_API_URL", "SLACK_TEAM_ID"]),
    );
  });

  test("a rotated token works, and a revoked one names its variable", async () => {
    expect(await firstCall({ SLACK_USER_TOKEN: `xoxe.${TOKENS.user}` })).toMatch(/^You are @sam/);
    expect(await firstCall({ SLACK_USER_TOKEN: "xoxp-revoked" })).toMatch(
      /^auth: Slack does not accept SLACK_USER_TOKEN/,
    );
  });

  test("a revoked token fails a look-up, and does not just find nothing", async () => {
    const { text } = await start({ env: { SLACK_USER_TOKEN: "xoxp-revoked" } });
    expect(await text("find", { query: "ana" })).toMatch(/^auth: /);
  });

  test("a missing scope and not_in_channel name their fixes", async () => {
    slack.scopes = manifestScopes("read-only");
    slack.addChannel("design", { members: [] });
    const { text } = await start({ roles: ["bot"], settings: { write: ["*"] } });
    expect(await text("post", { to: "#eng-deploys", text: "Hi" })).toMatch(
      /^auth: SLACK_BOT_TOKEN lacks the scope chat:write.*reinstall/,
    );
    expect(await text("read", { targets: "#design" })).toMatch(
      /^denied: The bot is not in that channel.*\/invite/,
    );
  });

  test("a token for public channels alone still lists those", async () => {
    slack.scopes.bot = ["channels:read", "channels:history", "users:read"];
    expect(await firstCall({}, ["bot"])).toMatch(/Times are in UTC.*\n#eng-deploys/);
  });

  test("an organisation's token is told to name the workspace, which then goes with each listing", async () => {
    slack.faults["users.conversations"] = () =>
      slack.calls("users.conversations").at(-1).args.team_id ? undefined : refused("missing_argument");
    expect(await firstCall({}, ["user"])).toMatch(/^auth: .*SLACK_TEAM_ID/);
    expect(await firstCall({ SLACK_TEAM_ID: TEAM }, ["user"])).toContain("#eng-deploys");
  });

  test("the Slack client logs nothing, even when throttled", async () => {
    const logs = ["log", "info", "debug", "warn"].map((level) => vi.spyOn(console, level));
    slack.faults["users.conversations"] = () => throttled();
    expect(await firstCall({}, ["user"])).toMatch(/^rate_limited/);
    for (const log of logs) expect(log).not.toHaveBeenCalled();
  });

  test("doctor says who each token is and what it lacks", async () => {
    slack.scopes.bot = manifestScopes("read-only").bot;
    const settings = {
      userToken: TOKENS.user,
      botToken: TOKENS.bot,
      apiUrl: slack.origin,
      channel: [],
      write: [],
      allowPublic: false,
    };
    expect(await server.check(openWorkspace(settings, { env: environment(), share: async () => {} }))).toBe(
      "user @sam in Acme; bot @ferrule in Acme (without chat:write, files:write, im:write, reactions:write); 1 channel",
    );
  });
});

describe("resources and prompts", () => {
  function thread() {
    const parent = slack.say(deploys, ana, "Question", { ago: 2 });
    slack.say(deploys, zoe, "Answer", { ago: 1, parent });
    return parent;
  }

  test("channels, a channel and a thread are read and completed", async () => {
    const { ts } = thread();
    const { read, client } = await start();
    expect(JSON.parse((await read("slack://channels")).text).channels).toEqual([
      { id: deploys.id, name: "eng-deploys", topic: "Releases and rollbacks" },
    ]);
    for (const uri of [
      "slack://channel/%23eng-deploys",
      `slack://channel/${deploys.id}`,
      `slack://thread/eng-deploys/${ts}`,
    ]) {
      expect(quoted((await read(uri)).text)).toEqual(["Question", "Answer"]);
    }
    const complete = async (ref, name, value) =>
      (
        await client.complete({
          ref,
          argument: { name, value },
          context: { arguments: { channel: "eng-deploys" } },
        })
      ).completion.values;
    const template = { type: "ref/resource", uri: "slack://thread/{channel}/{ts}" };
    expect(await complete(template, "channel", "#dep")).toEqual(["eng-deploys"]);
    expect(await complete(template, "ts", "")).toEqual([ts]);
    expect(await complete({ type: "ref/prompt", name: "catch_up" }, "channels", "general,dep")).toEqual([
      "general,eng-deploys",
    ]);
    await expect(read("slack://thread/eng-deploys/latest")).rejects.toThrow("must be a timestamp");
  });

  test("the prompts bring the messages with them", async () => {
    const link = slack.link(deploys, thread());
    const { client } = await start();
    const get = async (name, args) =>
      (await client.getPrompt({ name, arguments: args })).messages
        .map(({ content }) => content.text)
        .join("\n");
    expect(await get("catch_up", { channels: "eng-deploys" })).toMatch(
      /> Answer\nCatch me up.* I am Sam Okafor/,
    );
    expect(await get("summarize_thread", { thread: link })).toMatch(/> Answer\nSummarise/);
    await expect(get("summarize_thread", { thread: "#eng-deploys" })).rejects.toThrow("not a message");
  });
});
