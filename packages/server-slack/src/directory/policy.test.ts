import { describe, expect, test } from "vitest";
import { ana, deploys, refAbove, slack, start, zoe } from "../../test/setup.js";

const posts = () => slack.calls("chat.postMessage");

describe("--write and --allow-public", () => {
  test("without them every write asks first, and a client that cannot ask is told the flag", async () => {
    const message = slack.link(deploys, slack.say(deploys, slack.me, "Mine"));
    const { text } = await start();
    const file = { name: "a.txt", content: "a" };
    for (const [tool, args] of [
      ["post", { to: "#eng-deploys", text: "Hi", file }],
      ["edit", { message, text: "Hi" }],
      ["react", { message, emoji: "eyes" }],
    ]) {
      expect(await text(tool, args)).toMatch(/^denied: .*--write eng-deploys\.$/);
    }
    expect(await text("post", { to: "@ana", text: "Hi" })).toContain(`--write ${ana.id}`);
    expect(slack.requests.filter(({ method }) => /^(?:chat|files|reactions)|open/.test(method))).toEqual([]);
  });

  test.each(["legacy", "modern"])("the person sees the destination and all the content (%s)", async (era) => {
    const { text, asked } = await start({ approve: true, era });
    await text("post", { to: deploys.id, text: "Hi @ana", file: { name: "a.txt", content: "inside" } });
    expect(asked).toEqual([
      `Post to #eng-deploys as @sam\n\nMentions Ana Silva (@ana, ${ana.id}).\n\nHi @ana\n\nFile a.txt:\ninside`,
    ]);
    expect(posts()).toHaveLength(1);
  });

  test("patterns are checked on what the target resolves to", async () => {
    const general = slack.addChannel("general");
    slack.addUser("other", "Other", { profile: { display_name: "ana-too" } });
    const { text } = await start({ settings: { write: ["#ENG-*", "@ana*"] } });
    const link = (channel) => slack.link(channel, slack.say(channel, ana, "x"));
    for (const to of [deploys.id, link(deploys), ana.id])
      expect(await text("post", { to, text: "Hi" })).toMatch(/^Posted|^Replied/);
    for (const to of [general.id, link(general), zoe.id, "@ana-too"])
      expect(await text("post", { to, text: "Hi" })).toMatch(/^denied/);
  });

  test("an id is not matched by a channel or person named after it", async () => {
    const twins = [deploys, ana].map(({ id }) => slack.addChannel(id.toLowerCase()));
    twins.push(slack.addUser(zoe.id.toLowerCase(), "Not Zoë"));
    const { text } = await start({ settings: { write: [deploys.id, ana.id, `@${zoe.id}`] } });
    for (const { id } of twins) expect(await text("post", { to: id, text: "Hi" })).toMatch(/^denied/);
    for (const { id } of [deploys, ana, zoe])
      expect(await text("post", { to: id, text: "Hi" })).toMatch(/^Posted/);
  });

  test.each(["is_ext_shared", "is_pending_ext_shared"])(
    "a channel that has just become %s needs both",
    async (field) => {
      const post = { to: "#eng-deploys", text: "Hi" };
      const { text } = await start({ settings: { write: ["*"] } });
      await text("read", { targets: "#eng-deploys" });
      deploys[field] = true;
      expect(await text("post", post)).toMatch(/^denied: .*shared with outsiders.*--allow-public/);
      expect(await (await start({ settings: { allowPublic: true } })).text("post", post)).toMatch(/^denied/);
      expect(
        await (await start({ settings: { write: ["*"], allowPublic: true } })).text("post", post),
      ).toMatch(/^Posted/);
    },
  );

  test("a first DM to someone from another company counts as public, and their handle earns nothing", async () => {
    const guest = slack.addUser("ana", "Other Ana", { team_id: "T0GLOBEX001" });
    for (const settings of [{ write: ["*"] }, { write: ["@ana"], allowPublic: true }]) {
      expect(await (await start({ settings })).text("post", { to: guest.id, text: "Hi" })).toMatch(
        /^denied: .*outsiders/,
      );
    }
  });
});

