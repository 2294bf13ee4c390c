import { describe, expect, test } from "vitest";
import { refused, throttled } from "../../test/fake.js";
import { ana, deploys, quoted, refAbove, slack, start, zoe } from "../../test/setup.js";

const trusted = (options = {}) => start({ settings: { write: ["*"] }, ...options });
const sent = () => slack.calls("chat.postMessage").map(({ args }) => args);
const inDeploys = () => slack.messages.get(deploys.id);

describe("what is sent", () => {
  test("Markdown reads back as it was written, and the reply has a ref and a permalink", async () => {
    const text =
      "**Done** with `a < b`, it's $5 🎉\n\nSee [the plan](https://example.com/a?b=1&c=2)\n- one\n   - two\n```\n  if (a && b) {}\n```";
    const session = await trusted();
    const reply = await session.text("post", { to: "eng-deploys", text });
    expect(reply).toMatch(/^Posted to #eng-deploys as @sam: [a-z]{3}\d{16}\n/);
    expect(reply).toContain(slack.link(deploys, inDeploys()[0]));
    expect(await session.text("read", { targets: /[a-z]{3}\d{16}/.exec(reply)[0] })).toContain(
      text.replace(/^/gm, "> ").replace(/^> $/m, ">"),
    );
  });

  test("mass mentions stay text, and nothing is unfurled", async () => {
    slack.addUser("here", "Here Hereford");
    slack.groups.push({ id: "S0123456789", handle: "oncall" });
    const text =
      "<!channel> @here @everyone <!subteam^S0123456789> @oncall a < b ![x](https://example.com/x.png)";
    await (await trusted()).text("post", { to: "#eng-deploys", text });
    const [args] = sent();
    expect(args).toMatchObject({
      unfurl_links: "false",
      unfurl_media: "false",
      link_names: "false",
      parse: "none",
    });
    expect(args.text).not.toMatch(/[<>]/);
    expect(args.blocks).not.toMatch(/"type":"(?:broadcast|usergroup|user|image|mrkdwn)"/);
    expect(args.blocks).toContain("<!channel> @here @everyone");
  });

  test("@name and #channel become mentions when they match exactly one", async () => {
    slack.addUser("akim", "Alex Kim");
    slack.addUser("akim2", "Alex Kim");
    const text = `@ana, @zoe muller's fix is in #eng-deploys. @Alex Kim, @Ana Souza, <@${zoe.id}>, \`@ana\`, x@ana.example, @ana/pkg, #12, #nowhere`;
    const reply = await (await trusted()).text("post", { to: "#eng-deploys", text });
    const elements = JSON.parse(sent()[0].blocks)[0].elements[0].elements;
    expect(elements.map((item) => item.text ?? `{${item.user_id ?? item.channel_id}}`).join("")).toBe(
      `{${ana.id}}, {${zoe.id}}'s fix is in {${deploys.id}}. @Alex Kim, @Ana Souza, {${zoe.id}}, @ana, x@ana.example, @ana/pkg, #12, #nowhere`,
    );
    expect(reply).toContain("Left as text, not being exactly one person: @Alex, @Ana.");
  });

  test("the handle of someone who has been writing there needs no directory", async () => {
    slack.addUser("ana2", "Ana Silva");
    const parent = slack.say(deploys, ana, "Question", { ago: 2 });
    slack.say(deploys, zoe, "Answer", { ago: 1, parent });
    const { text } = await trusted();
    for (const to of ["#eng-deploys", slack.link(deploys, parent)]) {
      expect(await text("post", { to, text: "@ana's turn, @zmueller" })).toContain(
        `Mentions Ana Silva (@ana, ${ana.id}), Zoë Müller`,
      );
    }
    await text("post", { to: zoe.id, text: "Hi @zmueller" });
    expect(sent()[2].text).toBe(`Hi <@${zoe.id}>`);
    expect(slack.calls("users.list")).toEqual([]);
    await text("post", { to: "#eng-deploys", text: "Hi @Ana Silva" });
    expect(sent()[3].text).toBe("Hi @Ana Silva");
  });

  test("nobody there takes a mention by a first name, part of a name, a shared name or an outsider's name", async () => {
    const longer = slack.addUser("amc", "Ana Silva Costa");
    const alexes = [1, 2].map((n) => slack.addUser(`akim${n}`, "Alex Kim"));
    const outsider = slack.addUser("zoe", "Zoë Müller", { team_id: "T0GLOBEX001" });
    const jo = slack.addUser("jlee", "Jo Lee", { profile: { display_name: "Jo" } });
    slack.addUser("jpark", "Jo Park", { profile: { display_name: "Jo" } });
    for (const person of [ana, ...alexes, outsider, jo]) slack.say(deploys, person, "x");
    const text = "@Ana Silva Costa, @Alex Kim, @Zoë Müller, @Jo";
    await (await trusted()).text("post", { to: "#eng-deploys", text });
    expect(sent()[0].text).toBe(`<@${longer.id}>, @Alex Kim, <@${zoe.id}>, @Jo`);
  });

  test("Slack's own markup for a person, a channel and a link is understood", async () => {
    const text = `<@${ana.id}|ana> <#${deploys.id}> <#${deploys.id}|x> <https://example.com/a|the plan>`;
    await (await trusted()).text("post", { to: "#eng-deploys", text });
    expect(JSON.parse(sent()[0].blocks)[0].elements[0].elements.filter(({ text }) => text !== " ")).toEqual([
      { type: "user", user_id: ana.id },
      { type: "channel", channel_id: deploys.id },
      { type: "channel", channel_id: deploys.id },
      { type: "link", url: "https://example.com/a", text: "the plan" },
    ]);
  });

  test("a first name that only one person has is a mention, and a channel may start with digits", async () => {
    const plan = slack.addChannel("2027-plan");
    await (await trusted()).text("post", { to: "#eng-deploys", text: "@Zoë see #2027-plan" });
    expect(sent()[0].text).toBe(`<@${zoe.id}> see <#${plan.id}>`);
  });

  test("while the directory is throttled, a message is not sent with a dead mention", async () => {
    slack.faults["users.list"] = () => throttled(30);
    const { text } = await trusted();
    expect(await text("post", { to: "#eng-deploys", text: "@ana look" })).toMatch(
      /^rate_limited: Nothing was sent/,
    );
    await text("post", { to: "#eng-deploys", text: `@${ana.id} look` });
    expect(sent().map((args) => args.text)).toEqual([`<@${ana.id}> look`]);
  });

  test("a long text goes out as several messages, whole and in order", async () => {
    const paragraphs = Array.from({ length: 100 }, (_, n) => `Paragraph ${n}: ${"words ".repeat(45)}end`);
    const session = await trusted({ maxTokens: 50_000 });
    await session.text("post", { to: "#eng-deploys", text: paragraphs.join("\n\n") });
    expect(inDeploys().length).toBeGreaterThan(2);
    expect(quoted(await session.text("read", { targets: "#eng-deploys" }))).toEqual(paragraphs);
  });

  test("a table of a few long cells is divided where Slack would refuse it", async () => {
    const text = `|a|\n|-|\n${`|${"x".repeat(1100)}|\n`.repeat(10)}`;
    expect(await (await trusted()).text("post", { to: "#eng-deploys", text })).toMatch(/^Posted/);
    expect(inDeploys().map(({ blocks }) => blocks[0].rows.length)).toEqual([9, 3]);
  });

  test("a reply to a reply goes to the parent's thread", async () => {
    const parent = slack.say(deploys, ana, "Question", { ago: 2 });
    slack.say(deploys, zoe, "Answer", { ago: 1, parent });
    const { text } = await trusted();
    const to = refAbove(await text("read", { targets: "#eng-deploys" }), "Answer");
    expect(await text("post", { to, text: "Thanks" })).toContain(`?thread_ts=${parent.ts}`);
    expect(sent()[0].thread_ts).toBe(parent.ts);
  });

  test("someone with no open DM gets one, and it can be read at once", async () => {
    const { text } = await trusted();
    expect(await text("post", { to: "Zoe Muller", text: "Hallo" })).toMatch(/^Posted to DM with Zoë Müller/);
    expect(await text("read", { targets: "@zmueller" })).toContain("> Hallo");
  });

  test("a file is shared without a comment, after the text", async () => {
    const { text } = await trusted();
    const reply = await text("post", {
      to: "#eng-deploys",
      text: "From https://example.com",
      file: { name: "a.csv", content: "é,b\n" },
    });
    expect(await text("get_file", { file: /file (F\w+)/.exec(reply)[1] })).toContain("1\té,b");
    expect(Object.keys(slack.calls("files.completeUploadExternal")[0].args)).toEqual(["files", "channel_id"]);
    expect(inDeploys().map(({ files }) => files?.length)).toEqual([undefined, 1]);
  });

  test("empty text and credentials are refused", async () => {
    const { text } = await trusted();
    expect(await text("post", { to: "#eng-deploys", text: " \n" })).toMatch(/^invalid: The text is empty/);
    const file = { name: "env", content: "SLACK_USER_TOKEN=xoxp-fake-user" };
    expect(await text("post", { to: "#eng-deploys", text: "Here", file })).toMatch(/^denied: .*credentials/);
    expect(inDeploys()).toEqual([]);
  });
});

describe("the target is never guessed", () => {
  test("a typo, a first name and a shared name each send nothing", async () => {
    slack.addUser("ana2", "Ana Silva");
    const { text } = await trusted();
    const post = (to) => text("post", { to, text: "Hi" });
    expect(await post("#eng-deploy")).toMatch(/^not_found: .*Nearest: #eng-deploys/);
    expect(await post("@zoe")).toMatch(/^not_found: .*Nearest: Zoë Müller/);
    expect(await post("Ana Silva")).toMatch(/^invalid: 2 people are called Ana Silva/);
    expect(sent()).toEqual([]);
  });

  test("in part of a directory, only a handle is certain", async () => {
    slack.faults["users.list"] = () => refused("access_denied");
    deploys.members.push(ana.id);
    const { text } = await trusted();
    expect(await text("post", { to: "Ana Silva", text: "Hi" })).toMatch(
      new RegExp(`^not_found: Not everyone.*${ana.id}`),
    );
    expect(await text("post", { to: "@ana", text: "Hi" })).toMatch(/^Posted/);
  });

  test("a name that has moved to another channel does not reach the old one", async () => {
    const { text } = await trusted();
    await text("find", {});
    deploys.name = "old-deploys";
    const successor = slack.addChannel("eng-deploys");
    expect(await text("post", { to: "#eng-deploys", text: "Hi" })).toMatch(/^conflict: /);
    await text("post", { to: "#eng-deploys", text: "Hi" });
    expect(sent().map(({ channel }) => channel)).toEqual([successor.id]);
  });
});

describe("a post is never sent twice", () => {
  const faults = {
    "a reset": () => Response.error(),
    "a 500": () => new Response("", { status: 500 }),
    internal_error: () => refused("internal_error"),
    "a page that is not JSON": () => new Response("<html>"),
  };

  test.each(Object.entries(faults))("after %s, the message is looked for and found", async (_, fault) => {
    const parent = slack.say(deploys, slack.me, "Once");
    slack.faults["chat.postMessage"] = (_, carryOut) => carryOut() && fault();
    const { text } = await trusted();
    for (const to of ["#eng-deploys", slack.link(deploys, parent)]) {
      expect(await text("post", { to, text: "Once" })).toContain(inDeploys().at(-1).ts.replace(".", ""));
    }
    expect(sent()).toHaveLength(2);
  });

  test("if it is not there, the outcome is unknown, although the same words were posted before", async () => {
    const { text } = await trusted();
    await text("post", { to: "#eng-deploys", text: "Again" });
    slack.faults["chat.postMessage"] = () => Response.error();
    expect(await text("post", { to: "#eng-deploys", text: "Again" })).toMatch(
      /^unknown_outcome: .*slack_read/,
    );
    expect(sent()).toHaveLength(2);
  });

  test("a short 429 is waited out", async () => {
    slack.faults["chat.postMessage"] = (nth) => (nth === 1 ? throttled(0) : undefined);
    expect(await (await trusted()).text("post", { to: "#eng-deploys", text: "Hi" })).toMatch(/^Posted/);
    expect(inDeploys()).toHaveLength(1);
  });

  test("a file whose sharing got no answer is not said to be missing", async () => {
    slack.faults["files.completeUploadExternal"] = (_, carryOut) => carryOut() && Response.error();
    const post = { to: "#eng-deploys", text: "Hi", file: { name: "a.txt", content: "a" } };
    expect(await (await trusted()).text("post", post)).toMatch(
      /^unknown_outcome: The text, and perhaps the file, went out/,
    );
  });

  test("a failure halfway says what went out", async () => {
    slack.faults["chat.postMessage"] = (nth) => (nth === 2 ? throttled(30) : undefined);
    slack.faults["files.completeUploadExternal"] = () => refused("posting_to_channel_denied");
    const withFile = { to: "#eng-deploys", text: "Hi", file: { name: "a.txt", content: "a" } };
    expect(await (await trusted()).text("post", { to: "#eng-deploys", text: "word ".repeat(3000) })).toMatch(
      /^rate_limited: 1 of 2 parts went out \(\w+\)/,
    );
    expect(await (await trusted()).text("post", withFile)).toMatch(
      /^denied: The text, but not the file, went out/,
    );
  });
});

describe("with both tokens", () => {
  test("the bot posts where it is a member, and the user elsewhere and in DMs", async () => {
    slack.addChannel("leads", { is_private: true, members: [slack.me.id] });
    const { text } = await trusted({ roles: ["user", "bot"] });
    for (const to of ["#eng-deploys", "#leads", "@ana"]) await text("post", { to, text: "Hi" });
    expect(slack.calls("chat.postMessage").map(({ role }) => role)).toEqual(["bot", "user", "user"]);
  });

  test("a user token that can only search leaves the rest to the bot", async () => {
    slack.scopes.user = ["search:read"];
    const { text } = await trusted({ roles: ["user", "bot"] });
    expect(await text("post", { to: "@ana", text: "Hi" })).toContain("as @ferrule");
    expect(await text("read", { targets: "@ana" })).toContain("> Hi");
  });
});

describe("formatting that Slack may not take", () => {
  const pointer = "[ERROR] unsupported type [json-pointer:/blocks/0/type]";
  const invalid = () =>
    Response.json({ ok: false, error: "invalid_blocks", response_metadata: { messages: [pointer] } });

  test("refused blocks go out once as plain text, and the reply says so", async () => {
    slack.faults["chat.postMessage"] = (nth) => (nth === 1 ? invalid() : undefined);
    const { text } = await trusted();
    expect(await text("post", { to: "#eng-deploys", text: "1. **a**\n\n|b|c|\n|-|-|\n|1|2|" })).toMatch(
      /^Posted.*Left out: the formatting/s,
    );
    expect(quoted(await text("read", { targets: "#eng-deploys" }))).toEqual(["1. a", "b | c", "1 | 2"]);
  });

  test("if those are refused too, the error says that nothing was sent, and why", async () => {
    slack.faults["chat.postMessage"] = invalid;
    expect(await (await trusted()).text("post", { to: "#eng-deploys", text: "a" })).toMatch(
      /^invalid: .*json-pointer:\/blocks\/0\/type.*not sent.*plainer/,
    );
  });

  test("a message ends at each table", async () => {
    await (await trusted()).text("post", { to: "#eng-deploys", text: "Before\n\n|a|\n|-|\n|1|\n\nAfter" });
    expect(inDeploys().map(({ blocks }) => blocks.map(({ type }) => type))).toEqual([
      ["rich_text", "table"],
      ["rich_text"],
    ]);
  });
});
