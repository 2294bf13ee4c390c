import { describe, expect, test } from "vitest";
import { refused } from "../../test/fake.js";
import { ana, deploys, slack, start, zoe } from "../../test/setup.js";
import { manifestScopes, TOKENS } from "../../test/workspace.js";
import { slackOAuth } from "./oauth.ts";
import { openWorkspace } from "./workspace.ts";

const forTeam = (channel, options) =>
  start({ remote: true, hasTeam: true, approve: true, settings: { channel }, ...options });

describe("one person's token for a team", () => {
  test("serves nothing until --channel names it, unlike a bot's", async () => {
    expect(await (await forTeam([])).text("find", {})).toMatch(/^denied: .*--channel/);
    expect(slack.requests).toEqual([]);
    expect(await (await forTeam([], { roles: ["bot"] })).text("find", {})).toContain("#eng-deploys");
  });

  test("serves a DM only by its exact name", async () => {
    const hidden = [slack.addDm(ana), slack.addChannel("mpdm-sam--ana--zmueller-1", { is_mpim: true })];
    for (const place of hidden) slack.say(place, ana, "plan classified");
    for (const place of [deploys, slack.addDm(zoe)]) slack.say(place, zoe, "plan open");
    const { text } = await forTeam(["*", "@*", "@a*", "@zmueller"]);
    for (const { id } of hidden) expect(await text("read", { targets: id })).toMatch(/^denied: /);
    expect((await text("search", { query: "plan" })).match(/^> .*/gm)).toEqual([
      "> plan open",
      "> plan open",
    ]);
    expect(await text("find", {})).not.toMatch(/Ana|Group DM|You are/);
  });

  test("serves no DM through a file, a quoted message, a resource, a prompt or completion", async () => {
    const dm = slack.addDm(ana);
    const parent = slack.say(dm, ana, "classified");
    slack.say(dm, ana, "classified", { parent });
    const file = slack.addFile("classified.txt", "classified", dm);
    const attachments = [{ is_share: true, channel_id: dm.id, text: "classified" }];
    slack.say(deploys, zoe, "See this", { attachments });
    const { client, text } = await forTeam(["*", "@*", "@an?"]);
    const thread = { type: "ref/resource", uri: "slack://thread/{channel}/{ts}" };
    const replies = await Promise.allSettled([
      text("read", { targets: ["#eng-deploys", "@ana", slack.link(dm, parent)] }),
      text("get_file", { file: file.id }),
      text("search", { query: "class", kind: "files" }),
      text("find", { query: dm.id }),
      client.readResource({ uri: `slack://channel/${dm.id}` }),
      client.readResource({ uri: `slack://thread/${dm.id}/${parent.ts}` }),
      client.getPrompt({ name: "catch_up", arguments: { channels: `#eng-deploys, ${dm.id}` } }),
      client.getPrompt({ name: "summarize_thread", arguments: { thread: slack.link(dm, parent) } }),
      client.complete({
        ref: thread,
        argument: { name: "ts", value: "" },
        context: { arguments: { channel: dm.id } },
      }),
    ]);
    const all = JSON.stringify(replies);
    expect(all).toContain("See this");
    expect(all).not.toContain("classified");
    // The caller is not the token's owner.
    expect(all).not.toContain("I am Sam");
    expect(
      slack.requests.filter(({ method, args }) => args.channel === dm.id && method !== "conversations.info"),
    ).toEqual([]);
  });

  test("serves no hit of the granular search whose conversation may be a group DM", async () => {
    slack.scopes.user = ["search:read.public", "search:read.mpim", "channels:read", "users:read"];
    slack.say(slack.addChannel(undefined, { is_mpim: true }), ana, "plan classified");
    slack.say(deploys, ana, "plan open");
    const reply = await (await forTeam(["*"])).text("search", { query: "plan" });
    expect(reply.match(/^> .*/gm)).toEqual(["> plan open"]);
  });

  test("has no inbox, read position or scheduled messages", async () => {
    await (await start({ approve: true })).text("post", { to: "#eng-deploys", text: "Mine", at: "2h" });
    const { text } = await forTeam(["*"]);
    const calls = {
      inbox: {},
      mark_read: { targets: "#eng-deploys" },
      post: { to: "#eng-deploys", text: "a", at: "2h" },
    };
    for (const [tool, args] of Object.entries(calls))
      expect(await text(tool, args)).toMatch(/^denied: .*a team shares/);
    expect(await text("delete", { message: slack.scheduled[0].id })).toMatch(/^not_found: /);
  });
});

describe("connected accounts", () => {
  test("ask for the manifest's user scopes, and never take the bot's token", () => {
    expect(slackOAuth({}, false)).toBeUndefined();
    const service = slackOAuth({ clientId: "1.2" }, true);
    expect(service).toMatchObject({
      authorizeUrl: "https://slack.com/oauth/v2/authorize",
      tokenUrl: "https://slack.com/api/oauth.v2.access",
      parameters: { user_scope: manifestScopes("read-only").user.join() },
    });
    const [user, bot] = ["user", "bot"].map((type) => ({ token_type: type, access_token: TOKENS[type] }));
    expect([{ ...bot, authed_user: user }, user, bot].map(service.tokensIn)).toEqual([user, user, {}]);
  });

  test("use the caller's token, count each request against their share, and renew an expired token", async () => {
    const shares = [];
    const account = { token: TOKENS.user, renew: async () => "xoxp-new" };
    const host = { env: {}, hasTeam: true, account, share: async (...args) => void shares.push(args) };
    const [client] = openWorkspace({ apiUrl: slack.origin, channel: [] }, host).accounts;
    await client.call("conversations.history", { channel: deploys.id });
    expect([shares, slack.requests[0].role]).toEqual([[["conversations.history", 50, 60]], "user"]);
    slack.faults["auth.test"] = (nth) => refused(nth === 1 ? "token_expired" : "token_revoked");
    await expect(client.identity()).rejects.toThrow(/^auth: .*renewed/);
    await expect(client.identity()).rejects.toThrow(/^auth: .*your connected account.*Connect/);
  });
});