describe("--channel", () => {
  test("a message forwarded from outside, and the name in a channel's link, are left out", async () => {
    const hidden = slack.addChannel("payroll", { is_private: true });
    const places = [hidden, slack.addDm(ana), { id: "C0NOTOURS01" }, {}, slack.addChannel("eng-web")];
    const attachments = places.map(({ id, name }) => ({
      is_msg_unfurl: true,
      channel_id: id,
      text: name === "eng-web" ? "open" : "classified",
    }));
    const message = slack.say(deploys, slack.me, `see <#${hidden.id}|payroll>`, { attachments });
    expect(await (await start()).text("read", { targets: "#eng-deploys" })).toMatch(/payroll.*classified/s);
    const { text } = await start({ settings: { channel: ["eng-*"], write: ["*"] } });
    for (const reply of [
      await text("read", { targets: "#eng-deploys" }),
      await text("search", { query: "see" }),
      await text("edit", { message: slack.link(deploys, message), text: "x" }),
    ]) {
      expect(reply).toContain("> | [a message from a conversation that is not allowed here]\n> | open");
      expect(reply).not.toMatch(/payroll|classified/);
    }
  });

  test("a channel outside gets the same answer as one that does not exist", async () => {
    slack.addChannel("deploys", { is_private: true });
    const { text } = await start({ settings: { channel: ["eng-*"] } });
    const refusal =
      "denied: #deploys is not an allowed conversation. --channel allows only eng-*. Nearest: #eng-deploys.";
    expect(await text("read", { targets: "#deploys" })).toBe(refusal);
    expect(await text("read", { targets: "#deploy" })).toBe(refusal.replace("#deploys", "#deploy"));
  });

  test("confines reads, search, files, names, resources and writes", async () => {
    const hidden = slack.addChannel("payroll", { is_private: true, topic: { value: "classified" } });
    const message = slack.say(hidden, slack.me, "budget classified", { ago: 2 });
    const file = slack.addFile("budget-classified.txt", "classified", hidden);
    const shown = slack.addFile("budget.txt", "open", deploys);
    slack.say(slack.addDm(ana), ana, "budget classified", { ago: 2 });
    slack.say(deploys, ana, `budget open <#${hidden.id}>`, { ago: 1 });
    const ref = refAbove(await (await start()).text("read", { targets: "#payroll" }), "budget");
    const link = slack.link(hidden, message);
    const { text, read, client } = await start({
      settings: { channel: ["eng-*"], write: ["*"] },
      approve: true,
    });

    const refusals = [
      ...["#payroll", hidden.id, link, ref, "@ana", "#payrol"].map((targets) => ["read", { targets }]),
      ...["#payroll", hidden.id, link, "@ana", "@zmueller"].map((to) => ["post", { to, text: "Hi" }]),
      ["get_file", { file: file.id }],
      ["find", { query: hidden.id }],
      ["edit", { message: link, text: "Hi" }],
      ["delete", { message: link }],
      ["react", { message: link, emoji: "eyes" }],
    ];
    for (const [tool, args] of refusals) {
      const reply = await text(tool, args);
      expect(reply).toMatch(/^(?:denied|not_found): /);
      if (!JSON.stringify(args).includes("payroll")) expect(reply).not.toContain("payroll");
    }
    const completion = {
      ref: { type: "ref/resource", uri: "slack://channel/{channel}" },
      argument: { name: "channel", value: "" },
    };
    const answers = [
      await text("search", { query: "budget" }),
      await text("search", { query: "budget", kind: "files" }),
      await text("find", {}),
      await text("find", { query: "#o" }),
      (await read("slack://channels")).text,
      String((await client.complete(completion)).completion.values),
    ];
    for (const answer of answers) {
      expect(answer).toContain("eng-deploys");
      expect(answer).not.toMatch(/classified|payroll|More:|DM/);
    }
    await expect(read("slack://channel/payroll")).rejects.toThrow("denied");
    expect(await text("get_file", { file: shown.id })).toContain("1\topen");
    expect(posts()).toEqual([]);
  });
});
