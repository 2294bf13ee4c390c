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
    expect(await text("find", {})).not.toMatch(/Ana|Group DM/);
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
