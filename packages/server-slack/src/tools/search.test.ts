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
  expect(reply).toMatch(
    /\(part of 11,706 characters\)\n> ….*needle.*…\n.*\nLeft out: the rest of long messages/,
  );
  expect(reply.length).toBeLessThan(1000);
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

test("names are taken as replies show them, and never guessed", async () => {
  for (const n of [1, 2]) slack.addUser(`akim${n}`, "Alex Kim");
  const { text } = await start();
  for (const [query, sent] of [
    ["from:@Ana Silva Friday plan", `from:<@${ana.id}> Friday plan`],
    ['-from:"zoe muller" x', `-from:<@${zoe.id}> x`],
    ["@Zoë Müller in:#eng-deploys", `<@${zoe.id}> in:#eng-deploys`],
    ['"ask from:@Ana Silva" @Override', '"ask from:@Ana Silva" @Override'],
  ]) {
    await text("search", { query });
    expect(slack.calls("search.messages").at(-1).args.query).toBe(sent);
  }
  expect(await text("search", { query: "from:@Alex Kim" })).toMatch(/^invalid: 2 people are called Alex Kim/);
  expect(await text("search", { query: "from:@Anna Silva" })).toMatch(/^not_found: .*Nearest: Ana Silva/);
});

test("sorted by time, the newest comes first across conversations", async () => {
  const dm = slack.addDm(ana);
  for (const [n, place] of [deploys, dm, deploys].entries())
    slack.say(place, ana, `hit ${n}`, { ago: 9 - n });
  expect(quoted(await (await start()).text("search", { query: "hit", sort: "time" }))).toEqual([
    "hit 2",
    "hit 1",
    "hit 0",
  ]);
});

test("a token with only granular scopes searches too, and says which it lacks", async () => {
  slack.scopes.user = [
    ...slack.scopes.user.filter((scope) => scope !== "search:read"),
    "search:read.public",
    "search:read.im",
  ];
  for (let n = 0; n < 25; n++) slack.say(deploys, ana, `hit ${n}`, { ago: 30 - n });
  slack.say(slack.addDm(ana), ana, "hit in a DM");
  slack.addFile("hit.log", "x", deploys);
  const { pages, text } = await start();
  const replies = await pages("slack_search", { query: "hit" });
  expect(replies.flatMap((reply) => quoted(reply.text))).toHaveLength(26);
  expect(replies[1].text).toMatch(/DM with Ana Silva.*Left out: .*search:read\.private/s);
  expect(await text("search", { query: "hit", kind: "files" })).toContain("hit.log");
});

test("an organisation's other workspaces are said to be left out", async () => {
  const { text } = await start({ env: { SLACK_TEAM_ID: "T0ACME00001" } });
  for (const [tool, args] of [
    ["search", { query: "x" }],
    ["find", {}],
    ["inbox", {}],
  ])
    expect(await text(tool, args)).toContain("Left out: the organisation's other workspaces");
});
