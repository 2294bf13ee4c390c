import { expect, test } from "vitest";
import { ana, deploys, slack, start } from "../../test/setup.js";

test("a reaction is added and removed, and doing either twice is no error", async () => {
  const target = slack.say(deploys, ana, "Shipped");
  const { text } = await start({ settings: { write: ["eng-deploys"] } });
  const react = (emoji, remove) => text("react", { message: slack.link(deploys, target), emoji, remove });
  expect(await react(":tada:")).toBe("Added :tada: in #eng-deploys as @sam.");
  expect(await react("🎉")).toMatch(/^There already was :tada:/);
  expect(target.reactions).toMatchObject([{ name: "tada" }]);
  expect(await react("tada", true)).toMatch(/^Removed/);
  expect(await react("tada", true)).toMatch(/^There was no/);
  expect(target.reactions).toEqual([]);
  expect(await react("no_such_emoji")).toMatch(/^invalid: The workspace has no such emoji/);
  expect(await react("two words")).toMatch(/^invalid: .*not an emoji's name/);
});
