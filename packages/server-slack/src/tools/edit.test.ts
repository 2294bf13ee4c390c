import { expect, test } from "vitest";
import { ana, deploys, slack, start } from "../../test/setup.js";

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
