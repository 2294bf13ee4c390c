import { expect, test } from "vitest";
import { ana, deploys, slack, start } from "../../test/setup.js";

const settings = { write: ["*"], allowPublic: true };

test("the person is shown the message and asked, whatever the flags", async () => {
  const parent = slack.say(deploys, ana, "Question", { ago: 1 });
  const message = slack.link(deploys, slack.say(deploys, slack.me, "Oops", { parent }));
  for (const approve of [undefined, false]) {
    expect(await (await start({ settings, approve })).text("delete", { message })).toMatch(/^denied: /);
  }
  const { text, asked } = await start({ settings, approve: true });
  slack.requests = [];
  expect(await text("delete", { message })).toBe("Deleted in #eng-deploys as @sam.");
  // Once to show it, and once to see that it is still what was shown.
  expect(slack.calls("conversations.replies")).toHaveLength(2);
  expect(asked).toEqual(["Delete a message in #eng-deploys as @sam (cannot be undone)\n\nOops"]);
  expect(slack.messages.get(deploys.id)).toEqual([parent]);
});

test("someone else's message is refused, although an admin's token could delete it", async () => {
  const message = slack.link(deploys, slack.say(deploys, ana, "Hers"));
  const { text, asked } = await start({ settings, approve: true });
  expect(await text("delete", { message })).toMatch(/^denied: Someone else wrote/);
  expect([asked, slack.calls("chat.delete")]).toEqual([[], []]);
});
