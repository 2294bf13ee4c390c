import { expect, test } from "vitest";
import { ana, deploys, quoted, slack, start } from "../../test/setup.js";
import { richText } from "../../test/workspace.js";

const trusted = (options = {}) => start({ settings: { write: ["*"] }, ...options });

test("a typo is fixed with the author's token, and the old words come back", async () => {
  const { text } = await trusted({ roles: ["user", "bot"] });
  for (const author of [slack.me, slack.bot]) {
    const message = slack.link(deploys, slack.say(deploys, author, "teh fix"));
    expect(await text("edit", { message, text: "the **fix**" })).toBe(
      `Edited in #eng-deploys as @${author.name}.\nIt was:\n> teh fix`,
    );
    expect(await text("read", { targets: message })).toContain("(edited)\n> the **fix**");
  }
});

test("an edit holds no link for Slack to fetch, and no mass mention", async () => {
  const message = slack.link(deploys, slack.say(deploys, slack.me, "x"));
  const { text } = await trusted();
  await text("edit", {
    message,
    text: "<!here> [plan](https://example.com/a) https://example.com/b www.example.com/c",
  });
  const { args } = slack.calls("chat.update")[0];
  expect(args.blocks).not.toMatch(/"type":"(?:link|broadcast)"/);
  expect(args).toMatchObject({ text: "&lt;!here&gt; plan ([link]) [link] [link]", parse: "none" });
  expect(await text("read", { targets: message })).toContain(
    "plan (`https://example.com/a`) `https://example.com/b`",
  );
});

test("an address that is written in pieces stays out of the notification's text too", async () => {
  const message = slack.link(deploys, slack.say(deploys, slack.me, "x"));
  await (await trusted()).text("edit", { message, text: "see https\\://secret.example.com now" });
  expect(slack.calls("chat.update")[0].args.text).toBe("see [link] now");
});

test("someone else's message, an empty text and a text for two messages are refused", async () => {
  const [mine, theirs] = [slack.me, ana].map((author) =>
    slack.link(deploys, slack.say(deploys, author, "x")),
  );
  const { text } = await trusted();
  expect(await text("edit", { message: theirs, text: "y" })).toMatch(/^denied: Someone else wrote/);
  expect(await text("edit", { message: mine, text: "" })).toMatch(/^invalid: .*slack_delete/);
  expect(await text("edit", { message: mine, text: "word ".repeat(4000) })).toMatch(/^too_large: /);
  expect(await text("edit", { message: "#eng-deploys", text: "y" })).toMatch(/^invalid: .* is not a message/);
  expect(slack.calls("chat.update")).toEqual([]);
});

const elementsSent = () => JSON.parse(slack.calls("chat.update").at(-1).args.blocks)[0].elements[0].elements;
const notText = () => elementsSent().filter(({ type }) => type !== "text");

test.each(["blocks", "text"])(
  "fixing a typo keeps the mentions and links that the person wrote (%s)",
  async (form) => {
    const group = slack.addGroup("oncall", [ana]);
    slack.addUser("ana2", "Ana Silva");
    const kept = [
      { type: "usergroup", usergroup_id: group.id },
      { type: "broadcast", range: "here" },
      { type: "user", user_id: ana.id },
      { type: "link", url: "https://example.com/a?b=1&c=2", text: "the plan" },
      { type: "link", url: "http://example.org", text: "example.org" },
    ];
    const markup = `<!subteam^${group.id}> <!here> <@${ana.id}> <https://example.com/a?b=1&amp;c=2|the plan> <http://example.org|example.org> teh`;
    const blocks = richText(...kept.flatMap((item) => [item, { type: "text", text: " " }]), {
      type: "text",
      text: "teh",
    });
    const message = slack.link(
      deploys,
      slack.say(deploys, slack.me, markup, form === "blocks" ? { blocks } : {}),
    );
    const { text } = await trusted();
    const [shown] = quoted(await text("read", { targets: message }));
    const reply = await text("edit", {
      message,
      text: `${shown.replace("teh", "the")} @channel https://example.com/new`,
    });
    expect(notText()).toEqual(kept);
    expect(reply).toContain("1 link went in as plain text");
  },
);

test.each([
  ["a yes", { approve: true, settings: { write: ["*"] } }, 1, 1],
  ["a yes to the edit itself", { approve: true }, 1, 1],
  ["a no", { approve: false, settings: { write: ["*"] } }, 0, 1],
  ["nobody to ask", { settings: { write: ["*"] } }, 0, 0],
])("a link that Ferrule posted, after %s", async (_, options, links, questions) => {
  const posted = await (await trusted()).text("post", {
    to: "#eng-deploys",
    text: "teh https://example.com/a",
  });
  const { text, asked } = await start(options);
  const edit = { message: /[a-z]{3}\d{16}/.exec(posted)[0], text: "the https://example.com/a" };
  expect(await text("edit", edit)).toMatch(/^Edited/);
  expect(notText()).toHaveLength(links);
  expect(asked.filter((question) => question.includes("Slack may fetch"))).toHaveLength(questions);
  expect(asked).toHaveLength(questions);
  await (await trusted()).text("edit", edit);
  expect(notText()).toEqual([]);
});

test("two people of one name stay apart, and a mass mention is not multiplied", async () => {
  const namesake = slack.addUser("ana2", "Ana Silva");
  const message = slack.link(
    deploys,
    slack.say(deploys, slack.me, `<@${ana.id}> <@${namesake.id}> <!here> teh`),
  );
  await (await trusted()).text("edit", { message, text: "@Ana Silva @Ana Silva @here the @here" });
  expect(notText().map(({ user_id, range }) => user_id ?? range)).toEqual([ana.id, namesake.id, "here"]);
});
