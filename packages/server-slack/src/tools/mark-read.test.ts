import { expect, test } from "vitest";
import { ana, deploys, slack, start } from "../../test/setup.js";

test("one question covers all targets, a bad one fails in its place, and the inbox follows", async () => {
  slack.say(deploys, ana, "One", { ago: 3 });
  slack.say(slack.addDm(ana), ana, "Two", { ago: 2 });
  const { text, asked } = await start({ approve: true });
  expect(await text("inbox", {})).toContain("#eng-deploys 1");
  expect(await text("mark_read", { targets: ["#eng-deploys", "#nowhere", "@ana"] })).toMatch(
    /^Marked as read: #eng-deploys\nnot_found: .*\nMarked as read: DM with Ana Silva$/,
  );
  expect(asked).toEqual(["Mark as read: #eng-deploys, DM with Ana Silva"]);
  const after = await text("inbox", {});
  expect(after).toContain("DM with Ana Silva (read)");
  expect(after).not.toContain("Unread");
});

test("a ref marks up to its message, never backwards, and never for a reply in a thread", async () => {
  const [first, second] = [3, 2, 1].map((ago) => slack.say(deploys, ana, "x", { ago }));
  const reply = slack.say(deploys, ana, "y", { parent: first });
  const { text } = await start({ settings: { write: ["eng-*"] } });
  const mark = (...messages) =>
    text("mark_read", { targets: messages.map((item) => slack.link(deploys, item)) });
  await mark(second, first);
  expect(await mark(first)).toMatch(/^Already read/);
  expect(await mark(reply)).toMatch(/^invalid: Slack has no method that marks a thread/);
  expect(slack.lastRead.get(deploys.id)).toBe(second.ts);
});

test("it needs the person's yes, a user token, the scope and an allowed conversation", async () => {
  slack.say(deploys, ana, "x");
  const mark = async (options) => (await start(options)).text("mark_read", { targets: "#eng-deploys" });
  expect(await mark()).toMatch(/^denied: .*--write eng-deploys/);
  expect(await mark({ roles: ["bot"], approve: true })).toMatch(/^auth: .*SLACK_USER_TOKEN/);
  expect(await mark({ settings: { channel: ["other"] }, approve: true })).toMatch(
    /^denied: .*not an allowed/,
  );
  slack.scopes.user = slack.scopes.user.filter((scope) => scope !== "channels:write");
  expect(await mark({ approve: true })).toMatch(/^auth: .*lacks the scope channels:write/);
  expect(slack.lastRead.size).toBe(0);
});
