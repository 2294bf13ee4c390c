import { expect, test } from "vitest";
import { throttled } from "../../test/fake.js";
import { ana, deploys, quoted, refAbove, slack, start, zoe } from "../../test/setup.js";

test("hits are grouped by conversation, with names and refs that lead to the thread", async () => {
  const parent = slack.say(deploys, ana, "What now?", { ago: 9 });
  slack.say(deploys, zoe, `rollback, <@${ana.id}>`, { ago: 8, parent });
  slack.say(slack.addDm(ana), ana, "rollback in private", { ago: 7 });
  slack.say(slack.addChannel("design", { members: [] }), ana, "rollback elsewhere", { ago: 6 });
  const { text } = await start();
  const reply = await text("search", { query: "rollback" });
  expect(reply).toMatch(
    /^#eng-deploys\n.* Zoë Müller \S+ \(in a thread\)\n> rollback, @Ana Silva\nDM with Ana Silva\n.*\n.*\n#design\n/,
  );
  expect(quoted(await text("read", { targets: refAbove(reply, "rollback,") }))[0]).toBe("What now?");
  expect(await text("read", { targets: refAbove(reply, "rollback elsewhere") })).toContain(
    "> rollback elsewhere",
  );
});

test("the query reaches Slack as it was typed", async () => {
  const query = '"a&b=c" in:#eng-deploys from:@ana -x';
  expect(await (await start()).text("search", { query })).toMatch(/^No messages match/);
  expect(slack.calls("search.messages")[0].args.query).toBe(query);
});

test("paging gives each hit once, re-reading only the page before", async () => {
  for (let n = 0; n < 45; n++) slack.say(deploys, ana, `hit ${n}`, { ago: 100 - n });
  const pages = await (await start()).pages("slack_search", { query: "hit" });
  expect(pages[0].text).toContain("More: 25 messages.");
  expect(pages.flatMap(({ text }) => quoted(text))).toEqual(Array.from({ length: 45 }, (_, n) => `hit ${n}`));
  expect(slack.calls("search.messages")).toHaveLength(5);
});

test("a long message is shown around the word that was searched for", async () => {
  slack.say(deploys, ana, `${"before ".repeat(900)}needle${" after".repeat(900)}`);
  const reply = await (await start()).text("search", { query: "Needle" });
  expect(reply).toMatch(/\(part of 11,706 characters\)\n> ….*needle.*…\nLeft out: the rest of long messages/);
  expect(reply.length).toBeLessThan(900);
});

test("files are found with their id, owner and place", async () => {
  const { id } = slack.addFile("deploy.log", "ok", deploys, { user: ana.id });
  const reply = await (await start()).text("search", { query: "deploy", kind: "files" });
  expect(reply).toMatch(new RegExp(`^${id} deploy.log, 2 B, .* Ana Silva in #eng-deploys$`));
});

test("a bot token alone is told what search needs, and with both the user's is used", async () => {
  expect(await (await start({ roles: ["bot"] })).text("search", { query: "x" })).toMatch(
    /^auth: .*SLACK_USER_TOKEN/,
  );
  await (await start({ roles: ["bot", "user"] })).text("search", { query: "x" });
  expect(slack.calls("search.messages").map(({ role }) => role)).toEqual(["user"]);
});

test("a 429 on search holds up no other method", async () => {
  slack.faults["search.messages"] = () => throttled(30);
  const { text } = await start();
  expect(await text("search", { query: "x" })).toMatch(/^rate_limited: Slack is limiting requests for 30 s/);
  expect(await text("read", { targets: "#eng-deploys" })).toContain("No messages.");
});
